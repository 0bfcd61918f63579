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
