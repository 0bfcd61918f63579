internal import PopcueBasics
internal import PopcueModel
internal import PopcueRequests
internal import PopcueTime

/// A question that is answered with a length or a time, in the words of `popcue snooze`.
package struct TimePrompt {
  /// What the answer is.
  private enum Subject {
    /// The end of a snooze, a pause or a quiet spell.
    case end
    /// The date of a new reminder.
    case date
    case day
  }

  package private(set) var title: String
  package private(set) var verb: String
  package let examples: String

  private var subject: Subject = .end
  /// Where a length counts from, if that is not now.
  private let start: Instant?
  /// What would follow from an answer, for the preview. It throws for an answer that will not do.
  private var consequence: (Instant, LocalTime) throws -> String? = { _, _ in nil }
  private let bareDateTime: Int
  private var proceed: @MainActor (Expiry, LocalTime) -> Void

  init(snoozing title: String, from start: Instant?, then proceed: @escaping @MainActor (Expiry) -> Void) {
    self.title = tr("Snooze \(title.inQuotes)", context: "a title")
    verb = tr("Snooze")
    examples = tr("Such as “45m”, “5pm” or “monday 8:00”")
    self.start = start
    bareDateTime = Vocabulary.morning
    self.proceed = { end, _ in proceed(end) }
  }

  init(remindingOf title: String, then proceed: @escaping @MainActor (Expiry) -> Void) {
    self.init(snoozing: title, from: nil, then: proceed)
    self.title = tr("Remind Me of \(title.inQuotes)")
    verb = tr("Remind Me")
    subject = .date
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

  /// `proceed` gets the changes, and the name of the day.
  init(moving reminders: [ListedReminder], then proceed: @escaping @MainActor ([HeldChange], String) -> Void) {
    let count = reminders.count
    self.init(
      title: tr(count, one: "Move \(count) Reminder", other: "Move \(count) Reminders"), verb: tr("Move"),
      examples: tr("Such as “tomorrow”, “friday” or “jan 10”")
    ) { _ in }
    subject = .day
    let changes = { @Sendable (date: Instant, time: LocalTime) in
      try reminders.map { try $0.move(toDay: time.day(of: date), time) }
    }
    consequence = { date, time in
      _ = try changes(date, time)
      return tr("Each keeps its time of day, and a repeat keeps its later dates.")
    }
    self.proceed = { end, time in
      let date = end.date(from: time.now)
      proceed((try? changes(date, time)) ?? [], time.date(time.day(of: date)))
    }
  }

  /// A day alone lasts to its end.
  init(title: String, verb: String, examples: String, then proceed: @escaping @MainActor (Expiry) -> Void) {
    self.title = title
    self.verb = verb
    self.examples = examples
    start = nil
    bareDateTime = Vocabulary.endOfDay
    self.proceed = { end, _ in proceed(end) }
  }

  /// What a screen reader calls the field.
  package var question: String {
    switch subject {
    case .end: tr("Until when")
    case .date: tr("When")
    case .day: tr("Which day")
    }
  }

  package func preview(_ text: String, at time: LocalTime) -> Preview {
    guard !text.trimmed.isEmpty else { return Preview(hint: examples) }
    return Preview {
      let date = try end(text, time).date(from: start ?? time.now)
      let when = subject == .day ? time.date(time.day(of: date), isLong: true) : time.describe(date)
      return Preview(when: subject == .end ? tr("Until \(when)") : when, then: try consequence(date, time) ?? "")
    }
  }

  /// For a text whose preview is acceptable.
  @MainActor package func submit(_ text: String, at time: LocalTime) {
    if let end = try? end(text, time) { proceed(end, time) }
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
