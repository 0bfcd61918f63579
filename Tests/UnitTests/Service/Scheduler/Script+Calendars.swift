import PopcueBasics
import PopcueCalendars
import PopcueModel
import PopcueScheduler

extension Script {
  /// Lays out a reading of the source with this name, as the service does. The source has one calendar.
  func lay(_ events: CalendarEvent..., in name: String = "work") throws { try lay(events, in: name) }

  func lay(_ events: [CalendarEvent], in name: String = "work") throws {
    let id = SourceID(name)
    let source = scheduler.calendarSources.first { $0.id == id } ?? .with { ($0.id, $0.name) = (id, name) }
    var reading = Reading()
    reading.hasContents = true
    reading.calendars = [.with { $0.id = CalendarID(name) }]
    try turn { try $0.note(reading, of: source, as: .usual) }
    var present = Set(events.map { EventKey(id: $0.id, calendar: CalendarID(name)) })
    for var event in events {
      (event.source, event.calendar) = (id, CalendarID(name))
      present.insert(try turn { try $0.take(event, has: present.contains) })
    }
    var row: Int? = 0
    while let last = row {
      row = try turn {
        try $0.sweepEvents(of: id, afterRow: last, isGone: { !present.contains($0) }, inDoubt: { _ in false })
      }
    }
    row = 0
    while let last = row { row = try turn { try $0.replanAroundCalendars(afterRow: last) } }
    try turn { try $0.layoutEnded(of: id) }
  }

  func setCalendar(_ name: String = "work", _ change: (inout CalendarSettings) -> Void) throws {
    try turn { try $0.changeCalendar(name, to: .with(change), unsetting: []) }
  }
}

extension CalendarEvent {
  /// An event of half an hour, `start` after the script's start. Its id follows from its first title and its start.
  init(_ title: String, at start: Span, _ change: (inout CalendarEvent) -> Void = { _ in }) {
    self.init()
    id = "\(title)@\(start.seconds)"
    self.title = title
    times.start = Script.start + start
    times.end = times.start + .minutes(30)
    change(&self)
  }

  mutating func ring(before leads: Span...) {
    alarms = leads.map { [times] in times.start - $0 }.sorted()
    hasAlarms = true
  }
}
