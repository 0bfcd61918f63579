internal import PopcueBasics
internal import PopcueBus
internal import PopcueDesktop
internal import PopcueDispatcher
internal import PopcueModel
internal import PopcueSystem
internal import PopcueWire

/// Finds out which callers are in a sandbox, on either name.
final class SandboxGate {
  /// Past this many, they are all forgotten. Hearing when each one leaves would cost every `popcue send` far more.
  private static let mostAsked = 1000

  private let queue: CallQueue
  private let callers: BusClients
  /// The ids of the callers that have been asked about.
  private var asked: Set<String> = []
  /// Those that the rules hold for, each with its app if that is known.
  private var confined: [BusClient: AppID?] = [:]

  init(queue: CallQueue, callers: BusClients) {
    self.queue = queue
    self.callers = callers
  }

  /// Holds a new caller's calls until it is known who that is.
  func identify(_ caller: BusClient) {
    if asked.count > Self.mostAsked { asked = [] }
    // A service that is in a sandbox itself has no more to give than its app has.
    guard !Environment.isInFlatpak, confined[caller] == nil, asked.insert(caller.id).inserted else { return }
    queue.append(for: caller.id) { [unowned self] in
      queue.hold(caller.id)
      // On the service's own connection, so that the answer is the bus's.
      FlatpakInfo.find(of: caller.name, asking: caller.session.bus) { [unowned self] finding in
        note(finding, about: caller)
        queue.release(caller.id)
      }
    }
  }

  func confines(_ caller: BusClient) -> Bool { caller.callsSandboxName || confined[caller] != nil }

  func forget(_ caller: BusClient) {
    confined[caller] = nil
  }

  private func note(_ finding: FlatpakInfo.Finding, about caller: BusClient) {
    var app: AppID?
    switch finding {
    case .flatpak(let info):
      guard caller.callsSandboxName || !info.reachesHost else { return }
      app = info.app
    case .noFlatpak:
      return
    case .gone:
      // A script may call and exit without waiting. It is believed unless a sandbox could have done the same.
      guard FlatpakInfo.instances.contains(where: { $0.mayTalk(to: Interface.endpoint.name) && !$0.reachesHost }) else {
        return
      }
      log("a caller left before it could be told from a Flatpak that has \(Interface.endpoint.name), and was refused")
    }
    confined.updateValue(app, forKey: caller)
    callers.follow(caller)
  }

  /// The Flatpak that a caller is held to, or `nil` if it is not confined. It throws if that Flatpak is unknown.
  func app(confining caller: BusClient) throws -> AppID? {
    guard confines(caller) else { return nil }
    guard case let app?? = confined[caller] else {
      throw Failure(
        .notAllowed,
        "\(Interface.sandboxName) is for Flatpak apps, and this caller cannot be identified as one. "
          + "Other programs call \(Interface.endpoint.name).")
    }
    return app
  }
}
