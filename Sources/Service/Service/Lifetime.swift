internal import PopcueBasics
internal import PopcueDesktop
internal import PopcueSystem

/// Decides when the service leaves, and makes it leave without losing a call.
final class Lifetime {
  private enum State {
    case serving
    /// The buses have been asked to take the service's name back, and not all have replied.
    case releasingName(Host.Ending, unanswered: Int)
    /// No new call can come. The service leaves once it has replied to the calls that it has.
    case finishing(Host.Ending)
  }

  private let host: Host
  private let sessions: Sessions
  private let loop: EventLoop
  private let isIdle: () -> Bool
  private var state: State = .serving
  private var reviewedActivity = -1
  private var idleTimer: EventLoop.Source?
  private var upgradeTimer: EventLoop.Source?

  init(host: Host, sessions: Sessions, loop: EventLoop, isIdle: @escaping () -> Bool) {
    self.host = host
    self.sessions = sessions
    self.loop = loop
    self.isIdle = isIdle
  }

  var isServing: Bool { if case .serving = state { true } else { false } }
  /// Why the service is leaving. It is `nil` until no new call can come.
  var ending: Host.Ending? { if case .finishing(let ending) = state { ending } else { nil } }

  /// Gives up the service's name in order to leave. With `onlyIfIdle`, a call that was already on its way makes the
  /// service stay after all.
  func stop(_ ending: Host.Ending, onlyIfIdle: Bool = false) {
    guard isServing else { return }
    state = .releasingName(ending, unanswered: sessions.all.count + 1)
    let released = { [unowned self] in nameReleased(onlyIfIdle: onlyIfIdle) }
    for session in sessions.all { session.releaseName(then: released) }
    released()
  }

  /// Starts the wait for an idle exit afresh whenever `activity` has changed.
  func review(activity: Int) {
    guard activity != reviewedActivity else { return }
    reviewedActivity = activity
    idleTimer = nil
    guard !host.isHosted, isIdle() else { return }
    idleTimer = loop.after(host.linger) { [unowned self] in stop(.finished, onlyIfIdle: true) }
  }

  /// Stops the service for an upgrade, after a moment in which the package manager can put every file in place.
  func executableChanged() {
    upgradeTimer = loop.after(.seconds(1)) { [unowned self] in
      if Files.isExecutable(host.executable) { stop(.upgraded) }
    }
  }

  /// Counts one bus's reply. After the last, the service finishes, or takes its name back if it has work again.
  private func nameReleased(onlyIfIdle: Bool) {
    guard case .releasingName(let ending, let unanswered) = state else { return }
    guard unanswered == 1 else {
      state = .releasingName(ending, unanswered: unanswered - 1)
      return
    }
    guard onlyIfIdle, !sessions.all.isEmpty, !isIdle() else {
      state = .finishing(ending)
      return
    }
    state = .serving
    reviewedActivity = -1
    for session in sessions.all {
      session.requestName { [unowned self] isOwner in
        if !isOwner { stop(.finished) }
      }
    }
  }
}
