import PopcueModel
import PopcueRequests
import PopcueSystem
import PopcueTime
import PopcueWire

// `cancel`, `snooze`, `skip`, `pause` and `resume`.
extension Context {
  func cancel() throws -> ExitStatus {
    let isAll = options.has(.all)
    try require(isAll == operands.isEmpty, "give either ids or --all. Usage: popcue cancel ID... | --all")
    let tally = try client.call(
      Interface.cancel,
      .with {
        $0.app = app
        $0.ids = operands
        $0.isAll = isAll
      })
    if wantsJSON { try Output.print(json: .object(["cancelled": tally.count, "unknown": tally.unknown])) }
    if tally.count > 0 || isAll { say("cancelled \(tally.count.counting("notification"))") }
    if isAll, !options.has(.app),
      case let others = try client.all(Interface.listApps, Query()).filter({ $0.pendingCount > 0 }),
      !others.isEmpty
    {
      say("other apps keep theirs; --app reaches them: \(others.map(\.app.id).joined(separator: ", "))")
    }
    for id in tally.unknown {
      complain(explained(Failure(.unknownID, "nothing pending or shown has the id \(id.quoted)"), id: id))
    }
    return tally.unknown.isEmpty ? .done : .unknownID
  }

  func reschedule(_ change: Rescheduling.Change) throws -> ExitStatus {
    let span = try operands.dropFirst().first.map(Span.init(spelling:))
    let receipt = try about(operands[0]) { key in
      try client.call(
        Interface.reschedule,
        .with {
          $0.key = key
          $0.change = change
          $0.span = span
        })
    }
    let time = TimeContext(now: SystemClock.now)
    say(receipt.due.map { "due \(time.describe($0))" } ?? (change == .pause ? "paused" : "it has no next date"))
    if wantsJSON {
      try Output.print(
        json: .object([
          "id": receipt.key.id, "app": receipt.key.app, "next": receipt.due.map(time.zone.rfc3339).value,
        ]))
    }
    return .done
  }

  /// Runs a call about an id. If the id is unknown, the failure says which one may have been meant.
  @discardableResult
  func about<T>(_ id: String, _ call: (Key) throws -> T) throws -> T {
    do { return try call(Key(app: app, id: id)) } catch let failure as Failure where failure.code == .unknownID {
      throw explained(failure, id: id)
    }
  }

  func explained(_ failure: Failure, id: String) -> Failure {
    let keys = liveKeys(app: nil).map(\.key)
    guard !keys.contains(Key(app: app, id: id)) else { return failure }
    let elsewhere = keys.first { $0.id.isSameID(as: id) }.map { " Add --app \($0.app.shellQuoted), which has one." }
    let advice = elsewhere ?? id.suggestion(from: keys.filter { $0.app.isSameID(as: app) }.map(\.id))
    return Failure(failure.code, failure.description + (advice.isEmpty ? "" : "." + advice))
  }

  /// The ids that are in use, soonest first and no more than a person would look through.
  func liveKeys(app: String?) -> [(key: Key, title: String)] {
    var query = Query(app: app)
    query.limit = 500
    let delivered = (try? client.all(Interface.listDelivered, query).map(\.request)) ?? []
    let pending = (try? client.all(Interface.listPending, query).map(\.request)) ?? []
    var seen: Set<Key> = []
    return (delivered + pending).filter { seen.insert($0.key).inserted }.map { ($0.key, $0.content.headline) }
  }
}
