internal import PopcueBasics

extension Cursor {
  /// `14:00`, `5.30pm`, `17h15`, `noon`, `8 o'clock`, `half past seven`, `nine thirty`, or a bare hour.
  mutating func clock() throws -> ClockTime? {
    guard let clock = try located({ try $0.clockFromHour() }) ?? located({ $0.plainClock() }) else { return nil }
    skip(.sharp)
    return clock
  }

  /// A clock that is more than a number starts here.
  var seesClock: Bool {
    lookingAhead { cursor in
      let start = cursor.position
      guard let clock = try? cursor.clock() else { return false }
      return cursor.position - start > 1 || clock.half != nil
    }
  }

  /// `from 9 to 5`, `between 9 and 5`, `9-5`. The ends are not settled.
  mutating func clockRange() throws -> ClockRange? {
    try attempt { cursor in
      let isBetween = cursor.skip(.between)
      let isAnnounced = isBetween || cursor.skip(.from)
      guard let start = isAnnounced ? try cursor.clockStartingRange() : try cursor.clock(),
        let end = isBetween && cursor.skip(.and) ? try cursor.clock() : try cursor.rangeEnd()
      else { return nil }
      return ClockRange(start: start, end: end)
    }
  }

  /// The `-17:00` or `to 5pm` that follows a clock time, but not `until 15 jan`.
  mutating func rangeEnd() throws -> ClockTime? {
    guard skipRangeMark() || skip(.until), !seesDate else { return nil }
    return try clock() ?? located { $0.compactClock(isAnnounced: true) }
  }

  /// `:30`.
  mutating func sixtieth(glued: Bool = true) -> Int? {
    attempt { cursor in
      let hasColon = glued ? cursor.skip(glued: .colon) : cursor.skip(.colon)
      return hasColon ? cursor.integer(in: 0...59, digits: 2...2, glued: true) : nil
    }
  }

  /// The first word of `half past`, `quarter to` and `10 past`.
  mutating func minutesFromHour() -> Int? {
    take { token in
      let minutes = token.keyword == .half ? 30 : token.unit == .quarter ? 15 : token.cardinal
      return minutes.flatMap { (1...59).contains($0) ? $0 : nil }
    }
  }

  /// After `from`, "10 to 11" is no time by itself.
  private mutating func clockStartingRange() throws -> ClockTime? {
    peek(1)?.keyword == .to ? located { $0.plainClock() } : try clock()
  }

  /// As ``attempt(_:)``, and tells the clock where it stands.
  private mutating func located(_ read: (inout Cursor) throws -> ClockTime?) rethrows -> ClockTime? {
    let start = position
    var clock = try attempt(read)
    clock?.tokens = start..<position
    return clock
  }

  /// `half past seven`, `quarter to five`, `20 minutes past 3pm`, `half seven`.
  private mutating func clockFromHour() throws -> ClockTime? {
    let start = position
    skip(.a)
    guard let minutes = minutesFromHour() else { return nil }
    let isHalf = previous?.keyword == .half
    let isBareCount = previous?.cardinal != nil
    let hasUnit = skip { $0.unit == .minute }
    let isBefore = !isHalf && (skip(anyOf: .to, .until, .before) || (!isBareCount && skip(.of)))
    let direction = previous?.keyword
    guard isBefore || skip(anyOf: .past, .after) || isHalf, var clock = plainClock(), clock.rest == 0 else {
      return nil
    }
    if isBareCount, !hasUnit, direction == .to || direction == .until {
      // Other numbers are not said before "to", so they start a range.
      guard [5, 10, 20, 25].contains(minutes) else { return nil }
      if tokens[start].digits != nil, minutes < 24 {
        let hour = tokens[start + 2..<position].text
        let readings = ["from \(minutes) to \(hour)", "\(minutes) minutes to \(hour)"]
        throw refusal(
          .ambiguous, since: start, tr("\(text(since: start).quoted) could be a range or minutes before the hour"),
          try: tokens[..<start].last?.keyword == .at ? readings.reversed() : readings)
      }
    }
    clock.rest = (isBefore ? -60 : 60) * minutes
    if clock.style == .bareHour { clock.style = .spoken }
    return clock
  }

  private mutating func plainClock() -> ClockTime? {
    if let named = namedClock() { return named }
    guard
      var clock = attempt({ $0.digitalClock() }) ?? attempt({ $0.compactClock(isAnnounced: false) }) ?? spokenClock()
    else {
      return nil
    }
    if clock.rest == 0, skip(.oclock), clock.style != .twentyFourHour { clock.style = .spoken }
    if clock.hour == 12, clock.rest == 0, let named = namedClock() { return named }
    guard let half = half() else { return clock.hour < 24 || (clock.rest == 0 && !clock.isBare) ? clock : nil }
    // "17:30 pm" and "0:30 am" say it twice, but "13pm" is a slip.
    if !(1...12).contains(clock.hour) {
      return clock.style != .bareHour && clock.hour < 24 && (clock.hour > 12) == (half == .pm) ? clock : nil
    }
    clock.half = half
    return clock
  }

  private mutating func namedClock() -> ClockTime? {
    if skip(.noon) { return ClockTime(hour: 12, half: .pm, style: .spoken) }
    return skip(.midnight) ? ClockTime(hour: 12, half: .am, style: .spoken, isMidnight: true) : nil
  }

  private mutating func half() -> DayHalf? {
    take { token in
      if token.keyword == .am || (token.isGlued && token.isSpelled("a")) { return .am }
      return token.keyword == .pm || (token.isGlued && token.isSpelled("p")) ? .pm : nil
    }
  }

  private var seesHalf: Bool { lookingAhead { $0.half() } != nil }

  private mutating func digitalClock() -> ClockTime? {
    let isPadded = next?.text.hasPrefix("0") == true
    guard let hour = integer(in: 0...24, digits: 1...2) else { return nil }
    var clock = ClockTime(hour: hour, style: isPadded ? .twentyFourHour : .digits)
    if let minute = sixtieth() ?? attempt({ $0.dottedMinute() }) ?? attempt({ $0.spacedMinute() }) {
      let second = sixtieth()
      clock.rest = minute * 60 + (second ?? 0)
      clock.hasSeconds = second != nil
      if skipHoursSuffix() { clock.style = .twentyFourHour }
    } else if skip(where: { $0.isSpelled("h") }) {
      clock.style = .twentyFourHour
      clock.rest = 60 * (attempt { $0.minuteAfterH() } ?? 0)
    } else if !isPadded {
      clock.style = .bareHour
    }
    let runsOn = next?.isGlued == true && (next?.keyword == .colon || next?.digits != nil)
    return runsOn ? nil : clock
  }

  /// The `.30` of `5.30`, unless more of a date follows.
  private mutating func dottedMinute() -> Int? {
    guard skip(glued: .dot), let minute = integer(in: 0...59, digits: 2...2, glued: true) else { return nil }
    return next?.keyword == .dot && peek(1)?.isGlued == true && peek(1)?.digits != nil ? nil : minute
  }

  /// The `30` of `5 30 pm`, where it cannot be an hour of its own.
  private mutating func spacedMinute() -> Int? {
    let isPadded = next?.text.hasPrefix("0") == true
    guard let minute = integer(in: 0...59, digits: 2...2), minute > 12 || isPadded, seesHalf else { return nil }
    return minute
  }

  private mutating func minuteAfterH() -> Int? {
    let isSpacedEvenly = next?.isGlued == previous?.isGlued
    guard isSpacedEvenly, let minute = integer(in: 0...59, digits: 2...2) else { return nil }
    // The number in "18 h 15 jan" is the day.
    guard previous?.isGlued == true || next?.month == nil else { return nil }
    skip { $0.unit == .minute }
    return minute
  }

  /// Not `hour`, which is an interval in `9:00-17:00 hour`.
  private mutating func skipHoursSuffix() -> Bool {
    skip { $0.unit == .hour && !$0.isSpelled("hour") }
  }

  /// `930am`, `0930`, `at 1530`, `by 1800`, `1530 hours`, `1530Z`. Without such a sign, it is more likely a year or a number.
  private mutating func compactClock(isAnnounced: Bool) -> ClockTime? {
    let hasFourDigits = next?.text.utf8.count == 4
    let leads: [Keyword?] = [.at, .atSign, .t] + (hasFourDigits ? [.by, .around] : [])
    let isAnnounced = isAnnounced || leads.contains(previous?.keyword) || next?.text.hasPrefix("0") == true
    guard let value = integer(in: 0...2400, digits: 3...4), value % 100 < 60 else { return nil }
    guard seesHalf || skipHoursSuffix() || isAnnounced || (next?.keyword == .utc && next?.isGlued == true) else {
      return nil
    }
    return ClockTime(hour: value / 100, rest: value % 100 * 60, style: hasFourDigits ? .twentyFourHour : .digits)
  }

  /// `nine`, `nine thirty`, `nine oh five`, `oh nine hundred hours`.
  private mutating func spokenClock() -> ClockTime? {
    let isPadded = skip(.oh)
    guard let hour = take(\.number), hour < 24 else { return nil }
    if isPadded || hour > 12, skip(.hundred) {
      _ = skipHoursSuffix()
      return ClockTime(hour: hour, style: .twentyFourHour)
    }
    let minute = attempt { cursor -> Int? in
      cursor.skip(glued: .dash)
      let range = cursor.skip(.oh) ? 1...9 : 10...59
      let minute = cursor.take(\.number).flatMap { range.contains($0) ? $0 : nil }
      // In "ten-eleven" the hyphen makes a range.
      return cursor.peek(-2)?.keyword == .dash && minute ?? 0 <= 12 ? nil : minute
    }
    return ClockTime(hour: hour, rest: (minute ?? 0) * 60, style: isPadded ? .twentyFourHour : .spoken)
  }
}
