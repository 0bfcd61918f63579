package import PopcueBasics
package import PopcueModel
internal import PopcueTime

/// The dates of a paused repeat that fall within its pause.
package struct PausedDates: Sendable {
  private static let mostNamed = 3

  /// The first few.
  package let dates: [Instant]

  private let pending: Pending
  private let zone: Zone

  /// `nil` if the pause takes in none. For a pause with no end, they are the dates that are next.
  package init?(of pending: Pending, _ time: TimeContext) {
    var schedule = pending.request.schedule
    let end = pending.pausedUntil ?? .latest
    guard pending.slot == .main, schedule.repeats, let first = pending.dueBeforePause, first < end else { return nil }
    self.pending = pending
    schedule.until = min(schedule.until ?? .latest, end - Span(microseconds: 1))
    zone = time.zone(of: schedule)
    dates = schedule.dates(startingWith: first, firedCount: pending.firedCount, count: Self.mostNamed + 1, in: zone)
  }

  /// They are shown as overdue when the pause ends, since the repeat is still owed then.
  package var areShownLate: Bool { pending.request.schedule.isOwed(after: dates[0], in: zone) }

  /// How many there are, and the last of them. It is `nil` for a pause with no end.
  package var run: (count: Int, last: Instant)? {
    pending.pausedUntil.map { end in
      let run = pending.request.schedule.run(
        from: dates[0], through: end - Span(microseconds: 1), firedCount: pending.firedCount, in: zone)
      return (run.count, run.latest)
    }
  }

  /// `skips Fri 1 Jan 09:00 and later dates`, for a row. It does not count them, which a long list has no time for.
  package func briefly(_ time: TimeContext) -> String {
    let first = time.readable(dates[0])
    return dates.count > 1 ? tr("skips \(first) and later dates") : tr("skips \(first)")
  }

  /// `skips Fri 1 Jan 09:00, which shows as overdue when the pause ends`.
  package func inWords(_ time: TimeContext) -> String {
    let named = dates.prefix(Self.mostNamed).map(time.readable)
    let list =
      if dates.count <= Self.mostNamed {
        named.inWords
      } else if let (count, last) = run {
        tr(
          count, one: "\(count) date, from \(named[0]) to \(time.readable(last))",
          other: "\(count) dates, from \(named[0]) to \(time.readable(last))")
      } else {
        tr("every date from \(named[0]) on")
      }
    guard areShownLate else { return tr("skips \(list)") }
    return tr(
      dates.count, one: "skips \(list), which shows as overdue when the pause ends",
      other: "skips \(list), which show as overdue when the pause ends")
  }
}

extension Pending {
  /// The row as it would be in a pause that lasts until `end`, to show what that would skip.
  package func paused(until end: Instant?) -> Pending {
    var paused = self
    paused.dueBeforePause = dueBeforePause ?? paused.due.take()
    paused.pausedUntil = end
    return paused
  }

  /// The row as it will be once a holiday has begun, or `nil` if none of its dates is within that.
  package func paused(for holiday: Holiday, _ time: TimeContext) -> Pending? {
    var row = withoutHolidayPause
    let schedule = slot == .main ? request.schedule : Schedule()
    if let due = row.due, due < holiday.from {
      let run = schedule.run(
        from: due, through: holiday.from - Span(microseconds: 1), firedCount: firedCount, in: time.zone(of: schedule))
      row.due = run.next
      row.firedCount += run.count
    }
    row.holidays = [holiday]
    row = row.keepingHolidays(at: time.now)
    return row.isOnHoliday ? row : nil
  }

  /// When a paused row comes next: after its pause, or if that has no end, if it were resumed now.
  package func dateAfterPause(_ time: TimeContext) -> Instant? {
    guard let pausedAt, let due = dueBeforePause else { return nil }
    let (schedule, end) = (request.schedule, pausedUntil ?? time.now)
    guard slot == .main, schedule.repeats else { return basis == .elapsed ? min(end + (due - pausedAt), .latest) : due }
    let zone = time.zone(of: schedule)
    guard due < end, !schedule.isOwed(after: due, in: zone) else { return due }
    return schedule.run(from: due, through: end - Span(microseconds: 1), firedCount: firedCount, in: zone).next
  }
}
