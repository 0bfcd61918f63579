package import PopcueModel
internal import PopcueTime

extension Cause {
  /// The reason, as history and receipts give it.
  package var inWords: String {
    switch code {
    case .unknown: "for a reason that only a newer Popcue knows"
    case .withdrawn: "withdrawn"
    case .withdrawnEarly: "withdrawn before it was due"
    case .idTaken: "a new request took its id"
    case .tagTaken: "a new notification took its tag"
    case .shownAgain: "shown again unanswered"
    case .cameBack: "its snooze or nag brought it back"
    case .unconfirmed: "still unconfirmed when the next one was due"
    case .outdated: "the warning was out of date"
    case .moved: "it was given a new time"
    case .stillNagging: "the last one was still nagging"
    case .snoozedAgain: "a later snooze took its place"
    case .decidedElsewhere: "decided elsewhere"
    case .appForgotten: "the app was forgotten"
    case .skipRequested: "skipped on request"
    case .paused: "paused"
    case .ended: "its end date passed"
    case .tooLate: "\((lateness ?? .zero).approximate) late, and its limit is \((limit ?? .zero).spelling())"
    case .notificationsOff: "the app's notifications are off"
    case .popupsOff: "the app's popups were turned off"
    case .nothingToShow: "it has nothing to show"
    case .appDeclined: "the app asked for no popup"
    case .quiet: "delivered quietly"
    case .quietHours: "it came during quiet hours"
    case .progressClosed: "its progress popup was closed"
    case .inThread: "in its thread's popup"
    case .inOverdueSummary: "in a summary of overdue notifications"
    case .inOverflowSummary: "in a summary, since more than \(Limits.queuedPopups) of the app's popups were waiting"
    case .noServer: "no notification server is running"
    case .serverSilent: "the notification server has not answered yet"
    case .serverRefused: "the notification server did not take it: \(detail)"
    case .screenLocked: "the screen is locked"
    case .paced: "the app is sending popups faster than they are shown"
    case .appKeptStopping: "the app stopped three times while handling the answer"
    case .uncollected: "the app did not collect the answer within a week"
    case .serviceStopped: "the service stopped before the command was seen to end"
    case .exited, .killed, .folderGone, .notStarted, .notOpenable: saying(about: "its command")
    }
  }

  /// A sentence about a program that did not succeed.
  package func saying(about program: String) -> String {
    let lastWords = detail.isEmpty ? "." : ": \(detail)"
    return switch code {
    case .exited: "\(program) ended with status \(number)\(lastWords)"
    case .killed: "\(program) was killed by signal \(number)\(lastWords)"
    case .folderGone: "\(program) was not run, because its folder \(detail.quoted) is gone."
    case .notOpenable: "\(program) was given neither a URL nor an absolute path."
    default: "\(program) could not be started: \(detail)."
    }
  }
}

extension [String] {
  /// "a, b and c".
  var inWords: String {
    count < 2 ? joined() : "\(dropLast().joined(separator: ", ")) and \(self[count - 1])"
  }
}
