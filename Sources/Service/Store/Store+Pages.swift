internal import PopcueBasics
package import PopcueModel

// Lists come in pages, since a bus disconnects the sender of a very large message.
extension Store {
  fileprivate static let pageItems = 250
  private static let pageBytes = 2 << 20
  /// A page ends after decoding this many rows, even if few of them match, so that it holds up no reminder.
  fileprivate static let pageRows = 1000
  /// A query that has to state its limit gives this many rows, and is then run again from where it stopped.
  private static let batchRows = pageRows + 1
  /// A page also ends after this many batches, since any number of rows that it does not list may lie ahead.
  private static let pageBatches = 5
  private static let badCursor = Failure(.invalid, untranslated { tr("'after' must be a page's cursor") })

  /// A page of pending requests, soonest first unless the query asks for them by id.
  package func pendingPage(
    _ query: Query, matching isWanted: (Request) -> Bool = { _ in true }
  ) throws -> Page<Pending> {
    guard !query.onlyClosed else { return try closedPage(query, matching: isWanted) }
    let isAlone = "(SELECT count(*) FROM pending AS p WHERE p.app = pending.app AND p.id = pending.id) = 1"
    let basis =
      query.onlyListedDays ? "AND basis >= 2 AND basis = \(Pending.Basis.listedDays.rawValue) AND \(isAlone)" : ""
    let isListed = "slot NOT IN ('warning', 'resumption', 'closed', 'ending') \(basis)"
    guard !query.isByID else {
      // If the comparison included a fixed app, SQLite would start each page from that app's first row.
      let later = query.app == nil ? "(app, id, slot) > (?4, ?5, ?6)" : "(id, slot) > (?5, ?6)"
      return try page(
        query, from: .pending, by: ["app", "id", "slot"], where: "\(later) AND \(isListed)", read: pending,
        matching: { isWanted($0.request) })
    }
    let filter = try query.conditions(in: .pending) + isListed
    // Given `(due, rowid) > …`, SQLite would seek only by the date, and walk all the earlier rows that share it.
    let later = { (shift: String) in ["due = ?3 - \(shift) AND rowid > ?4", "due > ?3 - \(shift)"] }
    // In the index, the ranges are read unfiltered and in step. A range with no match would otherwise be walked to its
    // end for every page.
    let few = try fewPending(matching: query)
    let narrowing = few == nil ? "" : "rowid IN (SELECT value FROM json_each(?5)) AND"
    let soonest =
      try few != nil || query.onlyListedDays || matchesFew(query, in: .pending)
      ? Self.soonestPending(by: nil, limit: "\(Self.batchRows)") {
        ["\(narrowing) \(filter) AND (due, rowid) > (?3 - \($0), ?4)"]
      }
      : Self.soonestPending(by: "pending_by_due", limit: "\(Self.batchRows)", recordsWhere: filter, whereAnyOf: later)
    return try page(
      query, start: [query.onlyUndated ? .max : .min, 0], of: .pending, sql: soonest,
      more: [.optional(few?.value.json)], read: pending, cursorColumns: [2, 1],
      matching: { isWanted($0.request) })
  }

  /// The numbers of the rows that a search or a list may match, or `nil` if there are many or the query has neither.
  /// Reading the table once in its own order is far quicker than going through it by date.
  private func fewPending(matching query: Query) throws -> [Int]? {
    guard query.id == nil, query.list != nil || !query.search.isEmpty else { return nil }
    var narrow = query
    narrow.app = nil
    var rows: [Int] = []
    let sql = "SELECT rowid FROM pending WHERE \(try narrow.conditions(in: .pending)) 1 LIMIT \(Self.pageRows)"
    try database.each(sql, narrow.parameters(around: [])) { row in
      rows.append(row.number(0) ?? 0)
      return true
    }
    return rows.count < Self.pageRows ? rows : nil
  }

  /// A page of the reminders whose popups were closed today, newest first.
  private func closedPage(_ query: Query, matching isWanted: (Request) -> Bool) throws -> Page<Pending> {
    try page(
      query, start: [.max], of: .pending,
      sql: query.selecting(
        .pending, index: "INDEXED BY pending_by_basis",
        where: "basis >= 2 AND basis = \(Pending.Basis.closed.rawValue) AND rowid < ?3 ORDER BY rowid DESC"),
      read: pending, cursorColumns: [1], matching: { isWanted($0.request) })
  }

  /// A page of showings, newest first.
  package func deliveredPage(
    _ query: Query, matching isWanted: (Request) -> Bool = { _ in true }
  ) throws -> Page<Showing> {
    try page(
      query, start: [.max], of: .showings,
      sql: query.selecting(
        .showings, index: matchesFew(query, in: .showings) ? "" : "NOT INDEXED",
        where: "serial < ?3 ORDER BY serial DESC"),
      read: showing, cursorColumns: [1], matching: { isWanted($0.request) })
  }

  /// A page of history, newest first.
  package func historyPage(
    _ query: Query, matching isWanted: (HistoryEntry) -> Bool = { _ in true }
  ) throws -> Page<HistoryEntry> {
    // Nothing is missed before its date, so a search for missed entries need not decode older rows.
    let earliest = query.onlyMissed ? query.since : nil
    return try page(
      query, start: [.max], of: .history,
      sql: query.selecting(.history, where: "serial < ?3 AND +date >= ?4 ORDER BY serial DESC"),
      more: [.integer(earliest?.microseconds ?? .min)], read: entry, cursorColumns: [1],
      matching: { query.matches($0) && isWanted($0) })
  }

  /// A page of the occurrences that are under way within the query's range, soonest first.
  package func eventPage(_ query: Query) throws -> Page<CalendarEvent> {
    let sql = """
      SELECT record, rowid, starts FROM events INDEXED BY events_by_start
      WHERE starts >= ?3 AND (starts, rowid) > (?3, ?4) AND (ends > ?5 OR starts >= ?5) AND starts < ?6
      ORDER BY starts, rowid
      """
    return try page(
      query, start: [.min, 0], of: .events, sql: sql,
      more: [.integer(query.since?.microseconds ?? .min), .integer(query.until?.microseconds ?? .max)], read: decode,
      cursorColumns: [2, 1])
  }

  package func categoryPage(_ query: Query) throws -> Page<Category> {
    try page(
      query, start: [0], of: .categories, sql: query.selecting(.categories, where: "rowid > ?3 ORDER BY rowid"),
      read: decode, cursorColumns: [1])
  }

  /// A page of apps, in the order of their ids.
  package func appPage(_ query: Query) throws -> Page<App> {
    if let id = query.app { return try .with { $0.items = [try app(id)] } }
    var query = query
    query.id = nil
    return try page(query, from: .apps, by: ["app"], where: "app > ?4", read: decode)
  }

  /// Whether the query names an id, or an app with few rows. Sorting a few rows is quicker than looking for them among
  /// all rows, and sorting many is not.
  private func matchesFew(_ query: Query, in table: Table) throws -> Bool {
    let rows = "SELECT count(*) FROM (SELECT 1 FROM \(table.rawValue) WHERE app = ? LIMIT \(Self.pageRows))"
    return try query.id != nil || query.app.flatMap { try database.number(rows, .id($0)) } ?? .max < Self.pageRows
  }

  /// Reads a page in the order of some text columns. `condition` gets their values in the previous page's last row as
  /// its parameters from `?4` on.
  ///
  /// That row may be gone by the next page, and a cursor holds only numbers, so the cursor holds the values' bytes.
  private func page<Item>(
    _ query: Query, from table: Table, by columns: [String], where condition: String, read: (Row) throws -> Item,
    matching matches: (Item) -> Bool = { _ in true }
  ) throws -> Page<Item> {
    let bytes = query.after.map(UInt8.init(truncatingIfNeeded:))
    let last = bytes.isEmpty ? columns.map { _ in "" } : try? [String](Value(cbor: bytes), strict: true)
    guard let last, last.count == columns.count else { throw Self.badCursor }
    let order = columns.joined(separator: ", ")
    var query = query
    query.after = []
    var page = try page(
      query, start: [0], of: table, sql: query.selecting(table, where: "\(condition) ORDER BY \(order)"),
      more: last.map { .text($0) }, read: read, cursorColumns: [1], matching: matches)
    guard let row = page.cursor.first else { return page }
    let values = try database.rows("SELECT \(order) FROM \(table.rawValue) WHERE rowid = ?", .integer(row)) { row in
      columns.indices.map { row.text(Int32($0)) }
    }
    page.cursor = values.flatMap(\.cbor).map(Int64.init)
    return page
  }

  /// Reads a page with `sql`, whose parameters are the app, the id, the cursor's numbers and then `more`. `start` is
  /// the first page's cursor, and `cursorColumns` are the columns that make the next page's. A row with no record
  /// only moves the cursor.
  private func page<Item>(
    _ query: Query, start: [Int64], of table: Table, sql: String, more: [Parameter] = [],
    read: (Row) throws -> Item, cursorColumns: [Int32], matching matches: (Item) -> Bool = { _ in true }
  ) throws -> Page<Item> {
    guard query.after.isEmpty || query.after.count == start.count else { throw Self.badCursor }
    let limit = query.pageSize
    return try settingAsideUnreadableRows(of: table) { readable in
      var page = Page<Item>()
      page.items.reserveCapacity(limit)
      var cursor = query.after.isEmpty ? start : query.after
      var bytes = 0
      var rows = 0
      for _ in 0..<Self.pageBatches {
        var rowsInBatch = 0
        try database.each(sql, query.parameters(around: cursor.map(Parameter.integer) + more)) { row in
          rowsInBatch += 1
          if !row.isNull(0) {
            guard page.items.count < limit, bytes < Self.pageBytes, rows < Self.pageRows else {
              page.cursor = cursor
              return false
            }
            if let item = readable.read(row, with: read), matches(item) { page.items.append(item) }
            bytes += row.byteCount(0)
            rows += 1
          }
          for index in cursor.indices { cursor[index] = Int64(row.number(cursorColumns[index]) ?? 0) }
          return true
        }
        guard page.cursor.isEmpty, rowsInBatch == Self.batchRows else { return page }
      }
      page.cursor = cursor
      return page
    }
  }
}

extension Query {
  fileprivate var pageSize: Int { min(max(1, limit ?? .max), isPacked ? Store.pageRows : Store.pageItems) }

  /// SQLite compares only this many of a search's words, so that there are few statements to keep. The rest are
  /// compared once a record has been decoded.
  private static let mostWordsInSQL = 6

  /// The start of a WHERE clause that takes ``parameters(around:)``.
  fileprivate func conditions(in table: Table) throws -> String {
    var terms = [app.map { _ in "app = ?1" }, id.map { _ in "id = ?2" }].compactMap { $0 }
    if list != nil, table == .pending { terms.append("list = ?7") }
    let words = try SearchWords(search).words.prefix(Self.mostWordsInSQL).indices.map { "instr(words, ?\(8 + $0))" }
    if !words.isEmpty, [.pending, .showings, .history].contains(table) {
      terms.append("(words IS NULL OR \(words.joined(separator: " AND ")))")
    }
    return terms.map { $0 + " AND " }.joined()
  }

  /// The app and the id, then a statement's own parameters from `?3` to `?6`, then the list and the words to search
  /// for.
  fileprivate func parameters(around own: [Parameter]) throws -> [Parameter] {
    let padded = own + Array(repeating: nil, count: 4 - own.count)
    return try [.id(app), .id(id)] + padded + [.optional(list?.listKey)] + SearchWords(search).words.map(Parameter.text)
  }

  fileprivate func selecting(_ table: Table, index: String = "", where rest: String) throws -> String {
    "\(table.selection) \(index) WHERE \(try conditions(in: table))\(rest)"
  }
}
