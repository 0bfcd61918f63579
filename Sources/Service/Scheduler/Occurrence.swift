internal import PopcueBasics
internal import PopcueModel

/// One firing of a request.
struct Occurrence {
  var request: Request
  var due: Instant
  /// How many overdue occurrences this one stands for.
  var count: Int = 1
  /// When the first of those overdue occurrences was due.
  var firstDue: Instant?
  /// The message comes from an ntfy server's cache, having been published while there was no connection.
  var isReplayed: Bool = false
  var purpose: Showing.Purpose?
  /// The app that an authorization prompt asks about.
  var subject: AppID = ""
  /// The app whose text a notice repeats.
  var quotedApp: AppID?
}
