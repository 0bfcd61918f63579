package import PopcueModel

extension Store {
  static let selectPending: String = "SELECT record, rowid, due FROM pending"

  package func pending(_ key: Key) throws -> [Pending] {
    try database.rows("\(Self.selectPending) WHERE app = ? AND id = ?", .text(key.app), .text(key.id), read: pending)
  }

  package func pending(dueBy date: Instant, limit: Int) throws -> [Pending] {
    try database.rows(
      "\(Self.selectPending) WHERE due <= ? ORDER BY due LIMIT ?", .date(date), .number(limit), read: pending)
  }

  package func pending(basis: Pending.Basis, afterRow row: Int, limit: Int) throws -> [Pending] {
    try database.rows(
      "\(Self.selectPending) WHERE basis >= 2 AND basis = ? AND rowid > ? ORDER BY rowid LIMIT ?",
      .number(basis.rawValue), .number(row), .number(limit), read: pending)
  }

  package func pendingKeys(app: String?, limit: Int) throws -> [Key] {
    try keys(in: "pending", app: app, limit: limit)
  }

  package func pendingCount(app: String) throws -> Int {
    try database.number("SELECT count FROM pending_counts WHERE app = ?", .text(app)) ?? 0
  }

  package func earliestDue() throws -> Instant? {
    try database.rows("SELECT min(due) FROM pending") { $0.number(0) == .max ? nil : $0.date(0) }.first
  }

  package func save(_ pending: Pending) throws {
    // The column alone holds the date, so that one statement can shift them all.
    var record = pending
    record.due = nil
    try database.run(
      "REPLACE INTO pending (rowid, app, id, slot, due, basis, folder, record) VALUES (nullif(?, 0), ?, ?, ?, ?, ?, ?, ?)",
      .number(pending.row), .text(pending.key.app), .text(pending.key.id), .text(pending.slot.rawValue),
      .integer(pending.due?.microseconds ?? .max), .number(pending.basis.rawValue),
      .optional(pending.request.fileFolder), .record(record))
  }

  package func delete(_ pending: Pending) throws {
    try database.run(
      "DELETE FROM pending WHERE app = ? AND id = ? AND slot = ?", .text(pending.key.app), .text(pending.key.id),
      .text(pending.slot.rawValue))
  }

  package func shiftElapsed(by change: Span) throws {
    try database.run(
      "UPDATE pending SET due = due + ? WHERE basis = ? AND due < ?", .integer(change.microseconds),
      .number(Pending.Basis.elapsed.rawValue), .number(.max))
  }

  func pending(_ row: Row) throws -> Pending {
    var pending: Pending = try decode(row)
    pending.row = row.number(1) ?? 0
    pending.due = row.number(2) == .max ? nil : row.date(2)
    return pending
  }
}
