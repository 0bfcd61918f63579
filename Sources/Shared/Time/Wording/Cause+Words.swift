internal import PopcueBasics
package import PopcueModel

extension Cause {
  private static let statusMeanings: [Int: String] = [
    401: " (the credentials are wrong)", 403: " (access is forbidden)", 404: " (not found)",
    429: " (too many requests)",
  ]

  /// The reason, as history and receipts give it.
  package var inWords: String {
    subject.isEmpty ? wordsOfCode : "\(subject.quoted): \(wordsOfCode)"
  }

  private var lastWords: String { detail.isEmpty ? "" : ": \(detail)" }

  private var wordsOfCode: String {
    switch code {
    case .unknown: "for a reason that only a newer Popcue knows"
    case .described: detail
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
    case .keptAfterButton: "kept in the delivered list after its button was pressed"
    case .inThread: "in its thread's popup"
    case .inOverdueSummary: "in a summary of overdue notifications"
    case .inOverflowSummary: "in a summary, since more than \(Limits.queuedPopups) of the app's popups were waiting"
    case .inReplaySummary: "in a summary of what came while there was no connection"
    case .inBackground: "it is for the app, in the background"
    case .droppedByExtension: "the app's extension dropped it"
    case .inExtension: "the app's extension is working on it"
    case .noServer: "no notification server is running"
    case .serverSilent: "the notification server has not answered yet"
    case .serverRefused: "the notification server did not take it: \(detail)"
    case .screenLocked: "the screen is locked"
    case .paced: "the app is sending popups faster than they are shown"
    case .appKeptStopping: "the app stopped three times while handling the answer"
    case .uncollected: "the app did not collect the answer within a week"
    case .serviceStopped: "the service stopped before the command was seen to end"
    case .exited, .killed, .folderGone, .notStarted, .notOpenable: saying(about: "its command")
    case .unreadable: "it cannot be read\(lastWords)"
    case .lineTooLong: "the server sent a line over the limit of \(number) bytes"
    case .undecryptable: "it cannot be decrypted\(lastWords)"
    case .flood: "a flood: \(number.counting("message")) over the rate limit \(number == 1 ? "was" : "were") dropped"
    case .unsafeTarget: "\(detail.quoted) was refused, since only http, https and mailto links are opened"
    case .foreignFile: "not fetched, since it is on another host, \(detail)"
    case .fileTooLarge: "not fetched, since it is too large: the limit is \(number) bytes"
    case .downloadsPaced: "not fetched, since the downloads are over their rate limit"
    case .backgroundPaced: "not handed to the app, since its background pushes are over their rate limit"
    case .noReceiver: "not handed to the app, which is not running and cannot be started"
    case .unreachable: "the connection failed\(lastWords)"
    case .badCertificate: "the server's certificate is not trusted\(lastWords)"
    case .httpStatus: "the server answered with status \(number)\(Self.statusMeanings[number] ?? "")"
    case .redirected: "a redirect to another origin, \(detail), was refused"
    case .tooSlow: "the server was too slow"
    case .notAStream: "what answered is not an ntfy server"
    case .streamEnded: "the server closed the connection"
    case .streamSilent: "the server missed two keepalives"
    case .noTransport: "popcue-push is not running\(lastWords)"
    case .extensionUnusable: "the extension cannot be run\(lastWords)"
    case .extensionStopped: "the extension ended with status \(number) and no answer\(lastWords)"
    case .extensionLeft: "the extension ended with status \(number) after its first answer\(lastWords)"
    case .extensionUnflushed:
      "the extension's answer came only when its input was closed. It has to end each line and flush it, "
        + "without waiting for the end of its input"
    case .extensionPartlyIgnored: "a part of the extension's answer was ignored\(lastWords)"
    case .extensionTimedOut: "the extension did not answer in time\(lastWords)"
    case .extensionStalled: "the extension has stopped reading its input, so its controls do nothing"
    case .extensionFlooded: "the extension wrote more than its limit of \(detail)"
    case .extensionNonsense: "the extension's answer cannot be used\(lastWords)"
    case .extensionGaveUp: "the extension says that it could not update"
    case .notKept: "its files could not be kept\(lastWords)"
    case .transformationCutOff: "its extension or download was cut off"
    }
  }

  /// A sentence about a program that did not succeed.
  package func saying(about program: String) -> String {
    let lastWords = lastWords.nonEmpty ?? "."
    return switch code {
    case .exited: "\(program) ended with status \(number)\(lastWords)"
    case .killed: "\(program) was killed by signal \(number)\(lastWords)"
    case .folderGone: "\(program) was not run, because its folder \(detail.quoted) is gone."
    case .notOpenable: "\(program) was given neither a URL nor an absolute path."
    default: "\(program) could not be started: \(detail)."
    }
  }
}
