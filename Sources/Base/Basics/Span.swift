/// A length of time. No span exceeds ``longest``, so the sum of a few cannot overflow.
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

  /// The milliseconds, rounded up and held within the range that `poll` and `Notify` accept.
  package var clampedMilliseconds: Int32 { Int32(clamping: max(0, (microseconds + 999) / 1000)) }

  package static func < (a: Span, b: Span) -> Bool { a.microseconds < b.microseconds }
  package static func + (a: Span, b: Span) -> Span { Span(microseconds: a.microseconds + b.microseconds) }
  package static func - (a: Span, b: Span) -> Span { Span(microseconds: a.microseconds - b.microseconds) }
  package static func * (span: Span, count: Int) -> Span { Span(microseconds: span.microseconds * Int64(count)) }
}
