import PopcueBasics
import PopcueClient
import PopcueModel
import PopcueRequests
import PopcueSystem
import PopcueTime
import PopcueWire

/// One item of a list, with the date that `{in}` counts to.
private struct Row {
  let json: Value
  let date: Instant?

  func json(at now: Instant) -> Value {
    json.adding(["in": date.map { ($0 - now).relative } ?? json["paused"].map { _ in "paused" }])
  }
}

// `list --format` and `list --follow`.
extension Context {
  func listByTemplate(_ query: Query) throws -> ExitStatus {
    let own = options.has(.delivered) ? Showing().jsonMembers(in: .utc) : Pending().jsonMembers(in: .utc)
    let keys = Request().jsonMembers.map(\.key) + own.map(\.key)
    let template = try options.value(.format) { try Template($0, keys: keys + ["in"]) }
    try require(
      (template == nil) == wantsJSON,
      wantsJSON ? tr("give either --format or --json") : tr("give either --format or --json with --follow"))
    if options.has(.follow) { try follow(query, template) }
    let rows = try rows(query)
    if rows.isEmpty {
      try requireKnownOperand()
    } else {
      try Output.print(text(of: rows, template, at: SystemClock.now))
    }
    return .done
  }

  private func follow(_ query: Query, _ template: Template?) throws -> Never {
    let subscription = try client.subscribe(to: [Interface.updated.matchRule, Interface.changed.matchRule])
    let timer = try WallTimer()
    var rows = try rows(query)
    var printed: String?
    while true {
      let now = SystemClock.now
      let text = text(of: rows, template, at: now)
      if text != printed { try Output.print(text) }
      printed = text
      let dates = template?.uses("in") == true ? rows.compactMap(\.date) : []
      timer.set(for: dates.map { now + ($0 - now).untilRelativeMayChange }.min())
      if try !subscription.next(waker: timer.descriptor).isEmpty { rows = try self.rows(query) }
    }
  }

  private func rows(_ query: Query) throws -> [Row] {
    let zone = Zone.local
    guard options.has(.delivered) else {
      return try client.all(Interface.listPending, query).map { Row(json: $0.jsonView(in: zone), date: $0.due) }
    }
    return try client.all(Interface.listDelivered, query).map { Row(json: $0.jsonView(in: zone), date: $0.date) }
  }

  private func text(of rows: [Row], _ template: Template?, at now: Instant) -> String {
    guard let template else { return Value.list(rows.map(\.json)).terminalSafeJSON }
    return rows.map { template.filled(with: $0.json(at: now)) }.joined(separator: "\n")
  }
}
