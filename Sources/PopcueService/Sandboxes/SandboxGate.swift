internal import PopcueBus
internal import PopcueDesktop
internal import PopcueModel
internal import PopcueWire

/// Every call to the name for sandboxes passes here. It needs a known Flatpak app, and a rule that lets it through.
final class SandboxGate {
  private let rules: SandboxRules
  private let queue: CallQueue
  private let callers: Callers
  private var asked: Set<Caller> = []
  private var apps: [Caller: String] = [:]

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
    guard asked.insert(caller).inserted else { return }
    queue.hold(caller)
    callers.follow(caller)
    // On the connection that no sandbox can reach, so that the answer is the bus's own.
    FlatpakInfo.findApp(of: caller.name, asking: caller.session.bus) { [unowned self] app in
      apps[caller] = app
      queue.release(caller)
    }
  }

  func forget(_ caller: Caller) {
    asked.remove(caller)
    apps[caller] = nil
  }

  /// Returns the input as it is to be served, and has the call conceal what its reply must not show.
  func admit<Input, Output>(_ call: inout Call<Output>, to method: Method<Input, Output>) throws -> Input {
    guard let app = apps[call.caller] else {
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
