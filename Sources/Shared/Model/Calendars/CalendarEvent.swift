package import PopcueBasics

/// When an occurrence of an event or a task takes place.
package struct EventTimes: Record {
  package enum Kind: String, NamedCase { case event, task }

  /// How late a reminder may still be shown if it was due only once its event was over.
  private static let afterword: Span = .hours(1)

  package var kind: Kind = .event
  /// For a task, when it is due. A whole day starts at local midnight.
  package var start: Instant = .epoch
  package var end: Instant = .epoch
  package var isAllDay: Bool = false
  /// When a repeating task is next due, at which point the next occurrence takes this one's place.
  package var nextDue: Instant?

  package init() {}

  /// When the time that it takes up ends. Some calendars let an all-day event end as it starts, and mean one day.
  package var coveredEnd: Instant { isAllDay && end <= start ? start + .days(1) : end }

  /// When a reminder that has been shown is of no more use. That of a task, or of an event with no length, stays until
  /// it is answered.
  package var expiry: Instant? { kind == .task ? nextDue : coveredEnd > start ? coveredEnd : nil }

  package func covers(_ date: Instant) -> Bool { kind == .event && start <= date && date < coveredEnd }

  /// Whether it is too late to show a reminder that was due at `due`.
  package func isOver(forReminderAt due: Instant, at now: Instant) -> Bool {
    guard let last = kind == .task ? nextDue : coveredEnd else { return false }
    return now >= (due < last ? last : due + Self.afterword)
  }

  package mutating func map(_ field: inout FieldMap) {
    field("kind", &kind, default: .event)
    field.always("start", &start)
    field.always("end", &end)
    field("all-day", &isAllDay)
    field("next-due", &nextDue)
  }
}

/// Names an occurrence in one calendar.
package struct EventKey: Hashable, Sendable {
  package let id: RequestID
  package let calendar: CalendarID

  package init(id: RequestID, calendar: CalendarID) {
    self.id = id
    self.calendar = calendar
  }
}

/// One occurrence of an event or a task in a calendar.
package struct CalendarEvent: Record {
  /// The id of the occurrence's reminder. It follows from the UID and the start, so it is the same in every calendar
  /// that has the occurrence.
  package var id: RequestID = ""
  package var source: SourceID = ""
  package var calendar: CalendarID = ""
  package var uid: String = ""
  package var title: String = ""
  package var location: String = ""
  /// The `https` link of its meeting.
  package var meeting: String?
  package var times: EventTimes = EventTimes()
  /// The alarms that the calendar gives it, other than those that were acknowledged there.
  package var alarms: [Instant] = []
  /// It has alarms, even if all of them were acknowledged, and so gets no default reminder.
  package var hasAlarms: Bool = false
  /// When its reminder was last put away in another program.
  package var acknowledged: Instant?
  /// For a task that Popcue can complete, the file or the resource of the calendar that holds it.
  package var item: String?
  /// The name of its calendar, and when Popcue shows it. Both are filled in on the way to a caller.
  package var calendarName: String = ""
  package var reminders: [Instant] = []

  package init() {}

  package var key: EventKey { EventKey(id: id, calendar: calendar) }
  /// How much its calendar says about it. Of several calendars that have one occurrence, the highest reminds of it.
  package var detail: Int { [hasAlarms, meeting != nil, item != nil].count { $0 } }
  package var headline: String { title.nonEmpty ?? tr("(No title)") }

  package mutating func map(_ field: inout FieldMap) {
    field("id", &id)
    field("source", &source)
    field("calendar-id", &calendar)
    field("uid", &uid)
    field("title", &title)
    field("location", &location)
    field("join", &meeting)
    times.map(&field)
    field("alarms", &alarms)
    field("has-alarms", &hasAlarms)
    field("acknowledged", &acknowledged)
    field("item", &item)
    field("calendar", &calendarName)
    field("reminders", &reminders)
  }
}

/// What a request knows of the occurrence that it reminds of.
package struct RemindedEvent: Record {
  package var calendarName: String = ""
  package var times: EventTimes = EventTimes()
  /// The dates at which the request fires, soonest first. They stand in for its trigger.
  package var reminders: [Instant] = []

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field("calendar", &calendarName)
    times.map(&field)
    field("reminders", &reminders)
  }
}

/// What has been laid out for one occurrence. It outlives the request and the occurrence, so that a reminder that has
/// been answered does not come back when its calendar is rewritten.
package struct ReminderLedger: Record {
  package var key: Key = Key()
  /// A digest of the request that the occurrence last called for. Empty if it called for none.
  package var digest: String = ""
  /// The dates that the request was given.
  package var planned: [Instant] = []
  /// The dates that have fired, or that the person has skipped or cancelled.
  package var spent: [Instant] = []
  /// The person has joined the meeting.
  package var isJoined: Bool = false
  /// When the ledger may be forgotten, if no calendar has the occurrence any more.
  package var keptUntil: Instant = .epoch

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    key.map(&field)
    field("digest", &digest)
    field("planned", &planned)
    field("spent", &spent)
    field("joined", &isJoined)
    field.always("kept-until", &keptUntil)
  }
}
