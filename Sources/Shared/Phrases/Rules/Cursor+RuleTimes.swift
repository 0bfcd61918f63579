internal import PopcueBasics

extension Cursor {
  /// A time, a range of times, a part of the day, or minutes past every hour.
  mutating func ruleTime() throws -> TimeItem? {
    let start = position
    if let past = attempt({ $0.pastHour() }) { return .pastHour(past) }
    if let part = take(\.dayPart) { return .dayPart(part) }
    if let window = try clockRange() { return .window(window) }
    guard var clock = try self.clock() else { return nil }
    let isCount =
      clock.tokens.count == 1 && clock.half == nil && (peek(-2) == nil || peek(-2)?.keyword == .every)
    let countsWorkingDays = next?.unit == .workingDay && next?.isSpelled("weekdays") == false
    try refuse(unless: !isCount || !countsWorkingDays, tr("a rule cannot count working days. Name its weekdays"))
    if isCount, isAtEnd || next?.isPlural == true || (clock.hour <= 5 && next?.weekday != nil) {
      throw refusal(
        .incomplete, since: start, tr("\(text(since: start).quoted) has no unit"),
        try: isAtEnd ? ["\(clock.hour)m", "\(clock.hour) days"] : ["\(clock.hour):00"])
    }
    if next?.keyword == .next, peek(1)?.unit == .day, clock.hour < 24 {
      advance(by: 2)
      clock = ClockTime(hour: 24, rest: clock.seconds, style: .twentyFourHour, tokens: clock.tokens)
    }
    return .clock(clock)
  }

  /// `:30`, `half past`, `quarter to`, `10 minutes past the hour`, with no hour after them. In seconds.
  mutating func pastHour() -> Int? {
    // Not the end of "25:00".
    guard next?.isGlued != true || previous?.digits == nil else { return nil }
    if let minute = sixtieth(glued: false) { return minute * 60 + (sixtieth() ?? 0) }
    guard !seesClock, let minutes = minutesFromHour() else { return nil }
    skip { $0.unit == .minute }
    let isBefore = next?.keyword == .to
    guard skip(anyOf: .past, .to), lookingAhead({ try? $0.clock() }) == nil else { return nil }
    if next?.keyword == .the, peek(1)?.unit == .hour { advance(by: 2) }
    return (isBefore ? 60 - minutes : minutes) * 60
  }

  /// The end of `on the hour` and `on the half hour`.
  mutating func onTheHour() -> Int? {
    guard peek(-2)?.keyword == .on, previous?.keyword == .the else { return nil }
    let isHalf = skip(.half)
    skip(glued: .dash)
    guard take(\.unit) == .hour else { return nil }
    return isHalf ? 1800 : 0
  }
}
