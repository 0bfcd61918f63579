import Glibc
import PopcueBasics
import PopcueSystem
import PopcueTime

/// How a command ended, and after how long.
struct RunResult {
  /// How long a command that catches Ctrl+C may take to clean up. One that goes on for longer has survived it.
  private static let cleanUpTime: Span = .seconds(5)

  /// As a shell gives it. `nil` for a process that another started.
  private(set) var status: Int32?
  private(set) var signal: Int32?
  private(set) var length: Span = .zero
  /// The user stopped it, and so needs no popup.
  private(set) var wasInterrupted: Bool = false
  private var hasStarted = true

  init(running command: [String], under supervisor: inout Supervisor) {
    let started = SystemClock.uptime
    do {
      let ending = try supervisor.run(command)
      status = ending.status
      if case .killed(let number) = ending { signal = number }
      if let (number, time) = supervisor.interruption {
        wasInterrupted = status == 128 + number || SystemClock.uptime - time < Self.cleanUpTime
      }
    } catch {
      let failure = Failure(error)
      complain(Failure(failure.code, failure.description + Self.advice(on: command)))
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
    guard hasStarted else { return tr("Could not be started") }
    let rounded: Span =
      length < .seconds(1) ? .milliseconds(max(1, Int(length.seconds * 1000))) : .seconds(Int(length.seconds.rounded()))
    let time = rounded.spelling()
    if let signal { return tr("Killed by signal \(signal) (\(String(cString: strsignal(signal)))) after \(time)") }
    guard let status else { return tr("Ended after \(time)") }
    return status == 0 ? tr("Succeeded (status 0) in \(time)") : tr("Failed with status \(status) after \(time)")
  }

  /// For a command that only a shell could run.
  private static func advice(on command: [String]) -> String {
    let name = command[0]
    guard !Files.exists(name) else { return "" }
    let rest = command.dropFirst().map(\.shellQuoted)
    let hasSyntax = name.utf8.contains(where: " \t\n;&|<>$`(*".utf8.contains)
    if let variable = name.splitOnce(at: "=")?.head, !hasSyntax || !rest.isEmpty, variable.shellQuoted == variable {
      let line = ([name.shellQuoted] + rest).joined(separator: " ")
      return ". " + tr("To set a variable, use: popcue run -- env \(line)")
    }
    guard hasSyntax || ["cd", "eval", "exec", "export", "for", "if", "while"].contains(name) else { return "" }
    let script = ([name] + rest).joined(separator: " ")
    return ". " + tr("For a shell's syntax, use: popcue run -- sh -c \(script.shellQuoted)")
  }
}
