import PopcueBasics
import PopcueClient
import PopcueModel
import PopcueRequests
import PopcueSystem
import PopcueTime
import PopcueWire

// `snooze`, `skip`, `pause` and `resume`.
extension Context {
  func snooze() throws -> ExitStatus {
    let time = typedTime
    let query = Query(app: app, id: RequestID(operands[0]))
    let shown = try client.all(Interface.listDelivered, query)
    // What is not showing is put off from its next date, not from now.
    let start = shown.isEmpty ? try client.all(Interface.listPending, query).compactMap(\.due).min() : nil
    let end = try time.end(spelled: operands.dropFirst().joined(separator: " "), from: start)
    let order = Rescheduling.with { $0.change = .snooze }.ending(end)
    let status = try reschedule(order, time, snoozedUntil: shown.isEmpty ? order.until : end.date(from: time.now))
    if shown.first?.request.isWarning == true {
      note(tr("that put off its early warning, which was showing. Another snooze puts off the reminder itself."))
    }
    return status
  }

  func skip() throws -> ExitStatus {
    try reschedule(.with { $0.change = .skip }, TimeContext(now: SystemClock.now))
  }

  func pause() throws -> ExitStatus {
    let time = typedTime
    var order = Rescheduling.with { $0.change = .pause }
    order.until = try options.value(.until) {
      try time.end(spelled: $0, bareDateTime: Vocabulary.endOfDay).date(from: time.now)
    }
    return try holdOrRelease(order, time)
  }

  func resume() throws -> ExitStatus {
    try holdOrRelease(.with { $0.change = .resume }, TimeContext(now: SystemClock.now))
  }

  private func holdOrRelease(_ given: Rescheduling, _ time: TimeContext) throws -> ExitStatus {
    var order = given
    order.isAll = options.has(.all)
    let verb = order.change == .pause ? "pause" : "resume"
    try require(order.isAll == operands.isEmpty, tr("give either an id or --all. Usage: popcue \(verb) ID | --all"))
    guard order.isAll else { return try reschedule(order, time) }
    order.key.app = app
    let receipt = try client.call(Interface.reschedule, order)
    let count = receipt.count ?? 0
    let summary = Self.summary(of: order, count: count, time)
    say(receipt.due.map { tr("\(summary); the next is due \(time.describe($0))") } ?? summary)
    let skips = order.change == .pause ? reportPause(until: order.until, time) : nil
    if order.change == .pause { try mentionOtherApps { tr("other apps go on; --app reaches them: \($0)") } }
    try printIfJSON([
      "app": app, verb + "d": count, "next": receipt.due.map(time.zone.rfc3339).value,
      "paused-until": order.until.map(time.zone.rfc3339), "skips": skips,
    ])
    return .done
  }

  private func reschedule(_ order: Rescheduling, _ time: TimeContext, snoozedUntil end: Instant? = nil) throws
    -> ExitStatus
  {
    let receipt = try about(RequestID(operands[0])) { key in
      var order = order
      order.key = key
      return try client.call(Interface.reschedule, order)
    }
    let isPause = order.change == .pause
    let next =
      receipt.due.map { tr("due \(time.describe($0))") }
      ?? (isPause && order.until != nil ? tr("it has no date after that") : nil)
    var parts: [String] = []
    if isPause {
      parts.append(order.until.map { tr("paused until \(time.zone.readable($0, now: time.now))") } ?? tr("paused"))
    }
    // A repeat may fire again before its snooze is over.
    if let end, let due = receipt.due, due < end - .seconds(1) {
      parts.append(tr("snoozed until \(time.describe(end))"))
    }
    if let next { parts.append(next) }
    say(parts.joined(separator: "; ").nonEmpty ?? tr("it has no next date"))
    let skips = isPause ? reportPause(until: order.until, time) : nil
    try printIfJSON([
      "id": receipt.key.id, "app": receipt.key.app, "next": receipt.due.map(time.zone.rfc3339).value,
      "paused-until": isPause ? order.until.map(time.zone.rfc3339) : nil, "skips": skips,
    ])
    return .done
  }

  /// What `pause --all` or `resume --all` has done.
  private static func summary(of order: Rescheduling, count: Int, _ time: TimeContext) -> String {
    guard order.change == .pause else {
      return tr(count, one: "resumed \(count) request", other: "resumed \(count) requests")
    }
    guard let until = order.until else {
      return tr(count, one: "paused \(count) request", other: "paused \(count) requests")
    }
    let end = time.zone.readable(until, now: time.now)
    return tr(count, one: "paused \(count) request until \(end)", other: "paused \(count) requests until \(end)")
  }
}
