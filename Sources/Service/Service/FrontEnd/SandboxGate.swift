internal import PopcueBasics
internal import PopcueBus
internal import PopcueDesktop
internal import PopcueDispatcher
internal import PopcueModel
internal import PopcueSystem
internal import PopcueWire

/// Finds out which callers are in a sandbox, whichever of the service's two bus names they call.
final class SandboxGate {
  /// When `asked` grows past this size, it is emptied. Hearing when each caller leaves would cost every `popcue send`
  /// far more than asking about some callers again.
  private static let mostAsked = 1000

  private let queue: CallQueue
  private let callers: BusClients
  /// The ids of the callers that the bus has been asked about.
  private var asked: Set<String> = []
  /// The callers that are held to ``SandboxTerms``, each with its app if that is known.
  private var confined: [BusClient: AppID?] = [:]

  init(queue: CallQueue, callers: BusClients) {
    self.queue = queue
    self.callers = callers
  }

  /// Holds back a new caller's calls until it is known whether the caller is in a sandbox.
  func identify(_ caller: BusClient) {
    if asked.count > Self.mostAsked { asked = [] }
    // A service that is in a sandbox itself can do no more than its app can, so it confines nobody.
    guard !Environment.isInFlatpak, confined[caller] == nil, asked.insert(caller.id).inserted else { return }
    queue.append(for: caller.id) { [unowned self] in
      queue.hold(caller.id)
      // The question goes over the service's main connection, so that the reply is the bus's own.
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
      // A script may call and exit without waiting. Such a caller is trusted unless a sandbox could have made the call.
      guard FlatpakInfo.instances.contains(where: { $0.mayTalk(to: Interface.endpoint.name) && !$0.reachesHost }) else {
        return
      }
      log("a caller left before it could be told from a Flatpak that has \(Interface.endpoint.name), and was refused")
    }
    confined.updateValue(app, forKey: caller)
    callers.follow(caller)
  }

  /// The Flatpak app that a caller is held to, or `nil` if the caller is not confined. Throws if that app is unknown.
  func app(confining caller: BusClient) throws -> AppID? {
    guard confines(caller) else { return nil }
    guard case let app?? = confined[caller] else {
      throw Failure(
        .notAllowed,
        tr(
          """
          \(Interface.sandboxName) is for Flatpak apps, and this caller cannot be identified as one. \
          Other programs call \(Interface.endpoint.name).
          """))
    }
    return app
  }
}
