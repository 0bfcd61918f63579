/// A length of time. It never exceeds ``longest``, so sums of a few cannot overflow.
package struct Span: Hashable, Comparable, Sendable {
  package static let zero: Span = Span(microseconds: 0)
  /// Ten thousand years.
  package static let longest: Span = .days(3_652_425)

  package var microseconds: Int64

  package init(microseconds: Int64) {
    self.microseconds = microseconds
  }

  /// Fails for a number that is not finite or is beyond ``longest``.
  package init?(seconds: Double) {
    guard abs(seconds) <= Span.longest.seconds else { return nil }
    microseconds = Int64((seconds * 1e6).rounded())
  }

  package static func milliseconds(_ count: Int) -> Span { Span(microseconds: Int64(count) * 1000) }
  package static func seconds(_ count: Int) -> Span { Span(microseconds: Int64(count) * 1_000_000) }
  package static func minutes(_ count: Int) -> Span { .seconds(count * 60) }
  package static func hours(_ count: Int) -> Span { .seconds(count * 3600) }
  package static func days(_ count: Int) -> Span { .seconds(count * 86_400) }

  package var seconds: Double { Double(microseconds) / 1e6 }
  package var magnitude: Span { Span(microseconds: abs(microseconds)) }

  /// Rounded up and held within what `poll` and `Notify` accept.
  package var clampedMilliseconds: Int32 { Int32(clamping: max(0, (microseconds + 999) / 1000)) }

  package static func < (a: Span, b: Span) -> Bool { a.microseconds < b.microseconds }
  package static func + (a: Span, b: Span) -> Span { Span(microseconds: a.microseconds + b.microseconds) }
  package static func - (a: Span, b: Span) -> Span { Span(microseconds: a.microseconds - b.microseconds) }
  package static func * (span: Span, count: Int) -> Span { Span(microseconds: span.microseconds * Int64(count)) }
}

/// A point on the wall clock, counted from 1970 in UTC.
package struct Instant: Hashable, Comparable, Sendable {
  package static let epoch: Instant = Instant(microseconds: 0)
  /// The last day of the year 9999. Nothing is scheduled beyond it.
  package static let latest: Instant = Instant(unixSeconds: 253_402_214_400)

  package var microseconds: Int64

  package init(microseconds: Int64) {
    self.microseconds = microseconds
  }

  package init(unixSeconds: Int) {
    microseconds = Int64(unixSeconds) * 1_000_000
  }

  /// Whole seconds, rounded down.
  package var unixSeconds: Int { Int(microseconds).flooredQuotient(1_000_000) }

  package static func < (a: Instant, b: Instant) -> Bool { a.microseconds < b.microseconds }
  package static func + (a: Instant, b: Span) -> Instant { Instant(microseconds: a.microseconds + b.microseconds) }
  package static func - (a: Instant, b: Span) -> Instant { Instant(microseconds: a.microseconds - b.microseconds) }
  package static func - (a: Instant, b: Instant) -> Span { Span(microseconds: a.microseconds - b.microseconds) }
}

/// One reading of both clocks. Their difference changes only when the wall clock is set.
package struct ClockReading: Sendable {
  package var wall: Instant
  /// Time since boot, sleep included.
  package var uptime: Span

  package init(wall: Instant, uptime: Span) {
    self.wall = wall
    self.uptime = uptime
  }

  package var bootDate: Instant { wall - uptime }
}

extension Int {
  package func flooredQuotient(_ divisor: Int) -> Int {
    (self - flooredRemainder(divisor)) / divisor
  }

  package func flooredRemainder(_ divisor: Int) -> Int {
    (self % divisor + divisor) % divisor
  }
}
