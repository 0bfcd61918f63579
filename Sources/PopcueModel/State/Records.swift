/// The stored state, as the scheduler sees it. Every call is synchronous and sees earlier writes.
package protocol Records: AnyObject {
  /// Keeps all of the writes that `body` makes, or none.
  func transaction<T>(_ body: () throws -> T) throws -> T

  func bootSnapshot() throws -> BootSnapshot
  func save(_ bootSnapshot: BootSnapshot) throws

  /// The request and its follow-ups.
  func pending(_ key: Key) throws -> [Pending]
  func pending(dueBy date: Instant, limit: Int) throws -> [Pending]
  func pending(basis: Pending.Basis, afterRow row: Int, limit: Int) throws -> [Pending]
  func pendingKeys(app: String?, limit: Int) throws -> [Key]
  func pendingCount(app: String) throws -> Int
  func earliestDue() throws -> Instant?
  func save(_ pending: Pending) throws
  func delete(_ pending: Pending) throws
  /// Moves everything that counts elapsed time, after the wall clock was set by `change`.
  func shiftElapsed(by change: Span) throws

  func showing(_ key: Key) throws -> Showing?
  func showing(serial: Int) throws -> Showing?
  func showing(popup: Int) throws -> Showing?
  /// Oldest first.
  func showings(_ phase: Showing.Phase, app: String?, limit: Int) throws -> [Showing]
  /// Those of a thread that are not merely listed, newest first.
  func liveShowings(app: String, thread: String, limit: Int) throws -> [Showing]
  func showingsWithPopups() throws -> [Showing]
  func showingKeys(app: String?, limit: Int) throws -> [Key]
  func appsWithWaitingShowings() throws -> [String]
  /// Waiting ones that are not held, urgent ones first.
  func readyShowings(app: String, limit: Int) throws -> [Showing]
  /// Those held until `date` or sooner.
  func heldShowings(until date: Instant) throws -> [Showing]
  func earliestHold() throws -> Instant?
  func save(_ showing: Showing) throws
  func delete(_ showing: Showing) throws

  func entry(serial: Int) throws -> HistoryEntry?
  func latestEntry(_ key: Key) throws -> HistoryEntry?
  func firstEntry(_ key: Key, after serial: Int) throws -> HistoryEntry?
  func entriesWithRunningCommands() throws -> [HistoryEntry]
  func latestSerial() throws -> Int
  /// Gives a new entry its serial.
  func save(_ entry: inout HistoryEntry) throws
  /// Forgets entries, and the listed notifications among them, up to a serial or before a date.
  func pruneHistory(throughSerial serial: Int, before date: Instant) throws

  /// Oldest first.
  func responses(app: String?) throws -> [Response]
  /// Gives a new response its serial.
  func save(_ response: inout Response) throws
  func deleteResponse(serial: Int) throws

  /// A blank app if none is stored.
  func app(_ id: String) throws -> App
  func apps() throws -> [App]
  func save(_ app: App) throws
  /// Stores a blank app unless there is one.
  func register(app id: String) throws
  func deleteApp(_ id: String) throws

  func category(_ id: String, app: String) throws -> Category?
  func categories(app: String) throws -> [Category]
  func save(_ category: Category, app: String) throws
  func deleteCategory(_ id: String, app: String) throws
}

/// The world as it was when the stored dates and popup ids were last right.
package struct BootSnapshot: Record {
  package var bootID: String = ""
  package var bootDate: Instant = .epoch
  /// Changes with the rules of the system's zone.
  package var zoneFingerprint: String = ""
  /// The bus's id and the server's unique name.
  package var server: String = ""

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field("boot-id", &bootID)
    field.always("boot-date", &bootDate)
    field("zone", &zoneFingerprint)
    field("server", &server)
  }
}
