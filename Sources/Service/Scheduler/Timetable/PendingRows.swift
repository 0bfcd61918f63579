internal import PopcueBasics
internal import PopcueModel
internal import PopcueStore

/// The only writer of pending rows. It keeps the rows that follow from others in step: a request's next early warning,
/// the end of its pause, and the end of its event.
struct PendingRows {
  let daysOff: DaysOff
  private let store: any TimetableStore
  private let history: HistoryLog
  private let zone: SystemZone
  private let syncedLines: SyncedLines
  private let turn: Turn

  init(
    store: any TimetableStore, history: HistoryLog, zone: SystemZone, syncedLines: SyncedLines, daysOff: DaysOff,
    turn: Turn
  ) {
    self.daysOff = daysOff
    self.store = store
    self.history = history
    self.zone = zone
    self.syncedLines = syncedLines
    self.turn = turn
  }

  /// A key's rows: the request's own, its snooze and its nag.
  func of(_ key: Key) throws -> [Pending] { try store.pending(key).filter { !$0.slot.isDerived } }
  /// A key's rows, soonest first. A row that a holiday has paused is back at its date, so that the date can be dealt
  /// with like any other. Saving the row pauses it again.
  func soonestFirst(_ key: Key) throws -> [Pending] {
    try of(key).map(\.withoutHolidayPause).sorted { $0.due ?? .latest < $1.due ?? .latest }
  }

  /// A key's rows, together with the row that keeps a reminder whose popup was closed.
  func withClosed(_ key: Key) throws -> [Pending] {
    try store.pending(key).filter { !$0.slot.isDerived || $0.slot == .closed }
  }

  func row(_ slot: Pending.Slot, of key: Key) throws -> Pending? { try store.pending(key, slot: slot) }

  /// The row as it would be stored, which may be at a later date because of ``DaysOff``, or paused for a holiday.
  func asStored(_ pending: Pending) throws -> Pending {
    try daysOff.passing(pending.withoutHolidayPause).keepingHolidays(at: turn.now)
  }

  /// Returns the row as it is stored.
  @discardableResult
  func save(_ given: Pending) throws -> Pending {
    let pending = try asStored(given)
    try store.save(pending)
    noteChange(to: pending)
    if pending.hasWarnings { try planWarning(of: pending.key) }
    if pending.pausedUntil != nil || !given.holidays.isEmpty { try planResumption(of: pending.key) }
    return pending
  }

  /// Stores the date at which the first of a key's pauses ends by itself, if one does.
  func planResumption(of key: Key) throws {
    let ends = try of(key).compactMap { row in row.pausedUntil.map { (row: row, date: $0) } }
    guard let (source, date) = ends.min(by: { $0.date < $1.date }) else { return try discard(.resumption, of: key) }
    try derive(.resumption, from: source, at: date, isDated: true)
  }

  /// Stores the date at which the event of a reminder that is being shown is over.
  func planEnding(of request: Request) throws {
    guard let date = request.event?.times.expiry, date > turn.now else { return }
    try derive(.ending, from: Pending(.main, of: request, at: date), at: date, isDated: true)
  }

  /// Saves a change that nobody sees and that no other row follows from.
  func saveQuietly(_ pending: Pending) throws {
    try store.save(pending)
  }

  func discard(_ pending: Pending) throws {
    try store.delete(pending)
    noteChange(to: pending)
    if pending.hasWarnings { try planWarning(of: pending.key) }
    if pending.pausedUntil != nil || !pending.holidays.isEmpty { try planResumption(of: pending.key) }
  }

  func discard(_ slot: Pending.Slot, of key: Key) throws {
    if let row = try row(slot, of: key) { try discard(row) }
  }

  /// Removes a row and says why in history. Only an occurrence that was still to come gets an entry.
  func drop(_ pending: Pending, as outcome: HistoryEntry.Outcome, because code: Cause.Code) throws {
    try discard(pending)
    withdrawWarning(of: pending)
    guard !pending.hasFired else { return }
    try history.record(outcome, of: pending.request, due: pending.due, because: Cause(code))
    // Forgetting the synced line has the next sync add again a request that was cancelled or replaced by hand.
    if pending.request.origin != nil, code == .withdrawnEarly || code == .idTaken {
      try syncedLines.forget(pending.request)
    }
  }

  /// Moves a row on to `next`, or removes it if it has no next date.
  func advance(_ pending: Pending, to next: Pending?) throws {
    if let next { try save(next) } else { try discard(pending) }
  }

  // MARK: Early warnings

  /// The row and the date that early warnings are about. Only a request's next date is warned of. A date within a
  /// holiday still is, unless the holiday skips it.
  func warned(_ key: Key) throws -> (row: Pending, due: Instant)? {
    try of(key).filter(\.hasWarnings).map { zone.planner.isOwedAfterHoliday($0) ? $0.withoutHolidayPause : $0 }
      .compactMap { row in row.due.map { (row: row, due: $0) } }.min { $0.due < $1.due }
  }

  /// Stores the date of a key's next early warning, if any. A warning that is due and has yet to fire keeps its date.
  func planWarning(of key: Key) throws {
    let planned = try row(.warning, of: key)?.due
    guard let (source, due) = try warned(key),
      let date = zone.planner.warningDates(of: source, dueAt: due).filter({ $0 > turn.now || $0 == planned }).min()
    else { return try discard(.warning, of: key) }
    try derive(.warning, from: source, at: date, isDated: source.basis != .elapsed)
  }

  /// Has a warning come again at `date`, unless the next warning or the request itself comes first.
  func repeatWarning(of key: Key, at date: Instant) throws {
    guard let (source, due) = try warned(key), try date < row(.warning, of: key)?.due ?? due else { return }
    try derive(.warning, from: source, at: date, isDated: source.basis != .elapsed)
  }

  /// Withdraws any early warning on the screen, because the date that it speaks of no longer holds.
  func withdrawWarning(of pending: Pending) {
    if pending.hasWarnings { turn.hand(.withdrawWarning(pending.key)) }
  }

  private func derive(_ slot: Pending.Slot, from source: Pending, at date: Instant, isDated: Bool) throws {
    var derived = try row(slot, of: source.key) ?? Pending()
    derived.request.key = source.key
    // These two decide which rows fire first in catching up.
    derived.request.content.level = source.request.content.level
    derived.request.content.isAlarm = source.request.content.isAlarm
    // These two let the request be found by the date of this row.
    derived.request.goesToPhone = source.request.goesToPhone
    derived.request.schedule.wakes = source.request.schedule.wakes
    derived.slot = slot
    derived.due = date
    derived.isDated = isDated
    try store.save(derived)
    turn.noteWork()
  }

  private func noteChange(to pending: Pending) {
    turn.noteWork()
    turn.announce(pending.key.app)
    if pending.basis == .region { turn.hand(.regionsChanged) }
  }
}

extension Pending {
  /// Whether the row is what remains of an occurrence that has been shown, and so belongs with what was delivered.
  var hasFired: Bool { slot == .nag || slot == .closed }

  var hasWarnings: Bool { (slot == .main || isPostponed) && !request.schedule.warnings.isEmpty }
}
