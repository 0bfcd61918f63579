internal import PopcueBasics
internal import PopcueModel

/// A request whose time has come.
struct Occurrence {
  var request: Request
  var due: Instant
  /// How many overdue occurrences it stands for.
  var count: Int = 1
  /// The date of the first of those.
  var firstDue: Instant?
  /// It was published while there was no connection.
  var isReplayed: Bool = false
  var purpose: Showing.Purpose?
  /// The app that an authorization prompt asks about.
  var subject: AppID = ""
  /// The app whose text a notice repeats.
  var quotedApp: AppID?
}
