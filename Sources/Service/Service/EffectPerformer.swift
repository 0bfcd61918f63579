internal import PopcueApps
internal import PopcueBasics
internal import PopcueBus
internal import PopcueDesktop
internal import PopcueModel
internal import PopcueRemote
internal import PopcueScheduler
internal import PopcueSystem
internal import PopcueTime

/// Performs effects through the desktop's adapters, and feeds what they report back in as events.
struct EffectPerformer {
  private typealias Start = (_ ended: @escaping (Cause?) -> Void) -> Void

  let runner: TurnRunner
  let sessions: Sessions
  let vault: FileVault
  let machine: Machine
  let locator: Locator
  let transport: Transport
  let streams: Streams
  let downloader: Downloader
  let extensions: ExtensionRunner
  let calendars: CalendarKeeper
  let ringer: Ringer
  let phone: PhoneLink
  let wakeTimer: WakeTimer
  let inhibitor: SleepInhibitor

  /// Performs an effect that is for the desktop or the network. ``BusFrontEnd`` performs those that are for callers.
  func perform(_ effect: Effect) {
    let desktop = sessions.current
    switch effect {
    case .notify(let ticket, let popup):
      desktop?.server.notify(popup) { [opening = runner.opening] result in
        switch result {
        case .success(let id): runner.feed(in: opening) { try $0.notifyReturned(ticket, popup: id) }
        case .failure(let error):
          let isRepeat = error.name == NotificationServer.repeatError
          runner.feed(in: opening) { try $0.notifyFailed(ticket, reason: error.description, isRepeat: isRepeat) }
        }
      }
    case .close(let popup): desktop?.server.close(popup)
    case .findServer: desktop?.server.find()
    case .run(let command): run(command)
    case .request(let request, let serial):
      let order = TransportOrder(.request, request, access: streams.trust(for: request.url))
      runButton(serial: serial) { ended in transport.perform(order) { ended($0.cause) } }
    case .copy(let text, let serial): runButton(serial: serial) { sessions.current?.launcher.copy(text, ended: $0) }
    case .completeTask(let id, let serial): runButton(serial: serial) { calendars.completeTask(id, ended: $0) }
    case .transform(let serial, let manifest): extensions.transform(serial: serial, with: manifest)
    case .download(let downloads, let serial, let message):
      downloader.fetch(downloads, serial: serial, message: message)
    case .channelsChanged: streams.reconcile()
    case .open(let target, let app, let token): open(target, for: app, token: token)
    case .openView(let key, let serial, let token):
      openWindow(["view", key.app.text, key.id.text, "\(serial)"], token: token) { try $0.viewClosed(serial: serial) }
    case .openViewIfPopupsAreHidden(let key, let serial):
      let traits = runner.scheduler?.server
      desktop?.desktop.hidesPopups(on: traits) { isHidden in
        if isHidden || traits == nil { perform(.openView(key, serial: serial, activationToken: nil)) }
      }
    case .openCenter(let token): openWindow(["center", "delivered"], token: token) { _ in }
    case .launchApp(let app, let response): launch(app, for: response)
    case .play(let sound): play(sound)
    case .ring(let sound): ringer.ring(sound)
    case .callPhoneServer(let order, let trip): phone.call(order, trip: trip)
    case .followTaps(let channel): phone.follow(channel)
    case .wakeMachine(let date): wakeTimer.set(for: date)
    case .keepAwake(let isWanted): inhibitor.hold(isWanted)
    case .setBadge(let app, let count): for session in sessions.all { session.badges.set(count, for: app) }
    case .followLocation(let isWanted): locator.follow(isWanted)
    case .watchDesktop(let traits): sessions.watchDesktop(traits)
    case .sendingEnded, .serverIsAbsent, .orderEnded, .authorizationSettled, .announce, .scheduleChanged, .publish,
      .offer,
      .askToPresent:
      break
    }
  }

  func serverReported(_ event: NotificationServer.Event) {
    switch event {
    case .appeared(let identity, let information):
      machine.windowsHaveFailed = false
      runner.feed { try $0.serverAppeared(identity: identity, information) }
    case .vanished: runner.feed { try $0.serverVanished() }
    case .notFound(let isWorthRetrying): runner.feed { try $0.serverNotFound(isWorthRetrying: isWorthRetrying) }
    case .signal(let signal, let popup): runner.feed { try $0.serverSignalled(signal, popup: popup) }
    }
  }

  func locatorReported(_ event: Locator.Event) {
    switch event {
    case .located(let latitude, let longitude, let accuracy):
      runner.feed { try $0.located(at: Position(latitude: latitude, longitude: longitude, accuracy: accuracy)) }
    case .refused(let reason):
      runner.feed { $0.tell(.locationRefused(reason)) }
    }
  }

  private func run(_ command: ShellCommand) {
    let start: Start = { ended in
      sessions.current?.launcher.start(
        ["/bin/sh", "-c", command.script], in: command.folder.nonEmpty, variables: command.variables,
        token: command.activationToken, ended: ended)
    }
    runOnce(reporting: { try $0.commandEnded(serial: command.serial, problem: $1) }, start)
  }

  /// Starts the work of a button, and reports its end to the scheduler.
  private func runButton(serial: Int, _ start: @escaping Start) {
    runOnce(reporting: { try $0.buttonEnded(serial: serial, problem: $1) }, start)
  }

  /// Starts work only once the store's note that it has started is on the disk, or a crash could have it run twice.
  private func runOnce(reporting event: @escaping (borrowing Events, Cause?) throws -> Void, _ start: @escaping Start) {
    runner.whenDurable { [opening = runner.opening] isDurable in
      guard isDurable else { return }
      start { problem in runner.feed(in: opening) { try event($0, problem) } }
    }
  }

  private func open(_ target: String, for app: AppID, token: String?) {
    sessions.current?.launcher.open(vault.lastingName(for: target), token: token) { problem in
      if let problem { runner.feed { $0.tell(.openFailed(target: target, app: app, problem)) } }
    }
  }

  private func openWindow(_ arguments: [String], token: String?, closed: @escaping TurnRunner.Event) {
    let command = [machine.windowProgram ?? "popcue-window"] + arguments
    sessions.current?.launcher.start(command, token: token) { [opening = runner.opening] problem in
      if let problem {
        log(problem.saying(about: "popcue-window"))
        machine.windowsHaveFailed = true
      }
      runner.feed(in: opening, closed)
    }
  }

  private func launch(_ app: App, for response: Response) {
    let entry = app.identity.launchCommand.isEmpty ? machine.entry(of: app.id) : nil
    let variables = [
      "POPCUE_APP_ID": app.id.text, "POPCUE_LAUNCH": response.isForeground ? "foreground" : "background",
    ]
    sessions.current?.launcher.start(
      entry?.launchCommand ?? app.identity.launchCommand, variables: variables, token: response.activationToken
    ) { problem in
      if let problem { runner.feed { try $0.launchFailed(of: app, problem: problem) } }
    }
  }

  private func play(_ sound: Sound) {
    guard let session = sessions.current else { return }
    var lasting = sound
    lasting.file = sound.file.map(vault.lastingName)
    let ended = { [lasting] in
      if let file = lasting.file, file != sound.file { Files.remove(file.parentPath) }
    }
    session.desktop.hidesPopups(on: sound.isCritical ? nil : runner.scheduler?.server) { [lasting] isHidden in
      if isHidden { ended() } else { session.sounds.play(lasting, ended: ended) }
    }
  }
}

extension Effect {
  /// Whether the effect is for the server. Such effects are performed first, since nothing else is as pressing.
  var isForServer: Bool {
    switch self {
    case .notify, .close: true
    default: false
    }
  }
}
