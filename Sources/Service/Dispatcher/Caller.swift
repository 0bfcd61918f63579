package import PopcueModel

/// A program that makes calls, as its transport knows it.
package protocol Caller {
  /// Tells it apart from every other caller. The scheduler knows an attached client by this too.
  var id: String { get }

  /// The app that its sandbox holds it to, or `nil` if it is in none. It throws if that app is unknown.
  func sandboxedApp() throws -> AppID?
  /// Asks the transport to report when it leaves.
  func watchForLeaving()
  /// It has introduced itself as an app.
  func attach(as registration: ClientRegistration)
  /// Keeps the files of these requests for as long as an attached caller stays.
  func lendFiles(of requests: [Request])
  func hasLoan(of path: String) -> Bool
  /// Makes its session the one that gets the popups.
  func claimPopups(then done: @escaping () -> Void)
  /// Waits until the scheduler has heard whether its session's screen is locked.
  func whenLockIsKnown(_ body: @escaping () -> Void)
}
