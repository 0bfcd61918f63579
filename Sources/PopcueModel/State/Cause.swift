/// Why something happened. It is stored as a code, and put into words where a person reads it.
package struct Cause: Record {
  /// The names are part of the D-Bus interface and of the store's format.
  package enum Code: String, Choice {
    /// A code from a newer version.
    case unknown

    // It was taken away.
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

    // Its date went by.
    case skipRequested = "skip-requested"
    case paused
    case ended
    case tooLate = "too-late"
    case unconfirmed
    case stillNagging = "still-nagging"

    // It got no popup of its own.
    case notificationsOff = "notifications-off"
    case popupsOff = "popups-off"
    case nothingToShow = "nothing-to-show"
    case appDeclined = "app-declined"
    case quiet
    case quietHours = "quiet-hours"
    case progressClosed = "progress-closed"
    case inThread = "in-thread"
    case inOverdueSummary = "in-overdue-summary"
    case inOverflowSummary = "in-overflow-summary"

    // Its popup is still to come.
    case noServer = "no-server"
    case serverSilent = "server-silent"
    case serverRefused = "server-refused"
    case screenLocked = "screen-locked"
    case paced

    // Its answer did not reach the app.
    case appKeptStopping = "app-kept-stopping"
    case uncollected

    // A program that was to be run did not succeed.
    case serviceStopped = "service-stopped"
    case exited
    case killed
    case folderGone = "folder-gone"
    case notStarted = "not-started"
    case notOpenable = "not-openable"
  }

  package var code: Code = .unknown
  /// A path, or what another program said.
  package var detail: String = ""
  /// An exit status or a signal.
  package var number: Int = 0
  package var lateness: Span?
  package var limit: Span?

  package init() {}

  package init(_ code: Code, detail: String = "", number: Int = 0) {
    self.code = code
    self.detail = detail
    self.number = number
  }

  package mutating func map(_ field: inout FieldMap) {
    field.always("code", &code)
    field("detail", &detail)
    field("number", &number)
    field("lateness", &lateness)
    field("limit", &limit)
  }
}
