package import PopcueModel

extension CalendarSpan {
  /// Reads what a ``Span`` does, and months and years.
  package init(spelling: String) throws {
    self = try CalendarSpanPhrase(reading: spelling).span
  }

  /// The shortest spelling that reads back the same: `1mo`, `2d`, `48h`.
  package func spelling() -> String {
    let whole = (months > 0 ? "\(months)mo" : "") + (days > 0 ? "\(days)d" : "")
    return whole + (rest == .zero && !whole.isEmpty ? "" : rest.spelling(usingDays: false))
  }

  /// `1 month`, `2 days`, `48 hours`.
  package var inWords: String {
    let hours = Int(rest.seconds / 3600)
    let parts = [
      months > 0 ? months.counting("month") : nil, days > 0 ? days.counting("day") : nil,
      rest == .zero ? nil : rest == .hours(hours) ? hours.counting("hour") : rest.inWords,
    ]
    return parts.compactMap { $0 }.joined(separator: " ")
  }
}

extension Zone {
  /// A day that the month lacks becomes its last.
  package func date(_ span: CalendarSpan, after start: Instant) -> Instant {
    guard span.months != 0 || span.days != 0 else { return start + span.rest }
    let wall = wallTime(at: start)
    let day = wall.date.adding(months: span.months).dayNumber + span.days
    let fraction = start - Instant(unixSeconds: start.unixSeconds)
    return instants(at: WallTime(day: day, time: wall.time)).first + fraction + span.rest
  }

  /// When each early warning of `due` shows.
  package func warningDates(of schedule: Schedule, dueAt due: Instant) -> [Instant] {
    schedule.warnings.map { date(-$0, after: due) }
  }
}

struct CalendarSpanPhrase: Phrase {
  static let name: String = DurationPhrase.name
  static let examples: String = "Durations look like '10m', '1h30m', '2 days' or '1 month'."

  let span: CalendarSpan

  init(_ tokens: [Token]) throws {
    let length = try Length(whole: tokens)
    try refuse(unless: length.workingDays == 0, "working days are not counted here. Count days or weeks")
    // The sum of "1d, 1h" would stand in for the two lengths that were meant.
    if tokens.indices.contains(where: { tokens[$0].keyword == .comma && tokens[..<$0].last?.unit != nil }) {
      throw Refusal(.invalid, "it lists several lengths. Give each by itself, or leave out the comma to add them up")
    }
    span = length.onCalendar
  }
}
