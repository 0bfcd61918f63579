package import PopcueBasics

/// What makes a request fire.
package enum Trigger: Equatable, Sendable {
  case now
  /// The request came from a push payload, and is shown at once.
  case push
  /// The request fires after this much elapsed time, sleep included.
  case interval(Span)
  case date(Instant)
  indirect case calendar(CalendarRule)
  indirect case region(Region)
  indirect case cycle(Cycle)

  package var isImmediate: Bool {
    switch self {
    case .now, .push: true
    case .interval, .date, .calendar, .region, .cycle: false
    }
  }

  package var interval: Span? { if case .interval(let span) = self { span } else { nil } }
  package var date: Instant? { if case .date(let date) = self { date } else { nil } }
  package var rule: CalendarRule? { if case .calendar(let rule) = self { rule } else { nil } }
  package var region: Region? { if case .region(let region) = self { region } else { nil } }
  package var cycle: Cycle? { if case .cycle(let cycle) = self { cycle } else { nil } }
}

/// When a request fires, and how often.
package struct Schedule: Record {
  package var trigger: Trigger = .now
  package var repeats: Bool = false
  /// Each Done starts the rhythm of the repeat afresh.
  package var countsFromDone: Bool = false
  /// The time zone of the schedule. With `nil`, a calendar rule follows the system's zone.
  package var zone: String?
  package var from: Instant?
  package var until: Instant?
  package var times: Int?
  /// How late an occurrence may be and still be shown.
  package var lateLimit: Span?
  /// How often the notification comes back until it is dealt with.
  package var nag: Span?
  /// How long before each date an early warning shows.
  package var warnings: [CalendarSpan] = []
  /// The names of calendars. A repeat leaves out each date that falls within one of their events.
  package var exceptedCalendars: [String] = []
  /// Each date wakes a suspended machine.
  package var wakes: Bool = false

  package init() {}

  /// Whether both schedules fire at the same dates, ignoring when they end.
  package func hasSameRhythm(as other: Schedule) -> Bool {
    trigger == other.trigger && repeats == other.repeats && zone == other.zone && from == other.from
  }

  package func hasSameDates(as other: Schedule) -> Bool {
    hasSameRhythm(as: other) && until == other.until && times == other.times
  }

  package var isEndless: Bool { repeats && until == nil && times == nil }

  /// Whether the schedule goes on after its first date, as a repeat or a cycle does.
  package var hasSeveralDates: Bool { repeats || trigger.cycle != nil }

  /// Whether the schedule is a countdown or a cycle, either of which can be extended and restarted.
  package var isTimer: Bool { !repeats && (trigger.interval != nil || trigger.cycle != nil) }

  /// Copies the trigger and the bounds of `other`. The rest, such as the nag and the early warnings, stays as it is.
  package mutating func takeDates(of other: Schedule) {
    trigger = other.trigger
    repeats = other.repeats
    countsFromDone = other.countsFromDone
    zone = other.zone
    from = other.from
    until = other.until
    times = other.times
  }

  package mutating func map(_ field: inout FieldMap) {
    field.openToSandboxes { field in
      field("repeats", &repeats)
      field("tz", &zone)
      field("from", &from)
      field("until", &until)
      field("times", &times)
      field("late", &lateLimit)
      field("nag", &nag)
      field("before", &warnings)
    }
    field("except-calendar", &exceptedCalendars)
    field("after-done", &countsFromDone)
    field("wake", &wakes)
    mapTrigger(&field)
  }

  private mutating func mapTrigger(_ field: inout FieldMap) {
    var interval = trigger.interval
    var date = trigger.date
    var rule = trigger.rule
    var region = trigger.region
    var cycle = trigger.cycle
    var isPush = trigger == .push
    field.openToSandboxes { field in
      field("in", &interval)
      field("at", &date)
      field("calendar", &rule)
    }
    field("region", &region)
    field("cycle", &cycle)
    field("push", &isPush)
    guard field.isReading else { return }
    trigger = .now
    func take(_ given: Trigger?) {
      guard let given else { return }
      if trigger != .now {
        field.refuse(Failure(.invalid, tr("give only one of in, at, calendar, region, cycle and push")))
      }
      trigger = given
    }
    take(interval.map { .interval($0) })
    take(date.map { .date($0) })
    take(rule.map { .calendar($0) })
    take(region.map { .region($0) })
    take(cycle.map { .cycle($0) })
    take(isPush ? .push : nil)
  }
}

/// A circle on the earth.
package struct Region: Record {
  package var id: String = ""
  package var latitude: Double = 0
  package var longitude: Double = 0
  /// In metres.
  package var radius: Double = 200
  package var firesOnEntry: Bool = true
  package var firesOnExit: Bool = false

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field("id", &id)
    field.always("latitude", &latitude)
    field.always("longitude", &longitude)
    field.always("radius", &radius)
    field("entry", &firesOnEntry, default: true)
    field("exit", &firesOnExit)
  }
}
