package import PopcueBasics

/// What became of an occurrence. The entry changes as a notification is queued, shown and answered.
package struct HistoryEntry: Record {
  package enum Outcome: String, NamedCase {
    case queued, shown, answered, missed, suppressed, skipped, replaced, cancelled, failed
  }

  package enum CommandState: String, NamedCase { case running, succeeded, failed, unknown }

  package var serial: Int = 0
  package var key: Key = Key()
  package var title: String = ""
  package var subtitle: String = ""
  package var body: String = ""
  package var outcome: Outcome = .queued
  package var cause: Cause?
  /// Why the occurrence went on without something, such as a button that was refused or the work of an extension.
  package var faults: [Cause] = []
  /// The cause and the faults in words. The service fills this in on the way to the caller.
  package var reason: String = ""
  /// When the occurrence reached its outcome.
  package var date: Instant = .epoch
  package var due: Instant?
  /// For a snooze or a nag, the date of the occurrence that it brought back.
  package var occurrence: Instant?
  /// The entry is for an early warning of ``occurrence``, and not for the occurrence itself.
  package var isWarning: Bool = false
  package var count: Int = 1
  /// The date of the first occurrence, if the entry stands for several.
  package var firstDue: Instant?
  package var answer: Answer?
  /// The label of the chosen button.
  package var label: String = ""
  package var text: String?
  /// The answer was a tap on the phone.
  package var isFromPhone: Bool = false
  /// The activation token of the click. It is kept only if the sender has asked for it.
  package var activationToken: String?
  /// The popup has gone without an answer.
  package var hasExpired: Bool = false
  /// The notification will come back: it was snoozed, or its answer does not end its nag.
  package var willReturn: Bool = false
  /// The person has taken note of what was missed, so it is no longer listed as missed.
  package var isCleared: Bool = false
  package var command: CommandState?

  package init() {}

  /// Whether a caller that waits for the answer has nothing left to wait for.
  package var endsWait: Bool { !isWarning && (hasExpired || (outcome != .queued && outcome != .shown)) }

  /// The occurrence came too late to show, or went unanswered until its popup expired or the next occurrence took its
  /// place.
  package var isMissed: Bool {
    guard !isWarning else { return false }
    return outcome == .missed || cause?.code == .shownAgain || (outcome == .shown && hasExpired)
  }

  /// The occurrence was missed, or the entry also stands for earlier occurrences that nobody saw.
  package var includesMissed: Bool { isMissed || (count > 1 && outcome != .skipped) }

  /// The occurrence was done before it was due.
  package var isDoneEarly: Bool { outcome == .answered && !isWarning && date < occurrence ?? due ?? date }

  /// The date that a person would look the entry up by: that of its occurrence, unless the occurrence never came.
  package var listedDate: Instant {
    let neverCame = outcome == .cancelled || (outcome == .replaced && !isMissed)
    return (isWarning ? nil : occurrence) ?? due.flatMap { neverCame && $0 > date ? nil : $0 } ?? date
  }

  package mutating func set(_ outcome: Outcome, because cause: Cause? = nil) {
    self.outcome = outcome
    self.cause = cause
    reason = ""
  }

  /// Copies the title, the subtitle and enough of the body to recognise the notification by.
  package mutating func describe(_ content: Content) {
    title = content.title
    subtitle = content.subtitle
    body = content.shortened(content.body, toBytes: Limits.titleBytes)
  }

  package mutating func map(_ field: inout FieldMap) {
    field("serial", &serial)
    key.map(&field)
    field.always("title", &title)
    field("subtitle", &subtitle)
    field.always("body", &body)
    field.always("outcome", &outcome)
    field("cause", &cause)
    field("faults", &faults)
    field("reason", &reason)
    field.always("at", &date)
    field("due", &due)
    field("occurrence", &occurrence)
    field("warning", &isWarning)
    field("count", &count, default: 1)
    field("first-due", &firstDue)
    field("answer", &answer)
    field("label", &label)
    field("text", &text)
    field("from-phone", &isFromPhone)
    field("activation-token", &activationToken)
    field("expired", &hasExpired)
    field("returns", &willReturn)
    field("cleared", &isCleared)
    field("command", &command)
  }
}
