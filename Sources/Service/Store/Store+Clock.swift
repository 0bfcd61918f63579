package import PopcueBasics

// A countdown or a deadline lasts for a length of time, so its date moves when the clock is set. Rewriting each such
// row would hold up the service. So their columns hold the date minus the sum of all changes to the clock, and setting
// the clock writes only that sum.
extension Store {
  /// The sum of all changes to the clock, as an SQL expression.
  static let clockShift: String = "(SELECT shift FROM clock_shift)"

  package func bootSnapshot() throws -> BootSnapshot {
    try record(in: .boot, "") ?? BootSnapshot()
  }

  /// The record also gets a copy of the shift, since a recovery can find this table when it cannot find that one.
  package func save(_ snapshot: BootSnapshot) throws {
    let record = try snapshot.value.adding(["shift": database.number("SELECT shift FROM clock_shift")])
    try database.run("REPLACE INTO boot VALUES (1, ?)", .blob(record.cbor))
  }

  package func shiftCountdownsAndDeadlines(by change: Span, saving snapshot: BootSnapshot) throws {
    try database.run("UPDATE clock_shift SET shift = shift + ?", .integer(change.microseconds))
    try save(snapshot)
  }

  /// A query for the soonest pending records, which merges ranges of an index: one of countdowns and one of all other
  /// dates for each condition.
  ///
  /// `conditions` gets the SQL for the shift that it must subtract from a date before comparing the date with the column
  /// `due`. With no `index`, SQLite finds the rows by the condition, and sorts them. A row that fails `filter` comes without
  /// its record.
  static func soonestPending(
    by index: String?, limit: String, recordsWhere filter: String = "1",
    whereAnyOf conditions: (_ shift: String) -> [String]
  ) -> String {
    let source = index.map { "INDEXED BY \($0) WHERE countdown" } ?? "WHERE +countdown"
    let ranges = [(countdown: 0, shift: "0"), (countdown: 1, shift: clockShift)].flatMap { countdown, shift in
      conditions(shift).map { condition in
        """
        SELECT * FROM (
          SELECT rowid AS number, due + \(shift) AS date FROM pending \(source) = \(countdown) AND \(condition)
          ORDER BY due, rowid LIMIT \(limit))
        """
      }
    }
    // The records are large, so they are fetched after the sorting. CROSS JOIN keeps the order of its left side.
    return """
      SELECT iif(\(filter), record, NULL), number, date
      FROM (\(ranges.joined(separator: " UNION ALL ")) ORDER BY date, number LIMIT \(limit))
      CROSS JOIN pending ON pending.rowid = number
      """
  }
}
