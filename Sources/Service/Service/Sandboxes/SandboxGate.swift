internal import PopcueBasics
internal import PopcueBus
internal import PopcueDesktop
internal import PopcueSystem
internal import PopcueWire

/// Finds out which callers are in a sandbox, on either name. Each of their calls needs a known Flatpak app, and a rule
/// that lets it through.
final class SandboxGate {
  /// Past this many, they are all forgotten. Hearing when each one leaves would cost every `popcue send` far more.
  private static let mostAsked = 1000

  private let rules: SandboxRules
  private let queue: CallQueue
  private let callers: Callers
  /// The ids of the callers that have been asked about.
  private var asked: Set<String> = []
  /// Those that the rules hold for, each with its app if that is known.
  private var confined: [Caller: String?] = [:]

  init(rules: SandboxRules, queue: CallQueue, callers: Callers) {
    self.rules = rules
    self.queue = queue
    self.callers = callers
  }

  var introspection: String {
    Interface.introspection(
      methods: rules.methodNames, signals: [Interface.responded.name, Interface.willPresent.name])
  }

  /// Holds a new caller's calls until it is known who that is.
  func identify(_ caller: Caller) {
    if asked.count > Self.mostAsked { asked = [] }
    // A service that is in a sandbox itself has no more to give than its app has.
    guard !Environment.isInFlatpak, confined[caller] == nil, asked.insert(caller.id).inserted else { return }
    queue.append(for: caller) { [unowned self] in
      queue.hold(caller)
      // On the service's own connection, so that the answer is the bus's.
      FlatpakInfo.find(of: caller.name, asking: caller.session.bus) { [unowned self] finding in
        note(finding, about: caller)
        queue.release(caller)
      }
    }
  }

  func confines(_ caller: Caller) -> Bool { caller.callsSandboxName || confined[caller] != nil }

  func forget(_ caller: Caller) {
    confined[caller] = nil
  }

  private func note(_ finding: FlatpakInfo.Finding, about caller: Caller) {
    var app: String?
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

  /// Returns the input as it is to be served, and has the call conceal what its reply must not show.
  func admit<Input, Output>(_ call: inout Call<Output>, to method: Method<Input, Output>) throws -> Input {
    guard case let app?? = confined[call.caller] else {
      throw Failure(
        .notAllowed,
        "\(Interface.sandboxName) is for Flatpak apps, and this caller cannot be identified as one. "
          + "Other programs call \(Interface.endpoint.name).")
    }
    guard let rule = rules[method] else { throw Failure(closedToSandboxes: "the method \(method.name)") }
    var input = try Input(arguments: call.message.arguments, strict: true)
    try rule.admit(&input, SandboxRules.Guest(app: app, id: call.caller.id, files: Set(call.message.files.keys)))
    call.conceal = rule.conceal
    return input
  }
}

extension Failure {
  init(closedToSandboxes what: String) {
    self.init(.notAllowed, "\(what) is not open to an app in a sandbox")
  }
}
