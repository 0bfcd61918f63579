package import PopcueModel

// Lists come in pages, since a bus disconnects the sender of a very large message.
extension Store {
  private static let pageItems = 250
  private static let pageBytes = 2 << 20

  /// Soonest first.
  package func pendingPage(_ query: Query) throws -> Page<Pending> {
    let isAlone = "(SELECT count(*) FROM pending AS p WHERE p.app = pending.app AND p.id = pending.id) = 1"
    let basis =
      query.onlyListedDays ? "AND basis >= 2 AND basis = \(Pending.Basis.listedDays.rawValue) AND \(isAlone)" : ""
    // Unless few rows match, walking the index by date avoids sorting them all for each page.
    let index = query.id == nil && !query.onlyListedDays ? "INDEXED BY pending_by_due" : ""
    return try page(
      query, start: [.min, 0], select: "\(Self.selectPending) \(index)",
      rest: "(due, rowid) > (?3, ?4) \(basis) ORDER BY due, rowid", read: pending, cursorColumns: [2, 1])
  }

  /// Newest first.
  package func deliveredPage(_ query: Query) throws -> Page<Showing> {
    try page(
      query, start: [.max], select: "SELECT record, serial FROM showings \(query.id == nil ? "NOT INDEXED" : "")",
      rest: "serial < ?3 ORDER BY serial DESC", read: decode, cursorColumns: [1])
  }

  /// Newest first.
  package func historyPage(_ query: Query) throws -> Page<HistoryEntry> {
    try page(
      query, start: [.max], select: Self.selectHistory, rest: "serial < ?3 ORDER BY serial DESC", read: entry,
      cursorColumns: [1])
  }

  package func categoryPage(_ query: Query) throws -> Page<Category> {
    try page(
      query, start: [0], select: "SELECT record, rowid FROM categories", rest: "rowid > ?3 ORDER BY rowid",
      read: decode, cursorColumns: [1])
  }

  private func page<Item>(
    _ query: Query, start: [Int64], select: String, rest: String, read: (Row) throws -> Item, cursorColumns: [Int32]
  ) throws -> Page<Item> {
    try require(query.after.isEmpty || query.after.count == start.count, "'after' must be a page's cursor")
    let filter = (query.app == nil ? "" : "app = ?1 AND ") + (query.id == nil ? "" : "id = ?2 AND ")
    let after = (query.after.isEmpty ? start : query.after).map { Parameter.integer($0) }
    let limit = min(max(1, query.limit ?? .max), Self.pageItems)
    var page = Page<Item>()
    var cursor: [Int64] = []
    var bytes = 0
    try database.each("\(select) WHERE \(filter)\(rest)", [.optional(query.app), .optional(query.id)] + after) { row in
      guard page.items.count < limit, bytes < Self.pageBytes else {
        page.cursor = cursor
        return false
      }
      page.items.append(try read(row))
      cursor = cursorColumns.map { Int64(row.number($0) ?? 0) }
      bytes += row.blob(0).count
      return true
    }
    return page
  }
}
