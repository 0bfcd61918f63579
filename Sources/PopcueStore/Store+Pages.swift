package import PopcueModel

// Lists come in pages, since a bus disconnects the sender of a very large message.
extension Store {
  private static let pageItems = 250
  private static let pageBytes = 2 << 20
  /// A page ends after this many even if few of them match, so that a search holds up no reminder.
  private static let pageRows = 1000

  /// Soonest first.
  package func pendingPage(_ query: Query, through sieves: [Sieve] = []) throws -> Page<Pending> {
    let isAlone = "(SELECT count(*) FROM pending AS p WHERE p.app = pending.app AND p.id = pending.id) = 1"
    let basis =
      query.onlyListedDays ? "AND basis >= 2 AND basis = \(Pending.Basis.listedDays.rawValue) AND \(isAlone)" : ""
    // Unless few rows match, walking the index by date avoids sorting them all for each page.
    let index = query.id == nil && !query.onlyListedDays ? "INDEXED BY pending_by_due" : ""
    return try page(
      query, start: [.min, 0], from: .pending, index: index,
      rest: "(due, rowid) > (?3, ?4) AND slot NOT IN ('warning', 'resumption') \(basis) ORDER BY due, rowid",
      read: pending, cursorColumns: [2, 1], sieves: sieves)
  }

  /// Newest first.
  package func deliveredPage(_ query: Query, through sieves: [Sieve] = []) throws -> Page<Showing> {
    // Sorting an app's few rows is quicker than looking for them among all, and sorting many is not.
    let appRows = "SELECT count(*) FROM (SELECT 1 FROM showings WHERE app = ? LIMIT \(Self.pageRows))"
    let count = try query.app.flatMap { try database.number(appRows, .text($0)) } ?? .max
    return try page(
      query, start: [.max], from: .showings, index: query.id == nil && count >= Self.pageRows ? "NOT INDEXED" : "",
      rest: "serial < ?3 ORDER BY serial DESC", read: showing, cursorColumns: [1], sieves: sieves)
  }

  /// Newest first.
  package func historyPage(_ query: Query, through sieves: [Sieve] = []) throws -> Page<HistoryEntry> {
    // Nothing is missed before its date, so older rows need no decoding.
    let earliest = query.onlyMissed ? query.since : nil
    return try page(
      query, start: [.max], from: .history, rest: "serial < ?3 AND +date >= ?4 ORDER BY serial DESC",
      more: [.integer(earliest?.microseconds ?? .min)], read: entry, cursorColumns: [1], sieves: sieves,
      matching: query.matches)
  }

  package func categoryPage(_ query: Query) throws -> Page<Category> {
    try page(
      query, start: [0], from: .categories, rest: "rowid > ?3 ORDER BY rowid",
      read: decode, cursorColumns: [1])
  }

  /// By id. The cursor is the last app's row, since a cursor holds only numbers.
  package func appPage(_ query: Query) throws -> Page<App> {
    if let id = query.app { return try .with { $0.items = [try app(id)] } }
    var query = query
    query.id = nil
    let last = "coalesce((SELECT app FROM apps WHERE rowid = ?3), '')"
    return try page(
      query, start: [0], from: .apps, rest: "app > \(last) ORDER BY app", read: decode, cursorColumns: [1])
  }

  private func page<Item>(
    _ query: Query, start: [Int64], from table: Table, index: String = "", rest: String, more: [Parameter] = [],
    read: (Row) throws -> Item, cursorColumns: [Int32], sieves: [Sieve] = [],
    matching matches: (Item) -> Bool = { _ in true }
  ) throws -> Page<Item> {
    try require(query.after.isEmpty || query.after.count == start.count, "'after' must be a page's cursor")
    let filter = (query.app == nil ? "" : "app = ?1 AND ") + (query.id == nil ? "" : "id = ?2 AND ")
    let after = (query.after.isEmpty ? start : query.after).map { Parameter.integer($0) }
    let limit = min(max(1, query.limit ?? .max), Self.pageItems)
    let parameters = [.optional(query.app), .optional(query.id)] + after + more
    return try settingAsideUnreadableRows(of: table) { readable in
      var page = Page<Item>()
      var cursor: [Int64] = []
      var bytes = 0
      var rows = 0
      try database.each("\(table.selection) \(index) WHERE \(filter)\(rest)", parameters) { row in
        guard page.items.count < limit, bytes < Self.pageBytes, rows < Self.pageRows else {
          page.cursor = cursor
          return false
        }
        let record = row.blob(0)
        if sieves.allSatisfy({ $0.passes(record) }), let item = readable.read(row, with: read), matches(item) {
          page.items.append(item)
        }
        cursor = cursorColumns.map { Int64(row.number($0) ?? 0) }
        bytes += record.count
        rows += 1
        return true
      }
      return page
    }
  }
}
