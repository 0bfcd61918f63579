internal import PopcueBasics
package import PopcueModel

extension CalendarSpan {
  /// Reads what a ``Span`` does, and months and years.
  package init(spelling: String) throws {
    self = try CalendarSpanPhrase(reading: spelling).span
  }

}

struct CalendarSpanPhrase: Phrase {
  static let lead: String = "in"
  static let spellingLabel: String = DurationPhrase.spellingLabel
  static let examples: String = tr("Durations look like '10m', '1h30m', '2 days' or '1 month'.")

  static func cannotRead(_ text: String) -> String { DurationPhrase.cannotRead(text) }

  let span: CalendarSpan

  init(_ tokens: [Token]) throws {
    let length = try Length(whole: tokens)
    try refuse(unless: length.workingDays == 0, tr("working days are not counted here. Count days or weeks"))
    // The sum of "1d, 1h" would stand in for the two lengths that were meant.
    if tokens.indices.contains(where: { tokens[$0].keyword == .comma && tokens[..<$0].last?.unit != nil }) {
      throw Refusal(
        .invalid, tr("it lists several lengths. Give each by itself, or leave out the comma to add them up"))
    }
    span = length.onCalendar
  }
}
