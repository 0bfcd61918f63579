import PopcueBasics
import PopcueClient
import PopcueModel
import PopcueRequests
import PopcueSystem
import PopcueTime
import PopcueWire

// `done`, and `cancel --missed`.
extension Context {
  func markDone() throws -> ExitStatus {
    let id = RequestID(operands[0])
    var order = Rescheduling.with { $0.change = .done }
    if options.has(.missed) {
      order.serial = try missed(id).first(where: \.isMissed).map(\.serial).required(
        tr("\(id.quoted) has missed no date"))
    }
    let receipt = try about(id) { key in
      order.key = key
      return try client.call(Interface.reschedule, order)
    }
    let time = TimeContext(now: SystemClock.now)
    let parts = [
      receipt.doneDate.map { tr("done for \(time.readable($0))") },
      receipt.due.map { tr("due next \(time.describe($0))") },
    ]
    say(parts.compactMap { $0 }.joined(separator: "; "))
    try printIfJSON([
      "id": id, "app": app, "done": receipt.doneDate.map(time.zone.rfc3339),
      "next": receipt.due.map(time.zone.rfc3339).value,
    ])
    return .done
  }

  func clearMissed() throws -> ExitStatus {
    try require(!options.has(.list), tr("--missed does not go with --list, since history keeps no lists"))
    let entries = try operands.isEmpty ? missed(nil) : Set(operands).flatMap { try missed(RequestID($0)) }
    for entry in entries {
      try client.call(
        Interface.reschedule, .with { ($0.key, $0.change, $0.serial) = (entry.key, .clear, entry.serial) })
    }
    say(tr(entries.count, one: "cleared \(entries.count) missed date", other: "cleared \(entries.count) missed dates"))
    try printIfJSON(["cleared": entries.count])
    return .done
  }

  /// What was missed of one id or of the whole app, newest first.
  private func missed(_ id: RequestID?) throws -> [HistoryEntry] {
    var query = Query(app: app, id: id)
    query.onlyMissed = true
    let entries = try client.all(Interface.history, query)
    if entries.isEmpty, let id { try requireKnown(id) }
    return entries
  }
}
