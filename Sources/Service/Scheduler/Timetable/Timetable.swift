internal import PopcueBasics
internal import PopcueModel
internal import PopcueStore
internal import PopcueTime

/// Takes in pending requests, with their snoozes and nags, and fires what is due.
final class Timetable {
  private struct State {
    var snapshot = BootSnapshot()
    /// The kinds of row that have yet to be planned again after a change of the zone or the clock, and how far each has
    /// got.
    var replanning: [(basis: Pending.Basis, afterRow: Int)] = []
    /// Set while catching up: more was due by this date than one turn can fire. Those requests hold up nothing that
    /// comes due later.
    var catchUpEnd: Instant?
  }

  /// Smaller differences between the two clocks are noise from reading them.
  private static let smallestClockChange: Span = .milliseconds(50)

  let holidays: HolidayBook
  private let store: any TimetableStore
  private let rows: PendingRows
  private let history: HistoryLog
  private let systemZone: SystemZone
  private let turn: Turn
  @Undoable private var state: State

  init(
    store: any TimetableStore, rows: PendingRows, holidays: HolidayBook, history: HistoryLog, zone: SystemZone,
    turn: Turn
  ) {
    self.store = store
    self.rows = rows
    self.holidays = holidays
    self.history = history
    systemZone = zone
    self.turn = turn
    _state = Undoable(State(), in: turn)
  }

  var zone: Zone { systemZone.current }
  var planner: DatePlanner { systemZone.planner }
  func pending(_ key: Key) throws -> [Pending] { try rows.of(key) }
  func pendingCount(app: AppID) throws -> Int { try store.pendingCount(app: app) }
  func isEmpty() throws -> Bool { try !store.hasPending() }

  // MARK: Adding and removing

  /// Stores a request that has been planned. Returns its row, which has the mark that its history will come after.
  @discardableResult
  func schedule(_ pending: Pending) throws -> Pending {
    if pending.slot == .snooze, let earlier = try rows.row(.snooze, of: pending.key) {
      try rows.drop(earlier, as: .replaced, because: .snoozedAgain)
    }
    var pending = pending
    pending.mark = try HistoryMark(after: history.latestSerial())
    pending = try rows.save(pending)
    if pending.slot != .nag {
      turn.report(pending.slot == .main ? .scheduled : .snoozed, pending.request, due: pending.due)
    }
    return pending
  }

  /// Drops a key's rows, because a new request is taking its id.
  func makeWay(for key: Key) throws {
    for old in try rows.withClosed(key) { try rows.drop(old, as: .replaced, because: .idTaken) }
  }

  /// Returns whether there was anything to withdraw.
  func withdraw(_ key: Key, under order: BulkOrder) throws -> Bool {
    let covered = try rows.withClosed(key).filter { pending in
      // An order for everything spares what calendars have laid out, or five weeks of meetings would pass in silence.
      let isSpared = order.number != 0 && pending.slot == .main && pending.request.event != nil
      return !isSpared && pending.row <= order.lastRow
        && (pending.hasFired ? order.includesDelivered : order.includesPending)
    }
    for pending in covered { try rows.drop(pending, as: .cancelled, because: .withdrawnEarly) }
    return covered.contains { $0.slot != .closed }
  }

  func snooze(_ request: Request, _ end: Expiry, from start: Instant, isPostponed: Bool = false) throws {
    let date = end.date(from: start)
    guard !request.isWarning else { return try rows.repeatWarning(of: request.key, at: date) }
    var snooze = Pending(.snooze, of: request, at: date)
    snooze.isPostponed = isPostponed
    if case .at = end { snooze.isDated = true }
    try schedule(snooze)
    // The next step of a cycle waits for the popup that announces it.
    guard request.endedStep != nil, var cycle = try rows.row(.main, of: request.key), cycle.isTimer else { return }
    cycle.due = cycle.due.map { min($0 + (date - start), .latest) }
    try rows.save(cycle)
  }

  func startNagging(_ request: Request) throws {
    guard let span = request.schedule.nag else { return }
    var nag = Pending(.nag, of: request, at: turn.now + span)
    nag.plannedAfter = turn.now
    // The nag of a repeat has the holidays of that repeat, which may have been let off the others.
    let main = try rows.row(.main, of: request.key)
    nag.holidays = main?.holidays.filter { $0.from > request.occurrence ?? turn.now } ?? []
    try schedule(main == nil ? holidays.enrolling(nag) : nag)
  }

  func stopNagging(_ key: Key) throws {
    try rows.discard(.nag, of: key)
  }

  // MARK: Firing

  var isCatchingUp: Bool { state.catchUpEnd != nil }

  func nextDate() throws -> Instant? { try store.earliestDue(after: state.catchUpEnd) }

  /// The rows that have come due since the last turn. If there are too many for one turn, it returns the first of them
  /// and starts catching up.
  func newlyDue() throws -> [Pending] {
    let due = try store.pending(dueAfter: state.catchUpEnd, through: turn.now, limit: firingsPerTurn + 1)
    if isCatchingUp || due.count > firingsPerTurn { state.catchUpEnd = turn.now }
    return due.count > firingsPerTurn ? try store.pressingPending(dueBy: turn.now, limit: firingsPerTurn) + due : due
  }

  /// Starts catching up, because the turn has no time to fire the rest of the rows that are due.
  func firingWasCutShort() {
    state.catchUpEnd = turn.now
  }

  /// Keeps the rows that were due by `date` from firing with those that are newly due.
  func leaveToCatchingUp(through date: Instant) {
    state.catchUpEnd = max(state.catchUpEnd ?? date, date)
  }

  /// The next rows to fire in catching up, with the pressing rows first. Catching up ends with the last of them.
  func longestDue() throws -> [Pending] {
    let pressing = try store.pressingPending(dueBy: turn.now, limit: firingsPerTurn)
    guard pressing.isEmpty else { return pressing }
    let due = try store.pending(dueAfter: nil, through: turn.now, limit: firingsPerTurn)
    if due.count < firingsPerTurn { state.catchUpEnd = nil }
    return due
  }

  /// Fires a row if it is still due. The row is read again, since firing another row of the same id may have replaced
  /// it. With an `end`, it fires as if that were the time.
  func fire(_ candidate: Pending, through end: Instant? = nil) throws {
    let end = end ?? turn.now
    guard let pending = try reread(candidate), let date = pending.due, date <= end else { return }
    guard pending.slot.isDerived else { return try fire(pending, from: date, through: end) }
    try rows.discard(pending)
    if pending.slot == .warning {
      try warn(of: pending.key, due: date)
    } else if pending.slot == .resumption {
      turn.hand(.pauseEnded(pending.key, at: date))
    } else if pending.slot == .ending {
      turn.hand(.eventEnded(pending.key, late: nil))
    }
  }

  private func fire(_ pending: Pending, from date: Instant, through end: Instant) throws {
    // Setting the clock can carry a countdown into a holiday. Saving the row pauses it.
    if pending.holidays.contains(where: { $0.covers(date) }), try rows.asStored(pending).isOnHoliday {
      try rows.save(pending)
      return
    }
    // After an absence, the dates within a holiday must not count as overdue.
    let holidayStart = pending.holidays.map(\.from).first { $0 > date }
    let run = planner.run(
      of: pending, from: date, through: min(end, holidayStart.map { $0 - Span(microseconds: 1) } ?? end))
    // Counting a rule's missed dates takes a step for each, so 20 of them count as one row of this turn's work.
    if pending.request.schedule.trigger.rule != nil { turn.noteWork(run.count / 20) }
    try rows.advance(pending, to: planner.advancing(pending, past: run))
    var occurrence = Occurrence(
      request: pending.request(firing: run), due: run.latest, count: run.count, firstDue: date)
    // The steps of a cycle that ended during an absence are over, and were not missed.
    if pending.slot == .main, pending.request.schedule.trigger.cycle != nil { occurrence.count = 1 }
    guard pending.request.event == nil else { return try remind(of: occurrence, by: pending.slot, at: end) }
    if let event = try rows.daysOff.event(covering: run.latest, for: pending) {
      // After an absence, the first of the dates may still be owed.
      guard try rows.daysOff.event(covering: date, for: pending) == nil else {
        try history.record(
          .skipped, of: occurrence, because: Cause(.exceptedByCalendar, detail: untranslated { event.headline }))
        return
      }
      occurrence = Occurrence(request: pending.request, due: date)
      occurrence.request.occurrence = date
    }
    if pending.slot == .main { try noteUnconfirmed(before: pending) }
    if let cause = pending.request.tooLate(due: occurrence.due, at: end) {
      try history.record(.missed, of: occurrence, because: cause)
    } else {
      turn.hand(pending.slot == .nag ? .nag(occurrence) : .deliver(occurrence))
    }
  }

  /// Delivers a reminder that comes from a calendar. An event's next reminder takes the place of the last one's snooze.
  private func remind(of occurrence: Occurrence, by slot: Pending.Slot, at date: Instant) throws {
    let request = occurrence.request
    if slot == .main { try rows.discard(.snooze, of: request.key) }
    guard request.tooLate(due: occurrence.due, at: date) == nil, !request.isExpired(at: date) else {
      return turn.hand(.eventEnded(request.key, late: slot == .nag ? nil : occurrence))
    }
    try rows.planEnding(of: request)
    turn.hand(slot == .nag ? .nag(occurrence) : .deliver(occurrence))
  }

  /// Delivers an early warning. After an absence, one warning stands for all that fell in it, and a request that is due
  /// by now gets none.
  private func warn(of key: Key, due: Instant) throws {
    guard let (source, date) = try rows.warned(key), date > turn.now else { return }
    try rows.planWarning(of: key)
    let warning = Occurrence(request: source.request.warning(of: date), due: due)
    // The warning would take the place of an occurrence that somebody still has to confirm.
    guard try rows.row(.nag, of: key) == nil else {
      try history.record(.skipped, of: warning, because: Cause(.stillNagging))
      return
    }
    turn.hand(.deliver(warning))
  }

  func regionSideChanged(_ candidate: Pending, isInside: Bool, hasCrossed: Bool) throws {
    guard var pending = try reread(candidate) else { return }
    pending.isInside = isInside
    guard hasCrossed, !pending.holidays.contains(where: { $0.covers(turn.now) }) else {
      return try rows.saveQuietly(pending)
    }
    pending.countFirings(1)
    let schedule = pending.request.schedule
    if schedule.repeats, pending.firedCount < schedule.times ?? .max {
      try rows.save(pending)
    } else {
      try rows.discard(pending)
    }
    pending.request.occurrence = turn.now
    turn.hand(.deliver(Occurrence(request: pending.request, due: turn.now)))
  }

  func regionEnded(_ pending: Pending) throws {
    try rows.drop(pending, as: .skipped, because: .ended)
  }

  /// Records that the last occurrence was never confirmed. Between two nags there is no showing, so nothing else would
  /// record that.
  private func noteUnconfirmed(before main: Pending) throws {
    guard main.request.schedule.nag != nil, let nag = try rows.row(.nag, of: main.key),
      try history.latestEntry(main.key)?.willReturn == true
    else { return }
    try rows.discard(nag)
    try history.record(.missed, of: nag.request, due: nag.request.occurrence, because: Cause(.unconfirmed))
  }

  // MARK: The clock and the zone

  func started(bootID: String, clock: ClockReading) throws {
    state.snapshot = try store.bootSnapshot()
    guard state.snapshot.bootID != bootID else { return }
    // Elapsed time cannot be measured across a reboot, so the wall dates stand.
    state.snapshot.bootID = bootID
    state.snapshot.bootDate = clock.bootDate
    try store.save(state.snapshot)
  }

  func zoneChanged(to zone: Zone) {
    systemZone.change(to: zone)
    if zone.fingerprint != state.snapshot.zoneFingerprint { startReplanning() }
  }

  /// Returns by how much the clock has been set since the last turn, if it has.
  func follow(_ clock: ClockReading) throws -> Span? {
    let change = clock.bootDate - state.snapshot.bootDate
    guard !state.snapshot.bootID.isEmpty, change.magnitude >= Self.smallestClockChange else { return nil }
    state.snapshot.bootDate = clock.bootDate
    state.snapshot.lastChange = change
    state.snapshot.changedTo = clock.wall
    state.catchUpEnd = nil
    try store.shiftCountdownsAndDeadlines(by: change, saving: state.snapshot)
    if change < .zero { startReplanning() }
    return change
  }

  /// The date from which to count the time that has elapsed since `date`, leaving out what the clock jumped over when
  /// it was set.
  func startOfElapsedTime(since date: Instant) -> Instant {
    max(date, min(date + state.snapshot.lastChange, state.snapshot.changedTo, turn.now))
  }

  var isReplanning: Bool { !state.replanning.isEmpty }

  func continueReplanning() throws {
    while let (basis, row) = state.replanning.first {
      let slice = try store.pending(basis: basis, afterRow: row, limit: turn.sliceSize)
      for var pending in slice.map(\.withoutHolidayPause) where pending.due != nil {
        // If no date is left, the change has carried the clock past the last date, so the request is shown now rather
        // than never.
        let due = planner.replannedDate(of: pending) ?? turn.now
        guard due != pending.due else { continue }
        pending.due = due
        try rows.save(pending)
      }
      if let last = slice.last, slice.count == turn.sliceSize {
        state.replanning[0].afterRow = last.row
        return
      }
      state.replanning.removeFirst()
    }
    state.snapshot.zoneFingerprint = zone.fingerprint
    try store.save(state.snapshot)
  }

  /// Plans a slice of the repeats that except calendars again. Returns the last row of a slice that may not be the
  /// last.
  func replanAroundCalendars(afterRow row: Int) throws -> Int? {
    let slice = try store.pendingKeepingToCalendars(afterRow: row, limit: firingsPerTurn)
    for pending in slice.map(\.withoutHolidayPause) where pending.due ?? .epoch > turn.now {
      let planned = try rows.daysOff.passing(rows.daysOff.undoing(pending))
      guard planned.due != pending.due else { continue }
      rows.withdrawWarning(of: pending)
      try rows.save(planned)
    }
    return slice.count == firingsPerTurn ? slice.last?.row : nil
  }

  private func startReplanning() {
    state.replanning = [(.calendar, 0), (.listedDays, 0)]
  }

  // MARK: Rows

  /// Each firing writes several rows, so a turn fires fewer than a slice.
  private var firingsPerTurn: Int { max(1, turn.sliceSize / 3) }

  private func reread(_ pending: Pending) throws -> Pending? {
    try store.pending(pending.key).first { $0.row == pending.row }
  }
}

extension Pending {
  init(_ slot: Slot, of request: Request, at date: Instant) {
    self.init()
    self.slot = slot
    self.request = request
    due = min(date, .latest)
  }

  /// The row's request as it is shown for the last date of `run`.
  func request(firing run: Schedule.Run) -> Request {
    guard slot == .main else { return request }
    var fired = request
    fired.occurrence = run.latest
    fired.endedStep = request.schedule.trigger.cycle.map { _ in firedCount + run.count - 1 }
    return fired
  }
}
