internal import PopcueBasics
internal import PopcueModel
internal import PopcueTime

/// Reads the dates of one calendar's events and tasks, with that calendar's zones.
final class TimeReader {
  /// The zones that were named and not found. Their times are read as if they named none.
  private(set) var unknownZones: Set<String> = []
  private let finder: ZoneFinder
  private let descriptions: [String: ArraySlice<UInt8>]
  /// Google gives its events in UTC, and names in `X-WR-TIMEZONE` the zone whose clock they repeat by.
  private let eventZone: EventZone?

  init(of calendar: Component, in bytes: [UInt8], finder: ZoneFinder) {
    self.finder = finder
    let zones = calendar.children.filter { $0.kind == "VTIMEZONE" && $0.isWhole }
    descriptions = Dictionary(zones.map { ($0.text(.zoneID), bytes[$0.range]) }) { first, _ in first }
    eventZone = calendar.text(.calendarZone).nonEmpty.flatMap { finder.zone(named: $0, description: nil) }
  }

  func time(of line: ContentLine, isOfEvent: Bool) throws -> EventTime {
    let (head, value) = line.parts
    return try Failure.naming(line.name.rawValue) { try time(value, after: head, isOfEvent: isOfEvent) }
  }

  /// Reads a list, whose items may be periods. libical would drop all but the first 500.
  func times(of line: ContentLine, isOfEvent: Bool) throws -> [(start: EventTime, end: EventTime?)] {
    let (head, list) = line.parts
    return try Failure.naming(line.name.rawValue) {
      try list.pieces(separatedBy: ",").filter { !$0.trimmed.isEmpty }.map { item in
        let period = item.splitOnce(at: "/")
        let start = try time(period?.head ?? item, after: head, isOfEvent: isOfEvent)
        guard let end = period?.tail else { return (start, nil) }
        guard end.uppercased().contains("P") else { return (start, try time(end, after: head, isOfEvent: isOfEvent)) }
        return (start, start.adding(seconds: try CalendarSpan(duration: end).wholeSeconds))
      }
    }
  }

  /// Turns a time at midnight into the day that starts then.
  func date(of time: EventTime) -> EventTime {
    EventTime(wall: time.wall, zone: finder.home, isDate: true, isFloating: true)
  }

  /// A moment as the person's clock shows it.
  func local(_ instant: Instant) -> EventTime {
    EventTime(wall: finder.home.wallTime(at: instant), zone: finder.home, exact: instant)
  }

  private func time(_ text: String, after head: String, isOfEvent: Bool) throws -> EventTime {
    let written = try WrittenTime(text)
    let floating = EventTime(wall: written.wall, zone: finder.home, isDate: written.isDate, isFloating: true)
    guard !written.isDate else { return floating }
    let usual = isOfEvent ? eventZone : nil
    if written.isUTC {
      let (instant, zone) = (Instant(unixSeconds: written.wall.seconds), usual ?? finder.utc)
      return EventTime(wall: zone.wallTime(at: instant), zone: zone, exact: instant)
    }
    return (finder.name(in: head).flatMap(zone) ?? usual).map { EventTime(wall: written.wall, zone: $0) } ?? floating
  }

  private func zone(named name: String) -> EventZone? {
    let zone = finder.zone(named: name, description: descriptions[name].map { String(decoding: $0, as: UTF8.self) })
    if zone == nil { unknownZones.insert(name) }
    return zone
  }
}
