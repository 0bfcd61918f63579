internal import PopcueBasics
internal import PopcueModel
internal import PopcueScheduler
internal import PopcueStore
internal import PopcueWire

// The methods for an app's settings, and for a program that speaks for an app.
extension Dispatcher {
  func serveApps() {
    serveSettings()
    serveAttachedClients()
    serveWaiting()
  }

  /// Forgets any launch command left by an earlier install on the host, which would start in place of the Flatpak.
  func forgetLaunchCommand(of guest: Guest) throws {
    guard try !runner.read({ store, _ in try store.app(guest.app).identity.launchCommand.isEmpty }) else { return }
    try runner.turn(needsDisk: false) { try $0.forgetLaunchCommand(of: guest.app) }
  }

  private func serveSettings() {
    let onlyPlainButtons = SandboxTerms<CategoryChange, Nothing>.open { change, guest in
      for category in change.categories { try category.actions.checkForSandbox() }
      change.app = guest.app
    }
    serveInOneTurn(Interface.setCategories, sandbox: onlyPlainButtons) { try $0.change($1) }

    let onlyBadge = SandboxTerms<AppChange, Nothing>.open { change, guest in
      try change.requireOpenKeys()
      change.app = guest.app
      change.needsAuthorization = true
    }
    serve(Interface.configureApp, sandbox: onlyBadge) { [unowned self] change, call in
      guard !change.forgets else {
        return try order(for: call, by: { try $0.forget(change.app) }, reply: { _ in Nothing() })
      }
      try runner.turn(needsDisk: true) { try change.apply(to: $0) }
      call.replyOnceSynced(Nothing())
    }

    serveInOneTurn(Interface.quickAction, sandbox: .closed) {
      try $0.quickActionChosen($1.type, of: $1.app, activationToken: $1.activationToken)
    }
  }

  /// An app has to be able to show something on a full disk, so none of these methods needs the disk.
  private func serveAttachedClients() {
    let noIdentity = SandboxTerms<ClientRegistration, Nothing>.open { [unowned self] registration, guest in
      try registration.requireOpenKeys()
      registration.app = guest.app
      try forgetLaunchCommand(of: guest)
    }
    serve(Interface.attach, sandbox: noIdentity) { [runner] registration, call in
      try runner.turn(
        needsDisk: false, { try $0.clientAttached(call.caller.id, registration) },
        first: { call.caller.attach(as: registration) })
      call.reply(Nothing())
    }

    let ownShowing = SandboxTerms<ClientReply, Nothing>.open { [runner] reply, guest in
      try guest.require(owner: runner.read { try $1.showing(serial: reply.serial)?.key.app }, serial: reply.serial)
    }
    serve(Interface.present, sandbox: ownShowing) { [runner] reply, call in
      try runner.turn(needsDisk: false) { try $0.appDecided(serial: reply.serial, reply.presentation) }
      call.reply(Nothing())
    }

    let ownResponse = SandboxTerms<ClientReply, Nothing>.open { [runner] reply, guest in
      try guest.require(
        owner: runner.read { store, _ in try store.app(ofResponse: reply.serial) }, serial: reply.serial)
    }
    serve(Interface.finish, sandbox: ownResponse) { [runner] reply, call in
      try runner.turn(needsDisk: false) { try $0.responseHandled(serial: reply.serial) }
      runner.afterSync { _ in call.reply(Nothing()) }
    }
  }

  /// The methods whose reply waits for the person.
  private func serveWaiting() {
    serve(Interface.authorize, sandbox: .open(admit: { $0.app = $1.app }, conceal: { $0.removeHostDetails() })) {
      [runner, waiting] request, call in
      _ = try runner.turn(
        needsDisk: false, { try $0.authorize(request.app, for: request.permissions) },
        first: { app in
          if let app { return runner.afterSync { _ in call.reply(app) } }
          waiting.awaitPrompt(call, about: request.app)
          call.caller.watchForLeaving()
        })
    }

    serve(Interface.wait, sandbox: .open(admit: { $0.app = $1.app }, conceal: { $0.removeHostDetails() })) {
      [runner, waiting] query, call in
      let key = Key(app: query.app ?? Key.defaultApp, id: try query.id.required(tr("'id' is missing")))
      _ = try runner.turn(
        needsDisk: false, { try $0.awaitAnswer(to: key, after: query.after.first.map { HistoryMark(after: Int($0)) }) },
        first: { entry, mark in
          if let entry, entry.endsWait { return call.reply(entry.worded) }
          waiting.awaitAnswer(call, to: key, after: mark)
          call.caller.watchForLeaving()
        })
    }
  }
}

extension AppChange {
  /// Applies the whole change except for `forgets`, which takes more than one turn.
  fileprivate func apply(to events: borrowing Events) throws {
    try Limits.check(identifier: app, tr("the app id"))
    if let badgeCount { try events.setBadge(badgeCount, of: app, needingAuthorization: needsAuthorization) }
    if opensSettings { try events.openSettings(of: app) }
    try events.configure(app, authorization: authorization, settings: settings)
  }
}
