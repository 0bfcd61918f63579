internal import PopcueBasics

/// A day in the Gregorian calendar.
package struct CivilDate: Hashable, Sendable {
  package var year: Int
  package var month: Int
  package var day: Int

  package init(year: Int, month: Int, day: Int) {
    self.year = year
    self.month = month
    self.day = day
  }

  package init(dayNumber: Int) {
    year = 1970 + (dayNumber * 400).flooredQuotient(146_097)
    while Self.firstDay(ofYear: year) > dayNumber { year -= 1 }
    while Self.firstDay(ofYear: year + 1) <= dayNumber { year += 1 }
    month = 1
    day = dayNumber - Self.firstDay(ofYear: year) + 1
    while day > daysInMonth {
      day -= daysInMonth
      month += 1
    }
  }

  /// Days since 1970-01-01.
  package var dayNumber: Int {
    (1..<month).reduce(Self.firstDay(ofYear: year) + day - 1) { $0 + Self.days(inMonth: $1, of: year) }
  }

  /// The first day of a month, given as its ``monthNumber``.
  package init(monthNumber: Int) {
    self.init(year: monthNumber.flooredQuotient(12), month: monthNumber.flooredRemainder(12) + 1, day: 1)
  }

  /// Months since January of the year 0.
  package var monthNumber: Int { year * 12 + month - 1 }

  package var daysInMonth: Int { Self.days(inMonth: month, of: year) }

  /// Monday is 1 and Sunday is 7.
  package var weekday: Int { Self.weekday(ofDay: dayNumber) }

  package var exists: Bool {
    (1...9999).contains(year) && (1...12).contains(month) && (1...daysInMonth).contains(day)
  }

  /// Which day of this month is its `ordinal`th from Monday to Friday. A negative number counts from the end.
  package func workingDay(_ ordinal: Int) -> Int? {
    let edge = CivilDate(year: year, month: month, day: ordinal > 0 ? 0 : daysInMonth + 1)
    let found = edge.day + Self.day(ordinal, workingDaysAfter: edge.dayNumber) - edge.dayNumber
    return (1...daysInMonth).contains(found) ? found : nil
  }

  /// A day that the month lacks becomes its last.
  package func adding(months: Int) -> CivilDate {
    var date = CivilDate(monthNumber: monthNumber + months)
    date.day = min(day, date.daysInMonth)
    return date
  }

  /// Counts only Monday to Friday, and backwards if `count` is negative.
  package static func day(_ count: Int, workingDaysAfter start: Int) -> Int {
    guard count != 0 else { return start }
    let weekday = weekday(ofDay: start)
    let index = (count > 0 ? min(weekday, 5) : min(weekday, 6)) - 1 + count
    return start - (weekday - 1) + index.flooredQuotient(5) * 7 + index.flooredRemainder(5)
  }

  package static func weekday(ofDay dayNumber: Int) -> Int {
    (dayNumber + 3).flooredRemainder(7) + 1
  }

  package static func days(inMonth month: Int, of year: Int) -> Int {
    switch month {
    case 2: year.isMultiple(of: 4) && (!year.isMultiple(of: 100) || year.isMultiple(of: 400)) ? 29 : 28
    case 4, 6, 9, 11: 30
    default: 31
    }
  }

  private static func firstDay(ofYear year: Int) -> Int {
    let past = year - 1
    let leapDays = past.flooredQuotient(4) - past.flooredQuotient(100) + past.flooredQuotient(400)
    return past * 365 + leapDays - 719_162
  }
}

/// What a clock on the wall shows.
package struct WallTime: Hashable, Sendable {
  /// Seconds since 1970-01-01 00:00 on that clock.
  package var seconds: Int

  package init(seconds: Int) {
    self.seconds = seconds
  }

  package init(day: Int, time: Int) {
    seconds = day * secondsPerDay + time
  }

  package var day: Int { seconds.flooredQuotient(secondsPerDay) }
  /// Seconds into the day.
  package var time: Int { seconds.flooredRemainder(secondsPerDay) }
  package var date: CivilDate { CivilDate(dayNumber: day) }
}

package let secondsPerDay: Int = 86_400
