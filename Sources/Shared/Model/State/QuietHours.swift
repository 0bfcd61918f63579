package import PopcueBasics

/// When popups are held back: at the same hours every day, for a single spell, or both.
package struct QuietHours: Record {
  package struct Daily: Record {
    /// Seconds into the day. An end before the start is on the next day.
    package var start: Int = 0
    package var end: Int = 0
    /// The time zone of these hours. With `nil`, they follow the system's zone.
    package var zone: String?

    package init() {}

    package mutating func map(_ field: inout FieldMap) {
      field.always("start", &start)
      field.always("end", &end)
      field("tz", &zone)
    }

    package func validate() throws {
      try require([start, end].allSatisfy((0..<86_400).contains), tr("'start' and 'end' must be from 0 to 86399"))
      try require(start != end, tr("quiet hours must end at another time than they start"))
    }
  }

  package var daily: Daily?
  /// The end of a single spell.
  package var until: Instant?
  /// The single spell was given as a length, so it keeps that length when the clock is set.
  package var isElapsed: Bool = false

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field("daily", &daily)
    field("until", &until)
    field("elapsed", &isElapsed)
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
