internal import PopcueBasics
internal import PopcueTime

/// What a phrase says of its time of day and its zone.
struct TimePhrase: Equatable, Sendable {
  private(set) var clock: ClockTime?
  private(set) var fraction: Span = .zero
  private(set) var dayPart: DayPart?
  private(set) var zone: WrittenZone?
  /// The range that the clock is the start of.
  private(set) var range: ClockRange?
  /// Its offset looks like the end of a range that runs past midnight.
  private(set) var hasDoubtfulOffset: Bool = false
  /// Seconds from the start of the day, where the part of the day fixes them.
  private(set) var settledSeconds: Int?

  var isEmpty: Bool { clock == nil && dayPart == nil }

  /// Its clock, if nothing in the phrase says which half of the day that is in.
  var openClock: ClockTime? {
    guard let clock, clock.isOpen, !clock.hasSeconds, dayPart == nil, range?.end.showsTwentyFourHours != true else {
      return nil
    }
    return clock
  }

  /// `false` if another part is already named.
  mutating func set(_ part: DayPart) -> Bool {
    guard dayPart ?? part == part else { return false }
    dayPart = part
    return true
  }

  mutating func read(_ cursor: inout Cursor) throws -> Bool {
    if clock == nil, try readClock(&cursor) { return true }
    if dayPart == nil, let part = cursor.take({ $0.isPlural ? nil : $0.dayPart }) { return set(part) }
    if let zone { return try cursor.attempt { try $0.zone().flatMap { $0.confirms(zone) ? true : nil } } != nil }
    zone = try cursor.zone()
    return zone != nil
  }

  mutating func settle() throws {
    settledSeconds = try dayPart.map { try clock.map($0.seconds(at:)) ?? $0.usualTime }
  }

  private mutating func readClock(_ cursor: inout Cursor) throws -> Bool {
    if [.from, .between].contains(cursor.next?.keyword) {
      let position = cursor.position
      guard let range = try cursor.clockRange() else { return false }
      start(range, at: position..<cursor.position)
      return true
    }
    let followsT = cursor.previous?.keyword == .t
    guard var found = try cursor.attempt({ followsT ? $0.packedClock() : nil }) ?? cursor.attempt(Self.clock) else {
      return false
    }
    if followsT, found.half == nil { found.style = .twentyFourHour }
    clock = found
    if found.hasSeconds { fraction = cursor.fraction().flatMap(Span.init(seconds:)) ?? .zero }
    try readTail(after: found, isStamp: followsT || found.hasSeconds, &cursor)
    return true
  }

  private static func clock(_ cursor: inout Cursor) throws -> ClockTime? {
    let start = cursor.position
    guard let clock = try cursor.clock() else { return nil }
    // The number in "3 days" is no hour.
    if cursor.position - start == 1, clock.half == nil, cursor.next?.unit != nil, cursor.peek(1)?.keyword != .after {
      return nil
    }
    let isAlone = start == 0 && cursor.isAtEnd
    if isAlone, cursor.peek(start + 1 - cursor.position)?.isSpelled("h") == true, (1...6).contains(clock.hour),
      !cursor.tokens[0].text.hasPrefix("0")
    {
      throw Refusal(
        .ambiguous, tr("it could be a time of day or a length of time"),
        try: [Vocabulary.clock(clock.seconds, padded: true), "in " + cursor.tokens.text])
    }
    return clock
  }

  /// After a `T` or seconds, `-05:00` is an offset. Otherwise it ends a range if it is later than the start.
  private mutating func readTail(after start: ClockTime, isStamp: Bool, _ cursor: inout Cursor) throws {
    let position = cursor.position
    var afterOffset = cursor
    var afterRange = cursor
    let offset = zone == nil ? afterOffset.utcOffset() : nil
    let end = Self.subtractsLength(from: start, cursor) ? nil : try afterRange.rangeEnd()
    let range = end.map { ClockRange(start: start, end: $0) }
    let tailDigits = cursor.peek(1)?.text.utf8.count
    let written = offset.map { WrittenZone(kind: .offset($0), tokens: position..<afterOffset.position) }
    // "22:00-02:00 UTC" has its zone.
    let hasZone = afterOffset.lookingAhead { try? $0.zone() }.map { written.map($0.confirms) != true } ?? false
    let mayBeOffset = offset != nil && afterOffset.position >= afterRange.position && !hasZone
    if let range, !mayBeOffset || (!isStamp && Self.isForward(range, in: cursor)) {
      self.start(range, at: start.tokens.lowerBound..<afterRange.position)
      cursor = afterRange
    } else if let offset {
      if tailDigits == 1, offset < 0, !isStamp {
        throw afterOffset.refusal(
          .ambiguous, since: position, tr("it could end with an offset or with the end of a range"),
          try: [" " + Zone.words(forOffset: offset), ""])
      }
      cursor = afterOffset
      zone = written
      hasDoubtfulOffset = range != nil && !isStamp && tailDigits == 2
    }
  }

  /// As in `4pm - 2h`, but not in `9h-17h`, `9-17h` and `9:00-17h30`.
  private static func subtractsLength(from start: ClockTime, _ cursor: Cursor) -> Bool {
    guard cursor.peek(1)?.cardinal != nil, let unit = cursor.peek(2), unit.unit != nil else {
      return false
    }
    let startsLikeEnd = start.isBare || cursor.tokens[start.tokens].contains { $0.isSpelled("h") }
    return !unit.isSpelled("h") || (!startsLikeEnd && cursor.peek(3)?.digits == nil)
  }

  /// Offsets have two digits, or four. So `9:00-5:00` is a range, and `02:00 -0500` is none.
  private static func isForward(_ range: ClockRange, in cursor: Cursor) -> Bool {
    let tailDigits = cursor.peek(1)?.text.utf8.count
    if tailDigits == 4, cursor.previous?.digits == nil || cursor.previous?.text.utf8.count != 4 { return false }
    let end = tailDigits == 1 || range.start.half != nil ? range.settled.end : range.end
    return end.seconds > range.start.seconds || (tailDigits == 1 && range.start.hour <= 12)
  }

  private mutating func start(_ range: ClockRange, at tokens: Range<Int>) {
    clock = range.settled.start
    clock?.tokens = tokens
    self.range = range
  }
}

extension Cursor {
  /// The `090000` of `20270115T090000Z`.
  fileprivate mutating func packedClock() -> ClockTime? {
    guard let value = integer(in: 0...235_959, digits: 6...6), value % 100 < 60, value / 100 % 100 < 60 else {
      return nil
    }
    let rest = value / 100 % 100 * 60 + value % 100
    return ClockTime(hour: value / 10_000, rest: rest, style: .twentyFourHour, hasSeconds: true)
  }
}
