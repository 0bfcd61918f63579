package import PopcueModel

/// A program that makes calls, as its transport knows it.
package protocol Caller {
  /// Tells this caller apart from every other. The scheduler knows an attached client by the same id.
  var id: String { get }

  /// The app that the caller's sandbox holds it to, or `nil` if it is in no sandbox. Throws if that app is unknown.
  func sandboxedApp() throws -> AppID?
  /// Asks the transport to report when the caller leaves.
  func watchForLeaving()
  /// Records that the caller has introduced itself as an app.
  func attach(as registration: ClientRegistration)
  /// Keeps the files of these requests for as long as an attached caller stays.
  func lendFiles(of requests: @autoclosure () -> [Request])
  /// Whether `path` is one of the files that have been lent to the caller.
  func hasLoan(of path: String) -> Bool
  /// Makes the caller's session the one that gets the popups.
  func claimPopups(then done: @escaping () -> Void)
  /// Runs `body` once the scheduler has heard whether the screen of the caller's session is locked.
  func whenLockIsKnown(_ body: @escaping () -> Void)
}
