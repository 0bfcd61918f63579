internal import PopcueBasics
internal import PopcueModel
internal import PopcueRemote

/// What one part wants of another. A part changes only what it owns, and ``Router`` carries the rest.
enum Handoff {
  // To the showings.
  case deliver(Occurrence)
  case nag(Occurrence)
  case tell(OwnNotice)
  case withdraw(Key, Cause.Code)
  case withdrawWarning(Key)
  case edited(Request, from: Request?)
  case presenterLeft(app: String)
  case review(app: String, ShowingReview.Reasons)

  // From the channels.
  case receive(RemoteMessage, Channel)

  // To the queue and the server.
  case queueGrew(app: String, Lane)
  case close(PopupID)

  // To the timetable and the regions.
  case startNagging(Request)
  case stopNagging(Key)
  case snooze(Request, Expiry)
  case pauseEnded(Key, at: Instant)
  case regionsChanged
  case regionSideChanged(Pending, isInside: Bool, hasCrossed: Bool)
  case regionEnded(Pending)

  // To the lines of synced files.
  case forgetLine(Request)

  // To the apps and their responses.
  case setBadge(of: Request)
  case promptAnswered(app: String, Answer)
  case promptEnded(app: String)
  case provisionalDecided(app: String, Authorization)
  case keep(Response)
  case showSummarized(behind: Key, activationToken: String?)
}

/// A request whose time has come.
struct Occurrence {
  var request: Request
  var due: Instant
  /// How many overdue occurrences it stands for.
  var count: Int = 1
  /// The date of the first of those.
  var firstDue: Instant?
  /// It was published while there was no connection.
  var isBacklog: Bool = false
  var purpose: Showing.Purpose?
  /// The app that an authorization prompt asks about.
  var subject: String = ""
  /// The app whose text a notice repeats.
  var quotedApp: String?
}
