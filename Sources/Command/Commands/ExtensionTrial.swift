import PopcueBasics
import PopcueExtensions
import PopcueModel
import PopcueRequests
import PopcueSystem
import PopcueTime

/// `extensions try`. It runs here, with this terminal's variables, and nothing is shown or stored.
struct ExtensionTrial {
  private static let samplePayload =
    #"{"aps": {"alert": {"title": "Sample", "body": "From popcue extensions try"}, "mutable-content": 1}}"#
  /// How long it is watched after its answer, with its input still open, for a crash that a window would see.
  private static let afterthought: Span = .milliseconds(300)

  let manifest: Manifest
  let context: Context

  /// `file` has payloads or, for the points that share, is the item.
  func run(on file: String?) throws {
    for remark in manifest.remarks { context.warn("\(manifest.path): \(remark)") }
    guard let point = manifest.point, manifest.fault == nil else {
      throw Failure(.invalid, "\(manifest.path): \(manifest.fault ?? "")")
    }
    let time = try context.options.span(.timeout) ?? (point == .service ? ServiceExchange.time : point.patience)
    ThisProcess.surviveFailedWrites()
    switch point {
    case .service:
      for request in try requests(in: file) { try serve(request, for: time) }
    case .content:
      for request in try requests(in: file) {
        try ask(.receive(request, date: SystemClock.now, actions: []), at: point, for: time)
      }
    case .widget:
      try require(file == nil, tr("a widget takes no FILE"))
      for isExpanded in [false, true] { try ask(.update(isExpanded: isExpanded), at: point, for: time) }
    case .share, .action:
      var item = try file.map(SharedItem.init(operand:)) ?? SharedItem(text: "From popcue extensions try")
      item.type = item.type.nonEmpty ?? FileType.mediaType(named: item.content)
      if !manifest.accepts([item]) {
        context.warn(tr("the sheet would not offer it for \(item.type): see its MimeTypes"))
      }
      try ask(.items([item], subject: ""), at: point, for: time)
    }
  }

  private func requests(in file: String?) throws -> [Request] {
    var requests: [Request] = []
    try file.map { try PushFile.read($0) { requests.append(try $0.get()) } }
    if requests.isEmpty {
      requests = [try Request(pushPayload: Value(json: Self.samplePayload.utf8))]
      requests[0].content.category = manifest.categories.first ?? ""
    }
    for index in requests.indices { requests[index].key = Key(app: manifest.app, id: "sample") }
    return requests
  }

  private func serve(_ request: Request, for time: Span) throws {
    let answer = try converse(at: .service, for: time) { process, deadline, remarks throws(Cause) in
      try ServiceExchange.run(request, through: process, until: deadline, remarks: &remarks)
    }
    let content: Content? = if case .content(let content, _) = answer { content } else { nil }
    guard !context.wantsJSON else { return try context.printIfJSON(["content": content, "drop": content == nil]) }
    guard let content else { return try Output.print(tr("It would be dropped.")) }
    let count = content.files.count
    let result = tr(
      count, one: "It would be shown as \(content.title.quoted), \(content.body.quoted), with \(count) file.",
      other: "It would be shown as \(content.title.quoted), \(content.body.quoted), with \(count) files.")
    try Output.print(result.terminalSafe)
  }

  private func ask(_ event: HostEvent, at point: Manifest.Point, for time: Span) throws {
    let answer = try converse(at: point, for: time) { process, deadline, remarks throws(Cause) in
      process.send(event.written())
      return try exchange(at: point, with: process, until: deadline, &remarks)
    }
    guard !context.wantsJSON else {
      return try context.printIfJSON([
        "card": answer.card?.written, "result": answer.result, "items": answer.returned, "cancel": answer.cancellation,
      ])
    }
    try Output.print(Self.outcome(of: answer))
  }

  private static func outcome(of answer: CardMessage) -> String {
    if let count = answer.returned?.count {
      return tr(
        count, one: "It would complete, and hand back \(count) item.",
        other: "It would complete, and hand back \(count) items.")
    }
    if answer.cancellation != nil { return tr("It would cancel.") }
    guard let count = answer.card?.flattened.count else { return tr("It would keep its last card.") }
    return tr(
      count, one: "It would show a card of \(count) element.", other: "It would show a card of \(count) elements.")
  }

  private func exchange(
    at point: Manifest.Point, with process: ExtensionProcess, until deadline: Span, _ remarks: inout Remarks
  ) throws(Cause) -> CardMessage {
    let isInSheet = point == .share || point == .action
    var answer: CardMessage?
    var hasAnswered = false
    var deadline = deadline
    do throws(Cause) {
      while let line = try process.next(until: deadline) {
        let message = try CardMessage(keepingFilesOf: line, from: process.folders)
        remarks.add(message.remarks)
        for remark in missingFiles(of: message.card) { remarks.add(remark) }
        hasAnswered = hasAnswered || message.answers(at: point)
        if isInSheet, message.returned != nil || message.cancellation != nil { return message }
        guard answer == nil, message.endsTrial(at: point) else { continue }
        answer = message
        deadline = SystemClock.uptime + Self.afterthought
      }
    } catch {
      guard hasAnswered else { throw error }
      guard error.code == .extensionStopped, error.number == 0 else { throw error.afterAnswer }
      if let answer, !isInSheet { return answer }
      throw Cause(.extensionLeft, detail: isInSheet ? tr("no 'complete' or 'cancel' came") : tr("no 'card' came"))
    }
    if let answer { return answer }
    let missed =
      isInSheet && hasAnswered
      ? tr("its card has no control for the user, and no 'complete' or 'cancel' came")
      : tr("no \(point.expectedAnswer) came")
    throw process.timeOut(missed)
  }

  private func missingFiles(of card: CardElement?) -> [String] {
    var remarks: [String] = []
    var card = card
    card?.relocateFiles { path in
      if let failure = Failure.catching({ _ = try OpenFile(regular: path, limit: .max) }) {
        remarks.append(failure.description)
      }
      return path
    }
    return remarks
  }

  private func converse<Answer>(
    at point: Manifest.Point, for time: Span,
    _ talk: (ExtensionProcess, _ deadline: Span, inout Remarks) throws(Cause) -> Answer
  ) throws -> Answer {
    let deadline = SystemClock.uptime + time
    var remarks = Remarks()
    defer { for remark in remarks.all { context.warn(remark) } }
    do throws(Cause) {
      let process = try ExtensionProcess(manifest, environment: Environment.all, trace: show)
      let answer = try talk(process, deadline, &remarks)
      process.finish()
      return answer
    } catch {
      let isSilent = error.number == 0 && error.code == .extensionStopped
      var sentences = [(error.inWords.removingSuffix(".") ?? error.inWords) + "."]
      if point == .service || point == .content { sentences.append(tr("The plain notification would be shown.")) }
      if isSilent { sentences.append(tr("An answer has the key \(point.expectedAnswer).")) }
      throw Failure(.unavailable, sentences.joined(separator: " "))
    }
  }

  private func show(_ trace: ExtensionProcess.Trace) {
    let lines =
      switch trace {
      case .sent(let message): ["> " + message.json]
      case .received(let line): ["< " + line]
      case .complained(let text): text.split(separator: "\n").map { "! " + $0 }
      }
    for line in lines {
      if context.wantsJSON { context.say(line) } else { try? Output.print(line.terminalSafe) }
    }
  }
}

extension CardMessage {
  /// A card may follow a title or actions. In the sheet, one that asks the user nothing only shows progress.
  fileprivate func endsTrial(at point: Manifest.Point) -> Bool {
    guard point == .share || point == .action else { return card != nil || result != nil || deed != nil }
    return card?.flattened.contains { !$0.id.isEmpty } == true
  }
}
