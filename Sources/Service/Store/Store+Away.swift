package import PopcueBasics
package import PopcueModel

// The phone's pairing and messages, and the rows that are for the phone or that wake the machine.
extension Store {
  private static let forPhone = soonestPending(by: "pending_by_due", limit: "?2") {
    ["due <= ?1 - \($0) AND (phone NOT NULL OR app IN (SELECT app FROM apps WHERE apps.phone NOT NULL))"]
  }
  private static let waking = soonestPending(by: "pending_waking", limit: "?1") { _ in
    ["waking NOT NULL AND due < \(Int64.max)"]
  }

  package func phones() throws -> [Phone] {
    try records(in: .phones, "ORDER BY rowid", read: decode)
  }

  package func save(_ phone: Phone) throws {
    try database.run("REPLACE INTO phones VALUES (?, ?)", .text(phone.topic), .record(phone))
  }

  package func delete(_ phone: Phone) throws {
    try database.run("DELETE FROM phones WHERE topic = ?", .text(phone.topic))
  }

  package func phoneMessages() throws -> [PhoneMessage] {
    try records(in: .phoneMessages, "ORDER BY rowid", read: decode)
  }

  package func save(_ message: PhoneMessage) throws {
    try database.run("REPLACE INTO phone_messages VALUES (?, ?)", .text(message.id), .record(message))
  }

  package func delete(_ message: PhoneMessage) throws {
    try database.run("DELETE FROM phone_messages WHERE id = ?", .text(message.id))
  }

  package func showingsForPhone(limit: Int) throws -> [Showing] {
    try records(
      in: .showings, "WHERE phone NOT NULL ORDER BY phone DESC, serial DESC LIMIT ?", .number(limit), read: showing)
  }

  package func pendingForPhone(dueBy date: Instant, limit: Int) throws -> [Pending] {
    try records(of: .pending, query: Self.forPhone, [.date(date), .number(limit)], read: pending)
  }

  package func soonestWaking(limit: Int) throws -> [Pending] {
    try records(of: .pending, query: Self.waking, [.number(limit)], read: pending)
  }
}
