package import PopcueModel

extension Store {
  static let selectHistory: String = "SELECT record, serial FROM history"

  package func entry(serial: Int) throws -> HistoryEntry? {
    try database.rows("\(Self.selectHistory) WHERE serial = ?", .number(serial), read: entry).first
  }

  package func latestEntry(_ key: Key) throws -> HistoryEntry? {
    try database.rows(
      "\(Self.selectHistory) WHERE id = ? AND app = ? ORDER BY serial DESC LIMIT 1", .text(key.id), .text(key.app),
      read: entry
    ).first
  }

  package func firstEntry(_ key: Key, after serial: Int) throws -> HistoryEntry? {
    try database.rows(
      "\(Self.selectHistory) WHERE id = ? AND app = ? AND serial > ? ORDER BY serial LIMIT 1", .text(key.id),
      .text(key.app), .number(serial), read: entry
    ).first
  }

  package func entriesWithRunningCommands() throws -> [HistoryEntry] {
    try database.rows("\(Self.selectHistory) WHERE running NOT NULL", read: entry)
  }

  package func latestSerial() throws -> Int {
    try database.number("SELECT seq FROM sqlite_sequence WHERE name = 'history'") ?? 0
  }

  package func save(_ entry: inout HistoryEntry) throws {
    try database.run(
      "REPLACE INTO history VALUES (nullif(?, 0), ?, ?, ?, ?, ?)", .number(entry.serial), .text(entry.key.app),
      .text(entry.key.id), .date(entry.date), entry.command == .running ? .number(1) : nil, .record(entry))
    entry.serial = database.lastRow
  }

  package func pruneHistory(throughSerial serial: Int, before date: Instant) throws {
    let old = "SELECT serial FROM history WHERE serial <= ?1 UNION ALL SELECT serial FROM history WHERE date < ?2"
    try database.run(
      "DELETE FROM showings WHERE +phase = 'listed' AND serial IN (\(old))", .number(serial), .date(date))
    try database.run(
      "DELETE FROM history WHERE serial IN (\(old)) AND NOT EXISTS (SELECT 1 FROM showings WHERE serial = history.serial)",
      .number(serial), .date(date))
  }

  func entry(_ row: Row) throws -> HistoryEntry {
    var entry: HistoryEntry = try decode(row)
    entry.serial = row.number(1) ?? 0
    return entry
  }
}
