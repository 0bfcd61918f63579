internal import PopcueBasics
internal import PopcueModel
internal import PopcueRequests
internal import PopcueTime

/// A question that is answered with a length or a time, in the words of `popcue snooze`.
package struct TimePrompt {
  package private(set) var title: String
  package private(set) var verb: String
  package let examples: String

  /// Whether the answer is the end of a snooze, a pause or a quiet spell, and not the date of a new reminder.
  private var asksForEnd = true
  /// Where a length counts from, if that is not now.
  private let start: Instant?
  /// What would follow from an end, for the preview.
  private var consequence: (Instant, LocalTime) -> String? = { _, _ in nil }
  private let bareDateTime: Int
  private let proceed: @MainActor (Expiry) -> Void

  init(snoozing title: String, from start: Instant?, then proceed: @escaping @MainActor (Expiry) -> Void) {
    self.title = tr("Snooze \(title.inQuotes)")
    verb = tr("Snooze")
    examples = tr("Such as “45m”, “5pm” or “monday 8:00”")
    self.start = start
    bareDateTime = Vocabulary.morning
    self.proceed = proceed
  }

  init(remindingOf title: String, then proceed: @escaping @MainActor (Expiry) -> Void) {
    self.init(snoozing: title, from: nil, then: proceed)
    self.title = tr("Remind Me of \(title.inQuotes)")
    verb = tr("Remind Me")
    asksForEnd = false
  }

  init(pausing pending: Pending, then proceed: @escaping @MainActor (Expiry) -> Void) {
    let title = pending.request.content.headline
    self.init(
      title: tr("Pause \(title.inQuotes)"), verb: tr("Pause"), examples: tr("Such as “2 weeks” or “jan 10”"),
      then: proceed)
    consequence = { end, time in
      PausedDates(of: pending.paused(until: end), time.context).map { tr("It \($0.inWords(time.context)).") }
    }
  }

  /// A day alone lasts to its end.
  init(title: String, verb: String, examples: String, then proceed: @escaping @MainActor (Expiry) -> Void) {
    self.title = title
    self.verb = verb
    self.examples = examples
    start = nil
    bareDateTime = Vocabulary.endOfDay
    self.proceed = proceed
  }

  /// What a screen reader calls the field.
  package var question: String { asksForEnd ? tr("Until when") : tr("When") }

  package func preview(_ text: String, at time: LocalTime) -> Preview {
    guard !text.trimmed.isEmpty else { return Preview(hint: examples) }
    return Preview {
      let date = try end(text, time).date(from: start ?? time.now)
      let when = time.describe(date)
      return Preview(when: asksForEnd ? tr("Until \(when)") : when, then: consequence(date, time) ?? "")
    }
  }

  /// For a text whose preview is acceptable.
  @MainActor package func submit(_ text: String, at time: LocalTime) {
    (try? end(text, time)).map(proceed)
  }

  private func end(_ text: String, _ time: LocalTime) throws -> Expiry {
    let start = start ?? time.now
    var end = try time.context.end(spelled: text, from: start, bareDateTime: bareDateTime)
    if end.date(from: start) <= start {
      // For a reminder of tomorrow, "5pm" is on its own day.
      var then = time.context
      then.now = start
      end = (try? then.end(spelled: text, bareDateTime: bareDateTime)) ?? end
    }
    try require(end.date(from: start) > start, tr("it has to be later than \(time.readable(start, now: time.now))"))
    try require(end.date(from: start) <= .latest, tr("that is after the last date that can be scheduled"))
    return end
  }
}
