import PopcueBasics
import PopcueClient
import PopcueFiles
import PopcueModel
import PopcueRequests
import PopcueSystem

// `run`.
extension Context {
  func runCommand() throws -> ExitStatus {
    // A mistake in the options is reported before the long wait, not after it.
    let process = try watchedProcess()
    let words = process?.command ?? operands
    let title = options[.title] ?? words.map(\.shellQuoted).joined(separator: " ").shortened(toBytes: 200)
    var request = try makeRequest(text: [title], isImmediate: true)
    if !options.has(.title) { request.phoneTitle = Self.programName(in: words) }
    let shortest = try options.span(.minTime) ?? .zero
    let tailCount = try options.count(.tail)
    let logPath =
      options.has(.log) ? "\(DataFolder().newScratchFolder())/\(words[0].lastPathPiece.prefix(40)).log" : nil
    if let logPath {
      var button = Action(id: "log", title: "Open log")
      button.target = logPath
      request.actions.insert(button, at: 0)
    }
    try request.validate()

    var supervisor = Supervisor(
      log: try logPath.map(OpenFile.creatingWithFolder), tail: tailCount.map { _ in OutputTail() })
    let result = process.map(RunResult.init(awaiting:)) ?? RunResult(running: operands, under: &supervisor)
    var receipt: Receipt?
    let silence =
      result.wasInterrupted ? "it was interrupted" : result.length < shortest ? "it ended before --min-time" : nil
    if silence == nil {
      let tail = result.hasFailed ? supervisor.tail?.lastLines(tailCount ?? 0) : nil
      receipt = translated { announce(result, tail: tail ?? "", in: request) }
    }
    let reason = receipt.map(\.reason) ?? silence ?? "it could not be stored"
    // The command's status matters more than a reader who has gone.
    try? printIfJSON([
      "id": receipt?.key.id, "app": app, "title": title, "status": receipt?.status ?? .suppressed,
      "reason": reason.nonEmpty, "exit-status": result.status.map { Int($0) }.value,
      "signal": result.signal.map { Int($0) }, "seconds": result.length.seconds, "log": logPath,
    ])
    supervisor.shareInterruption(of: result)
    return ExitStatus(rawValue: result.status ?? 0)
  }

  /// The first word may hold more than a name: a whole line by mistake, or the arguments of a process that has retitled
  /// itself.
  private static func programName(in words: [String]) -> String {
    String((words.first ?? "").prefix { !$0.isWhitespace && $0 != "=" }).lastPathPiece.shortened(toBytes: 200).nonEmpty
      ?? tr("A command")
  }

  private func watchedProcess() throws -> OtherProcess? {
    guard let id = try options.count(.pid, atMost: Int(Int32.max)) else {
      try require(!operands.isEmpty, tr("COMMAND is missing. Usage: popcue run -- COMMAND... | --pid N"))
      return nil
    }
    try require(operands.isEmpty, tr("give either a command or --pid"))
    if let option = [Option.log, .tail].first(where: options.has) {
      throw Failure(.invalid, tr("\(option.spelling) does not go with --pid: the process's output goes elsewhere"))
    }
    return try OtherProcess(id: Int32(id))
  }

  /// A failure is reported, and leaves the command's status alone.
  private func announce(_ result: RunResult, tail: String, in given: Request) -> Receipt? {
    var request = given
    let own = tail.isEmpty ? request.content.body : request.content.plainBody
    if !tail.isEmpty { request.content.isMarkup = false }
    request.content.isOutput = request.content.isOutput || !tail.isEmpty
    request.content.body = [result.inWords, own, tail].filter { !$0.isEmpty }.joined(separator: "\n")
      .shortened(toBytes: Limits.bodyBytes)
    // As it comes, dunst draws no themed icon, but it does colour a popup's frame.
    if result.hasFailed, request.content.hints.count < Limits.hints {
      request.content.hints.insert(Hint(.string, "frcolor", "#ff3030"), at: 0)
    }
    // The user is probably away when a long command ends, so the popup stays up.
    if request.content.expiry == nil { request.content.expiry = .zero }
    do {
      // Files are checked only now, because the command may have made them.
      try shedUnreadableFiles(of: &request.content)
      if request.content.icon.isEmpty {
        request.content.icon = result.hasFailed ? "dialog-error" : "dialog-information"
      }
      let receipt = try client.add(request)
      talk(about: receipt, of: request, time: nil)
      return receipt
    } catch {
      complain(Failure(error))
      return nil
    }
  }
}
