internal import PopcueBasics
internal import PopcueTime

// Which days a rule allows. Days are counted from 1970-01-01.
extension RecurrenceRule {
  func allows(day: Int) -> Bool {
    let weekday = CivilDate.weekday(ofDay: day)
    guard weekdays.isEmpty || weekdays.contains(where: { $0.day == weekday }) else { return false }
    let date = CivilDate(dayNumber: day)
    guard months.isEmpty || months.contains(date.month) else { return false }
    let inMonth = Place(date.day, of: date.daysInMonth)
    guard inMonth.isAmong(monthDays) else { return false }
    let year = Self.days(ofYear: date.year)
    let inYear = Place(day - year.lowerBound + 1, of: year.count)
    guard inYear.isAmong(yearDays), weeks.isEmpty || week(of: day).isAmong(weeks) else { return false }
    guard !weekdays.isEmpty, frequency == .monthly || frequency == .yearly else { return true }
    let among = (frequency == .monthly || !months.isEmpty ? inMonth : inYear).amongItsWeekday
    return weekdays.contains { $0.day == weekday && ($0.ordinal.map { among.isAmong([$0]) } ?? true) }
  }

  /// The first day of the week that has `day`.
  func startOfWeek(_ day: Int) -> Int { day - (CivilDate.weekday(ofDay: day) - firstWeekday).flooredRemainder(7) }

  static func days(ofYear year: Int) -> Range<Int> {
    CivilDate(year: year, month: 1, day: 1).dayNumber..<CivilDate(year: year + 1, month: 1, day: 1).dayNumber
  }

  /// A week belongs to the year that has its fourth day.
  private func week(of day: Int) -> Place {
    let fourth = startOfWeek(day) + 3
    let year = Self.days(ofYear: CivilDate(dayNumber: fourth).year)
    return Place(fourth - year.lowerBound + 1, of: year.count).amongItsWeekday
  }
}

/// Where something stands among others, such as a day in its month. Rules count from either end.
private struct Place {
  let fromStart: Int
  /// The last is -1.
  let fromEnd: Int

  init(_ number: Int, of count: Int) {
    fromStart = number
    fromEnd = number - count - 1
  }

  /// For a day: its place among the days of the same weekday.
  var amongItsWeekday: Place {
    let number = (fromStart + 6) / 7
    return Place(number, of: number + (-fromEnd - 1) / 7)
  }

  func isAmong(_ numbers: [Int]) -> Bool { numbers.isEmpty || numbers.contains(fromStart) || numbers.contains(fromEnd) }
}
