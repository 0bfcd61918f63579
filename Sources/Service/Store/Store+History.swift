package import PopcueBasics
package import PopcueModel

extension Store {
  package func entry(serial: Int) throws -> HistoryEntry? {
    try records(in: .history, "WHERE serial = ?", .number(serial), read: entry).first
  }

  package func latestEntry(_ key: Key) throws -> HistoryEntry? {
    try records(
      in: .history, "WHERE id = ? AND app = ? ORDER BY serial DESC LIMIT 1", .id(key.id), .id(key.app), read: entry
    ).first
  }

  package func firstEntry(_ key: Key, after serial: Int) throws -> HistoryEntry? {
    try records(
      in: .history, "WHERE id = ? AND app = ? AND serial > ? ORDER BY serial LIMIT 1", .id(key.id), .id(key.app),
      .number(serial), read: entry
    ).first
  }

  package func entriesWithRunningCommands(limit: Int) throws -> [HistoryEntry] {
    try records(in: .history, "WHERE running NOT NULL LIMIT ?", .number(limit), read: entry)
  }

  package func latestSerial() throws -> Int {
    try database.number("SELECT seq FROM sqlite_sequence WHERE name = 'history'") ?? 0
  }

  package func save(_ entry: inout HistoryEntry) throws {
    try database.run(
      "REPLACE INTO history VALUES (nullif(?, 0), ?, ?, ?, ?, ?, ?)", .number(entry.serial), .id(entry.key.app),
      .id(entry.key.id), .date(entry.date), .flag(entry.command == .running), .record(entry),
      SearchWords.column(for: entry.searchedTexts))
    entry.serial = database.lastRow
  }

  package func pruneEntries(before date: Instant, limit: Int) throws -> Int {
    let sql = """
      SELECT serial FROM history WHERE date < ?
      AND NOT EXISTS (SELECT 1 FROM showings WHERE serial = history.serial AND +stage != 'listed') LIMIT ?
      """
    return try forget(serials: database.rows(sql, .date(date), .number(limit)) { $0.number(0) })
  }

  package func pruneEntries(after: Int, through: Int, limit: Int) throws -> (last: Int, keptApps: [AppID])? {
    let next = "SELECT serial FROM history WHERE serial > ? AND serial <= ? ORDER BY serial LIMIT ?"
    guard
      let last = try database.number(
        "SELECT max(serial) FROM (\(next))", .number(after), .number(through), .number(limit))
    else { return nil }
    let range = "FROM history WHERE serial > ? AND serial <= ?"
    try database.run(
      "DELETE \(range) AND NOT EXISTS (SELECT 1 FROM showings WHERE serial = history.serial)", .number(after),
      .number(last))
    return (last, try database.rows("SELECT DISTINCT app \(range)", .number(after), .number(last)) { $0.id(0) })
  }

  package func listedCount(app: AppID) throws -> Int {
    try database.number("SELECT count(*) FROM showings WHERE stage = 'listed' AND lane = 0 AND app = ?", .id(app))
      ?? 0
  }

  package func pruneListed(app: AppID, keeping count: Int, limit: Int) throws -> Int {
    let sql = """
      SELECT serial FROM showings WHERE stage = 'listed' AND lane = 0 AND app = ? ORDER BY serial DESC LIMIT ? OFFSET ?
      """
    return try forget(serials: database.rows(sql, .id(app), .number(limit), .number(count)) { $0.number(0) })
  }

  func entry(_ row: Row) throws -> HistoryEntry {
    var entry: HistoryEntry = try decode(row)
    entry.serial = row.number(1) ?? 0
    return entry
  }

  private func forget(serials: [Int]) throws -> Int {
    for serial in serials {
      try database.run("DELETE FROM showings WHERE serial = ?", .number(serial))
      try database.run("DELETE FROM history WHERE serial = ?", .number(serial))
    }
    return serials.count
  }
}
