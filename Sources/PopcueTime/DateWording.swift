package import PopcueModel

/// How dates are put in a sentence. A ``Zone`` does it the same way everywhere, and the windows follow the locale.
package protocol DateWording: Sendable {
  /// The day and the time.
  func readable(_ instant: Instant, now: Instant) -> String
  /// Without the day if it is that of `now`.
  func brief(_ instant: Instant, now: Instant) -> String
}

extension Zone: DateWording {}

/// Which clock a time is written for. The grammar reads both.
package enum HourCycle: Sendable {
  case twelve, twentyFour

  /// `9:30pm` or `21:30`. With `padded`, a morning cannot be taken for an afternoon.
  package func spelling(of time: Int, padded: Bool = false) -> String {
    self == .twelve ? Vocabulary.twelveHourClock(time) : Vocabulary.clock(time, padded: padded)
  }
}

extension Int {
  /// Seconds into the day, from `14:00`, `5.30pm`, `noon` and the like.
  package init(timeOfDay spelling: String) throws {
    try Limits.check(spelling, "time", bytes: Limits.phraseBytes)
    var cursor = Cursor(Tokenizer.tokens(in: spelling))
    guard let clock = try? cursor.clock(), cursor.isAtEnd else {
      throw Failure(.invalid, "\(spelling.quoted) is not a time of day, such as 17:30 or 5:30pm")
    }
    self = clock.seconds % secondsPerDay
  }
}
