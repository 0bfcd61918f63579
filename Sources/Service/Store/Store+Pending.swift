package import PopcueBasics
package import PopcueModel

extension Store {
  private static let replacePending = """
    REPLACE INTO pending (
      rowid, app, id, slot, countdown, due, basis, folder, pressing, excepting, record, words, list, phone, waking)
    VALUES (?1, ?2, ?3, ?4, ?5, ?6 - ?5 * \(clockShift), ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15)
    """
  private static let dueBetween = soonestPending(by: "pending_by_due", limit: "?3") {
    ["due > ?1 - \($0) AND due <= ?2 - \($0)"]
  }
  private static let pressingDueBy = soonestPending(by: "pending_pressing", limit: "?2") {
    ["pressing NOT NULL AND due <= ?1 - \($0)"]
  }

  package func pending(_ key: Key) throws -> [Pending] {
    try records(in: .pending, "WHERE app = ? AND id = ?", .id(key.app), .id(key.id), read: pending)
  }

  package func pending(_ key: Key, slot: Pending.Slot) throws -> Pending? {
    try records(
      in: .pending, "WHERE app = ? AND id = ? AND slot = ?", .id(key.app), .id(key.id), .text(slot.rawValue),
      read: pending
    ).first
  }

  package func pending(dueAfter start: Instant?, through end: Instant, limit: Int) throws -> [Pending] {
    try records(
      of: .pending, query: Self.dueBetween, [.integer(start?.microseconds ?? .min), .date(end), .number(limit)],
      read: pending)
  }

  package func pressingPending(dueBy date: Instant, limit: Int) throws -> [Pending] {
    try records(of: .pending, query: Self.pressingDueBy, [.date(date), .number(limit)], read: pending)
  }

  package func pending(basis: Pending.Basis, afterRow row: Int, limit: Int) throws -> [Pending] {
    try records(
      in: .pending, "WHERE basis >= 2 AND basis = ? AND rowid > ? ORDER BY rowid LIMIT ?", .number(basis.rawValue),
      .number(row), .number(limit), read: pending)
  }

  package func pendingKeepingToCalendars(afterRow row: Int, limit: Int) throws -> [Pending] {
    try records(
      in: .pending, "INDEXED BY pending_excepting WHERE excepting = 1 AND rowid > ? ORDER BY rowid LIMIT ?",
      .number(row),
      .number(limit), read: pending)
  }

  package func pendingCount(app: AppID) throws -> Int {
    try database.number("SELECT count FROM pending_counts WHERE app = ?", .id(app)) ?? 0
  }

  package func pendingCount() throws -> Int {
    try database.number("SELECT sum(count) FROM pending_counts") ?? 0
  }

  /// The first lists in the order of their names, each spelled as its oldest row has it. This walks an index, which
  /// takes a few milliseconds for an app at its limit.
  package func lists() throws -> [ReminderList] {
    let oldest = "SELECT min(rowid) FROM pending WHERE list NOT NULL GROUP BY list LIMIT \(Limits.requestsAtOnce)"
    return try records(in: .pending, "WHERE rowid IN (\(oldest)) ORDER BY list", read: pending).map { row in
      .with { $0.name = row.request.list }
    }
  }

  package func hasPending() throws -> Bool {
    try database.number("SELECT 1 FROM pending LIMIT 1") != nil
  }

  package func earliestDue(after date: Instant?) throws -> Instant? {
    try database.rows(Self.dueBetween, .integer(date?.microseconds ?? .min), .number(.max - 1), .number(1)) {
      $0.date(2)
    }.first
  }

  package func save(_ pending: Pending) throws {
    // Only the column holds the date, since that follows the clock.
    var record = pending
    record.due = nil
    try database.run(
      Self.replacePending, .number(pending.row == 0 ? rowPastOrders() : pending.row), .id(pending.key.app),
      .id(pending.key.id), .text(pending.slot.rawValue), .number(pending.isCountingDown ? 1 : 0),
      .integer(pending.due?.microseconds ?? .max), .number(pending.basis.rawValue),
      .optional(pending.request.fileFolder), .flag(pending.request.lane.isPressing),
      .flag(pending.keepsToCalendars), .record(record), SearchWords.column(for: pending.request.content.searchedTexts),
      .optional(pending.slot.isDerived ? nil : pending.request.list.nonEmpty?.listKey),
      .flag(pending.request.goesToPhone), .flag(pending.wakesMachine))
  }

  package func delete(_ pending: Pending) throws {
    try database.run("DELETE FROM pending WHERE rowid = ?", .number(pending.row))
  }

  func pending(_ row: Row) throws -> Pending {
    var pending: Pending = try decode(row)
    pending.row = row.number(1) ?? 0
    pending.due = row.number(2) == .max ? nil : row.date(2)
    findFiles(of: &pending.request)
    return pending
  }

  /// A number for a new row that is past every order's `lastRow`, or `nil` if there is no order. SQLite would reuse the
  /// numbers of withdrawn rows, and an order would then take the new rows for older ones.
  private func rowPastOrders() throws -> Int? {
    try database.number("SELECT max(last_row) FROM orders").map { try max($0, lastPendingRow()) + 1 }
  }
}

extension Pending {
  /// Whether the row's date moves when the clock is set.
  var isCountingDown: Bool { basis == .elapsed && due != nil }
}
