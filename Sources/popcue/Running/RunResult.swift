import Glibc
import PopcueModel
import PopcueSystem
import PopcueTime

/// How a command ended, and after how long.
struct RunResult {
  /// As a shell gives it. `nil` for a process that another started.
  private(set) var status: Int32?
  private(set) var signal: Int32?
  private(set) var length: Span = .zero
  private var hasStarted = true

  init(running command: [String], under supervisor: inout Supervisor) {
    let started = SystemClock.uptime
    do {
      let ending = try supervisor.run(command)
      status = ending.status
      if case .killed(let number) = ending { signal = number }
    } catch {
      complain(Failure(error))
      status = Files.exists(command[0]) && command[0].contains("/") ? 126 : 127
      hasStarted = false
    }
    length = SystemClock.uptime - started
  }

  init(awaiting process: OtherProcess) {
    process.awaitEnd()
    length = max(.zero, SystemClock.uptime - process.started)
  }

  var hasFailed: Bool { status ?? 0 != 0 }

  var inWords: String {
    guard hasStarted else { return "Could not be started" }
    let rounded: Span =
      length < .seconds(1) ? .milliseconds(max(1, Int(length.seconds * 1000))) : .seconds(Int(length.seconds.rounded()))
    let time = rounded.spelling()
    if let signal { return "Killed by signal \(signal) (\(String(cString: strsignal(signal)))) after \(time)" }
    guard let status else { return "Ended after \(time)" }
    return status == 0 ? "Succeeded (status 0) in \(time)" : "Failed with status \(status) after \(time)"
  }
}
