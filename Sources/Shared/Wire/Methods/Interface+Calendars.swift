package import PopcueBasics
package import PopcueModel

// The methods for calendars and their events.
extension Interface {
  package static let addCalendar: Method<CalendarOrder, SourceStatus> = .init(name: "AddCalendar", claimsPopups: true)
  package static let changeCalendar: Method<CalendarChange, SourceStatus> = .init(name: "ChangeCalendar")
  package static let refreshCalendars: Method<CalendarChoice, Page<SourceStatus>> = .init(name: "RefreshCalendars")
  package static let removeCalendar: Method<CalendarChoice, SourceStatus> = .init(name: "RemoveCalendar")
  package static let listCalendars: Method<Query, Page<SourceStatus>> = .init(name: "ListCalendars")
  package static let listEvents: Method<Query, Page<CalendarEvent>> = .init(name: "ListEvents")
  package static let markJoined: Method<Query, Nothing> = .init(name: "MarkJoined")
}

/// Asks for a source of calendars to be followed. If it is followed already, what the order leaves out stays as it is.
package struct CalendarOrder: Record {
  /// An absolute path, a URL or `desktop`.
  package var address: String = ""
  package var name: String?
  package var settings: CalendarSettings = CalendarSettings()
  package var access: ServerAccess = ServerAccess()
  /// The credentials may go to another machine without TLS.
  package var allowsHTTP: Bool = false
  /// See ``CalendarSource/mayVanish``.
  package var mayVanish: Bool = false

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field("source", &address)
    field("name", &name)
    settings.map(&field)
    access.map(&field)
    field("allow-http", &allowsHTTP)
    field("may-vanish", &mayVanish)
  }
}

/// Changes the settings of a source or of one of its calendars, or a source's login.
package struct CalendarChange: Record {
  package var name: String = ""
  package var settings: CalendarSettings = CalendarSettings()
  /// The keys of the settings that go back to their defaults.
  package var unset: [String] = []
  package var access: ServerAccess = ServerAccess()
  package var allowsHTTP: Bool = false

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field("name", &name)
    settings.map(&field)
    field("unset", &unset)
    access.map(&field)
    field("allow-http", &allowsHTTP)
  }
}

/// Names a source of calendars.
package struct CalendarChoice: Record {
  package var name: String?

  package init() {}

  package init(name: String?) {
    self.name = name
  }

  package mutating func map(_ field: inout FieldMap) {
    field("name", &name)
  }
}
