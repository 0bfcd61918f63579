internal import PopcueBasics
internal import PopcueTime

extension Cursor {
  /// `dec 24`, `dec 24-26`, `dec 24 to jan 2`.
  mutating func dates() throws -> [WrittenDate]? {
    guard let first = try date() else { return nil }
    let end = try attempt { cursor -> WrittenDate? in
      guard cursor.skipRangeMark() else { return nil }
      cursor.skip(.the)
      if let date = try cursor.date() { return date }
      // The number in "jan 5 - 10" may be an hour.
      guard cursor.previous?.keyword != .dash || cursor.next?.isGlued == true else { return nil }
      return cursor.dayNumber().map { WrittenDate(year: first.year, month: first.month, day: $0) }
    }
    guard let last = end else { return [first] }
    let isForward = last.month != first.month || last.year != first.year || last.day > first.day
    try refuse(unless: last.civil.exists && isForward, tr("its range of dates has no proper end"))
    try refuse(unless: (first.year == nil) == (last.year == nil), tr("only one end of its range of dates has a year"))
    let start = first.civil.dayNumber
    let distance = last.civil.dayNumber - start
    guard first.year == nil else {
      try refuse(unless: (0...366).contains(distance), tr("a range of dates runs forward, for a year at most"))
      return (start...start + distance).map(CivilDate.init(dayNumber:))
        .map { WrittenDate(year: $0.year, month: $0.month, day: $0.day) }
    }
    let newYear = CivilDate(year: first.civil.year, month: 1, day: 1).dayNumber
    return (0...distance.flooredRemainder(366)).map { CivilDate(dayNumber: newYear + (start - newYear + $0) % 366) }
      .map { WrittenDate(month: $0.month, day: $0.day) }
  }

  /// A date, or the start of `jan 18-22`, `12-14 march` or `from feb 3 to feb 7`.
  mutating func firstOfDates() throws -> (date: WrittenDate, isRange: Bool)? {
    let isAnnounced = skip(.from)
    if isAnnounced { skip(.the) }
    if let first = attempt({ $0.firstOfDaysBeforeMonth() }) { return (first, true) }
    guard let dates = try dates(), dates.count > 1 || !isAnnounced else { return nil }
    return (dates[0], dates.count > 1)
  }

  private mutating func firstOfDaysBeforeMonth() -> WrittenDate? {
    guard let day = dayNumber(), skipRangeMark(), next?.month == nil,
      peek(1)?.month != nil || peek(1)?.keyword == .of, let last = try? date(), (1..<max(1, last.day)).contains(day)
    else { return nil }
    // The numbers in "9-11 jan 15" are hours.
    return lookingAhead { $0.dayNumber() } == nil ? WrittenDate(year: last.year, month: last.month, day: day) : nil
  }
}
