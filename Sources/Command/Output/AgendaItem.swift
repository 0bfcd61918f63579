import PopcueBasics
import PopcueModel
import PopcueTime

/// One line of the agenda: an occurrence in a calendar, or one date of a request.
struct AgendaItem {
  let event: CalendarEvent
  /// The app of a request. An occurrence has none.
  var app: AppID?

  var times: EventTimes { event.times }

  /// The keys of `--json` and `--format`.
  func jsonMembers(in zone: Zone) -> OptionalFields {
    [
      "id": event.id, "uid": event.uid, "title": event.title, "kind": app == nil ? times.kind.rawValue : "reminder",
      "start": zone.rfc3339(times.start), "end": zone.rfc3339(times.end), "all-day": times.isAllDay,
      "reminders": event.reminders.map(zone.rfc3339), "calendar": event.calendarName.nonEmpty,
      "location": event.location.nonEmpty, "join": event.meeting, "app": app,
    ]
  }

  /// `14:00–14:30` or `all day`, for a line that names the day already.
  func clock(in zone: Zone) -> String {
    guard times.isAllDay else { return times.inWords(now: times.start, zone: zone) }
    guard times.kind == .event else { return tr("due") }
    return times.end - times.start > .hours(25)
      ? tr("until \(zone.day(of: times.end - .hours(12), now: times.start))") : tr("all day")
  }
}

extension AgendaItem {
  init(_ pending: Pending, at date: Instant, in zone: Zone) {
    var event = CalendarEvent()
    event.id = pending.key.id
    event.uid = pending.key.id.text
    event.title = pending.request.content.headline
    event.times.start = date
    event.times.end = date
    event.reminders =
      ((pending.slot == .main ? zone.warningDates(of: pending.request.schedule, dueAt: date) : []) + [date]).sorted()
    self.init(event: event, app: pending.key.app)
  }
}

extension Table {
  init(_ items: [AgendaItem], now: Instant, zone: Zone) {
    let namesCalendars = Set(items.map(\.event.calendarName)).count > 1
    let days = items.map { zone.day(of: $0.times.start, now: now) }
    let rows = items.enumerated().map { index, item in
      [
        index > 0 && days[index - 1] == days[index] ? "" : days[index], item.clock(in: zone), item.event.headline,
        item.event.location, namesCalendars ? item.event.calendarName : "",
        item.event.meeting.flatMap { try? WebAddress($0).host } ?? "",
      ]
    }
    let columns: [Column] = [
      .init(title: tr("DAY")), .init(title: tr("TIME")), .init(title: tr("TITLE"), isElastic: true),
      .init(title: tr("PLACE"), isElastic: true), .init(title: tr("CALENDAR"), isElastic: true, style: .dim),
      .init(title: tr("JOIN"), isElastic: true, style: .dim),
    ]
    self.init(columns: columns, rows: rows)
  }
}
