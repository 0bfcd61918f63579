package import PopcueBasics
package import PopcueModel

// The stored state, as each part of the scheduler sees it. Every call is synchronous and sees earlier writes. No call
// takes time in proportion to the store, except where its comment says so.

/// Everything that the scheduler stores.
package protocol SchedulerStore: TimetableStore, RegionStore, ShowingStore, QueueStore, ServerStore, ResponseStore,
  AppStore, HistoryStore, OrderStore, NamingStore, QuietStore, SyncStore, ChannelStore, ExtensionStore,
  SourceStore, EventStore, PhoneStore, MarkStore, WakeStore
{
  /// Keeps all of the writes that `body` makes, or none.
  func transaction<T>(_ body: () throws -> T) throws -> T
}

package protocol TimetableStore: AnyObject {
  func bootSnapshot() throws -> BootSnapshot
  func save(_ snapshot: BootSnapshot) throws

  /// The pending rows of one key: the request itself, and follow-ups such as a snooze or a nag.
  func pending(_ key: Key) throws -> [Pending]
  /// The rows that are due in this range, soonest first.
  func pending(dueAfter start: Instant?, through end: Instant, limit: Int) throws -> [Pending]
  /// The rows in a pressing lane that are due by `date`, soonest first.
  func pressingPending(dueBy date: Instant, limit: Int) throws -> [Pending]
  func pending(basis: Pending.Basis, afterRow row: Int, limit: Int) throws -> [Pending]
  func pending(_ key: Key, slot: Pending.Slot) throws -> Pending?
  func pendingKeepingToCalendars(afterRow row: Int, limit: Int) throws -> [Pending]
  func pendingCount(app: AppID) throws -> Int
  func hasPending() throws -> Bool
  func earliestDue(after date: Instant?) throws -> Instant?
  func save(_ pending: Pending) throws
  func delete(_ pending: Pending) throws
  /// Moves every countdown, and every deadline of a showing, after the clock was set. This rewrites none of them.
  func shiftCountdownsAndDeadlines(by change: Span, saving snapshot: BootSnapshot) throws
}

package protocol RegionStore: AnyObject {
  func pending(basis: Pending.Basis, afterRow row: Int, limit: Int) throws -> [Pending]
}

package protocol ShowingReader: AnyObject {
  func showing(_ key: Key) throws -> Showing?
  func showing(serial: Int) throws -> Showing?
  func showing(popup number: Int, sinceSession session: Int) throws -> Showing?
  /// The app's live or hushed showing that holds the tag.
  func showing(app: AppID, tag: String) throws -> Showing?
  /// The showings at a stage, of one app or of all, oldest first within each app. The stage must not be `queued`.
  func showings(_ stage: ShowingLife.Stage, app: AppID?, limit: Int) throws -> [Showing]
  func newestListed(app: AppID?, limit: Int) throws -> [Showing]
  /// The live showings of a thread, newest first.
  func showings(app: AppID, thread: ThreadID, limit: Int) throws -> [Showing]
  /// Every showing that is not listed, by app and then by serial.
  func unlistedShowings(after cursor: (app: AppID, serial: Int), limit: Int) throws -> [Showing]
  func showings(withDeadlineBy date: Instant, limit: Int) throws -> [Showing]
  func earliestDeadline() throws -> Instant?
  /// The alarm that is the first to give up.
  func longestRinging() throws -> Showing?
  /// The showings that have a popup from this session with a server, or from a later session.
  func showings(withPopupSince session: Int, limit: Int) throws -> [Showing]
  /// How many showings of one app, or of all, are shown or queued. The count stops at `limit`.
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
  /// Remembers a popup that has to be closed once there is a server.
  func addClose(popup: Int) throws
  /// Removes and returns the popups that `addClose` has remembered.
  func takeCloses(limit: Int) throws -> [Int]
  func forgetCloses() throws
}

package protocol ResponseStore: AnyObject {
  /// The app's oldest `count` responses and its newest `count`, oldest first.
  func responses(app: AppID, atEachEnd count: Int) throws -> [Response]
  func responseCount(app: AppID) throws -> Int
  func firstAppWithResponses(after app: AppID) throws -> AppID?
  /// Gives a new response its serial.
  func save(_ response: inout Response) throws
  func deleteResponse(serial: Int) throws
  func deleteResponses(app: AppID) throws
}

package protocol AppStore: AnyObject {
  /// Returns a blank app if none is stored under this id.
  func app(_ id: AppID) throws -> App
  func hasApp(_ id: AppID) throws -> Bool
  func badgedApps(after id: AppID, limit: Int) throws -> [App]
  func save(_ app: App) throws
  /// Deletes the app's categories too.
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

  /// Forgets the entries from before a date, and their listed showings. Returns how many entries were forgotten.
  func pruneEntries(before date: Instant, limit: Int) throws -> Int
  /// Looks at the next `limit` entries in a range of serials, and forgets the entries that have no showing. Returns the
  /// last serial that it looked at and the apps of the entries that stay, or `nil` if the range was empty.
  func pruneEntries(after: Int, through: Int, limit: Int) throws -> (last: Int, keptApps: [AppID])?
  /// Counting walks an index, which takes about a millisecond for an app at its limit.
  func listedCount(app: AppID) throws -> Int
  /// Forgets an app's listed showings, with their entries, except for the newest `count`. Returns how many it forgot.
  func pruneListed(app: AppID, keeping count: Int, limit: Int) throws -> Int
}

package protocol OrderStore: AnyObject {
  func orders() throws -> [BulkOrder]
  /// Gives a new order its number. Until the order is deleted, new pending rows are numbered after its `lastRow`.
  func save(_ order: inout BulkOrder) throws
  func delete(_ order: BulkOrder) throws
  func lastPendingRow() throws -> Int
  func latestSerial() throws -> Int
  func pendingKeys(app: AppID?, after cursor: Key?, limit: Int) throws -> [Key]
  func showingKeys(app: AppID?, after cursor: Key?, limit: Int) throws -> [Key]
}

/// The calls that tell whether an id is in use.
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
  /// The lines of a file, by app and then by id.
  func syncedLines(file: String, after cursor: Key?, limit: Int) throws -> [SyncedLine]
  func save(_ line: SyncedLine) throws
  func delete(_ line: SyncedLine) throws
}

package protocol ChannelStore: AnyObject {
  /// Returns every channel. There are few enough to read at once.
  func channels() throws -> [Channel]
  func channel(url: String) throws -> Channel?
  func save(_ channel: Channel) throws
  /// Deletes the ids of the channel's messages too, which takes a few milliseconds.
  func delete(_ channel: Channel) throws
  func hasMessage(_ id: String, of channel: Channel) throws -> Bool
  /// Remembers the id of the channel's latest message, and forgets all but the last `count` ids.
  func addMessage(_ id: String, of channel: Channel, keeping count: Int) throws
  /// Remembers the id of a dropped message. Dropped messages are counted apart, so that a flood pushes out no other id.
  func addDroppedMessage(_ id: String, of channel: Channel, keeping count: Int) throws
}

package protocol SourceStore: AnyObject {
  /// Returns every source, oldest first. There are few enough to read at once.
  func calendarSources() throws -> [CalendarSource]
  func save(_ source: CalendarSource) throws
  func delete(_ source: CalendarSource) throws
  /// The first few events that `date` falls within. This walks the index of the calendar's earlier events, which takes
  /// a millisecond for a calendar at its limit.
  func events(in calendar: CalendarID, covering date: Instant) throws -> [CalendarEvent]
}

package protocol EventStore: AnyObject {
  /// The occurrence in each calendar that has it, in the order in which they were stored.
  func events(withID id: RequestID) throws -> [CalendarEvent]
  func events(in calendar: CalendarID, startingAt date: Instant, limit: Int) throws -> [CalendarEvent]
  func eventKeys(of source: SourceID, afterRow row: Int, limit: Int) throws -> [(row: Int, key: EventKey)]
  func save(_ event: CalendarEvent) throws
  func deleteEvent(_ key: EventKey) throws

  func ledger(of id: RequestID) throws -> ReminderLedger?
  func save(_ ledger: ReminderLedger) throws
  func delete(_ ledger: ReminderLedger) throws
  /// Forgets the ledgers that were kept until before `date`, unless a calendar still has their occurrence.
  func pruneLedgers(before date: Instant, limit: Int) throws
}

package protocol ExtensionStore: AnyObject {
  /// Returns a blank state if none is stored under this id.
  func extensionState(_ id: ExtensionID) throws -> ExtensionState
  func save(_ state: ExtensionState) throws
}

package protocol PhoneStore: AnyObject {
  /// The pairing, and any ended ones whose messages have yet to be withdrawn.
  func phones() throws -> [Phone]
  func save(_ phone: Phone) throws
  func delete(_ phone: Phone) throws
  /// Returns every message. There are few enough to read at once.
  func phoneMessages() throws -> [PhoneMessage]
  func save(_ message: PhoneMessage) throws
  func delete(_ message: PhoneMessage) throws
}

/// The calls that find what is marked for the phone.
package protocol MarkStore: AnyObject {
  /// Newest first, with the showings that are marked by themselves before those that only their app's setting marks.
  func showingsForPhone(limit: Int) throws -> [Showing]
  /// Soonest first. This walks the index of all the rows that are due by `date`.
  func pendingForPhone(dueBy date: Instant, limit: Int) throws -> [Pending]
}

package protocol WakeStore: AnyObject {
  /// The soonest rows that wake the machine.
  func soonestWaking(limit: Int) throws -> [Pending]
}
