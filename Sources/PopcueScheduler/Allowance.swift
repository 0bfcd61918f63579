internal import PopcueModel

/// Lets a burst through, then one every so often.
struct Allowance {
  private let burst: Int
  private let spacing: Span
  /// When it will be whole again.
  private var restedAt: Instant = .epoch

  init(burst: Int, thenEvery spacing: Span) {
    self.burst = burst
    self.spacing = spacing
  }

  var nextTurn: Instant { restedAt - spacing * (burst - 1) }

  func isRested(at date: Instant) -> Bool { restedAt <= date }

  mutating func spend(_ count: Int = 1, at date: Instant) {
    restedAt = max(restedAt, date) + spacing * count
  }

  /// Spends that many if it has them.
  mutating func take(_ count: Int = 1, at date: Instant) -> Bool {
    guard nextTurn + spacing * (count - 1) <= date else { return false }
    spend(count, at: date)
    return true
  }
}
