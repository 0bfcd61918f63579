package import PopcueBasics

/// A set of wall times. Lists are in ascending order, and an empty one allows anything.
package struct CalendarRule: Record {
  /// What becomes of a day that the month lacks.
  package enum ShortMonth: String, NamedCase {
    case lastDay = "last-day"
    case nextDay = "next-day"
    case skip
  }

  package var year: Int?
  package var months: [Int] = []
  /// Days of the month; negative numbers count from its end.
  package var days: [Int] = []
  package var shortMonth: ShortMonth = .lastDay
  /// Monday is 1 and Sunday is 7.
  package var weekdays: [Int] = []
  /// Which such weekday of the month; negative numbers count from its end.
  package var weekdayOrdinal: Int?
  /// Which day from Monday to Friday of the month; negative numbers count from its end.
  package var workingDayOrdinal: Int?
  /// As in cron: a day matches if either `days` or `weekdays` has it.
  package var matchesDayOrWeekday: Bool = false
  /// Every so many days from `firstDay`. With `weekdays`, the week that starts on each of those.
  package var dayStride: Int?
  /// Every so many months from that of `firstDay`.
  package var monthStride: Int?
  /// Days since 1970-01-01.
  package var firstDay: Int = 0
  /// Days since 1970-01-01, worked out by a client for a rule that the other fields cannot express.
  package var listedDays: [Int] = []
  /// Seconds into the day, or into each hour if `isHourly`. Those from 24:00 on fall in the night after the day.
  package var times: [Int] = []
  package var isHourly: Bool = false
  package var microsecond: Int = 0
  /// Days on which it does not fire. Their times are unused.
  package var exceptions: [CalendarRule] = []
  /// Further rules by which it fires too.
  package var alternatives: [CalendarRule] = []
  /// What the client made the rule from, kept for it to read back.
  package var source: [String: Value] = [:]

  package init() {}

  /// This rule and its alternatives, each on its own.
  package var parts: [CalendarRule] {
    var first = self
    first.alternatives = []
    return [first] + alternatives
  }

  package mutating func map(_ field: inout FieldMap) {
    field("year", &year)
    field("months", &months)
    field("days", &days)
    field("short-month", &shortMonth, default: .lastDay)
    field("weekdays", &weekdays)
    field("weekday-ordinal", &weekdayOrdinal)
    field("working-day-ordinal", &workingDayOrdinal)
    field("day-or-weekday", &matchesDayOrWeekday)
    field("day-stride", &dayStride)
    field("month-stride", &monthStride)
    field("first-day", &firstDay)
    field("listed-days", &listedDays)
    field("times", &times)
    field("hourly", &isHourly)
    field("microsecond", &microsecond)
    field("except", &exceptions)
    field("also", &alternatives)
    field("source", &source)
  }
}
