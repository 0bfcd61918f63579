package import PopcueBasics

/// Why something happened. It is stored as a code, and put into words where a person reads it.
package struct Cause: Record, Error {
  /// The names are part of the D-Bus interface and of the store's format.
  package enum Code: String, NamedCase {
    /// A code from a newer version.
    case unknown
    /// Only the words in `detail` are known. The first release stored no codes.
    case described

    // Why a request or a showing was taken away.
    case withdrawn
    case withdrawnEarly = "withdrawn-early"
    case idTaken = "id-taken"
    case tagTaken = "tag-taken"
    case shownAgain = "shown-again"
    case cameBack = "came-back"
    case outdated
    case moved
    case snoozedAgain = "snoozed-again"
    case decidedElsewhere = "decided-elsewhere"
    case appForgotten = "app-forgotten"
    case nextAlarm = "next-alarm"
    case nextStep = "next-step"
    case calendarChanged = "calendar-changed"

    // Why a date went by with nothing shown.
    case skipRequested = "skip-requested"
    case paused
    case ended
    case tooLate = "too-late"
    case unconfirmed
    case rangOut = "rang-out"
    case stillNagging = "still-nagging"
    case eventOver = "event-over"
    case exceptedByCalendar = "excepted-by-calendar"

    // Why a showing got no popup of its own.
    case notificationsOff = "notifications-off"
    case popupsOff = "popups-off"
    case nothingToShow = "nothing-to-show"
    case appDeclined = "app-declined"
    case quiet
    case quietHours = "quiet-hours"
    case progressClosed = "progress-closed"
    case keptAfterButton = "kept-after-button"
    case inThread = "in-thread"
    case inOverdueSummary = "in-overdue-summary"
    case inOverflowSummary = "in-overflow-summary"
    case inReplaySummary = "in-backlog-summary"
    case inBackground = "in-background"
    case droppedByExtension = "dropped-by-extension"

    // Why a popup is still to come.
    case noServer = "no-server"
    case serverSilent = "server-silent"
    case serverRefused = "server-refused"
    case screenLocked = "screen-locked"
    case paced
    case inExtension = "in-extension"

    // Why a response did not reach its app.
    case appKeptStopping = "app-kept-stopping"
    case uncollected

    // Why a program that was to be run did not succeed.
    case serviceStopped = "service-stopped"
    case exited
    case killed
    case folderGone = "folder-gone"
    case notStarted = "not-started"
    case notOpenable = "not-openable"

    // Why a message from an ntfy server was refused, in whole or in part.
    case unreadable
    case lineTooLong = "line-too-long"
    case undecryptable
    case flood
    case unsafeTarget = "unsafe-target"
    case foreignFile = "foreign-file"
    case fileTooLarge = "file-too-large"
    case downloadsPaced = "downloads-paced"
    case backgroundPaced = "background-paced"
    case noReceiver = "no-receiver"

    // Why a connection or a web request did not succeed.
    case unreachable
    case badCertificate = "bad-certificate"
    case httpStatus = "http-status"
    case redirected
    case noTLS = "no-tls"
    case tooSlow = "too-slow"
    case notAStream = "not-a-stream"
    case streamEnded = "stream-ended"
    case streamSilent = "stream-silent"
    case noTransport = "no-transport"
    case phoneAllowance = "phone-allowance"

    // How an extension failed.
    case extensionUnusable = "extension-unusable"
    case extensionStopped = "extension-stopped"
    case extensionLeft = "extension-left"
    case extensionTimedOut = "extension-timed-out"
    case extensionUnflushed = "extension-unflushed"
    case extensionFlooded = "extension-flooded"
    case extensionNonsense = "extension-nonsense"
    case extensionPartlyIgnored = "extension-partly-ignored"
    case extensionStalled = "extension-stalled"
    case extensionGaveUp = "extension-gave-up"
    case notKept = "not-kept"
    case transformationCutOff = "transformation-cut-off"
  }

  package var code: Code = .unknown
  /// A path, or what another program said.
  package var detail: String = ""
  /// The button, file or extension that the cause concerns. Empty if it concerns the whole notification.
  package var subject: String = ""
  /// A status, a signal, a count or a limit in bytes.
  package var number: Int = 0
  package var lateness: Span?
  package var limit: Span?

  package init() {}

  package init(_ code: Code, detail: String = "", number: Int = 0) {
    self.code = code
    self.detail = detail.shortened(toBytes: Limits.titleBytes)
    self.number = number
  }

  package static let tooManyRequests: Cause = Cause(.httpStatus, number: 429)

  /// Whether a server has refused the login, or the lack of one.
  package var isDenial: Bool { code == .httpStatus && [401, 403].contains(number) }

  package func about(_ subject: String) -> Cause {
    var cause = self
    cause.subject = subject.shortened(toBytes: 120)
    return cause
  }

  package mutating func map(_ field: inout FieldMap) {
    field.always("code", &code)
    field("detail", &detail)
    field("subject", &subject)
    field("number", &number)
    field("lateness", &lateness)
    field("limit", &limit)
  }
}
