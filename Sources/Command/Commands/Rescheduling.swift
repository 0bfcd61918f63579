import PopcueBasics
import PopcueClient
import PopcueModel
import PopcuePhrases
import PopcueRequests
import PopcueSystem
import PopcueTime
import PopcueWire

// `snooze`, `skip`, `extend` and `restart`.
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

  func extend() throws -> ExitStatus {
    let span = try operands.count > 1 ? Span(spelling: operands.dropFirst().joined(separator: " ")) : .minutes(1)
    return try reschedule(.with { ($0.change, $0.span) = (.extend, span) }, TimeContext(now: SystemClock.now))
  }

  func restart() throws -> ExitStatus {
    try reschedule(.with { $0.change = .restart }, TimeContext(now: SystemClock.now))
  }

  func reschedule(_ order: Rescheduling, _ time: TimeContext, snoozedUntil end: Instant? = nil) throws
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
      parts.append(order.pauseDates(time).map { tr("paused \($0)") } ?? tr("paused"))
    } else if let start = order.from {
      parts.append(tr("called off its pause from \(time.readable(start))"))
    }
    // A repeat may fire again before its snooze is over.
    if let end, let due = receipt.due, due < end - .seconds(1) {
      parts.append(tr("snoozed until \(time.describe(end))"))
    }
    if let next { parts.append(next) }
    say(
      parts.joined(separator: "; ").nonEmpty
        ?? (order.change == .extend ? tr("extended, and still paused") : tr("it has no next date")))
    let skips = isPause ? reportPause(order, time) : nil
    try printIfJSON([
      "id": receipt.key.id, "app": receipt.key.app, "next": receipt.due.map(time.zone.rfc3339).value,
      "paused-from": isPause ? order.from.map(time.zone.rfc3339) : nil,
      "paused-until": isPause ? order.until.map(time.zone.rfc3339) : nil, "skips": skips,
    ])
    return .done
  }
}
