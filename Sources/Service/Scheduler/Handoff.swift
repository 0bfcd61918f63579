internal import PopcueBasics
internal import PopcueModel

/// Work that a part wants from a part that is built after it, and that it therefore cannot call. ``Router`` passes the
/// work on.
enum Handoff {
  /// An occurrence has come due, and needs a showing.
  case deliver(Occurrence)
  case nag(Occurrence)
  case tell(OwnNotice)
  case withdraw(Key, Cause.Code)
  case withdrawWarning(Key)
  case edited(Request, from: Request?)
  /// The client that decided how this app's notifications are presented has gone.
  case presenterLeft(app: AppID)
  case review(app: AppID, ShowingReview.Reasons)
  case queueGrew(app: AppID, Lane)
  case pauseEnded(Key, at: Instant)
  /// An occurrence of this request has been done.
  case done(Key, at: Instant)
  case regionsChanged
  /// The event of a reminder is over. `late` is a reminder of it that came due too late to be shown.
  case eventEnded(Key, late: Occurrence?)
  case joined(RequestID)
}
