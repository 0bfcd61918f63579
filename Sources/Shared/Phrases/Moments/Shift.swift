/// A distance from another time: `in 3 days`, `+ 20m`, `2 weeks from`, `the day before`.
struct Shift: Equatable, Sendable {
  enum Origin: Sendable {
    /// `in 3 days`, `3 days ago`.
    case now
    /// `3 days before`, which needs a day or a time to count from.
    case named
    /// `+ 3 days`, `3 days later`.
    case namedOrNow
  }

  var length: Length
  var origin: Origin
  /// Where it stands in its phrase.
  var tokens: Range<Int> = 0..<0
}

extension Cursor {
  /// With `followsIn`, the word "in" is taken as read.
  mutating func shift(followsIn: Bool = false) throws -> Shift? {
    let start = position
    var shift =
      try attempt { try $0.signedShift() } ?? attempt { try $0.shiftAfterIn(isRead: followsIn) }
      ?? attempt { try $0.shiftBeforeOrigin() }
    shift?.tokens = start..<position
    return shift
  }

  private mutating func signedShift() throws -> Shift? {
    if skip(.plus) { return try (stopwatchLength() ?? length()).map { Shift(length: $0, origin: .namedOrNow) } }
    guard skip(.dash), let length = try length() else { return nil }
    return Shift(length: -length, origin: .namedOrNow)
  }

  private mutating func shiftAfterIn(isRead: Bool) throws -> Shift? {
    guard skip(anyOf: .in, .after) || isRead else { return nil }
    let followsIn = previous?.keyword != .after
    skip(.around)
    guard let length = try (followsIn ? stopwatchLength() : nil) ?? length() else { return nil }
    if skip(.from) { return Shift(length: length, origin: .named) }
    skip(anyOf: .time, .hence)
    return Shift(length: length, origin: .now)
  }

  private mutating func shiftBeforeOrigin() throws -> Shift? {
    // "5 minutes after 3" is a clock time.
    guard !seesClock || peek(1)?.unit == .hour, let length = try length() ?? loneUnit() else { return nil }
    if skip(.hence) { return Shift(length: length, origin: .now) }
    if skip(.ago) { return Shift(length: -length, origin: .now) }
    if skip(.later) { return Shift(length: length, origin: .namedOrNow) }
    if skip(.before) { return Shift(length: -length, origin: .named) }
    if skip(anyOf: .from, .after) { return Shift(length: length, origin: .named) }
    // "A week on friday", "two weeks tomorrow".
    guard length.smallestUnit == .week || length.smallestUnit == .fortnight else { return nil }
    skip(.on)
    return next?.weekday != nil || next?.nearDay != nil ? Shift(length: length, origin: .named) : nil
  }

  /// The `day` of `day after tomorrow`, but not the `week` of `week after next`.
  private mutating func loneUnit() -> Length? {
    let isAfterNext = peek(2)?.keyword == .next && peek(3)?.weekday == nil
    // Nor the end of "go to work day after tomorrow".
    guard [.after, .before].contains(peek(1)?.keyword), !isAfterNext, next?.ordinal == nil,
      next?.isSpelled("work day") == false
    else { return nil }
    return take(\.unit).map { Length(1, $0) }
  }
}
