package import PopcueBasics

/// One occurrence of a request, from when it fires until it is answered or withdrawn.
package struct Showing: Record {
  /// The kinds of notification that Popcue sends itself. Popcue also acts on their answers.
  package enum Purpose: String, NamedCase { case authorization, summary, notice }

  /// What Popcue has to do for a popup, on a server that does not simply keep to the popup's timeout.
  package enum Upkeep: String, NamedCase {
    /// The popup moves to the server's own list, so Popcue leaves it open when it expires.
    case fades
    /// The server would take the popup down too soon, so Popcue keeps sending it again.
    case renewed
    /// The server may have hidden the popup without reporting that, so Popcue keeps sending it again.
    case refreshed
  }

  /// The showing's number, which is also the serial of its history entry.
  package var serial: Int = 0
  package var request: Request = Request()
  package var life: ShowingLife = ShowingLife()
  package var purpose: Purpose?
  /// The app that an authorization prompt asks about.
  package var subject: AppID = ""
  package var due: Instant = .epoch
  package var date: Instant = .epoch
  /// How many overdue occurrences the showing stands for, or how many notifications if it is a summary.
  package var count: Int = 1
  /// The first few titles that a summary stands for.
  package var titles: [String] = []
  /// The apps whose text the showing repeats: one for each of a summary's titles, or the app that a notice is about.
  package var quotedApps: [AppID] = []
  package var isOverdue: Bool = false
  /// The showing went to the delivered list, and a summary got a popup in its place.
  package var isSummarized: Bool = false
  /// The answer that each action key of the latest popup stands for.
  package var buttons: [String: Answer] = [:]
  /// What Popcue has to do for the latest popup.
  package var upkeep: Upkeep?
  /// The serial of the answered showing that this one replaces, while the pressed button's web request or copy is under
  /// way.
  package var pressedSerial: Int?
  package var isSilent: Bool = false
  /// The showing's banner has been in sight for a minute while the person was there.
  package var isSeen: Bool = false
  /// When a ringing alarm gives up. `nil` unless the showing is one.
  package var ringEnd: Instant?
  /// The showing is an alarm that has given up.
  package var hasRungOut: Bool = false
  /// The showing was marked for a phone that was paired when it came. What came earlier stays on the machine.
  package var isForPhone: Bool = false

  package init() {}

  package var key: Key { request.key }
  /// The next popup brings back or updates what has been shown, without alerting again.
  package var isSilentRepeat: Bool { life.hasBeenShown && isSilent }

  package mutating func map(_ field: inout FieldMap) {
    request.map(&field)
    life.map(&field)
    field("serial", &serial)
    field("purpose", &purpose)
    field("subject", &subject)
    field.always("due", &due)
    field.always("date", &date)
    field("count", &count, default: 1)
    field("titles", &titles)
    field("quoted-apps", &quotedApps)
    field("overdue", &isOverdue)
    field("summarized", &isSummarized)
    field("buttons", &buttons)
    field("upkeep", &upkeep)
    field("pressed", &pressedSerial)
    field("silent", &isSilent)
    field("seen", &isSeen)
    field("rings-until", &ringEnd)
    field("rung-out", &hasRungOut)
    field("for-phone", &isForPhone)
  }
}
