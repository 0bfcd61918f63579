internal import PopcueBasics
internal import PopcueModel
internal import PopcueTime

/// Changes requests that are pending: it puts them off, skips, extends and edits them.
struct Rescheduler {
  let rows: PendingRows
  let timetable: Timetable
  let history: HistoryLog
  let turn: Turn

  func nextDate(of key: Key) throws -> Instant? {
    try rows.of(key).compactMap(timetable.planner.nextDate).min()
  }

  // MARK: The next date

  func postpone(_ key: Key, _ end: Expiry, due: Instant?) throws {
    let soonest = try soonestFirst(key, due: due)[0]
    // A request has room for one snooze, and a caller that names a date does not mean to lose the snooze of another
    // date.
    if due != nil, soonest.slot != .snooze, try rows.row(.snooze, of: key) != nil { throw Failure.alreadySnoozed(key) }
    if soonest.slot == .main, let due = soonest.due, end.date(from: due) <= due {
      throw Failure.snoozeEndsTooSoon(key, due: timetable.zone.readable(due, now: turn.now))
    }
    // The later steps of a cycle wait for the step that is put off.
    if soonest.slot == .main, soonest.request.schedule.trigger.cycle != nil, let due = soonest.due {
      return try extend(key, by: end.date(from: due) - due)
    }
    let date = try passOver(soonest)
    let start = max(date, turn.now)
    var request = soonest.request
    if soonest.slot == .main { request.occurrence = date }
    try request.requireUnexpired(at: end.date(from: start))
    try timetable.snooze(request, end, from: start, isPostponed: soonest.slot == .main || soonest.isPostponed)
  }

  func skip(_ key: Key, due: Instant?) throws {
    let all = try soonestFirst(key, due: due)
    let pending = all.first { $0.slot != .nag } ?? all[0]
    try history.record(.skipped, of: pending.request, due: passOver(pending), because: Cause(.skipRequested))
  }

  /// A key's rows, soonest first, or with `due` only the rows that wait for that date. Throws if there are none.
  func soonestFirst(_ key: Key, due: Instant?) throws -> [Pending] {
    let all = try rows.soonestFirst(key)
    guard !all.isEmpty else { throw Failure.nothingPending(key) }
    guard let due else { return all }
    // A date crosses the bus as a real number, which rounds distant dates.
    let named = all.filter { $0.due.map { ($0 - due).magnitude < .milliseconds(1) } == true }
    guard !named.isEmpty else { throw Failure.noLongerDue(key, due: timetable.zone.readable(due, now: turn.now)) }
    return named
  }

  /// Moves on from the next date without firing, and returns that date. The next step of a cycle starts at once.
  func passOver(_ pending: Pending) throws -> Instant {
    guard let due = pending.due else { throw Failure.hasNoDate(pending) }
    let planner = timetable.planner
    let end = pending.isTimer ? turn.now : due
    rows.withdrawWarning(of: pending)
    try rows.advance(pending, to: planner.advancing(pending, past: planner.run(of: pending, from: end, through: end)))
    return due
  }

  /// Gives a timer more time, whether it is running or paused.
  func extend(_ key: Key, by span: Span) throws {
    guard var timer = try rows.row(.main, of: key), timer.isTimer else { throw Failure.notTimer(key) }
    rows.withdrawWarning(of: timer)
    timer.due = timer.due.map { min($0 + span, .latest) }
    timer.dueBeforePause = timer.dueBeforePause.map { min($0 + span, .latest) }
    turn.report(.edited, timer.request, due: try rows.save(timer).due)
  }

  /// Starts the rhythm of a repeat afresh, if it counts from its last Done.
  func countFromDone(_ key: Key, at date: Instant) throws {
    guard let old = try rows.row(.main, of: key)?.withoutHolidayPause, old.request.schedule.countsFromDone else {
      return
    }
    let zone = timetable.planner.zone(named: old.request.schedule.zone)
    let (schedule, start, next) = old.request.schedule.restarted(at: date, in: zone)
    guard let next else { return try rows.drop(old, as: .skipped, because: .ended) }
    var main = old
    main.request.schedule = schedule
    main.plannedAfter = start
    main.lastWallTime = zone.wallTime(at: start).seconds
    if main.pausedAt == nil { main.due = next } else { main.dueBeforePause = next }
    rows.withdrawWarning(of: old)
    try rows.save(main)
    turn.report(.edited, main.request, due: try nextDate(of: key))
  }

  // MARK: Edits

  /// Gives every row of a request its new form. With `isMoved`, the request's dates start afresh.
  ///
  /// Returns false if the edit has left the request no date, and so ended it.
  func edit(to request: Request, isMoved: Bool) throws -> Bool {
    let old = try rows.row(.main, of: request.key)
    var main = old?.editing(to: request)
    if isMoved {
      do { main = try restarting(old, as: timetable.planner.plan(request)) } catch let failure as Failure
        where failure == .neverFires
      {
        main = nil
      }
    }
    try write(request, main: main, isMoved: isMoved)
    return main != nil || (old == nil && !isMoved)
  }

  /// The row `old` with the dates of `fresh`, or `nil` if its bounds leave it no date. A pause stays, and so does a
  /// repeat's count.
  func restarting(_ old: Pending?, as fresh: Pending) throws -> Pending? {
    var main = try old ?? .with { $0.mark = try HistoryMark(after: history.latestSerial()) }
    main.plannedAfter = fresh.plannedAfter
    main.lastWallTime = fresh.lastWallTime
    main.isInside = nil
    main.firedCount = fresh.request.schedule.repeats ? max(main.firedCount, fresh.firedCount) : 0
    if main.pausedAt == nil {
      main.due = fresh.due
    } else {
      main.pausedAt = turn.now
      main.dueBeforePause = fresh.due
    }
    return main.editing(to: fresh.request)
  }

  /// Stores an edit that has been worked out. Without `main`, the request has no date of its own left.
  func write(_ request: Request, main: Pending?, isMoved: Bool) throws {
    let (mains, followUps) = try rows.withClosed(request.key).split { $0.slot == .main }
    // A request that has fired for the last time no longer waits for an answer once it has a new date.
    let startsOver = isMoved && mains.isEmpty
    // A snoozed popup may belong to an earlier request with this id, and is then left alone.
    for followUp in followUps where mains.allSatisfy({ followUp.request.isOccurrence(of: $0.request) }) {
      try startsOver ? rows.drop(followUp, as: .replaced, because: .moved) : update(followUp, to: request)
    }
    turn.hand(startsOver ? .withdraw(request.key, .moved) : .edited(request, from: mains.first?.request))
    if request.schedule.warnings.isEmpty { try rows.discard(.warning, of: request.key) }
    if let old = mains.first {
      if isMoved { rows.withdrawWarning(of: old) }
      if old.basis == .region { turn.hand(.regionsChanged) }
      if main == nil { try rows.drop(old, as: .skipped, because: .ended) }
    }
    let exceptsOthers = mains.contains { $0.request.schedule.exceptedCalendars != request.schedule.exceptedCalendars }
    if let main {
      try rows.save(
        timetable.holidays.enrolling(exceptsOthers ? rows.daysOff.undoing(main) : main, replacing: mains.first))
    }
    turn.report(.edited, request, due: try nextDate(of: request.key))
  }

  private func update(_ old: Pending, to request: Request) throws {
    var followUp = old
    followUp.request = old.request.taking(request)
    if old.slot == .nag, request.schedule.nag != old.request.schedule.nag {
      guard let nag = request.schedule.nag else { return try rows.discard(old) }
      followUp.due = old.due.map { _ in min(turn.now + nag, .latest) }
    }
    try rows.save(followUp)
  }
}

extension Pending {
  /// A request's own row in a new form and at the same date, or `nil` if that is beyond its new bounds.
  func editing(to request: Request) -> Pending? {
    var main = self
    main.request = request
    main.request.occurrence = nil
    main.request.endedStep = nil
    let schedule = request.schedule
    let isWithinBounds =
      firedCount < schedule.times ?? .max && due ?? dueBeforePause ?? .epoch <= schedule.until ?? .latest
    return isWithinBounds ? main : nil
  }
}

extension Request {
  /// Whether this is an occurrence of `main`. The title and the schedule tell, since edits keep them in step between a
  /// request and its occurrences.
  func isOccurrence(of main: Request) -> Bool {
    var plain = self
    // An early warning has had its nag, its late limit and its waking taken off.
    if isWarning {
      plain.schedule.nag = main.schedule.nag
      plain.schedule.lateLimit = main.schedule.lateLimit
      plain.schedule.wakes = main.schedule.wakes
    }
    return content.title == main.content.title && plain.schedule == main.schedule
  }

  /// This occurrence of a request, in the form that an edit has given it.
  func taking(_ edited: Request) -> Request {
    guard !isWarning else { return edited.warning(of: occurrence) }
    var request = edited
    request.occurrence = occurrence
    request.endedStep = endedStep
    request.isAwaited = isAwaited
    return request
  }
}
