import Glibc
import PopcueFiles
import PopcueModel
import PopcueRequests
import PopcueSystem
import PopcueTime

// `run`.
extension Context {
  func runCommand() throws -> ExitStatus {
    // A mistake in the options is reported before the long wait, not after it.
    var request = try makeRequest(text: [
      options[.title] ?? operands.map(\.shellQuoted).joined(separator: " ").shortened(toBytes: 200)
    ])
    let logPath = "\(DataFolder().scratch)/\(randomLetters(8))/\(operands[0].lastPathPiece.prefix(40)).log"
    if options.has(.log) {
      request.actions.insert(
        .with {
          $0.id = "log"
          $0.title = "Open log"
          $0.target = logPath
        }, at: 0)
    }
    try request.validate()
    let log = options.has(.log) ? try OpenFile.creatingWithFolder(logPath) : nil

    let started = SystemClock.uptime
    let outcome: (status: Int32, words: String)
    do {
      let ending = try Supervisor(log: log).run(operands)
      outcome = (ending.status, Self.words(for: ending) + " " + Self.rounded(SystemClock.uptime - started).spelling())
    } catch {
      complain(Failure(error))
      outcome = (Files.exists(operands[0]) && operands[0].contains("/") ? 126 : 127, "Could not be started")
    }

    request.content.body = [outcome.words, request.content.body].filter { !$0.isEmpty }.joined(separator: "\n")
    if request.content.icon.isEmpty {
      request.content.icon = outcome.status == 0 ? "dialog-information" : "dialog-error"
    }
    // The user is probably away when a long command ends, so the popup stays up.
    if request.content.expiry == nil { request.content.expiry = .zero }
    // Files are checked only now, because the command may have made them.
    if let failure = Failure.catching({ _ = try request.content.openFiles() }) {
      complain(failure)
      request.content.attachments = []
      request.content.icon = ""
      request.content.sound = nil
    }
    do {
      talk(about: try client.add(request), of: request, time: nil)
    } catch {
      complain(Failure(error))
    }
    return ExitStatus(rawValue: outcome.status)
  }

  private static func words(for ending: ChildProcess.Ending) -> String {
    switch ending {
    case .exited(0), .unknown: "Succeeded (status 0) in"
    case .exited(let status): "Failed with status \(status) after"
    case .killed(let signal): "Killed by signal \(signal) (\(String(cString: strsignal(signal)))) after"
    }
  }

  private static func rounded(_ span: Span) -> Span {
    span < .seconds(1) ? .milliseconds(max(1, Int(span.seconds * 1000))) : .seconds(Int(span.seconds.rounded()))
  }
}

/// Runs a command as a shell would, passing on signals and copying its output to a log.
private struct Supervisor {
  let log: OpenFile?

  func run(_ command: [String]) throws -> ChildProcess.Ending {
    let signals = try Signals()
    let endings = try Mailbox<ChildProcess.Ending>()
    // With this ignored, as a parent may leave it, the command's status would be thrown away.
    signal(SIGCHLD, SIG_DFL)
    var (child, pipes) = try start(command)
    child.whenEnded(endings.post)
    ThisProcess.surviveFailedWrites()
    while true {
      let ready = awaitReadiness(
        reading: [signals.descriptor, endings.descriptor] + pipes.values.map(\.descriptor), timeout: nil)
      if ready.contains(signals.descriptor), case (let number, let isFromKeyboard) = try signals.next(), !isFromKeyboard
      {
        kill(child.id, number)
      }
      let ending = endings.takeAll().first
      // What the command left behind may hold the pipes open for ever, so only what is there now is read.
      let readable = ending == nil ? ready : awaitReadiness(reading: pipes.values.map(\.descriptor), timeout: .zero)
      for (stream, pipe) in pipes where readable.contains(pipe.descriptor) && !relay(pipe, to: stream) {
        pipes[stream] = nil
      }
      if let ending { return ending }
    }
  }

  private func start(_ command: [String]) throws -> (ChildProcess, pipes: [Int32: OpenFile]) {
    var launch = Launch(command)
    launch.isDetached = false
    launch.folder = nil
    launch.streams = [0, 1, 2]
    launch.environment = nil
    launch.arguments = ThisProcess.rawArguments(of: command)
    let pipes = try log == nil ? [] : [OpenFile.pipe(), OpenFile.pipe()]
    for (stream, pipe) in zip(1...2, pipes) { launch.streams[stream] = pipe.writing.descriptor }
    return (try launch.start(), Dictionary(uniqueKeysWithValues: zip(1...2, pipes.map(\.reading))))
  }

  /// Returns false once either end has closed. A full disk costs the log, not the command.
  private func relay(_ pipe: OpenFile, to stream: Int32) -> Bool {
    guard let chunk = try? pipe.read(upTo: 1 << 20), !chunk.isEmpty else { return false }
    try? log?.write(chunk)
    return (try? writeAll(chunk, to: stream, name: "the output")) != nil
  }
}
