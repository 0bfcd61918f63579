import PopcueBasics
import PopcueClient
import PopcueFiles
import PopcueModel
import PopcueRequests
import PopcueSystem
import PopcueTime
import PopcueWire

// `--wait`, `ask`, `wait` and `respond`.
extension Context {
  /// The uptime at which `--timeout` passes.
  func deadline() throws -> Span? {
    try options.span(.timeout).map { SystemClock.uptime + $0 }
  }

  func ask() throws -> ExitStatus {
    let deadline = try deadline()
    try require(
      !options.has(.window) || !options.has(.phone),
      tr("--phone does not go with --window: only a popup can be answered on the phone"))
    var given = options
    if options.has(.asksText) { given.given.insert((.reply, "reply=Reply"), at: 0) }
    if ![.choice, .asksText, .secure, .action, .reply, .category].contains(where: options.has) {
      given.given.insert(contentsOf: [(.choice, "yes=Yes"), (.choice, "no=No")], at: 0)
    }
    var request = try Context(options: given, operands: operands).makeRequest(text: operands, isImmediate: true)
    try shedUnreadableFiles(of: &request.content)
    request.isQuestion = true
    if let fallback = options[.defaultAnswer] {
      let ids = request.actions.map(\.id)
      try require(deadline != nil, tr("--default needs --timeout"))
      try require(
        ids.contains(fallback) || options.has(.category),
        tr("--default: \(fallback.quoted) is not one of \(ids.joined(separator: ", ")).")
          + fallback.suggestion(from: ids))
    }
    guard !options.has(.window) else { return try askInWindow(request, until: deadline) }
    try require(
      !options.has(.secure), tr("--secure needs --window: a popup's reply passes over the bus and is kept in history"))
    return try postAndWait(request, until: deadline, time: nil)
  }

  func postAndWait(_ request: Request, until deadline: Span?, time: TimeContext?) throws -> ExitStatus {
    var request = request
    request.isAwaited = true
    request.nonce = randomLetters(12)
    // The id is made here, because a timeout may have to withdraw the request before the service has replied.
    if request.key.id.isEmpty { request.key.id = request.madeUpID(length: 6) }
    try request.validate()
    let files = try request.content.openFiles()
    let signals = try Signals()
    var query = Query(app: request.key.app, id: request.key.id)
    do {
      let receipt = try client.call(Interface.add, request, files: files, until: deadline, waker: signals.descriptor)
      talk(about: receipt, of: request, time: time)
      query.after = [Int64(receipt.mark.lastSerial)]
      while true {
        let entry = try client.call(
          Interface.wait, query, waitsForUser: true, until: deadline, waker: signals.descriptor)
        guard request.isQuestion, entry.willReturn || entry.hasExpired else {
          return try conclude(with: entry, isQuestion: request.isQuestion)
        }
        if entry.hasExpired { throw Client.Interruption.timedOut }
        // A snooze is no answer, so wait for the next entry.
        query.after = [Int64(entry.serial)]
      }
    } catch Client.Interruption.woken {
      withdraw(request)
      return try interrupted(request, by: signals)
    } catch Client.Interruption.timedOut {
      withdraw(request)
      // A click may have slipped in just ahead of the withdrawal.
      let patience = SystemClock.uptime + .milliseconds(200)
      if !query.after.isEmpty, let entry = try? client.call(Interface.wait, query, until: patience),
        entry.answer != nil, !entry.willReturn
      {
        return try conclude(with: entry, isQuestion: request.isQuestion)
      }
      return try timeOut(request)
    } catch let failure as Failure where client.isServiceSilent {
      // Otherwise the service would show it later, with nobody waiting.
      withdraw(request)
      throw failure
    }
  }

  func timeOut(_ request: Request) throws -> ExitStatus {
    say(tr("timed out"))
    guard let fallback = options[.defaultAnswer] else {
      try printUnanswered(request, outcome: "timed-out")
      return .timedOut
    }
    return try conclude(request, with: Answer(.action, id: fallback), text: nil, hasTimedOut: true)
  }

  func interrupted(_ request: Request, by signals: Signals) throws -> ExitStatus {
    let number = try signals.next().number
    try printUnanswered(request, outcome: "interrupted")
    return ExitStatus(rawValue: 128 + number)
  }

  private func printUnanswered(_ request: Request, outcome: String) throws {
    try printIfJSON([
      "id": request.key.id, "app": request.key.app, "title": request.content.title, "body": request.content.body,
      "outcome": outcome, "at": Zone.local.rfc3339(SystemClock.now), "timed-out": outcome == "timed-out" ? true : nil,
    ])
  }

  /// For an answer that the service had no part in.
  func conclude(_ request: Request, with answer: Answer, text: String?, hasTimedOut: Bool = false) throws -> ExitStatus
  {
    var entry = HistoryEntry()
    entry.key = request.key
    entry.title = request.content.title
    entry.body = request.content.body
    entry.date = SystemClock.now
    entry.outcome = .answered
    entry.answer = answer
    entry.text = text
    return try conclude(with: entry, isQuestion: true, hasTimedOut: hasTimedOut)
  }

  func wait() throws -> ExitStatus {
    let deadline = try deadline()
    let signals = try Signals()
    let subject = Request.with { $0.key = Key(app: app, id: RequestID(operands[0])) }
    do {
      let entry = try about(RequestID(operands[0])) { key in
        try client.call(
          Interface.wait, Query(app: key.app, id: key.id), waitsForUser: true, until: deadline,
          waker: signals.descriptor)
      }
      return try conclude(with: entry, isQuestion: false)
    } catch Client.Interruption.woken {
      return try interrupted(subject, by: signals)
    } catch Client.Interruption.timedOut {
      return try timeOut(subject)
    }
  }

  func respond() throws -> ExitStatus {
    try Limits.check(options[.text] ?? "", tr("the reply"), bytes: Limits.bodyBytes)
    try about(RequestID(operands[0])) { key in
      try client.call(
        Interface.respond,
        .with {
          $0.key = key
          $0.name = operands[1]
          $0.text = options[.text]
        })
    }
    try printIfJSON(["id": operands[0], "app": app, "action": operands[1]])
    return .done
  }

  /// A repeat loses its popup and keeps its schedule.
  private func withdraw(_ request: Request) {
    var selection = Selection(request.key)
    selection.includesPending = !request.schedule.repeats
    _ = try? client.call(Interface.cancel, selection, until: SystemClock.uptime + .seconds(1))
  }

  private func conclude(with entry: HistoryEntry, isQuestion: Bool, hasTimedOut: Bool = false) throws -> ExitStatus {
    if wantsJSON {
      try Output.print(json: entry.jsonView(in: .local).adding(["timed-out": hasTimedOut ? true : nil]))
    } else if let answer = entry.answer {
      try Output.print(exactly: answer.name + (entry.text.map { "\n" + $0 } ?? ""))
    } else {
      say(entry.hasExpired ? tr("expired") : entry.outcomeWithReason)
    }
    switch entry.outcome {
    case .answered:
      return entry.answer?.kind == .dismiss ? .dismissed : isQuestion && entry.answer?.id == "no" ? .no : .done
    case .cancelled, .replaced, .skipped: return .dismissed
    case .queued, .shown, .missed: return .timedOut
    case .suppressed, .failed: return .notDelivered
    }
  }
}

extension HistoryEntry {
  fileprivate var outcomeWithReason: String {
    switch outcome {
    case .queued: tr("queued: \(reasonInWords)")
    case .shown: tr("shown: \(reasonInWords)")
    case .answered: tr("answered: \(reasonInWords)")
    case .missed: tr("missed: \(reasonInWords)")
    case .suppressed: tr("suppressed: \(reasonInWords)")
    case .skipped: tr("skipped: \(reasonInWords)")
    case .replaced: tr("replaced: \(reasonInWords)")
    case .cancelled: tr("cancelled: \(reasonInWords)")
    case .failed: tr("failed: \(reasonInWords)")
    }
  }
}
