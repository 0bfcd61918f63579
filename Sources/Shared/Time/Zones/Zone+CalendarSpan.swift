package import PopcueBasics
package import PopcueModel

extension Zone {
  /// A day that the month lacks becomes its last.
  package func date(_ span: CalendarSpan, after start: Instant) -> Instant {
    guard span.months != 0 || span.days != 0 else { return start + span.rest }
    let wall = wallTime(at: start)
    let day = wall.date.adding(months: span.months).dayNumber + span.days
    let fraction = start - Instant(unixSeconds: start.unixSeconds)
    return instants(at: WallTime(day: day, time: wall.time)).first + fraction + span.rest
  }

  /// When each early warning of `due` shows.
  package func warningDates(of schedule: Schedule, dueAt due: Instant) -> [Instant] {
    schedule.warnings.map { date(-$0, after: due) }
  }
}
