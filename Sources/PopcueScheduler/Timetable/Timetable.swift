internal import PopcueModel
internal import PopcueTime

/// Owns the pending requests, with their snoozes and nags, and knows what is due.
final class Timetable {
  private struct State {
    var snapshot = BootSnapshot()
    var zone: Zone = .utc
    var replanning: [(basis: Pending.Basis, afterRow: Int)] = []
    /// More was due by this date than one turn can fire. That backlog holds up nothing that comes due later.
    var backlogEnd: Instant?
  }

  /// Smaller differences between the two clocks are noise from reading them.
  private static let smallestClockChange: Span = .milliseconds(50)

  private let store: any TimetableStore
  private let history: HistoryLog
  private let environment: any HostEnvironment
  private let turn: Turn
  @Undoable private var state: State

  init(store: any TimetableStore, history: HistoryLog, environment: any HostEnvironment, turn: Turn) {
    self.store = store
    self.history = history
    self.environment = environment
    self.turn = turn
    _state = Undoable(State(), in: turn)
  }

  var zone: Zone { state.zone }
  var planner: DatePlanner { DatePlanner(systemZone: state.zone, environment: environment, now: turn.now) }
  func pending(_ key: Key) throws -> [Pending] { try store.pending(key) }
  func pendingCount(app: String) throws -> Int { try store.pendingCount(app: app) }
  func isEmpty() throws -> Bool { try !store.hasPending() }

  // MARK: Adding and removing

  /// Stores a request that has been planned, and returns the mark of its history.
  @discardableResult
  func schedule(_ pending: Pending) throws -> Int {
    if pending.slot == .snooze, let earlier = try store.pending(pending.key).first(where: { $0.slot == .snooze }) {
      try drop(earlier, as: .replaced, because: .snoozedAgain)
    }
    var pending = pending
    pending.mark = try history.latestSerial()
    try save(pending)
    return pending.mark
  }

  func makeWay(for key: Key) throws {
    for old in try store.pending(key) { try drop(old, as: .replaced, because: .idTaken) }
  }

  /// Returns whether there was anything to withdraw. A nag belongs with what was delivered.
  func withdraw(_ key: Key, under order: Withdrawal) throws -> Bool {
    let covered = try store.pending(key).filter { pending in
      pending.row <= order.lastRow && (pending.slot == .nag ? order.includesDelivered : order.includesPending)
    }
    for pending in covered { try drop(pending, as: .cancelled, because: .withdrawnEarly) }
    return !covered.isEmpty
  }

  func followUp(_ slot: Pending.Slot, of request: Request, at date: Instant) throws {
    var pending = Pending()
    pending.request = request
    pending.slot = slot
    pending.due = min(date, .latest)
    try schedule(pending)
  }

  func startNagging(_ request: Request) throws {
    if let nag = request.schedule.nag { try followUp(.nag, of: request, at: turn.now + nag) }
  }

  func stopNagging(_ key: Key) throws {
    for pending in try store.pending(key) where pending.slot == .nag { try discard(pending) }
  }

  // MARK: Firing

  var isCatchingUp: Bool { state.backlogEnd != nil }

  func nextDate() throws -> Instant? { try store.earliestDue(after: state.backlogEnd) }

  /// What has come due since the last turn, or the first of that if it is a backlog.
  func newlyDue() throws -> [Pending] {
    let due = try store.pending(dueAfter: state.backlogEnd, through: turn.now, limit: firingsPerTurn + 1)
    if isCatchingUp || due.count > firingsPerTurn { state.backlogEnd = turn.now }
    return due.count > firingsPerTurn ? try store.pressingPending(dueBy: turn.now, limit: firingsPerTurn) + due : due
  }

  /// The turn has no time for the rest of what it was handed.
  func firingWasCutShort() {
    state.backlogEnd = turn.now
  }

  /// The next of the backlog, with what cannot wait first.
  func longestDue() throws -> [Pending] {
    let pressing = try store.pressingPending(dueBy: turn.now, limit: firingsPerTurn)
    guard pressing.isEmpty else { return pressing }
    let due = try store.pending(dueAfter: nil, through: turn.now, limit: firingsPerTurn)
    if due.count < firingsPerTurn { state.backlogEnd = nil }
    return due
  }

  /// It is read again, since firing another of the same id may have replaced it.
  func fire(_ candidate: Pending) throws {
    guard let pending = try reread(candidate), let date = pending.due, date <= turn.now else { return }
    let run = planner.run(of: pending, from: date, through: turn.now)
    // A rule's missed dates are counted one by one.
    if pending.request.schedule.trigger.rule != nil { turn.noteWork(run.count / 20) }
    try advance(pending, past: run)
    var occurrence = Occurrence(request: pending.request, due: run.latest, count: run.count, firstDue: date)
    if pending.slot == .main {
      occurrence.request.occurrence = run.latest
      try noteUnconfirmed(before: pending)
    }
    if let cause = pending.request.tooLate(due: run.latest, at: turn.now) {
      try history.record(.missed, of: occurrence, because: cause)
    } else {
      turn.hand(pending.slot == .nag ? .nag(occurrence) : .deliver(occurrence))
    }
  }

  func regionSideChanged(_ candidate: Pending, isInside: Bool, hasCrossed: Bool) throws {
    guard var pending = try reread(candidate) else { return }
    pending.isInside = isInside
    guard hasCrossed else { return try store.save(pending) }
    pending.countFirings(1)
    let schedule = pending.request.schedule
    if schedule.repeats, pending.firedCount < schedule.times ?? .max { try save(pending) } else { try discard(pending) }
    pending.request.occurrence = turn.now
    turn.hand(.deliver(Occurrence(request: pending.request, due: turn.now)))
  }

  func regionEnded(_ pending: Pending) throws {
    try drop(pending, as: .skipped, because: .ended)
  }

  /// Between two nags nothing is showing, so nothing else would record that the last occurrence was never confirmed.
  private func noteUnconfirmed(before main: Pending) throws {
    guard main.request.schedule.nag != nil, let nag = try store.pending(main.key).first(where: { $0.slot == .nag }),
      try history.latestEntry(main.key)?.willReturn == true
    else { return }
    try discard(nag)
    try history.record(.missed, of: nag.request, due: nag.request.occurrence, because: Cause(.unconfirmed))
  }

  // MARK: Moving a request

  func postpone(_ key: Key, by span: Span) throws {
    let soonest = try soonestFirst(key)[0]
    let date = try passOver(soonest)
    var request = soonest.request
    if soonest.slot == .main { request.occurrence = date }
    try followUp(.snooze, of: request, at: date + span)
  }

  func skip(_ key: Key) throws {
    let all = try soonestFirst(key)
    let pending = all.first { $0.slot != .nag } ?? all[0]
    try history.record(.skipped, of: pending.request, due: passOver(pending), because: Cause(.skipRequested))
  }

  func pause(_ key: Key) throws {
    for var pending in try soonestFirst(key) where pending.pausedAt == nil {
      pending.pausedAt = turn.now
      pending.dueBeforePause = pending.due.take()
      pending.isInside = nil
      try save(pending)
    }
  }

  func resume(_ key: Key) throws {
    for pending in try soonestFirst(key) { try resume(pending) }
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
    state.zone = zone
    if zone.fingerprint != state.snapshot.zoneFingerprint { startReplanning() }
  }

  /// Returns by how much the clock has been set since the last turn, if it has.
  func follow(_ clock: ClockReading) throws -> Span? {
    let change = clock.bootDate - state.snapshot.bootDate
    guard !state.snapshot.bootID.isEmpty, change.magnitude >= Self.smallestClockChange else { return nil }
    state.snapshot.bootDate = clock.bootDate
    state.backlogEnd = nil
    try store.save(state.snapshot)
    try store.shiftElapsed(by: change)
    if change < .zero { startReplanning() }
    return change
  }

  var isReplanning: Bool { !state.replanning.isEmpty }

  func continueReplanning() throws {
    while let (basis, row) = state.replanning.first {
      let slice = try store.pending(basis: basis, afterRow: row, limit: turn.sliceSize)
      for var pending in slice where pending.due != nil {
        // With no date left, the change has carried the clock past it, and it is shown now rather than never.
        let due = planner.replannedDate(of: pending) ?? turn.now
        guard due != pending.due else { continue }
        pending.due = due
        try save(pending)
      }
      if let last = slice.last, slice.count == turn.sliceSize {
        state.replanning[0].afterRow = last.row
        return
      }
      state.replanning.removeFirst()
    }
    state.snapshot.zoneFingerprint = state.zone.fingerprint
    try store.save(state.snapshot)
  }

  private func startReplanning() {
    state.replanning = [(.calendar, 0), (.listedDays, 0)]
  }

  // MARK: Rows

  /// Each writes several rows.
  private var firingsPerTurn: Int { max(1, turn.sliceSize / 3) }

  private func reread(_ pending: Pending) throws -> Pending? {
    try store.pending(pending.key).first { $0.row == pending.row }
  }

  /// Never empty.
  private func soonestFirst(_ key: Key) throws -> [Pending] {
    let all = try store.pending(key)
    guard !all.isEmpty else { throw Failure.nothingPending(key) }
    return all.sorted { $0.due ?? .latest < $1.due ?? .latest }
  }

  /// Moves on from the next date without firing, and returns that date.
  private func passOver(_ pending: Pending) throws -> Instant {
    guard let due = pending.due else { throw Failure.hasNoDate(pending) }
    try advance(pending, past: planner.run(of: pending, from: due, through: due))
    return due
  }

  /// A countdown goes on from where it stopped. A repeat keeps its rhythm, and skips what fell in the pause.
  private func resume(_ paused: Pending) throws {
    var pending = paused
    guard let pausedAt = pending.pausedAt.take() else { return }
    pending.due = pending.dueBeforePause.take()
    if pending.request.schedule.trigger.rule != nil, pending.slot == .main {
      pending.due = planner.replannedDate(of: pending) ?? pending.due
    }
    guard let due = pending.due else { return try save(pending) }
    let isRepeat = pending.slot == .main && pending.request.schedule.repeats
    if isRepeat, due <= turn.now {
      let run = planner.run(of: pending, from: due, through: turn.now)
      let skipped = Occurrence(request: pending.request, due: run.latest, count: run.count, firstDue: due)
      try history.record(.skipped, of: skipped, because: Cause(.paused))
      return try advance(pending, past: run)
    }
    if pending.basis == .elapsed, !isRepeat { pending.due = min(turn.now + (due - pausedAt), .latest) }
    try save(pending)
  }

  private func advance(_ pending: Pending, past run: Schedule.Run) throws {
    if let next = planner.advancing(pending, past: run) { try save(next) } else { try discard(pending) }
  }

  /// Removes a row and says why in history. A nag is no occurrence of its own, so it goes in silence.
  private func drop(_ pending: Pending, as outcome: HistoryEntry.Outcome, because code: Cause.Code) throws {
    try discard(pending)
    if pending.slot != .nag { try history.record(outcome, of: pending.request, due: pending.due, because: Cause(code)) }
  }

  private func save(_ pending: Pending) throws {
    try store.save(pending)
    noteChange(to: pending)
  }

  private func discard(_ pending: Pending) throws {
    try store.delete(pending)
    noteChange(to: pending)
  }

  private func noteChange(to pending: Pending) {
    turn.noteWork()
    turn.announce(pending.key.app)
    if pending.basis == .region { turn.hand(.regionsChanged) }
  }
}
