/// Lets a burst through, then one every so often.
package struct Allowance: Sendable {
  private let burst: Int
  private let spacing: Span
  /// When it will be whole again.
  private var restedAt: Instant = .epoch

  package init(burst: Int, thenEvery spacing: Span) {
    self.burst = burst
    self.spacing = spacing
  }

  package var nextTurn: Instant { turn(for: 1) }

  /// From when it has that many.
  package func turn(for count: Int) -> Instant { restedAt - spacing * (burst - count) }

  package func isRested(at date: Instant) -> Bool { restedAt <= date }

  package mutating func spend(_ count: Int = 1, at date: Instant) {
    restedAt = max(restedAt, date) + spacing * count
  }

  /// Leaves it nothing, and no part of its next turn either.
  package mutating func useUp(at date: Instant) {
    restedAt = date + spacing * burst
  }

  /// Spends that many if it has them.
  package mutating func take(_ count: Int = 1, at date: Instant) -> Bool {
    guard turn(for: count) <= date else { return false }
    spend(count, at: date)
    return true
  }
}
