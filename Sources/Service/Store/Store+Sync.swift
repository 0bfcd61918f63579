internal import PopcueBasics
package import PopcueModel

extension Store {
  package func syncedFiles() throws -> [String] {
    try database.rows("SELECT DISTINCT file FROM synced_lines ORDER BY file") { $0.text(0) }
  }

  package func syncedLine(_ key: Key, file: String) throws -> SyncedLine? {
    try record(in: .syncedLines, "WHERE file = ? AND app = ? AND id = ?", .text(file), .id(key.app), .id(key.id))
  }

  package func syncedLines(file: String, after cursor: Key?, limit: Int) throws -> [SyncedLine] {
    try records(
      in: .syncedLines, "WHERE file = ? AND (app, id) > (?, ?) ORDER BY app, id LIMIT ?", .text(file),
      .id(cursor?.app ?? ""), .id(cursor?.id ?? ""), .number(limit), read: decode)
  }

  package func save(_ line: SyncedLine) throws {
    try database.run(
      "REPLACE INTO synced_lines VALUES (?, ?, ?, ?)", .text(line.origin.file), .id(line.key.app), .id(line.key.id),
      .record(line))
  }

  package func delete(_ line: SyncedLine) throws {
    try database.run(
      "DELETE FROM synced_lines WHERE file = ? AND app = ? AND id = ?", .text(line.origin.file), .id(line.key.app),
      .id(line.key.id))
  }
}
