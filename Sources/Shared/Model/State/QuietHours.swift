package import PopcueBasics

/// When popups are held back: at the same hours every week, for a single spell, or both.
package struct QuietHours: Record {
  /// Hours that are quiet every day, or on some days of the week.
  package struct Daily: Record {
    /// Seconds into the day. An end that is not after the start is on the next day.
    package var start: Int = 0
    package var end: Int = 0
    /// The days on which the hours start, where Monday is 1. Empty means every day.
    package var weekdays: [Int] = []
    /// The time zone of these hours. With `nil`, they follow the system's zone.
    package var zone: String?

    package init() {}

    package mutating func map(_ field: inout FieldMap) {
      field.always("start", &start)
      field.always("end", &end)
      field("weekdays", &weekdays)
      field("tz", &zone)
    }

    package func validate() throws {
      try require([start, end].allSatisfy((0..<86_400).contains), tr("'start' and 'end' must be from 0 to 86399"))
      try require(weekdays.count <= 7 && weekdays.allSatisfy((1...7).contains), tr("'weekdays' must be from 1 to 7"))
      try require(
        start != end || !weekdays.isEmpty,
        tr("quiet hours must end at another time than they start, or they would never end"))
    }
  }

  package var ranges: [Daily] = []
  /// The end of a single spell.
  package var until: Instant?
  /// The single spell was given as a length, so it keeps that length when the clock is set.
  package var isElapsed: Bool = false

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    ranges.map(&field)
    field("until", &until)
    field("elapsed", &isElapsed)
  }

  /// The name of the zone that the ranges keep to, which is the same for all of them.
  package var zoneName: String? { ranges.first?.zone }

  package func validate() throws {
    try Limits.check(count: ranges.count, tr("too many ranges of quiet hours"), atMost: Limits.quietRanges)
    try require(ranges.allSatisfy { $0.zone == zoneName }, tr("all quiet hours must be in the same time zone"))
    for range in ranges { try range.validate() }
  }
}

extension [QuietHours.Daily] {
  /// The only range, if that is the same every day.
  package var everyDay: QuietHours.Daily? { count == 1 && self[0].weekdays.isEmpty ? self[0] : nil }

  /// Maps hours that are the same every day as `daily`, and any others as `by-day`.
  package mutating func map(_ field: inout FieldMap) {
    var daily = everyDay
    var byDay = daily == nil ? self : []
    field("daily", &daily)
    field("by-day", &byDay)
    if field.isReading { self = (daily.map { [$0] } ?? []) + byDay }
  }
}

/// The quiet hours that are set, and whether it is quiet now.
package struct QuietStatus: Record {
  package var hours: QuietHours = QuietHours()
  /// When popups come back. `nil` unless it is quiet now.
  package var end: Instant?

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    hours.map(&field)
    field("ends", &end)
  }
}
