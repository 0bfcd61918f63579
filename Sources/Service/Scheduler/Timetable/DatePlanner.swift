internal import PopcueBasics
internal import PopcueModel
internal import PopcueTime

/// Works out the dates of requests, in the system's zone or their own. Nothing is stored.
struct DatePlanner {
  let systemZone: Zone
  let environment: any HostEnvironment
  let now: Instant

  /// A new request with its first date.
  func plan(_ request: Request) throws -> Pending {
    var pending = Pending()
    pending.request = request
    pending.plannedAfter = min(request.created ?? now, now)
    let zone = try request.schedule.zone.map(environment.zone) ?? systemZone
    pending.due = request.schedule.firstDate(from: pending.plannedAfter, in: zone)
    guard pending.due != nil || pending.basis == .region else { throw Failure.neverFires }
    if request.schedule.repeats, request.schedule.trigger.rule != nil {
      pending.lastWallTime = zone.wallTime(at: pending.plannedAfter).seconds
    }
    return pending
  }

  /// Checks a row that brings its own date, such as one from another machine, and plans a calendar rule again for this
  /// zone.
  func adopt(_ imported: Pending) throws -> Pending {
    var pending = imported
    _ = try pending.request.schedule.zone.map(environment.zone)
    try require(pending.firedCount >= 0 && pending.due ?? now <= .latest, tr("its count or its date is out of range"))
    try require(abs(pending.lastWallTime ?? 0) <= Instant.latest.unixSeconds, tr("its last wall time is out of range"))
    if pending.plannedAfter == .epoch, pending.slot == .main { pending.plannedAfter = now }
    if pending.due != nil, [.calendar, .listedDays].contains(pending.basis) {
      pending.due = replannedDate(of: pending) ?? pending.due
    }
    return pending
  }

  /// The occurrences from `due` through `end`.
  func run(of pending: Pending, from due: Instant, through end: Instant) -> Schedule.Run {
    if pending.slot == .main, let event = pending.request.event { return event.run(from: due, through: end) }
    let schedule = pending.slot == .main ? pending.request.schedule : Schedule()
    return schedule.run(from: due, through: end, firedCount: pending.firedCount, in: zone(of: pending))
  }

  /// The row at its next date after `run`, or `nil` if it has no more dates.
  func advancing(_ pending: Pending, past run: Schedule.Run) -> Pending? {
    guard let next = run.next else { return nil }
    var pending = pending
    pending.lastWallTime = zone(of: pending).wallTime(at: run.latest).seconds
    pending.due = next
    pending.plannedAfter = run.latest
    pending.countFirings(run.count)
    return pending
  }

  /// A paused row as it goes on at `date`, or `nil` if it has no date left, and the occurrences that it skips.
  ///
  /// A countdown goes on from where it stopped. A repeat keeps its rhythm, and skips what fell in the pause. A repeat
  /// that is rarer than weekly or counts from its last Done skips nothing, and so is overdue: the rent is still owed
  /// after a holiday.
  func resuming(_ paused: Pending, at date: Instant) -> (next: Pending?, skipped: Occurrence?) {
    var pending = paused
    guard let pausedAt = pending.pausedAt.take() else { return (pending, nil) }
    pending.pausedUntil = nil
    pending.due = pending.dueBeforePause.take()
    if pending.request.schedule.trigger.rule != nil, pending.slot == .main {
      pending.due = replannedDate(of: pending) ?? pending.due
    }
    guard let due = pending.due else { return (pending, nil) }
    let isRepeat = pending.slot == .main && pending.request.schedule.repeats
    if isRepeat, due < date {
      guard !pending.request.schedule.isOwed(after: due, in: zone(of: pending)) else { return (pending, nil) }
      let run = run(of: pending, from: due, through: date - Span(microseconds: 1))
      let skipped = Occurrence(request: pending.request, due: run.latest, count: run.count, firstDue: due)
      return (advancing(pending, past: run), skipped)
    }
    if pending.basis == .elapsed, !isRepeat { pending.due = min(date + (due - pausedAt), .latest) }
    return (pending, nil)
  }

  /// When a row fires next, even if that is after a pause that ends by itself.
  func nextDate(of pending: Pending) -> Instant? {
    guard let end = pending.pausedUntil else { return pending.due }
    return resuming(pending, at: end).next?.due.map { max($0, end) }
  }

  /// The next date of a calendar rule in the current zone. It is never a date whose time on the clock has already gone
  /// by.
  func replannedDate(of pending: Pending) -> Instant? {
    let zone = zone(of: pending)
    let schedule = pending.request.schedule
    let isHourly = schedule.trigger.rule?.parts.contains(where: \.isHourly) ?? true
    let passed = isHourly ? nil : pending.lastWallTime.map { zone.instants(at: WallTime(seconds: $0)).first }
    guard pending.firedCount == 0, now < pending.plannedAfter else {
      // Without a time on the clock to go by, the search starts 27 hours early, since no two zones are further apart.
      let earliest = passed ?? pending.due.map { $0 - .hours(27) } ?? .epoch
      return schedule.firstDate(from: max(pending.plannedAfter, earliest), in: zone)
    }
    // The clock was ahead when the rule was made, so the rule starts over from now. A rule such as `2 weeks` also
    // matches the moment when it was made, and that date is passed over.
    let date = schedule.firstDate(from: now, in: zone)
    return date == passed ? date.flatMap { schedule.firstDate(from: $0, in: zone) } : date
  }

  /// A warning that falls within a holiday comes when that is over, if the request is not due by then.
  func warningDates(of pending: Pending, dueAt due: Instant) -> [Instant] {
    zone(of: pending).warningDates(of: pending.request.schedule, dueAt: due).compactMap { date in
      let free = pending.holidays.reduce(date) { $1.covers($0) ? $1.until : $0 }
      return free == date || free < due ? free : nil
    }
  }

  /// Whether a row is paused for a holiday, and will be shown as overdue when that is over.
  func isOwedAfterHoliday(_ pending: Pending) -> Bool {
    guard pending.isOnHoliday, pending.request.event == nil, let end = pending.pausedUntil else { return false }
    return resuming(pending, at: end).skipped == nil
  }

  /// The zone with this name, or the system's zone if there is no name or no such zone.
  func zone(named name: String?) -> Zone {
    name.flatMap { try? environment.zone(named: $0) } ?? systemZone
  }

  private func zone(of pending: Pending) -> Zone {
    zone(named: pending.request.schedule.zone)
  }
}

extension Pending {
  mutating func countFirings(_ count: Int) {
    firedCount = min(firedCount + count, .largestStored)
  }
}

extension Request {
  /// Why an occurrence is too late to be worth showing, or `nil` if it is not too late.
  func tooLate(due: Instant, at now: Instant) -> Cause? {
    if event?.times.isOver(forReminderAt: due, at: now) == true { return Cause(.eventOver) }
    guard let limit = schedule.lateLimit, now - due > max(limit, .seconds(1)) else { return nil }
    var cause = Cause(.tooLate)
    cause.lateness = min(now - due, .longest)
    cause.limit = limit
    return cause
  }

  /// Whether an occurrence is late enough for its popup to say when it was due.
  func isOverdue(due: Instant, at now: Instant) -> Bool {
    now - due > .seconds(2) && !schedule.trigger.isImmediate
  }
}
