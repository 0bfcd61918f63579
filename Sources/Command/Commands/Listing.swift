import PopcueBasics
import PopcueClient
import PopcueModel
import PopcueRequests
import PopcueSystem
import PopcueTime
import PopcueWire

// `list` and `history`.
extension Context {
  private static let historyOnTerminal = 50

  func list() throws -> ExitStatus {
    let query = try query()
    if options.has(.format) || options.has(.follow) { return try listByTemplate(query) }
    let time = TimeContext(now: SystemClock.now)
    guard !options.has(.delivered) else {
      if wantsJSON { return try printJSON(Interface.listDelivered, query) { $0.jsonView(in: time.zone) } }
      let showings = try client.all(Interface.listDelivered, query)
      return try show(
        showings, key: \.key, empty: tr("nothing is waiting for an answer"), last: [tr("STATE"), tr("ACTIONS")]
      ) {
        time.cells($0.date) + [
          $0.request.content.headline, $0.listedState.label, actionNames(of: $0),
        ]
      }
    }
    if wantsJSON { return try printJSON(Interface.listPending, query) { $0.jsonView(in: time.zone) } }
    let pending = try client.all(Interface.listPending, query)
    let quiet = try pending.isEmpty ? QuietHours() : client.call(Interface.quiet, QuietChange()).hours
    return try show(pending, key: \.key, empty: tr("nothing is pending"), last: [tr("LIST"), tr("RULE")]) { row in
      let undated = [row.pausedAt == nil ? "" : tr("paused"), row.dateAfterPause(time).map(time.readable) ?? ""]
      return (row.due.map(time.cells) ?? undated) + [
        row.request.content.headline, row.request.list, row.outlook(during: quiet, time),
      ]
    }
  }

  func history() throws -> ExitStatus {
    let time = TimeContext(now: SystemClock.now)
    var query = try query()
    query.onlyMissed = options.has(.missed)
    query.since = try options.value(.since) { try typedTime.pastInstant(spelled: $0) }
    if wantsJSON { return try printJSON(Interface.history, query) { $0.jsonView(in: time.zone) } }
    let isAbridged = query.limit == nil && Output.standard.isTerminal
    if isAbridged { query.limit = Self.historyOnTerminal }
    let entries = try client.all(Interface.history, query)
    defer {
      if isAbridged, entries.count == Self.historyOnTerminal {
        say(
          tr(
            entries.count, one: "these are the latest \(entries.count); --limit shows more",
            other: "these are the latest \(entries.count); --limit shows more"))
      }
    }
    let empty =
      query.onlyMissed
      ? tr("nothing was missed") : query.since == nil ? tr("nothing has happened yet") : tr("nothing has happened")
    return try show(entries, key: \.key, empty: empty, last: [tr("OUTCOME")]) {
      time.cells($0.listedDate)
        + [$0.title.nonEmpty ?? $0.body, $0.outcomeInWords(in: time.zone)]
    }
  }

  private func query() throws -> Query {
    var query = Query(app: options.app, id: requestID)
    query.limit = try options.count(.limit)
    query.search = options[.search] ?? ""
    query.list = try options.listName
    try require(query.limit != 0, tr("--limit must be at least 1"))
    return query
  }

  private func printJSON<Item>(_ list: Method<Query, Page<Item>>, _ query: Query, view: (Item) -> Value) throws
    -> ExitStatus
  {
    var stream = JSONStream(.list)
    try client.each(list, query) { try stream.append(view($0)) }
    if stream.count == 0 { try requireKnownOperand() }
    try stream.finish()
    return .done
  }

  private func show<Item>(_ items: [Item], key: (Item) -> Key, empty: String, last: [String], cells: (Item) -> [String])
    throws -> ExitStatus
  {
    if items.isEmpty {
      try requireKnownOperand()
      say(options[.search].map { tr("nothing matches \($0.quoted)") } ?? empty)
    } else {
      let namesApps = items.contains { key($0).app != app }
      let rows = items.map { [key($0).id.text, namesApps ? key($0).app.text : ""] + cells($0) }
      let columns: [Table.Column] =
        [
          .init(title: tr("ID")), .init(title: tr("APP"), isElastic: true), .init(title: tr("WHEN")),
          .init(title: tr("DATE"), style: .dim),
        ]
        + ([tr("TITLE")] + last).map { .init(title: $0, isElastic: true) }
      try Table(columns: columns, rows: rows).print()
    }
    return .done
  }

  /// An empty list is an error if its id has never been used.
  func requireKnownOperand() throws {
    mentionUnknownList()
    guard let id = requestID else { return }
    do { try requireKnown(id) } catch {
      if wantsJSON { try Output.print("[]") }
      throw error
    }
  }

  func requireKnown(_ id: RequestID) throws {
    guard try !isKnown(id) else { return }
    throw explained(Failure(.unknownID, tr("no notification has the id \(id.quoted)")), id: id)
  }

  private func isKnown(_ id: RequestID) throws -> Bool {
    var query = Query(app: options.app, id: id)
    query.limit = 1
    return try !client.all(Interface.listPending, query).isEmpty || !client.all(Interface.history, query).isEmpty
  }

  private func actionNames(of showing: Showing) -> String {
    let drawn = showing.buttons.values.filter { $0.kind == .action }.map(\.id).sorted()
    let own = showing.request.actions.map(\.id)
    return (own + drawn.filter { !own.contains($0) }).joined(separator: ", ")
  }
}

extension TimeContext {
  fileprivate func cells(_ date: Instant) -> [String] {
    [(date - now).relative, zone.readable(date, now: now)]
  }
}

extension Pending {
  /// Its rule, and what a pause or quiet hours will do to its dates.
  fileprivate func outlook(during quiet: QuietHours, _ time: TimeContext) -> String {
    let parts = [
      ruleInWords(now: time.now, zone: time.zone).nonEmpty, PausedDates(of: self, time)?.briefly(time),
      HeldDate(of: self, in: quiet, time)?.inWords(time),
    ]
    return parts.compactMap { $0 }.joined(separator: ", ")
  }
}

/// The state of a showing in `list --delivered`. The raw value is for `--json` and `--format`.
enum ListedState: String {
  case queued, shown, folded, listed

  var label: String {
    switch self {
    case .queued: tr("queued")
    case .shown: tr("shown")
    case .folded: tr("folded")
    case .listed: tr("listed")
    }
  }
}

extension Showing {
  var listedState: ListedState {
    switch life.stage {
    case .shown: .shown
    case .folded: .folded
    case .evicted, .listed, .hushed: .listed
    default: life.hasBeenShown ? .shown : .queued
    }
  }
}
