package import PopcueModel

extension Store {
  package func syncedFiles() throws -> [String] {
    try database.rows("SELECT DISTINCT file FROM synced_lines ORDER BY file") { $0.text(0) }
  }

  package func syncedLine(_ key: Key, file: String) throws -> SyncedLine? {
    try record(in: .syncedLines, "WHERE file = ? AND app = ? AND id = ?", .text(file), .text(key.app), .text(key.id))
  }

  package func syncedLines(file: String, after cursor: Key?, limit: Int) throws -> [SyncedLine] {
    try records(
      in: .syncedLines, "WHERE file = ? AND (app, id) > (?, ?) ORDER BY app, id LIMIT ?", .text(file),
      .text(cursor?.app ?? ""), .text(cursor?.id ?? ""), .number(limit), read: decode)
  }

  package func save(_ line: SyncedLine) throws {
    try database.run(
      "REPLACE INTO synced_lines VALUES (?, ?, ?, ?)", .text(line.origin.file), .text(line.key.app), .text(line.key.id),
      .record(line))
  }

  package func delete(_ line: SyncedLine) throws {
    try database.run(
      "DELETE FROM synced_lines WHERE file = ? AND app = ? AND id = ?", .text(line.origin.file), .text(line.key.app),
      .text(line.key.id))
  }
}
