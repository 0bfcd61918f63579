internal import PopcueBasics
internal import PopcueModel
internal import PopcueScheduler
internal import PopcueStore
internal import PopcueWire

/// The methods that are open to sandboxes, and on what terms. One that is not listed here is closed.
struct SandboxRules {
  struct Guest {
    /// Its Flatpak id, which takes the place of any app that it names.
    let app: String
    let id: String
    /// The paths for which the call carries an open file.
    let files: Set<String>
  }

  struct Rule<Input, Output> {
    let admit: (inout Input, Guest) throws -> Void
    let conceal: (inout Output) -> Void
  }

  private var rules: [String: Any] = [:]

  init(runner: TurnRunner, vault: FileVault) {
    open(Interface.add) { request, guest in
      try request.checkForSandbox { guest.files.contains($0) || vault.isLent($0, to: guest.id) }
      request.key.app = guest.app
      request.needsAuthorization = true
      try guest.forgetLaunchCommand(with: runner)
    }
    open(Interface.cancel) { $0.app = $1.app }
    open(Interface.setCategories) { change, guest in
      for category in change.categories { try category.actions.checkForSandbox() }
      change.app = guest.app
    }
    open(Interface.authorize, admit: { $0.app = $1.app }, conceal: { $0.removeHostDetails() })
    open(Interface.configureApp) { change, guest in
      try change.requireOnly(["app", "badge-count", "needs-authorization"])
      change.app = guest.app
      change.needsAuthorization = true
    }
    open(Interface.attach) { registration, guest in
      try registration.checkForSandbox()
      registration.app = guest.app
      try guest.forgetLaunchCommand(with: runner)
    }
    open(Interface.present) { reply, guest in
      try guest.require(owner: runner.read { try $1.showing(serial: reply.serial)?.key.app }, serial: reply.serial)
    }
    open(Interface.finish) { reply, guest in
      try guest.require(
        owner: runner.read { store, _ in try store.app(ofResponse: reply.serial) }, serial: reply.serial)
    }
    open(Interface.wait, admit: { $0.app = $1.app }, conceal: { $0.removeHostDetails() })
    open(Interface.status, admit: { _, _ in }, conceal: { $0.removeHostDetails() })
    openList(Interface.listPending) { $0.request.removeHostDetails() }
    openList(Interface.listDelivered) { $0.request.removeHostDetails() }
    openList(Interface.listCategories) { $0.actions.removeHostDetails() }
    openList(Interface.listApps) { $0.app.removeHostDetails() }
    openList(Interface.history) { $0.removeHostDetails() }
  }

  var methodNames: [String] { Array(rules.keys) }

  subscript<Input, Output>(method: Method<Input, Output>) -> Rule<Input, Output>? {
    rules[method.name] as? Rule<Input, Output>
  }

  private mutating func open<Input, Output>(
    _ method: Method<Input, Output>, admit: @escaping (inout Input, Guest) throws -> Void,
    conceal: @escaping (inout Output) -> Void = { _ in }
  ) {
    rules[method.name] = Rule(admit: admit, conceal: conceal)
  }

  private mutating func openList<Item>(_ method: Method<Query, Page<Item>>, conceal: @escaping (inout Item) -> Void) {
    open(
      method, admit: { $0.app = $1.app },
      conceal: { page in
        for index in page.items.indices { conceal(&page.items[index]) }
      })
  }
}

extension SandboxRules.Guest {
  /// What an earlier install on the host has left would be started in place of the Flatpak.
  fileprivate func forgetLaunchCommand(with runner: TurnRunner) throws {
    guard try !runner.read({ store, _ in try store.app(app).identity.launchCommand.isEmpty }) else { return }
    try runner.turn(needsDisk: false) { try $0.forgetLaunchCommand(of: app) }
  }

  /// Another app's serial is refused in the same words as one that does not exist.
  fileprivate func require(owner: String?, serial: Int) throws {
    guard owner?.isSameID(as: app) == true else {
      throw Failure(.unknownID, "nothing of \(app.quoted) has the serial \(serial)")
    }
  }
}
