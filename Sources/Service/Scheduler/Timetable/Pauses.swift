internal import PopcueBasics
internal import PopcueModel

/// Pauses and resumes requests, and plans their holidays.
///
/// Each method leaves out the rows after `lastRow`, and returns whether it changed anything.
struct Pauses {
  /// Which pauses a resumption ends.
  enum Resumption {
    /// Those that were to last until this date. What has come due since then is overdue, not skipped.
    case reachingEnd(Instant)
    /// Those that are under way. A holiday that is still ahead stays planned.
    case byHand
    /// Only the holiday that starts at this date, whether or not it has begun. With a list, only if it is that list's.
    case callingOff(Instant, list: String?)
  }

  let rows: PendingRows
  let timetable: Timetable
  let rescheduler: Rescheduler
  let history: HistoryLog
  let turn: Turn

  /// Pauses a request as part of an order. A request that is paused without an end stays so, since a holiday's end must
  /// not bring it back.
  func pauseWithOthers(_ key: Key, until end: Instant?, throughRow lastRow: Int) throws -> Bool {
    let isStopped = try rows.of(key).contains { $0.pausedAt != nil && $0.pausedUntil == nil }
    return try (end == nil || !isStopped) && pause(key, until: end, throughRow: lastRow)
  }

  @discardableResult
  func pause(_ key: Key, until end: Instant?, throughRow lastRow: Int = .max) throws -> Bool {
    let covered = try rows.of(key).filter {
      $0.row <= lastRow && ($0.pausedAt == nil || $0.isOnHoliday || $0.pausedUntil != end)
    }
    for stored in covered {
      var pending = stored.pausedAt ?? .epoch > turn.now ? stored.withoutHolidayPause : stored
      if pending.pausedAt == nil {
        pending.pausedAt = turn.now
        pending.dueBeforePause = pending.due.take()
        pending.isInside = nil
      }
      pending.isOnHoliday = false
      pending.pausedUntil = end
      rows.withdrawWarning(of: pending)
      try rows.save(pending)
    }
    return try report(.paused, of: covered)
  }

  @discardableResult
  func plan(_ holiday: Holiday, for key: Key, throughRow lastRow: Int = .max) throws -> Bool {
    let covered = try rows.of(key).filter { $0.row <= lastRow && !$0.holidays.contains(holiday) }
    for var pending in covered {
      pending.keep(holiday, at: turn.now)
      if try rows.save(pending).isOnHoliday { rows.withdrawWarning(of: pending) }
    }
    return try report(.paused, of: covered)
  }

  @discardableResult
  func resume(_ key: Key, _ resumption: Resumption, throughRow lastRow: Int = .max) throws -> Bool {
    try report(.resumed, of: rows.of(key).filter { try $0.row <= lastRow && resume($0, resumption) })
  }

  private func resume(_ stored: Pending, _ resumption: Resumption) throws -> Bool {
    var date = turn.now
    let ending: [Holiday]
    let endsOwnPause: Bool
    switch resumption {
    case .reachingEnd(let end):
      guard stored.pausedUntil ?? .latest <= end else { return false }
      (date, ending, endsOwnPause) = (end, stored.holidays.filter { $0.until <= end }, true)
    case .byHand:
      (ending, endsOwnPause) = (
        stored.holidays.filter { $0.covers(date) || ($0 == stored.pausingHoliday && $0.from <= date) }, true
      )
    case .callingOff(let start, let list):
      (ending, endsOwnPause) = (stored.holidays.filter { $0.isNamed(byStart: start, list: list ?? $0.list) }, false)
    }
    let isReleased = stored.pausedAt != nil && stored.pausingHoliday.map(ending.contains) ?? endsOwnPause
    guard isReleased || !ending.isEmpty else { return false }
    let hasBegun = stored.pausingHoliday.map { $0.from <= date } ?? true
    var pending = isReleased && hasBegun ? stored : stored.withoutHolidayPause
    pending.holidays.removeAll(where: ending.contains)
    pending.isOnHoliday = false
    guard isReleased else {
      try rows.save(pending)
      return true
    }
    // An edit may have started the countdown afresh after its pause had ended, but before that end was dealt with.
    let start =
      pending.basis == .elapsed
      ? max(timetable.startOfElapsedTime(since: date), min(pending.pausedAt ?? date, turn.now)) : date
    let (next, skipped) = timetable.planner.resuming(pending, at: start)
    if let skipped { try history.record(.skipped, of: skipped, because: Cause(.paused)) }
    try rows.advance(pending, to: next)
    return true
  }

  private func report(_ event: ScheduleChanges.Change.Event, of changed: [Pending]) throws -> Bool {
    guard let first = changed.first else { return false }
    try rows.planResumption(of: first.key)
    turn.report(event, first.request, due: try rescheduler.nextDate(of: first.key))
    return true
  }
}
