package import PopcueModel

/// When what is snoozed comes back.
package enum SnoozeEnd: Sendable {
  /// After elapsed time.
  case by(Span)
  /// At a date on the clock.
  case until(Instant)

  func date(from start: Instant) -> Instant {
    switch self {
    case .by(let span): start + span
    case .until(let date): date
    }
  }
}
