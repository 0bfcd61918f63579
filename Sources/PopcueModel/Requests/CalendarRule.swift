/// A set of wall times. Lists are in ascending order, and an empty one allows anything.
package struct CalendarRule: Record {
  /// What becomes of a day that the month lacks.
  package enum ShortMonth: String, Choice {
    case lastDay = "last-day"
    case nextDay = "next-day"
    case skip
  }

  package var year: Int?
  package var months: [Int] = []
  /// Days of the month; -1 is the last.
  package var days: [Int] = []
  package var shortMonth: ShortMonth = .lastDay
  /// Monday is 1 and Sunday is 7.
  package var weekdays: [Int] = []
  /// Which such weekday of the month; negative numbers count from its end.
  package var weekdayOrdinal: Int?
  /// As in cron: a day matches if either `days` or `weekdays` has it.
  package var matchesDayOrWeekday: Bool = false
  /// Every so many days from `firstDay`. With `weekdays`, the week that starts on each of those.
  package var dayStride: Int?
  /// Days since 1970-01-01.
  package var firstDay: Int = 0
  /// Days since 1970-01-01, worked out by a client for a rule that the other fields cannot express.
  package var listedDays: [Int] = []
  /// Seconds into the day, or into each hour if `isHourly`.
  package var times: [Int] = []
  package var isHourly: Bool = false
  package var microsecond: Int = 0
  /// What the client made the rule from, kept for it to read back.
  package var source: [String: Value] = [:]

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field("year", &year)
    field("months", &months)
    field("days", &days)
    field("short-month", &shortMonth, default: .lastDay)
    field("weekdays", &weekdays)
    field("weekday-ordinal", &weekdayOrdinal)
    field("day-or-weekday", &matchesDayOrWeekday)
    field("day-stride", &dayStride)
    field("first-day", &firstDay)
    field("listed-days", &listedDays)
    field("times", &times)
    field("hourly", &isHourly)
    field("microsecond", &microsecond)
    field("source", &source)
  }
}
