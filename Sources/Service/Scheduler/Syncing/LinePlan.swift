package import PopcueBasics
package import PopcueModel

/// What syncing one line comes to. The same plan is reported and stored, so the two cannot differ.
package struct LinePlan: Sendable {
  package enum Change: Sendable { case new, changed, unchanged }

  package internal(set) var change: Change
  /// With the dates that it is to have.
  package internal(set) var request: Request
  /// The request's own row afterwards, if it has a date left.
  package internal(set) var main: Pending?
  /// Its snooze and its nag afterwards.
  package internal(set) var followUps: [Pending] = []
  /// When it fires next, also if that is after a pause.
  package internal(set) var nextDate: Instant?
  /// The words of its time are those that were synced, so they are not read again.
  package internal(set) var keepsTime: Bool = false
  /// The file that its rows came from, which is another if that has been moved.
  var file: String?
  /// Its dates start afresh.
  var isMoved: Bool = false
  /// Its rows are those that it had when it left its file.
  var isReturning: Bool = false

  /// No date of it is pending afterwards. A nag is about one that has come.
  package var hasPassed: Bool { main == nil && followUps.allSatisfy(\.hasFired) }
}
