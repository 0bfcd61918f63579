package import PopcueBasics
internal import PopcueTime

/// The time that a timer has left, as a clock face shows it.
package struct Countdown {
  /// Beyond this, a countdown is shown by its date like any other reminder.
  static let longest: Span = .days(1)

  /// `4:00` or `1:05:09`. It rounds up, so it reaches `0:00` only at the end.
  package let text: String
  /// How long the text stays right while the timer runs. `nil` once the time is up.
  package let lifetime: Span?

  package init(left: Span) {
    let seconds = Int((max(left, .zero).microseconds + 999_999) / 1_000_000)
    let (hours, minutes) = (seconds / 3600, seconds / 60 % 60)
    text = (hours > 0 ? "\(hours):\(minutes.padded(2))" : "\(minutes)") + ":" + (seconds % 60).padded(2)
    lifetime = seconds > 0 ? left - .seconds(seconds - 1) : nil
  }
}
