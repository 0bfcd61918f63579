package import PopcueBasics

/// When a snooze, a pause or a quiet spell is over.
package enum Expiry: Sendable {
  /// After elapsed time.
  case after(Span)
  /// At a date on the clock.
  case at(Instant)

  package func date(from start: Instant) -> Instant {
    switch self {
    case .after(let span): start + span
    case .at(let date): date
    }
  }
}
