internal import PopcueModel

extension Cursor {
  /// `mon`, `mon-fri`, `from monday to friday`, `weekdays`, `weekend`.
  mutating func weekdays() -> [Int]? {
    if skip(where: { $0.unit == .workingDay }) { return [1, 2, 3, 4, 5] }
    return skip(.weekend) ? [6, 7] : cycle(of: \.weekday, length: 7)
  }

  /// `jan`, `nov-feb`.
  mutating func months() -> [Int]? {
    cycle(of: \.month, length: 12)
  }

  /// `dec 24`, `dec 24-26`, `dec 24 to jan 2`.
  mutating func dates() throws -> [WrittenDate]? {
    guard let first = try date() else { return nil }
    let end = try attempt { cursor -> WrittenDate? in
      guard cursor.skip(anyOf: .dash, .dots, .to, .through) else { return nil }
      return try cursor.date() ?? cursor.dayNumber().map { WrittenDate(year: first.year, month: first.month, day: $0) }
    }
    guard let last = end else { return [first] }
    let isForward = last.month != first.month || last.year != first.year || last.day > first.day
    try refuse(unless: last.civil.exists && isForward, "its range of dates has no proper end")
    try refuse(unless: (first.year == nil) == (last.year == nil), "only one end of its range of dates has a year")
    let start = first.civil.dayNumber
    let distance = last.civil.dayNumber - start
    guard first.year == nil else {
      try refuse(unless: (0...366).contains(distance), "a range of dates runs forward, for a year at most")
      return (start...start + distance).map(CivilDate.init(dayNumber:))
        .map { WrittenDate(year: $0.year, month: $0.month, day: $0.day) }
    }
    let newYear = CivilDate(year: first.civil.year, month: 1, day: 1).dayNumber
    return (0...distance.flooredRemainder(366)).map { CivilDate(dayNumber: newYear + (start - newYear + $0) % 366) }
      .map { WrittenDate(month: $0.month, day: $0.day) }
  }

  /// `15th`, `1st-5th`, `last day`, `end of month`, `2nd and 4th friday`, `last working day`.
  mutating func daysOfMonth() throws -> [DayOfMonth]? {
    if let edge = attempt({ $0.edgeOfPeriod() }) { return [.day(edge)] }
    if let counted = attempt({ $0.countedWeekdays() }) { return counted }
    guard let first = ordinal() else { return nil }
    try refuse(unless: next?.keyword != .weekend, "a weekend may lie in two months. Name its Saturday or its Sunday")
    if let weekday = next?.weekday { try DayOfMonth.weekday(weekday, ordinal: first).validate() }
    let last = attempt { cursor -> Int? in
      guard cursor.skip(anyOf: .dash, .dots, .to, .through) else { return nil }
      cursor.skip(.the)
      return cursor.take(\.ordinal).flatMap { (1..<$0).contains(first) ? $0 : nil }
    }
    skip { $0.unit == .day }
    return (first...(last ?? first)).map { .day($0) }
  }

  private mutating func edgeOfPeriod() -> Int? {
    let follows = previous?.unit ?? .day >= .month
    guard let edge = skip(.start) ? 1 : skip(.end) ? -1 : nil else { return nil }
    let precedes = lookingAhead { cursor in
      while cursor.skip(anyOf: .of, .the, .every) {}
      return cursor.next?.unit ?? .day >= .month || cursor.next?.month != nil
    }
    return follows || precedes ? edge : nil
  }

  private mutating func countedWeekdays() -> [DayOfMonth]? {
    var ordinals: [Int] = []
    repeat {
      guard let ordinal = ordinal() else { return nil }
      ordinals.append(ordinal)
    } while ordinals.count < 6 && skipListMark()
    if skip(where: { $0.unit == .workingDay }) { return ordinals.map { .workingDay($0) } }
    guard ordinals.allSatisfy({ abs($0) <= 5 }), let weekday = take(\.weekday) else { return nil }
    return ordinals.map { .weekday(weekday, ordinal: $0) }
  }

  private mutating func skipListMark() -> Bool {
    attempt { cursor -> Bool? in
      let start = cursor.position
      while cursor.skip(anyOf: .comma, .and, .slash, .the) {}
      return cursor.position > start && cursor.lookingAhead { $0.ordinal() } != nil ? true : nil
    } != nil
  }

  /// One name, or a range of them that may wrap round.
  private mutating func cycle(of value: (Token) -> Int?, length: Int) -> [Int]? {
    attempt { cursor in
      let isBetween = cursor.skip(.between)
      let isAnnounced = isBetween || cursor.skip(.from)
      guard let first = cursor.take(value) else { return nil }
      let last = cursor.attempt { cursor in
        (isBetween && cursor.skip(.and)) || cursor.skip(anyOf: .dash, .dots, .to, .through) ? cursor.take(value) : nil
      }
      guard last != nil || !isAnnounced else { return nil }
      return (0...((last ?? first) - first).flooredRemainder(length)).map { (first + $0 - 1) % length + 1 }
    }
  }
}
