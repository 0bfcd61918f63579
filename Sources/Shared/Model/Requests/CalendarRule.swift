package import PopcueBasics

/// The local dates and times at which a request fires. Lists are in ascending order, and an empty list allows any
/// value.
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
  /// Which of the month's days with that weekday is meant, such as 2 for the second; negative numbers count from the
  /// month's end.
  package var weekdayOrdinal: Int?
  /// Which of the month's working days (Monday to Friday) is meant; negative numbers count from the month's end.
  package var workingDayOrdinal: Int?
  /// As in cron: a day matches if either `days` or `weekdays` has it.
  package var matchesDayOrWeekday: Bool = false
  /// The rule fires every so many days from `firstDay`. With `weekdays`, it fires in the week that starts on each such
  /// day.
  package var dayStride: Int?
  /// The rule fires every so many months from the month of `firstDay`.
  package var monthStride: Int?
  /// The day that the strides count from, in days since 1970-01-01.
  package var firstDay: Int = 0
  /// The days to fire on, in days since 1970-01-01. A client works them out for a rule that the other fields cannot
  /// express.
  package var listedDays: [Int] = []
  /// Seconds into the day, or into each hour if `isHourly`. Times from 24:00 on fall in the night after the day.
  package var times: [Int] = []
  package var isHourly: Bool = false
  package var microsecond: Int = 0
  /// Rules for the days on which this rule does not fire. Their times are unused.
  package var exceptions: [CalendarRule] = []
  /// Further rules by which the request also fires.
  package var alternatives: [CalendarRule] = []
  /// What the client made the rule from, kept so that the client can read it back.
  package var source: [String: Value] = [:]

  package init() {}

  /// This rule and its alternatives, each on its own.
  package var parts: [CalendarRule] {
    var first = self
    first.alternatives = []
    return [first] + alternatives
  }

  /// The days or months from each date to the next, or `nil` if those vary or a day has several times.
  package var period: CalendarSpan? {
    var even = CalendarRule()
    (even.times, even.microsecond, even.firstDay, even.source) = (Array(times.prefix(1)), microsecond, firstDay, source)
    guard !days.isEmpty else {
      (even.dayStride, even.weekdays) = (dayStride, Array(weekdays.prefix(1)))
      return even == self ? CalendarSpan(days: dayStride ?? (weekdays.isEmpty ? 1 : 7)) : nil
    }
    let step = monthStride ?? (months.isEmpty ? 1 : max(1, 12 / months.count))
    (even.days, even.monthStride) = ([days[0]], monthStride)
    if monthStride == nil, let first = months.first, first <= step, 12.isMultiple(of: step) {
      even.months = Array(stride(from: first, through: 12, by: step))
    }
    return even == self ? CalendarSpan(months: step) : nil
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
