package import PopcueBasics
package import PopcueModel

/// What syncing one line comes to. The same plan is reported and stored, so the two cannot differ.
package struct LinePlan: Sendable {
  package enum Change: Sendable { case new, changed, unchanged }

  package internal(set) var change: Change
  /// The request, with the dates that it is to have.
  package internal(set) var request: Request
  /// The request's own row after the sync, if it has a date left.
  package internal(set) var main: Pending?
  /// The request's snooze and nag after the sync.
  package internal(set) var followUps: [Pending] = []
  /// When the request fires next, even if that is after a pause.
  package internal(set) var nextDate: Instant?
  /// The words of the line's time are the same as at the last sync, so they are not read again.
  package internal(set) var keepsTime: Bool = false
  /// The file that the request's rows came from, which is the former path if the file has been moved.
  var file: String?
  /// The request's dates start afresh.
  var isMoved: Bool = false
  /// The line has come back to its file, and gets the rows that it had when it left.
  var isReturning: Bool = false

  /// Whether the request has no date to come after the sync. A nag does not count, since it is about a date that has
  /// come.
  package var hasPassed: Bool { main == nil && followUps.allSatisfy(\.hasFired) }
}
