internal import PopcueBus
internal import PopcueDesktop
internal import PopcueModel
internal import PopcueScheduler
internal import PopcueSystem
internal import PopcueWire

// Performing the scheduler's effects, and bringing their results back as events.
extension Service {
  func perform(_ effects: [Effect]) {
    // Popups go first: nothing else is as pressing.
    for effect in effects where effect.concernsServer { perform(effect) }
    var announced: Set<String> = []
    for effect in effects where !effect.concernsServer {
      if case .announce(let app) = effect, !announced.insert(app).inserted { continue }
      perform(effect)
    }
  }

  func serverReported(_ event: NotificationServer.Event) {
    switch event {
    case .appeared(let identity, let information):
      machine.windowsHaveFailed = false
      feed { try $0.serverAppeared(identity: identity, information) }
    case .vanished: feed { try $0.serverVanished() }
    case .notFound(let isWorthRetrying): feed { try $0.serverNotFound(isWorthRetrying: isWorthRetrying) }
    case .signal(let signal, let popup): feed { try $0.serverSignalled(signal, popup: popup) }
    }
    endDelayedHandovers()
  }

  func locatorReported(_ event: Locator.Event) {
    switch event {
    case .located(let latitude, let longitude, let accuracy):
      feed { $0.located(at: Position(latitude: latitude, longitude: longitude, accuracy: accuracy)) }
    case .refused(let reason):
      feed { $0.tell(.locationRefused(reason)) }
    }
  }

  private func perform(_ effect: Effect) {
    switch effect {
    case .notify(let ticket, let popup):
      server.notify(popup) { [unowned self] result in
        switch result {
        case .success(let id): feed { try $0.notifyReturned(ticket, popup: id) }
        case .failure(let error): feed { try $0.notifyFailed(ticket, reason: error.description) }
        }
      }
    case .close(let popup): server.close(popup)
    case .findServer: server.find()
    case .handoverEnded(let serial, let problem): endHandover(serial: serial, problem: problem?.inWords)
    case .serverIsAbsent: endDelayedHandovers()
    case .withdrawalEnded(let number, let count): callers.withdrawals.removeValue(forKey: number)?(count)
    case .run(let command): run(command)
    case .open(let target, let token): open(target, token: token)
    case .openView(let key, let serial, let token):
      openWindow(["view", key.app, key.id, "\(serial)"], token: token) { try $0.viewClosed(serial: serial) }
    case .openCenter(let token): openWindow(["center"], token: token) { _ in }
    case .launchApp(let app, let response): launch(app, for: response)
    case .offer(let response, let client): bus.send(Interface.responded.message(response, to: client))
    case .askToPresent(let showing, let client): bus.send(Interface.willPresent.message(showing, to: client))
    case .authorizationSettled(let app):
      for prompt in callers.prompts where prompt.app == app.id { prompt.call.reply(app, after: syncs) }
      callers.prompts.removeAll { $0.app == app.id }
    case .publish(let entry): publish(entry.worded)
    case .announce(let app): bus.send(Interface.updated.message(Key(app: app, id: "")))
    case .play(let sound): play(sound)
    case .setBadge(let app, let count): badges.set(count, for: app)
    case .followLocation(let isWanted): locator.follow(isWanted)
    }
  }

  private func publish(_ entry: HistoryEntry) {
    bus.send(Interface.changed.message(entry))
    guard entry.endsWait else { return }
    for handover in callers.handovers.removeValue(forKey: entry.serial) ?? [] {
      var receipt = handover.receipt
      (receipt.status, receipt.reason) = (entry.outcome == .answered ? .shown : .suppressed, entry.reason)
      handover.call.reply(receipt)
    }
    let isEnded = { (wait: Callers.Wait) in wait.key == entry.key && entry.serial > wait.mark }
    for wait in callers.waits where isEnded(wait) { wait.call.reply(entry) }
    callers.waits.removeAll(where: isEnded)
  }

  private func run(_ command: Command) {
    let ended = { [unowned self] (problem: Cause?) in
      feed { try $0.commandEnded(serial: command.serial, problem: problem) }
    }
    syncs.afterSync { [unowned self] failure in
      if let failure { return ended(Cause(.notStarted, detail: failure.description)) }
      launcher.start(
        ["/bin/sh", "-c", command.script], in: command.folder.nonEmpty, variables: command.variables,
        token: command.activationToken, ended: ended)
    }
  }

  private func open(_ target: String, token: String?) {
    launcher.open(lend(target), token: token) { [unowned self] problem in
      guard let problem else { return }
      feed { $0.tell(.openFailed(target: target, problem)) }
    }
  }

  private func openWindow(_ arguments: [String], token: String?, closed: @escaping Event) {
    launcher.start([machine.windowProgram ?? "popcue-window"] + arguments, token: token) { [unowned self] problem in
      if let problem {
        log(problem.saying(about: "popcue-window"))
        machine.windowsHaveFailed = true
      }
      feed(closed)
    }
  }

  private func launch(_ app: App, for response: Response) {
    let entry = app.identity.launchCommand.isEmpty ? machine.entry(of: app.id) : nil
    let variables = ["POPCUE_APP_ID": app.id, "POPCUE_LAUNCH": response.isForeground ? "foreground" : "background"]
    launcher.start(
      (entry?.identity ?? app.identity).launchCommand, in: entry?.workingFolder, variables: variables,
      token: response.activationToken
    ) { [unowned self] problem in
      if let problem { feed { $0.launchFailed(of: app, problem: problem) } }
    }
  }

  private func play(_ sound: Sound) {
    var loan = sound
    loan.file = sound.file.map(lend)
    let ended = { [loan] in if let file = loan.file, file != sound.file { Files.remove(file.parentPath) } }
    server.isQuiet(by: sound.isCritical ? nil : scheduler.server?.quietSwitch) { [unowned self, loan] isQuiet in
      if isQuiet { ended() } else { sounds.play(loan, ended: ended) }
    }
  }
}

extension Effect {
  fileprivate var concernsServer: Bool {
    switch self {
    case .notify, .close: true
    default: false
    }
  }
}
