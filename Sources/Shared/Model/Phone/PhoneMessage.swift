package import PopcueBasics

/// What the phone shows of a notification. Nothing else of a request leaves the machine.
package struct PhoneNote: Record {
  package var title: String = ""
  package var body: String = ""
  /// From 1 to 5, as ntfy has it.
  package var priority: Int = 3
  /// Each has only its id, which stays on the machine, and its label.
  package var buttons: [Action] = []
  /// The words are stand-ins, since previews are hidden.
  package var isConcealed: Bool = false

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field("title", &title)
    field("body", &body)
    field("priority", &priority, default: 3)
    field("buttons", &buttons)
    field("concealed", &isConcealed)
  }
}

/// The copy of one occurrence that is meant for the phone: what it should be, and what its server has of it.
package struct PhoneMessage: Record {
  package enum Stage: String, NamedCase {
    /// The occurrence has yet to fire.
    case coming
    case showing
    /// The occurrence went by unanswered. A tap that was made meanwhile, and has yet to be read, still counts.
    case lapsed
    /// The occurrence was answered, or will not come.
    case over

    package static let fallback: Stage? = .over
  }

  /// The name by which the server replaces and withdraws the message.
  package var id: String = ""
  /// The topic of the message's pairing.
  package var topic: String = ""
  package var stage: Stage = .coming
  /// The request as it fires, which is all that is left to answer once the occurrence has lapsed.
  package var request: Request = Request()
  /// When the occurrence is due at the desk.
  package var due: Instant = .epoch
  /// `due` is the end of a countdown, and so moves when the clock is set.
  package var isCountdown: Bool = false
  /// The serial of the occurrence's history entry, once it has one of its own.
  package var serial: Int?
  /// From when the person has not answered. That is before `due` if earlier occurrences went unanswered too.
  package var waitStart: Instant = .epoch
  package var note: PhoneNote = PhoneNote()
  /// The token of each of the note's buttons. A token that is spent is empty.
  package var tokens: [String] = []
  /// When the note last changed.
  package var changedAt: Instant = .epoch
  /// When the message should reach the phone.
  package var target: Instant = .latest
  /// When the occurrence last nagged, which the phone should do too.
  package var naggedAt: Instant?
  /// The occurrence is its request's present or next one, which goes before what is further ahead.
  package var isFirst: Bool = false

  /// The earliest date at which the server may hand the message to the phone. `nil` until a first try to send it.
  package var arrival: Instant?
  /// The ``edition`` that the server has. `nil` if the last try has not been seen to succeed.
  package var sentEdition: String?
  package var sentAt: Instant = .epoch
  /// Why the server would not take this one message.
  package var refusal: Cause?

  package init() {}

  package var key: Key { request.key }
  package var isWanted: Bool { stage == .coming || stage == .showing }
  /// A digest of all that the phone gets.
  package var edition: String { (note.value.json + tokens.joined()).digest }

  package func hasArrived(by date: Instant) -> Bool { arrival ?? .latest <= date }

  /// Whether the phone may have had the message by `date`, with a button that still works.
  package func takesTaps(by date: Instant) -> Bool { hasArrived(by: date) && tokens.contains { !$0.isEmpty } }

  package mutating func map(_ field: inout FieldMap) {
    field("id", &id)
    field("topic", &topic)
    field.always("stage", &stage)
    field.always("request", &request)
    field.always("due", &due)
    field("countdown", &isCountdown)
    field("serial", &serial)
    field.always("wait-start", &waitStart)
    field.always("note", &note)
    field("tokens", &tokens)
    field("changed", &changedAt, default: .epoch)
    field.always("target", &target)
    field("nagged", &naggedAt)
    field("first", &isFirst)
    field("arrival", &arrival)
    field("sent-edition", &sentEdition)
    field.always("sent", &sentAt)
    field("refusal", &refusal)
  }
}
