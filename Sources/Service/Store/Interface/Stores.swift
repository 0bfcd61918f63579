package import PopcueBasics
package import PopcueModel

// The stored state, as each part of the scheduler sees it. Every call is synchronous and sees earlier writes.
// None takes time in proportion to the store, except where it says so.

/// Everything that the scheduler stores.
package protocol SchedulerStore: TimetableStore, RegionStore, ShowingStore, QueueStore, ServerStore, ResponseStore,
  AppStore, HistoryStore, OrderStore, NamingStore, QuietStore, SyncStore, ChannelStore, ExtensionStore
{
  /// Keeps all of the writes that `body` makes, or none.
  func transaction<T>(_ body: () throws -> T) throws -> T
}

package protocol TimetableStore: AnyObject {
  func bootSnapshot() throws -> BootSnapshot
  func save(_ snapshot: BootSnapshot) throws

  /// The request and its follow-ups.
  func pending(_ key: Key) throws -> [Pending]
  /// Soonest first.
  func pending(dueAfter start: Instant?, through end: Instant, limit: Int) throws -> [Pending]
  /// Those in a pressing lane, soonest first.
  func pressingPending(dueBy date: Instant, limit: Int) throws -> [Pending]
  func pending(basis: Pending.Basis, afterRow row: Int, limit: Int) throws -> [Pending]
  func pendingCount(app: AppID) throws -> Int
  func hasPending() throws -> Bool
  func earliestDue(after date: Instant?) throws -> Instant?
  func save(_ pending: Pending) throws
  func delete(_ pending: Pending) throws
  /// Moves every countdown, and every deadline of a showing, after the clock was set. It writes one row.
  func shiftCountdownsAndDeadlines(by change: Span) throws
}

package protocol RegionStore: AnyObject {
  func pending(basis: Pending.Basis, afterRow row: Int, limit: Int) throws -> [Pending]
}

package protocol ShowingReader: AnyObject {
  func showing(_ key: Key) throws -> Showing?
  func showing(serial: Int) throws -> Showing?
  func showing(popup number: Int, sinceSession session: Int) throws -> Showing?
  /// The live or hushed one that holds the tag.
  func showing(app: AppID, tag: String) throws -> Showing?
  /// Of one app or of any, oldest first within each app. Not for those that are queued.
  func showings(_ stage: ShowingLife.Stage, app: AppID?, limit: Int) throws -> [Showing]
  func newestListed(app: AppID?, limit: Int) throws -> [Showing]
  /// The live ones of a thread, newest first.
  func showings(app: AppID, thread: ThreadID, limit: Int) throws -> [Showing]
  /// All but the listed ones, by app and then serial.
  func unlistedShowings(after cursor: (app: AppID, serial: Int), limit: Int) throws -> [Showing]
  func showings(withDeadlineBy date: Instant, limit: Int) throws -> [Showing]
  func earliestDeadline() throws -> Instant?
  /// Those that hold a popup from that session or a later one.
  func showings(withPopupSince session: Int, limit: Int) throws -> [Showing]
  /// How many of an app's, or of all, are shown or queued, counting no further than `limit`.
  func openCount(app: AppID?, limit: Int) throws -> Int
  func hasShowings(in stages: [ShowingLife.Stage]) throws -> Bool
}

package protocol ShowingStore: ShowingReader {
  func save(_ showing: Showing) throws
  func delete(_ showing: Showing) throws
}

package protocol QueueStore: AnyObject {
  func firstQueuedLane(after lane: Lane?) throws -> Lane?
  func firstQueuedApp(in lane: Lane, after app: AppID) throws -> AppID?
  func queuedSerials(in lane: Lane, app: AppID, newestFirst: Bool, skipping: Int, limit: Int) throws -> [Int]
}

package protocol ServerStore: AnyObject {
  func serverSnapshot() throws -> ServerSnapshot
  func save(_ snapshot: ServerSnapshot) throws
  func addClose(popup: Int) throws
  /// Removes and returns the closes that were waiting for a server.
  func takeCloses(limit: Int) throws -> [Int]
  func forgetCloses() throws
}

package protocol ResponseStore: AnyObject {
  /// The oldest and the newest `count` of them, oldest first.
  func responses(app: AppID, atEachEnd count: Int) throws -> [Response]
  func responseCount(app: AppID) throws -> Int
  func firstAppWithResponses(after app: AppID) throws -> AppID?
  /// Gives a new response its serial.
  func save(_ response: inout Response) throws
  func deleteResponse(serial: Int) throws
  func deleteResponses(app: AppID) throws
}

package protocol AppStore: AnyObject {
  /// A blank app if none is stored.
  func app(_ id: AppID) throws -> App
  func hasApp(_ id: AppID) throws -> Bool
  func badgedApps(after id: AppID, limit: Int) throws -> [App]
  func save(_ app: App) throws
  /// Its categories go with it.
  func deleteApp(_ id: AppID) throws

  func category(_ id: CategoryID, app: AppID) throws -> Category?
  func categoryIDs(app: AppID) throws -> [CategoryID]
  func save(_ category: Category, app: AppID) throws
  func deleteCategory(_ id: CategoryID, app: AppID) throws
}

package protocol HistoryStore: AnyObject {
  func entry(serial: Int) throws -> HistoryEntry?
  func latestEntry(_ key: Key) throws -> HistoryEntry?
  func firstEntry(_ key: Key, after serial: Int) throws -> HistoryEntry?
  func entriesWithRunningCommands(limit: Int) throws -> [HistoryEntry]
  func latestSerial() throws -> Int
  /// Gives a new entry its serial.
  func save(_ entry: inout HistoryEntry) throws

  /// Forgets entries from before a date, and the listed showings among them. Returns how many went.
  func pruneEntries(before date: Instant, limit: Int) throws -> Int
  /// Forgets the entries that have no showing among the next `limit` of a range.
  /// Returns the last serial looked at, or `nil` if there was none, and the apps of those that stay.
  func pruneEntries(after: Int, through: Int, limit: Int) throws -> (last: Int, keptApps: [AppID])?
  /// It walks an index, in about a millisecond for an app at its limit.
  func listedCount(app: AppID) throws -> Int
  /// Forgets an app's oldest listed showings, with their entries, beyond the newest `count`. Returns how many went.
  func pruneListed(app: AppID, keeping count: Int, limit: Int) throws -> Int
}

package protocol OrderStore: AnyObject {
  func orders() throws -> [BulkOrder]
  /// Gives a new one its number. Until it is deleted, new pending rows come after its `lastRow`.
  func save(_ order: inout BulkOrder) throws
  func delete(_ order: BulkOrder) throws
  func lastPendingRow() throws -> Int
  func latestSerial() throws -> Int
  func pendingKeys(app: AppID?, after cursor: Key?, limit: Int) throws -> [Key]
  func showingKeys(app: AppID?, after cursor: Key?, limit: Int) throws -> [Key]
}

/// Enough to tell whether an id is in use.
package protocol NamingStore: AnyObject {
  func pending(_ key: Key) throws -> [Pending]
  func showing(_ key: Key) throws -> Showing?
  func showing(app: AppID, tag: String) throws -> Showing?
  func latestEntry(_ key: Key) throws -> HistoryEntry?
}

package protocol QuietStore: AnyObject {
  func quietHours() throws -> QuietHours
  func save(_ hours: QuietHours) throws
}

package protocol SyncStore: AnyObject {
  func syncedFiles() throws -> [String]
  func syncedLine(_ key: Key, file: String) throws -> SyncedLine?
  /// By app and id.
  func syncedLines(file: String, after cursor: Key?, limit: Int) throws -> [SyncedLine]
  func save(_ line: SyncedLine) throws
  func delete(_ line: SyncedLine) throws
}

package protocol ChannelStore: AnyObject {
  /// There are few enough to read at once.
  func channels() throws -> [Channel]
  func channel(url: String) throws -> Channel?
  func save(_ channel: Channel) throws
  /// The ids of its messages go with it, which takes a few milliseconds.
  func delete(_ channel: Channel) throws
  func hasMessage(_ id: String, of channel: Channel) throws -> Bool
  /// Keeps the id as that of the channel's latest message, and forgets those from before its last `count`.
  func addMessage(_ id: String, of channel: Channel, keeping count: Int) throws
  /// The same for one that was dropped. These are counted apart, so that a flood pushes out no other id.
  func addDroppedMessage(_ id: String, of channel: Channel, keeping count: Int) throws
}

package protocol ExtensionStore: AnyObject {
  /// A blank one if none is stored.
  func extensionState(_ id: ExtensionID) throws -> ExtensionState
  func save(_ state: ExtensionState) throws
}
