internal import PopcueBasics
internal import PopcueCalendars
internal import PopcueModel
internal import PopcueTime

/// Keeps repeats off the events of the calendars that they except, such as holidays and leave.
///
/// A row's date is moved past such events whenever the row is saved, so that lists and early warnings have the date on
/// which it will really fire.
struct DaysOff {
  /// A row that would have to pass more events than this stays where it is, and is skipped when it comes due.
  private static let mostEvents = 100

  let sources: SourceRegistry
  let zone: SystemZone
  let turn: Turn

  func event(covering date: Instant, for pending: Pending) throws -> CalendarEvent? {
    guard pending.keepsToCalendars else { return nil }
    let (schedule, system) = (pending.request.schedule, zone.current)
    let own = zone.planner.zone(named: schedule.zone)
    // The store has whole days on the system's clock, and a repeat that keeps to another zone has them on that zone's.
    let dates = Set([date, system.instants(at: own.wallTime(at: date)).first]).sorted()
    let events = try dates.flatMap { try sources.events(covering: $0, in: schedule.exceptedCalendars) }
    return events.map { $0.moved(from: system, to: own) }.first { $0.times.covers(date) }
  }

  /// The row at its first date that is within no such event. The dates that it passes do not count towards its `times`.
  func passing(_ pending: Pending) throws -> Pending {
    guard pending.keepsToCalendars else { return pending }
    var schedule = pending.request.schedule
    schedule.times = nil
    var moved = pending
    for _ in 0..<Self.mostEvents {
      guard let due = moved.due else { break }
      guard let event = try event(covering: due, for: pending) else { return moved }
      let last = event.times.coveredEnd - Span(microseconds: 1)
      moved.due =
        schedule.run(from: due, through: last, firedCount: 0, in: zone.planner.zone(named: schedule.zone)).next
    }
    return pending
  }

  /// The row back at the next date of its own rhythm, since the events that it was moved past may be gone.
  func undoing(_ pending: Pending) -> Pending {
    let schedule = pending.request.schedule
    guard schedule.repeats, let due = pending.due, case let start = max(turn.now, pending.plannedAfter), due > start
    else {
      return pending
    }
    var restored = pending
    if let span = schedule.trigger.interval {
      let earliest = max(start + Span(microseconds: 1), schedule.from ?? start)
      restored.due = due - span * Int(max(0, (due - earliest).microseconds) / span.microseconds)
    } else {
      restored.due = min(due, schedule.firstDate(from: start, in: zone.planner.zone(named: schedule.zone)) ?? due)
    }
    return restored
  }
}
