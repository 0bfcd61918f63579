import PopcueBasics
import PopcueClient
import PopcueModel
import PopcueRequests
import PopcueSystem
import PopcueTime
import PopcueWire

/// One item of a list, with the date that `{in}` counts to.
struct FormattedRow {
  let json: Value
  let date: Instant?

  fileprivate func json(at now: Instant) -> Value {
    json.adding(["in": date.map { ($0 - now).relative } ?? json["paused"].map { _ in "paused" }])
  }
}

extension [FormattedRow] {
  /// A line for each row, or without a template one array of JSON.
  func text(by template: Template?, at now: Instant) -> String {
    guard let template else { return Value.list(map(\.json)).terminalSafeJSON }
    return map { template.filled(with: $0.json(at: now)) }.joined(separator: "\n")
  }
}

// `--format` and `--follow`.
extension Context {
  func listByTemplate(_ query: Query) throws -> ExitStatus {
    let own = options.has(.delivered) ? Showing().jsonMembers(in: .utc) : Pending().jsonMembers(in: .utc)
    let template = try template(keys: Request().jsonMembers.map(\.key) + own.map(\.key))
    if options.has(.follow) { try follow(template) { (try self.rows(query), nil) } }
    let rows = try rows(query)
    if rows.isEmpty {
      try requireKnownOperand()
    } else {
      try Output.print(rows.text(by: template, at: SystemClock.now))
    }
    return .done
  }

  /// The template of `--format`, which may use these keys and `in`.
  func template(keys: [String]) throws -> Template? {
    let template = try options.value(.format) { try Template($0, keys: keys + ["in"]) }
    try require(template == nil || !wantsJSON, tr("give either --format or --json"))
    try require(
      template != nil || wantsJSON || !options.has(.follow), tr("give either --format or --json with --follow"))
    return template
  }

  /// Prints the rows again whenever their text would change. `read` is called at each change in the service, and at the
  /// date that it says its rows are good until.
  func follow(_ template: Template?, read: () throws -> (rows: [FormattedRow], goodUntil: Instant?)) throws -> Never {
    let subscription = try client.subscribe(to: [Interface.updated.matchRule, Interface.changed.matchRule])
    let timer = try WallTimer()
    var (rows, goodUntil) = try read()
    var printed: String?
    while true {
      let now = SystemClock.now
      let text = rows.text(by: template, at: now)
      if text != printed { try Output.print(text) }
      printed = text
      let dates = template?.uses("in") == true ? rows.compactMap(\.date) : []
      timer.set(for: (dates.map { now + ($0 - now).untilRelativeMayChange } + [goodUntil].compactMap { $0 }).min())
      let hasNews = try !subscription.next(waker: timer.descriptor).isEmpty
      if hasNews || SystemClock.now >= goodUntil ?? .latest { (rows, goodUntil) = try read() }
    }
  }

  private func rows(_ query: Query) throws -> [FormattedRow] {
    let zone = Zone.local
    guard options.has(.delivered) else {
      return try client.all(Interface.listPending, query).map {
        FormattedRow(json: $0.jsonView(in: zone), date: $0.due)
      }
    }
    return try client.all(Interface.listDelivered, query).map {
      FormattedRow(json: $0.jsonView(in: zone), date: $0.date)
    }
  }
}
