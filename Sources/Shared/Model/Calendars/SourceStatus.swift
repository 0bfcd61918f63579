package import PopcueBasics

/// A source of calendars as it is listed for callers, without its secrets.
package struct SourceStatus: Record {
  package var id: SourceID = ""
  package var name: String = ""
  package var kind: CalendarSource.Kind = .file
  /// A path, or a server's host.
  package var place: String = ""
  package var user: String = ""
  package var settings: CalendarSettings = CalendarSettings()
  /// Each has the settings that hold for it, its source's included.
  package var calendars: [SourceCalendar] = []
  package var health: SourceHealth = SourceHealth()

  package init() {}

  package init(_ source: CalendarSource) {
    id = source.id
    name = source.name
    kind = source.kind
    place = source.place
    user = source.access.user
    settings = source.settings
    health = source.health
    calendars = source.calendars.map { stored in
      var calendar = stored
      calendar.settings = source.settings(of: stored)
      return calendar
    }
  }

  /// The source as far as its status tells, which is enough to name its calendars and to read its last good copy.
  package var source: CalendarSource {
    .with {
      $0.id = id
      $0.name = name
      $0.kind = kind
      $0.settings = settings
      $0.calendars = calendars
    }
  }

  package var eventCount: Int { calendars.reduce(0) { $0 + $1.eventCount } }

  package mutating func map(_ field: inout FieldMap) {
    field("id", &id)
    field("name", &name)
    field.always("kind", &kind)
    field("place", &place)
    field("user", &user)
    settings.map(&field)
    field("calendars", &calendars)
    health.map(&field)
  }
}

extension [CalendarSource] {
  /// What a person's name stands for, in any letter case: a whole source, or else one calendar, as `work/Team` or, if
  /// no other calendar has that title, as `Team`.
  package func find(_ name: String) throws -> (source: CalendarSource, calendar: SourceCalendar?) {
    let wanted = name.lowercased()
    // An address is a secret, and so is not quoted.
    try require(!name.contains("://"), tr("give the calendar's name, and not its address"))
    if let source = first(where: { $0.name.lowercased() == wanted }) { return (source, nil) }
    let all = flatMap { source in source.calendars.map { (source: source, calendar: $0) } }
    let matches = all.filter { source, calendar in
      [calendar.title, "\(source.name)/\(calendar.title)"].contains { $0.lowercased() == wanted }
    }
    if matches.count == 1 { return matches[0] }
    let fullNames = (matches.isEmpty ? all : matches).map { $0.source.name(of: $0.calendar) }
    try require(matches.isEmpty, tr("\(name.quoted) could mean \(fullNames.map(\.quoted).inWords)"))
    let advice = name.suggestion(from: map(\.name) + fullNames)
    throw Failure(.unknownID, tr("there is no calendar \(name.quoted).") + advice)
  }

  /// The calendars that these names stand for. A name that stands for none is passed over. One that has come to stand
  /// for several keeps to the oldest source, which is the one that it was meant for.
  package func calendarIDs(named names: [String]) -> [CalendarID] {
    names.compactMap { name in (try? find(name)) ?? lazy.compactMap { try? [$0].find(name) }.first }.flatMap {
      source, calendar in
      (calendar.map { [$0] } ?? source.calendars).map(\.id)
    }
  }
}
