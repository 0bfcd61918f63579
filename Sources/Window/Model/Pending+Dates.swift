internal import PopcueBasics
internal import PopcueModel
internal import PopcueRequests
internal import PopcueTime

extension Pending {
  /// Its next few dates. A snooze or a nag has only its own.
  func dates(count: Int, _ time: TimeContext) -> [Instant] {
    guard slot == .main else { return due.map { [$0] } ?? [] }
    let schedule = request.schedule
    return schedule.dates(startingWith: due, firedCount: firedCount, count: count, in: time.zone(of: schedule))
  }

  /// Its next date, and the early warnings of that which are still to come.
  func firings(_ time: TimeContext) -> [Instant] {
    guard let due else { return [] }
    let schedule = request.schedule
    return [due] + time.zone(of: schedule).warningDates(of: schedule, dueAt: due).filter { $0 > time.now }
  }
}

extension Pending {
  /// The time that a timer has left, running or paused, if that is short enough to watch it count down.
  func shortTimeLeft(at now: Instant) -> Span? {
    guard isTimer, request.isReminder, let left = due.map({ $0 - now }) ?? timeLeftInPause else { return nil }
    return left <= Countdown.longest ? left : nil
  }

  /// The date by which the row is listed. A timer that was paused by hand keeps its place, so that its buttons stay
  /// under the pointer.
  func listedDate(at now: Instant) -> Instant? { due ?? (isOnHoliday ? nil : shortTimeLeft(at: now).map { now + $0 }) }
}
