internal import PopcueBasics
internal import PopcueTime

extension DayPhrase {
  /// The days that it could mean, soonest first. There is at least one.
  func candidates(today: Int) throws -> [Int] {
    if let daysAhead { return [counted(from: today + daysAhead)] }
    if let dayOfMonth { return try days(dayOfMonth, today: today).map(counted(from:)) }
    guard let weekday else { return [today, today + 1] }
    if let week = period?.week { return [try week.monday(today: today) + weekday - 1] }
    let distance = weekday - CivilDate.weekday(ofDay: today)
    if let weeks = period?.distance { return [today + distance + weeks * 7] }
    let soonest = today + distance.flooredRemainder(7)
    switch weekdayChoice {
    case .soonest, .afterDay, .beforeDay: return [soonest, soonest + 7]
    case .afterToday: return [soonest == today ? today + 7 : soonest]
    case .afterNext: return [soonest == today ? today + 14 : soonest + 7]
    case .beforeToday: return [soonest - 7]
    }
  }

  private func counted(from day: Int) -> Int {
    guard let weekday, countsFromDay else { return day }
    let step = weekdayChoice == .afterDay ? 1 : -1
    return day + step * (((weekday - CivilDate.weekday(ofDay: day)) * step - 1).flooredRemainder(7) + 1)
  }

  private func days(_ dayOfMonth: DayOfMonth, today: Int) throws -> [Int] {
    let months = months(from: CivilDate(dayNumber: today), countingFromEnd: dayOfMonth.ordinal < 0)
    // Two are enough: this time round, and the next.
    let days = Array(months.lazy.compactMap { dayOfMonth.day(in: CivilDate(monthNumber: $0)) }.prefix(2))
    let first = CivilDate(monthNumber: months[0])
    try refuse(unless: !days.isEmpty, tr("\(DayNames.month(first.month)) \(first.year) has no such day"))
    return days
  }

  /// As month numbers. What is counted from the end of a quarter or a year is in its last month.
  private func months(from today: CivilDate, countingFromEnd: Bool) -> [Int] {
    let length = month != nil || year != nil || period?.unit == .year ? 12 : period?.unit == .quarter ? 3 : 1
    let within = month.map { $0 - 1 } ?? (countingFromEnd ? length - 1 : 0)
    let current = year.map { $0 * 12 } ?? today.monthNumber / length * length
    // A fifth Monday of February may be 40 years away.
    let distances = (period?.distance ?? year.map { _ in 0 }).map { $0...$0 } ?? 0...40
    return distances.map { current + $0 * length + within }
  }
}

extension DayOfMonth {
  /// In days since 1970, if the month that starts on `first` has it.
  fileprivate func day(in first: CivilDate) -> Int? {
    let length = first.daysInMonth
    let day: Int?
    switch self {
    case .day(let number): day = number > 0 ? number : length + 1 + number
    case .workingDay(let ordinal): day = first.workingDay(ordinal)
    case .weekday(let weekday, let ordinal):
      let earliest = 1 + (weekday - first.weekday).flooredRemainder(7)
      day = earliest + 7 * (ordinal > 0 ? ordinal - 1 : (length - earliest) / 7 + 1 + ordinal)
    }
    return day.flatMap { (1...length).contains($0) ? first.dayNumber + $0 - 1 : nil }
  }
}
