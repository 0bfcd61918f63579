internal import PopcueBasics
internal import PopcueBus
internal import PopcueSystem
internal import PopcueWire

/// Tells a service that is busy from one that is stopped or hung, by whether it answers a ping.
///
/// A call that is answered within a second costs no ping.
final class Liveness {
  private static let interval: Span = .seconds(1)
  /// Checks are counted rather than timed, so that a suspend or a stop of this process counts as only one.
  private static let mostSilentChecks = 5

  /// The uptime at which to call ``isLost(whileWaiting:)`` again. `nil` while no reply is awaited.
  private(set) var nextCheck: Span?

  private let bus: Connection
  private let service: String
  private var silentChecks = 0
  private var isPinging = false

  init(of service: String, on bus: Connection) {
    self.service = service
    self.bus = bus
  }

  /// The service has been found lost, and has said nothing since.
  var isSilent: Bool { silentChecks >= Self.mostSilentChecks }

  /// Call on every reply.
  func heard() {
    silentChecks = 0
    nextCheck = nil
  }

  /// The bus keeps order, so `answered` also says that the service has taken every earlier call.
  func ping(then answered: @escaping () -> Void) {
    let peer = Endpoint(service, Interface.endpoint.path, interface: "org.freedesktop.DBus.Peer")
    // An error means that the service has gone, which the waiting calls learn for themselves.
    bus.call(peer.call("Ping"), timeout: nil) { [weak self] _ in
      self?.heard()
      answered()
    }
  }

  /// Call before each sleep. It pings when one is due, and returns true once too many checks have met silence.
  func isLost(whileWaiting isWaiting: Bool) -> Bool {
    let now = SystemClock.uptime
    let isDue = isWaiting && nextCheck.map { $0 <= now } == true
    if !isWaiting || isDue { nextCheck = nil }
    if isDue {
      silentChecks += 1
      if !isPinging { ping { [weak self] in self?.isPinging = false } }
      isPinging = true
      if isSilent { return true }
    }
    if isWaiting, nextCheck == nil { nextCheck = now + Self.interval }
    return false
  }

  /// Says which process does not answer, and what to do about it. It blocks to ask the bus.
  func diagnosis() -> Failure {
    let question = Endpoint.bus.call("GetConnectionUnixProcessID", .string(service))
    guard let id = try? bus.call(question, timeout: .seconds(1)).first?.integer else {
      return Failure(.unavailable, tr("neither the service nor the session bus answers. Log out and in again."))
    }
    let lines = Files.text(of: "/proc/\(id)/status")?.pieces(separatedBy: "\n") ?? []
    let status = Dictionary(lines.compactMap { $0.splitOnce(at: ":") }) { first, _ in first }.mapValues(\.trimmed)
    // The name matters, since the service may be running inside an app.
    let process = [status["Name"], tr("process \(id)")].compactMap { $0 }.joined(separator: ", ")
    let state =
      status["State"]?.lowercased().first == "t"
      ? tr("the service (\(process)) is stopped. Continue it with 'kill -CONT \(id)'.")
      : tr(
        """
        the service (\(process)) does not answer. \
        If that lasts, end it with 'kill -KILL \(id)': nothing stored is lost.
        """)
    return Failure(.unavailable, state + " " + tr("Once it runs again, it may still do what was asked."))
  }
}
