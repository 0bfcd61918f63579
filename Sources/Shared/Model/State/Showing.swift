package import PopcueBasics

/// One occurrence of a request, from when it fires until it is answered or withdrawn.
package struct Showing: Record {
  /// Popcue's own notifications, whose answers it acts on itself.
  package enum Purpose: String, NamedCase { case authorization, summary, notice }

  /// What a popup needs of Popcue, on a server that does not simply keep to its timeout.
  package enum Upkeep: String, NamedCase {
    /// It moves to the server's own list, so it is left open when it expires.
    case fades
    /// It would go too soon, so it is sent again and again.
    case renewed
    /// The server may have hidden it without a word, so it is sent again and again.
    case refreshed
  }

  /// Also the serial of its history entry.
  package var serial: Int = 0
  package var request: Request = Request()
  package var life: ShowingLife = ShowingLife()
  package var purpose: Purpose?
  /// The app that an authorization prompt asks about.
  package var subject: AppID = ""
  package var due: Instant = .epoch
  package var date: Instant = .epoch
  /// How many overdue occurrences it stands for; for a summary, how many notifications.
  package var count: Int = 1
  /// The first few titles that a summary stands for.
  package var titles: [String] = []
  /// The apps whose text it repeats: one for each of a summary's titles, or the one that a notice is about.
  package var quotedApps: [AppID] = []
  package var isOverdue: Bool = false
  /// It went to the delivered list behind a summary.
  package var isSummarized: Bool = false
  /// What each action key of its latest popup stands for.
  package var buttons: [String: Answer] = [:]
  /// That of its latest popup.
  package var upkeep: Upkeep?
  /// The serial of the showing that it stands in for, whose button is still at work.
  package var pressedSerial: Int?
  package var isSilent: Bool = false
  /// Its banner has been kept in sight for a minute while the person was there.
  package var isSeen: Bool = false

  package init() {}

  package var key: Key { request.key }
  /// Its next popup brings back or updates what has been shown, without alerting again.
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
  }
}
