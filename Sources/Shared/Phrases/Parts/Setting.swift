/// Where a time was written, which decides how much it may leave unsaid.
package enum Setting: Equatable, Sendable {
  /// By itself, as after `at`. From 7:00 on, digits are on the 24-hour clock.
  case alone
  /// As a start or an end, where a day needs no hour.
  case bound
  /// Beside a title, where people use the 12-hour clock. The title may speak of a half of the day, as "dinner" does.
  case sentence(DayHalf?)

  var isSentence: Bool { if case .sentence = self { true } else { false } }
}

package enum DayHalf: Sendable { case am, pm }
