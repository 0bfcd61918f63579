package import PopcueBasics
package import PopcueModel

/// How dates are put in a sentence. A ``Zone`` does it compactly, for a terminal or a popup, and the windows have
/// more room. Both follow the locale.
package protocol DateWording: Sendable {
  /// The day and the time.
  func readable(_ instant: Instant, now: Instant) -> String
  /// Without the day if it is that of `now`.
  func brief(_ instant: Instant, now: Instant) -> String
  /// The day alone.
  func day(of instant: Instant, now: Instant) -> String
  /// How a schedule repeats, or `nil` to leave that to the rule's own spelling.
  func describeRepeats(of schedule: Schedule) -> String?
}

extension Zone: DateWording {
  package func describeRepeats(of schedule: Schedule) -> String? { nil }
}

/// Which clock a time is written for. The grammar reads both.
package enum HourCycle: Sendable {
  case twelve, twentyFour

  /// `9:30pm` or `21:30`. The hours from 1 to 6 always get a leading zero, since they would be a question without it.
  package func spelling(of time: Int, padded: Bool = false) -> String {
    guard self == .twentyFour else { return Vocabulary.twelveHourClock(time) }
    return Vocabulary.clock(time, padded: padded || (1...6).contains(time / 3600))
  }
}
