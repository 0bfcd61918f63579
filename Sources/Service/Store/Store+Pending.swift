package import PopcueBasics
package import PopcueModel

// Pending requests, and the clock that their dates go by.
extension Store {
  package func bootSnapshot() throws -> BootSnapshot {
    try record(in: .circumstances, "") ?? BootSnapshot()
  }

  package func save(_ snapshot: BootSnapshot) throws {
    try database.run("REPLACE INTO circumstances VALUES (1, ?)", .record(snapshot))
  }

  package func pending(_ key: Key) throws -> [Pending] {
    try records(in: .pending, "WHERE app = ? AND id = ?", .text(key.app), .text(key.id), read: pending)
  }

  package func pending(dueAfter start: Instant?, through end: Instant, limit: Int) throws -> [Pending] {
    try records(
      in: .pending, "WHERE due > ? AND due <= ? ORDER BY due LIMIT ?", .integer(start?.microseconds ?? .min),
      .date(end), .number(limit), read: pending)
  }

  package func pressingPending(dueBy date: Instant, limit: Int) throws -> [Pending] {
    try records(
      in: .pending, "INDEXED BY pending_pressing WHERE pressing NOT NULL AND due <= ? ORDER BY due LIMIT ?",
      .date(date), .number(limit), read: pending)
  }

  package func pending(basis: Pending.Basis, afterRow row: Int, limit: Int) throws -> [Pending] {
    try records(
      in: .pending, "WHERE basis >= 2 AND basis = ? AND rowid > ? ORDER BY rowid LIMIT ?", .number(basis.rawValue),
      .number(row), .number(limit), read: pending)
  }

  package func pendingCount(app: String) throws -> Int {
    try database.number("SELECT count FROM pending_counts WHERE app = ?", .text(app)) ?? 0
  }

  package func pendingCount() throws -> Int {
    try database.number("SELECT sum(count) FROM pending_counts") ?? 0
  }

  package func hasPending() throws -> Bool {
    try database.number("SELECT 1 FROM pending LIMIT 1") != nil
  }

  package func earliestDue(after date: Instant?) throws -> Instant? {
    try database.rows("SELECT min(due) FROM pending WHERE due > ?", .integer(date?.microseconds ?? .min)) { row in
      row.number(0) == .max ? nil : row.date(0)
    }.first
  }

  package func save(_ pending: Pending) throws {
    // The column alone holds the date, so that one statement can shift them all.
    var record = pending
    record.due = nil
    try database.run(
      "REPLACE INTO pending (rowid, app, id, slot, due, basis, folder, pressing, record) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
      .number(pending.row == 0 ? rowPastOrders() : pending.row), .text(pending.key.app), .text(pending.key.id),
      .text(pending.slot.rawValue), .integer(pending.due?.microseconds ?? .max), .number(pending.basis.rawValue),
      .optional(pending.request.fileFolder), .flag(pending.request.lane.isPressing), .record(record))
  }

  package func delete(_ pending: Pending) throws {
    try database.run("DELETE FROM pending WHERE rowid = ?", .number(pending.row))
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
    findFiles(of: &pending.request)
    return pending
  }

  /// SQLite would hand out again the rows that a withdrawal has emptied, which it would take for older ones.
  private func rowPastOrders() throws -> Int? {
    try database.number("SELECT max(last_row) FROM withdrawals").map { try max($0, lastPendingRow()) + 1 }
  }
}
