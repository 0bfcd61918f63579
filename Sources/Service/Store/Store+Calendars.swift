package import PopcueBasics
package import PopcueModel

extension Store {
  package func calendarSources() throws -> [CalendarSource] {
    try records(in: .calendarSources, "ORDER BY rowid", read: decode)
  }

  package func save(_ source: CalendarSource) throws {
    try database.run(
      "INSERT INTO calendar_sources VALUES (?1, ?2) ON CONFLICT (id) DO UPDATE SET record = ?2", .id(source.id),
      .record(source))
  }

  package func delete(_ source: CalendarSource) throws {
    try database.run("DELETE FROM calendar_sources WHERE id = ?", .id(source.id))
  }

  package func events(withID id: RequestID) throws -> [CalendarEvent] {
    try records(in: .events, "WHERE id = ? ORDER BY rowid", .id(id), read: decode)
  }

  package func events(in calendar: CalendarID, startingAt date: Instant, limit: Int) throws -> [CalendarEvent] {
    try records(
      in: .events, "WHERE calendar = ? AND starts = ? LIMIT ?", .id(calendar), .date(date), .number(limit), read: decode
    )
  }

  package func events(in calendar: CalendarID, covering date: Instant) throws -> [CalendarEvent] {
    try records(
      in: .events, "WHERE calendar = ?1 AND starts <= ?2 AND ends > ?2 LIMIT 20", .id(calendar), .date(date),
      read: decode)
  }

  package func eventKeys(of source: SourceID, afterRow row: Int, limit: Int) throws -> [(row: Int, key: EventKey)] {
    try database.rows(
      "SELECT rowid, id, calendar FROM events WHERE source = ? AND rowid > ? ORDER BY rowid LIMIT ?", .id(source),
      .number(row), .number(limit)
    ) { ($0.number(0) ?? 0, EventKey(id: $0.id(1), calendar: $0.id(2))) }
  }

  package func save(_ event: CalendarEvent) throws {
    // A task takes up no time, so it covers no date.
    let end = event.times.kind == .task ? event.times.start : event.times.coveredEnd
    try database.run(
      """
      INSERT INTO events VALUES (?1, ?2, ?3, ?4, ?5, ?6)
      ON CONFLICT (id, calendar) DO UPDATE SET starts = ?4, ends = ?5, record = ?6
      """, .id(event.id), .id(event.calendar), .id(event.source), .date(event.times.start), .date(end), .record(event))
  }

  package func deleteEvent(_ key: EventKey) throws {
    try database.run("DELETE FROM events WHERE id = ? AND calendar = ?", .id(key.id), .id(key.calendar))
  }

  package func ledger(of id: RequestID) throws -> ReminderLedger? {
    try record(in: .reminderLedgers, "WHERE id = ?", .id(id))
  }

  package func save(_ ledger: ReminderLedger) throws {
    try database.run(
      "REPLACE INTO reminder_ledgers VALUES (?, ?, ?)", .id(ledger.key.id), .date(ledger.keptUntil), .record(ledger))
  }

  package func delete(_ ledger: ReminderLedger) throws {
    try database.run("DELETE FROM reminder_ledgers WHERE id = ?", .id(ledger.key.id))
  }

  package func pruneLedgers(before date: Instant, limit: Int) throws {
    try database.run(
      """
      DELETE FROM reminder_ledgers WHERE rowid IN (
        SELECT rowid FROM reminder_ledgers AS ledger
        WHERE kept_until < ? AND NOT EXISTS (SELECT 1 FROM events WHERE events.id = ledger.id) LIMIT ?)
      """, .date(date), .number(limit))
  }
}
