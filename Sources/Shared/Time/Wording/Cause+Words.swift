internal import PopcueBasics
package import PopcueModel

extension Cause {
  /// The reason, as history and receipts give it.
  package var inWords: String {
    subject.isEmpty ? wordsOfCode : tr("\(subject.quoted): \(wordsOfCode)")
  }

  private func withDetail(_ clause: String) -> String {
    detail.isEmpty ? clause : tr("\(clause): \(tr(recorded: detail))")
  }

  private var wordsOfCode: String {
    switch code {
    case .unknown: tr("for a reason that only a newer Popcue knows")
    case .described: tr(recorded: detail)
    case .withdrawn: tr("withdrawn")
    case .withdrawnEarly: tr("withdrawn before it was due")
    case .idTaken: tr("a new request took its id")
    case .tagTaken: tr("a new notification took its tag")
    case .shownAgain: tr("shown again unanswered")
    case .cameBack: tr("its snooze or nag brought it back")
    case .unconfirmed: tr("still unconfirmed when the next one was due")
    case .outdated: tr("the warning was out of date")
    case .moved: tr("it was given a new time")
    case .stillNagging: tr("the last one was still nagging")
    case .snoozedAgain: tr("a later snooze took its place")
    case .decidedElsewhere: tr("decided elsewhere")
    case .appForgotten: tr("the app was forgotten")
    case .nextAlarm: tr("its event's next reminder took its place")
    case .nextStep: tr("the next step of its cycle ended")
    case .rangOut: tr("it rang for \(Limits.ringTime.inWords) with no answer")
    case .calendarChanged: tr("it was moved, removed or put away in its calendar")
    case .eventOver: tr("its event was over")
    case .exceptedByCalendar: tr("it fell within \(detail.quoted), in a calendar that it keeps to")
    case .skipRequested: tr("skipped on request")
    case .paused: tr("paused")
    case .ended: tr("its end date passed")
    case .tooLate: tr("\((lateness ?? .zero).approximate) late, and its limit is \((limit ?? .zero).abbreviated)")
    case .notificationsOff: tr("the app's notifications are off")
    case .popupsOff: tr("the app's popups were turned off")
    case .nothingToShow: tr("it has nothing to show")
    case .appDeclined: tr("the app asked for no popup")
    case .quiet: tr("delivered quietly")
    case .quietHours: tr("it came during quiet hours")
    case .progressClosed: tr("its progress popup was closed")
    case .keptAfterButton: tr("kept in the delivered list after its button was pressed")
    case .inThread: tr("in its thread's popup")
    case .inOverdueSummary: tr("in a summary of overdue notifications")
    case .inOverflowSummary: tr("in a summary, since more than \(Limits.queuedPopups) of the app's popups were waiting")
    case .inReplaySummary: tr("in a summary of what came while there was no connection")
    case .inBackground: tr("it is for the app, in the background")
    case .droppedByExtension: tr("the app's extension dropped it")
    case .inExtension: tr("the app's extension is working on it")
    case .noServer: tr("no notification server is running")
    case .serverSilent: tr("the notification server has not answered yet")
    case .serverRefused: tr("the notification server did not take it: \(detail)")
    case .screenLocked: tr("the screen is locked")
    case .paced: tr("the app is sending popups faster than they are shown")
    case .appKeptStopping: tr("the app stopped three times while handling the answer")
    case .uncollected: tr("the app did not collect the answer within a week")
    case .serviceStopped: tr("the service stopped before the command was seen to end")
    case .exited, .killed, .folderGone, .notStarted, .notOpenable: saying(about: tr("its command"))
    case .unreadable: withDetail(tr("it cannot be read"))
    case .lineTooLong:
      tr(
        number, one: "the server sent a line over the limit of \(number) byte",
        other: "the server sent a line over the limit of \(number) bytes")
    case .undecryptable: withDetail(tr("it cannot be decrypted"))
    case .flood:
      tr(
        number, one: "a flood: \(number) message over the rate limit was dropped",
        other: "a flood: \(number) messages over the rate limit were dropped")
    case .unsafeTarget: tr("\(detail.quoted) was refused, since only http, https and mailto links are opened")
    case .foreignFile: tr("not fetched, since it is on another host, \(detail)")
    case .fileTooLarge:
      tr(
        number, one: "not fetched, since it is too large: the limit is \(number) byte",
        other: "not fetched, since it is too large: the limit is \(number) bytes")
    case .downloadsPaced: tr("not fetched, since the downloads are over their rate limit")
    case .backgroundPaced: tr("not handed to the app, since its background pushes are over their rate limit")
    case .noReceiver: tr("not handed to the app, which is not running and cannot be started")
    case .unreachable: withDetail(tr("the connection failed"))
    case .badCertificate: withDetail(tr("the server's certificate is not trusted"))
    case .noTLS: tr("the server did not agree to a secure connection. If it has no TLS, start its address with http://")
    case .httpStatus: statusInWords
    case .redirected: tr("a redirect to another origin, \(detail), was refused")
    case .tooSlow: tr("the server was too slow")
    case .notAStream: tr("what answered is not an ntfy server")
    case .streamEnded: tr("the server closed the connection")
    case .streamSilent: tr("the server missed two keepalives")
    case .noTransport: withDetail(tr("popcue-push is not running"))
    case .phoneAllowance: tr("it waits its turn, to stay within the server's limits")
    case .extensionUnusable: withDetail(tr("the extension cannot be run"))
    case .extensionStopped: withDetail(tr("the extension ended with status \(number) and no answer"))
    case .extensionLeft: withDetail(tr("the extension ended with status \(number) after its first answer"))
    case .extensionUnflushed:
      tr(
        """
        the extension's answer came only when its input was closed. It has to end each line and flush it, \
        without waiting for the end of its input
        """)
    case .extensionPartlyIgnored: withDetail(tr("a part of the extension's answer was ignored"))
    case .extensionTimedOut: withDetail(tr("the extension did not answer in time"))
    case .extensionStalled: tr("the extension has stopped reading its input, so its controls do nothing")
    case .extensionFlooded: tr("the extension wrote more than its limit of \(detail)")
    case .extensionNonsense: withDetail(tr("the extension's answer cannot be used"))
    case .extensionGaveUp: tr("the extension says that it could not update")
    case .notKept: withDetail(tr("its files could not be kept"))
    case .transformationCutOff: tr("its extension or download was cut off")
    }
  }

  private var statusInWords: String {
    switch number {
    case 401: tr("the server answered with status 401 (the credentials are wrong)")
    case 403: tr("the server answered with status 403 (access is forbidden)")
    case 404: tr("the server answered with status 404 (not found)")
    case 429: tr("the server answered with status 429 (too many requests)")
    default: tr("the server answered with status \(number)")
    }
  }

  /// A sentence about a program that did not succeed.
  package func saying(about program: String) -> String {
    switch code {
    case .exited where detail.isEmpty: tr("\(program) ended with status \(number).")
    case .exited: tr("\(program) ended with status \(number): \(detail)")
    case .killed where detail.isEmpty: tr("\(program) was killed by signal \(number).")
    case .killed: tr("\(program) was killed by signal \(number): \(detail)")
    case .folderGone: tr("\(program) was not run, because its folder \(detail.quoted) is gone.")
    case .notOpenable: tr("\(program) was given neither a URL nor an absolute path.")
    default: tr("\(program) could not be started: \(tr(recorded: detail)).")
    }
  }
}

/// A report from the service that may have a cause.
package protocol Explained {
  var cause: Cause? { get }
  /// The cause in English, for programs.
  var reason: String { get }
}

extension Explained {
  /// The cause, for a person. It is empty if there is none.
  package var reasonInWords: String { cause?.inWords ?? tr(recorded: reason) }
}

extension Receipt: Explained {}

extension PhoneStatus: Explained {}
extension PhoneStatus.Item: Explained {}
