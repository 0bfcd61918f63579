import Foundation
internal import PopcueBasics
internal import PopcueModel
internal import PopcueTime

// Date components as a rule keeps them, so that an app reads back what it gave.
extension DateComponents {
  static let units: [(name: String, unit: Calendar.Component)] = [
    ("era", .era), ("year", .year), ("month", .month), ("day", .day), ("hour", .hour), ("minute", .minute),
    ("second", .second), ("nanosecond", .nanosecond), ("weekday", .weekday), ("weekday-ordinal", .weekdayOrdinal),
    ("quarter", .quarter), ("week-of-month", .weekOfMonth), ("week-of-year", .weekOfYear),
    ("year-for-week-of-year", .yearForWeekOfYear), ("day-of-year", .dayOfYear),
  ]

  var source: [String: Value] {
    var source: [String: Value] = [:]
    for (name, unit) in Self.units { source[name] = value(for: unit)?.value }
    source["leap-month"] = isLeapMonth?.value
    source["zone"] = timeZone?.identifier.value
    if let calendar {
      source["calendar"] = "\(calendar.identifier)".value
      source["calendar-zone"] = calendar.timeZone.identifier.value
      source["first-weekday"] = calendar.firstWeekday.value
      source["first-week-days"] = calendar.minimumDaysInFirstWeek.value
      source["locale"] = calendar.locale?.identifier.value
    }
    return source
  }

  init(source: [String: Value]) {
    func number(_ name: String) -> Int? {
      source[name].flatMap { try? Int(truncatingIfNeeded: Int64($0, strict: false)) }
    }
    func zone(_ name: String) -> TimeZone? { source[name]?.text.flatMap(TimeZone.init(identifier:)) }
    self.init()
    for (name, unit) in Self.units where source[name] != nil { setValue(number(name), for: unit) }
    if let name = source["calendar"]?.text {
      var calendar = Calendar(identifier: Locale(identifier: "en@calendar=\(name)").calendar.identifier)
      calendar.locale = source["locale"]?.text.map(Locale.init(identifier:))
      calendar.timeZone = zone("calendar-zone") ?? .current
      calendar.firstWeekday = number("first-weekday") ?? 1
      calendar.minimumDaysInFirstWeek = number("first-week-days") ?? 1
      self.calendar = calendar
    }
    timeZone = zone("zone")
    isLeapMonth = source["leap-month"].map { $0 == .bool(true) }
  }

  /// A calendar always has a zone, so its zone pins the rule only if the app chose another than the system's.
  var pinnedZone: String? {
    guard
      let zone = timeZone
        ?? calendar.flatMap({ $0.timeZone.identifier == TimeZone.current.identifier ? nil : $0.timeZone })
    else { return Zone.overrideName }
    guard zone.identifier.hasPrefix("GMT") else {
      // Foundation also knows names such as "PST", which tzdata does not.
      let isKnown = (try? Zone(named: zone.identifier)) != nil
      return isKnown ? zone.identifier : TimeZone.abbreviationDictionary[zone.identifier] ?? zone.identifier
    }
    // POSIX counts hours to the west, so "GMT+0100" would mean the opposite there.
    let east = zone.secondsFromGMT()
    return east == 0
      ? "UTC" : "GMT\(east > 0 ? "-" : "+")\(abs(east) / 3600):\(abs(east) / 600 % 6)\(abs(east) / 60 % 10)"
  }
}

extension CalendarRule {
  /// The components that the rule was made from. For a rule from the command line, those that it has only one of.
  var componentsSource: [String: Value] {
    guard source.isEmpty else { return source }
    func only(_ numbers: [Int]) -> Int? { numbers.count == 1 && numbers[0] >= 0 ? numbers[0] : nil }
    let time = only(times)
    return DateComponents(
      year: year, month: only(months), day: only(days), hour: isHourly ? nil : time.map { $0 / 3600 },
      minute: time.map { $0 / 60 % 60 }, second: time.map { $0 % 60 }, weekday: only(weekdays).map { $0 % 7 + 1 },
      weekdayOrdinal: weekdayOrdinal
    ).source
  }
}
