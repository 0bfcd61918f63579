internal import PopcueBasics
internal import PopcueBus
internal import PopcueSystem
internal import PopcueWire

/// Decides whether a call that did not reach a service, or was cut off by a restart, is sent again.
struct Retries: Sendable {
  private static let mostAttempts = 8

  /// The call waits for a person, and so may rightly see any number of restarts.
  var waitsForUser: Bool = false
  private let isRepeatable: Bool
  private var attempts = 0
  private var sentAt: Span = .zero

  init(of method: Method<some Record, some Record>) {
    isRepeatable = method.isRepeatable
  }

  mutating func noteSending() {
    attempts += 1
    sentAt = SystemClock.uptime
  }

  mutating func noteReply() {
    if waitsForUser, SystemClock.uptime - sentAt > .seconds(1) { attempts = 1 }
  }

  /// A call that no service has seen can always be sent again. One that a service may have carried out has to be repeatable.
  func allowAnother(after error: BusError, wasSent: Bool = true) -> Bool {
    let wasCutOff = error.meansVanished || error == .disconnected
    return attempts < Self.mostAttempts && (!wasSent || error.meansAbsent || (isRepeatable && wasCutOff))
  }
}
