internal import PopcueBasics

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

  /// `15th`, `1st-5th`, `last day`, `end of month`, `2nd and 4th friday`, `last working day`.
  mutating func daysOfMonth() throws -> [DayOfMonth]? {
    if let edge = attempt({ $0.edgeOfPeriod() }) { return [.day(edge)] }
    if let counted = attempt({ $0.countedWeekdays() }) { return counted }
    guard let first = ordinal() else { return nil }
    try refuse(
      unless: next?.keyword != .weekend, tr("a weekend may lie in two months. Name its Saturday or its Sunday"))
    if let weekday = next?.weekday { try DayOfMonth.weekday(weekday, ordinal: first).validate() }
    let last = attempt { cursor -> Int? in
      guard cursor.skipRangeMark() else { return nil }
      cursor.skip(.the)
      return cursor.take(\.ordinal).flatMap { first >= 1 && first < $0 ? $0 : nil }
    }
    skip { $0.unit == .day }
    return (first...(last ?? first)).map { .day($0) }
  }

  private mutating func edgeOfPeriod() -> Int? {
    let follows = previous?.unit ?? .day >= .month
    guard let edge = skip(.start) ? 1 : skip(.end) ? -1 : nil else { return nil }
    guard !seesDate else { return nil }
    let precedes = lookingAhead { cursor in
      // "Beginning march 27" is when the rule starts.
      let hasOf = cursor.skip(.of)
      while cursor.skip(anyOf: .the, .every) {}
      return cursor.next?.unit ?? .day >= .month || (hasOf && cursor.next?.month != nil)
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
        (isBetween && cursor.skip(.and)) || cursor.skipRangeMark() ? cursor.take(value) : nil
      }
      guard last != nil || !isAnnounced else { return nil }
      return (0...((last ?? first) - first).flooredRemainder(length)).map { (first + $0 - 1) % length + 1 }
    }
  }
}
