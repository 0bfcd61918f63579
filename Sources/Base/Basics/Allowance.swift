/// A rate limit that allows a burst of uses at once, and then one use every so often.
package struct Allowance: Sendable {
  private let burst: Int
  private let spacing: Span
  /// When the whole burst is available again.
  package private(set) var restedAt: Instant

  package init(burst: Int, thenEvery spacing: Span, restedAt: Instant = .epoch) {
    self.restedAt = restedAt
    self.burst = burst
    self.spacing = spacing
  }

  /// The earliest date of the next use.
  package var nextTurn: Instant { turn(for: 1) }

  /// The earliest date at which `count` uses are available.
  package func turn(for count: Int) -> Instant { restedAt - spacing * (burst - count) }

  /// Whether the whole burst is available at `date`.
  package func isRested(at date: Instant) -> Bool { restedAt <= date }

  /// Records `count` uses, even if fewer are available.
  package mutating func spend(_ count: Int = 1, at date: Instant) {
    restedAt = max(restedAt, date) + spacing * count
  }

  /// Empties the allowance, so that the next use has to wait for the full spacing.
  package mutating func useUp(at date: Instant) {
    restedAt = date + spacing * burst
  }

  /// Spends `count` uses if they are available, and returns whether they were.
  package mutating func take(_ count: Int = 1, at date: Instant) -> Bool {
    guard turn(for: count) <= date else { return false }
    spend(count, at: date)
    return true
  }
}
