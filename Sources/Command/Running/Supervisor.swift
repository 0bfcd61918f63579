import Glibc
import PopcueBasics
import PopcueSystem

/// Runs a command as a shell would, passing on signals and copying its output to a log and a tail.
struct Supervisor {
  let log: OpenFile?
  /// Both streams together. `nil` if the end of the output is not wanted.
  var tail: OutputTail?
  /// The last Ctrl+C or Ctrl+\ while the command ran, with its uptime.
  private(set) var interruption: (signal: Int32, time: Span)?

  init(log: OpenFile?, tail: OutputTail?) {
    self.log = log
    self.tail = tail
  }

  mutating func run(_ command: [String]) throws -> ChildProcess.Ending {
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
      if ready.contains(signals.descriptor) {
        let (number, isFromKeyboard) = try signals.next()
        if !isFromKeyboard { kill(child.id, number) }
        if number == SIGINT || (number == SIGQUIT && isFromKeyboard) { interruption = (number, SystemClock.uptime) }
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

  /// Ends this process by Ctrl+C's signal if that ended the command. A shell leaves a loop or a script only then.
  func shareInterruption(of result: RunResult) {
    guard interruption?.signal == SIGINT, result.signal == SIGINT else { return }
    signal(SIGINT, SIG_DFL)
    var set = sigset_t()
    sigaddset(&set, SIGINT)
    pthread_sigmask(SIG_UNBLOCK, &set, nil)
    raise(SIGINT)
  }

  private func start(_ command: [String]) throws -> (ChildProcess, pipes: [Int32: OpenFile]) {
    var launch = Launch(command)
    launch.isDetached = false
    launch.folder = nil
    launch.streams = [0, 1, 2]
    launch.environment = nil
    launch.arguments = ThisProcess.rawArguments(of: command)
    let pipes = try log == nil && tail == nil ? [] : [OpenFile.pipe(), OpenFile.pipe()]
    for (stream, pipe) in zip(1...2, pipes) { launch.streams[stream] = pipe.writing.descriptor }
    return (try launch.start(), Dictionary(uniqueKeysWithValues: zip(1...2, pipes.map(\.reading))))
  }

  /// Returns false once either end has closed. A full disk costs the log, not the command.
  private mutating func relay(_ pipe: OpenFile, to stream: Int32) -> Bool {
    guard let chunk = try? pipe.read(upTo: 1 << 20), !chunk.isEmpty else { return false }
    try? log?.write(chunk)
    tail?.append(chunk)
    return (try? writeAll(chunk, to: stream, name: "the output")) != nil
  }
}
