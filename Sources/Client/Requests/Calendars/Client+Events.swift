package import PopcueBasics
internal import PopcueCalendars
package import PopcueClient
internal import PopcueFiles
package import PopcueModel
internal import PopcueTime
internal import PopcueWire

extension Client {
  package func calendarSources() throws -> [SourceStatus] { try all(Interface.listCalendars, Query()) }

  /// The occurrences that are under way within `range`, in every calendar that has them. The service has five weeks of
  /// them, in the system's zone. Any others are worked out from the sources' last good copies, and a calendar for
  /// which that fails is left out with a warning.
  package func events(in range: Range<Instant>, of sources: [SourceStatus], _ time: TimeContext, warn: (String) -> Void)
    throws
    -> [CalendarEvent]
  {
    guard !sources.isEmpty else { return [] }
    let window = time.systemZone.calendarWindow(at: time.now)
    // The service's window may be yesterday's, if it has only just started.
    let isStored = range.lowerBound >= window.lowerBound && range.upperBound <= window.upperBound - .days(1)
    if isStored, time.pinnedZone == nil { return try all(Interface.listEvents, Query(during: range)) }
    return sources.flatMap { status in
      var order = ReadingOrder()
      order.source = status.source
      order.copyPath = DataFolder().copy(of: status.id)
      order.fetches = false
      (order.from, order.until, order.zone) = (range.lowerBound, range.upperBound, time.pinnedZone)
      let reading = CalendarProgram.read(order)
      if let failure = reading.failure { warn(failure.at(status.name.quoted).description) }
      return reading.events.map { $0.described(by: order.source, in: time.zone) }
    }
  }
}

extension Query {
  /// For `ListEvents`.
  package init(during range: Range<Instant>) {
    self.init()
    since = range.lowerBound
    until = range.upperBound
  }
}

extension [CalendarEvent] {
  /// Soonest first, with an occurrence that several calendars have given once, as the one that reminds of it has it.
  package var merged: [CalendarEvent] {
    let chosen = Dictionary(grouping: self, by: \.id).values.flatMap { copies in
      let best = copies.max { ($0.reminders.isEmpty ? -1 : $0.detail) < ($1.reminders.isEmpty ? -1 : $1.detail) }
      return copies.filter { $0.calendar == best?.calendar }
    }
    return chosen.sorted { ($0.times.start, $0.title, $0.id) < ($1.times.start, $1.title, $1.id) }
  }

  /// The meeting to join at `now`: one that is about to start, or else the last that has started and is not over, or
  /// else the next.
  package func meeting(at now: Instant) -> CalendarEvent? {
    let meetings = merged.filter {
      $0.meeting != nil && !$0.times.isAllDay && Swift.max($0.times.end, $0.times.start + .minutes(5)) > now
    }
    let imminent = meetings.first { $0.times.start > now && $0.times.start - now <= .minutes(5) }
    return imminent ?? meetings.last { $0.times.start <= now } ?? meetings.first
  }
}

extension Schedule {
  package func exceptedIDs(among sources: [SourceStatus]) -> [CalendarID] {
    sources.map(\.source).calendarIDs(named: exceptedCalendars)
  }

  /// A test of whether a date falls within one of `events` that the schedule excepts.
  package func exceptions(among events: [CalendarEvent], of sources: [SourceStatus]) -> (Instant) -> Bool {
    let calendars = exceptedIDs(among: sources)
    let times = events.filter { calendars.contains($0.calendar) }.map(\.times)
    return { date in times.contains { $0.covers(date) } }
  }
}
