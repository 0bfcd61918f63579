internal import PopcueBasics
internal import PopcueModel
internal import PopcueStore

/// Records what became of each occurrence, and prunes old entries.
final class HistoryLog {
  private struct Pruning {
    var isDue = false
    var nextFullPass: Instant = .epoch
    var turnsSinceLast = 0
    /// Up to this serial, the only entries left are those that have a showing.
    var cursor = 0
    var appsToTrim: [AppID] = []
  }

  private let store: any HistoryStore
  private let turn: Turn
  @Undoable private var pruning: Pruning

  init(store: any HistoryStore, turn: Turn) {
    self.store = store
    self.turn = turn
    _pruning = Undoable(Pruning(), in: turn)
  }

  func entry(_ serial: Int) throws -> HistoryEntry? { try store.entry(serial: serial) }
  func latestEntry(_ key: Key) throws -> HistoryEntry? { try store.latestEntry(key) }
  func latestSerial() throws -> Int { try store.latestSerial() }
  func hasRunningCommands() throws -> Bool { try !store.entriesWithRunningCommands(limit: 1).isEmpty }

  @discardableResult
  func record(_ outcome: HistoryEntry.Outcome, of request: Request, due: Instant?, because cause: Cause? = nil) throws
    -> HistoryEntry
  {
    var entry = HistoryEntry(outcome, of: request, due: due, at: turn.now, because: cause)
    try publish(&entry)
    return entry
  }

  @discardableResult
  func record(_ outcome: HistoryEntry.Outcome, of occurrence: Occurrence, because cause: Cause? = nil) throws
    -> HistoryEntry
  {
    var entry = HistoryEntry(outcome, of: occurrence.request, due: occurrence.due, at: turn.now, because: cause)
    entry.count = occurrence.count
    entry.firstDue = occurrence.count > 1 ? occurrence.firstDue : nil
    try publish(&entry)
    return entry
  }

  func amend(_ serial: Int, _ change: (inout HistoryEntry) -> Void) throws {
    guard let original = try store.entry(serial: serial) else { return }
    var entry = original
    change(&entry)
    if entry.outcome != original.outcome { entry.date = turn.now }
    if entry != original { try publish(&entry) }
  }

  /// Gives an outcome to an entry that has none yet.
  func settle(_ serial: Int, as outcome: HistoryEntry.Outcome, because code: Cause.Code) throws {
    try amend(serial) { entry in
      if entry.outcome == .queued { entry.set(outcome, because: Cause(code)) }
    }
  }

  /// The history entry that a wait for `key` is about, if it exists yet, and the mark that the entry comes after.
  func awaitedEntry(of key: Key, after mark: HistoryMark?, showing: Showing?, pending: [Pending]) throws
    -> (entry: HistoryEntry?, mark: HistoryMark)
  {
    if let mark { return (try awaitedEntry(of: key, after: mark, pending: pending), mark) }
    let start = pending.first { $0.slot == .main }?.mark ?? .start
    let latest = try showing.flatMap { try store.entry(serial: $0.serial) } ?? store.latestEntry(key)
    if let latest, latest.isWarning, !pending.isEmpty { return (nil, HistoryMark(after: latest.serial)) }
    if let latest, !latest.isWarning, start.precedes(latest) { return (latest, HistoryMark(before: latest.serial)) }
    guard !pending.isEmpty else { throw Failure.unknown(key) }
    return (nil, start)
  }

  /// The key's first entry after `mark`, early warnings aside, or `nil` if that is still to come. Throws if none will
  /// come.
  func awaitedEntry(of key: Key, after mark: HistoryMark, pending: [Pending]) throws -> HistoryEntry? {
    var next = try store.firstEntry(key, after: mark.lastSerial)
    while let warning = next, warning.isWarning { next = try store.firstEntry(key, after: warning.serial) }
    if let next { return next }
    // If the store has not reached the mark, the mark came from another store.
    guard !pending.isEmpty, try store.latestSerial() >= mark.lastSerial else { throw Failure.noLongerStored(key) }
    return nil
  }

  // MARK: Commands

  /// Marks the commands that were running when the service last stopped, since their end cannot be known.
  func started() throws {
    for var entry in try store.entriesWithRunningCommands(limit: .max) {
      entry.command = .unknown
      entry.set(entry.outcome, because: Cause(.serviceStopped))
      try publish(&entry)
    }
  }

  func commandEnded(serial: Int, problem: Cause?, notice: (HistoryEntry, Cause) -> OwnNotice) throws {
    guard var entry = try store.entry(serial: serial), entry.command == .running else { return }
    entry.command = problem == nil ? .succeeded : .failed
    entry.set(entry.outcome, because: problem)
    try publish(&entry)
    if let problem { turn.hand(.tell(notice(entry, problem))) }
  }

  // MARK: Pruning

  var hasBacklog: Bool { pruning.isDue }

  /// Pruning follows other turns, so that it never wakes the service.
  func turnEnded() {
    pruning.turnsSinceLast += 1
    if turn.now >= pruning.nextFullPass {
      pruning = Pruning(isDue: true, nextFullPass: turn.now + .hours(1))
    } else if pruning.turnsSinceLast >= 200 {
      pruning.isDue = true
    }
  }

  /// Prunes a slice. All apps share the limit on entries, so that limit never removes a notification that can still be
  /// answered. Such a notification goes only by age, or when its own app has too many listed.
  func continueBacklog() throws {
    let limit = 2 * turn.sliceSize
    if let app = pruning.appsToTrim.last {
      if try store.pruneListed(app: app, keeping: Limits.listedPerApp, limit: limit) < limit {
        pruning.appsToTrim.removeLast()
      }
      return
    }
    guard try store.pruneEntries(before: turn.now - Limits.historyAge, limit: limit) < limit else { return }
    let excess = try store.latestSerial() - Limits.historyEntries
    guard let (last, apps) = try store.pruneEntries(after: pruning.cursor, through: excess, limit: limit) else {
      pruning.isDue = false
      pruning.turnsSinceLast = 0
      return
    }
    pruning.cursor = last
    pruning.appsToTrim = try apps.filter { try store.listedCount(app: $0) > Limits.listedPerApp }
  }

  private func publish(_ entry: inout HistoryEntry) throws {
    try store.save(&entry)
    turn.noteWork()
    turn.perform(.publish(entry))
  }
}

extension HistoryEntry {
  fileprivate init(_ outcome: Outcome, of request: Request, due: Instant?, at date: Instant, because cause: Cause?) {
    self.init()
    key = request.key
    self.date = date
    self.due = due
    occurrence = request.occurrence == due ? nil : request.occurrence
    isWarning = request.isWarning
    set(outcome, because: cause)
    describe(request.content)
  }
}
