internal import Dispatch
internal import PopcueBasics
internal import PopcueBus
internal import PopcueDesktop
internal import PopcueFiles
internal import PopcueScheduler
internal import PopcueSystem
internal import PopcueTime
internal import PopcueWire

/// Connects the service's components and runs them on one thread. No component knows of those that use it.
///
/// Bus calls are asynchronous, and syncs, file copies, the reading of imports and calendars, and extensions run on
/// other threads. The loop does wait for these:
///
/// - SQLite's reads and writes, the lookup of desktop entries, zones, manifests and strings, and the start of a
/// program.
/// - A checkpoint's copying of pages, and one sync of the log's header after it. ``StoreKeeper`` bounds that.
/// - The upgrade or recovery of a store, and its copy to or from memory, each of which happens once.
/// - The bus's handshake, on a connection for an app's badge, another session's sandboxes, the desktop's calendars or
///   systemd.
/// - Another program's write lock on the store, for a second at most.
/// - The decoding of one bus message, and the check of its user info.
///
/// Handlers capture their owners as `unowned`, which is safe because no handler runs once the loop has stopped.
final class Service {
  private let host: Host
  private let loop: EventLoop
  private let systemBus: Connection?
  private let machine = Machine()
  private let runner: TurnRunner
  private let sessions: Sessions
  private let vault: FileVault
  private let importer: Importer
  private let transport: Transport
  private let streams: Streams
  private let phone: PhoneLink
  private let wakeTimer: WakeTimer
  private let calendars: CalendarKeeper
  private lazy var locator: Locator = Locator(systemBus: systemBus, loop: loop) { [unowned self] in
    performer.locatorReported($0)
  }
  private lazy var performer: EffectPerformer = EffectPerformer(
    runner: runner, sessions: sessions, vault: vault, machine: machine, locator: locator, transport: transport,
    streams: streams, downloader: Downloader(folder: host.folder, runner: runner, transport: transport, vault: vault),
    extensions: ExtensionRunner(runner: runner, sessions: sessions, vault: vault, loop: loop), calendars: calendars,
    ringer: Ringer(loop: loop) { [sessions] in sessions.current?.launcher }, phone: phone, wakeTimer: wakeTimer,
    inhibitor: SleepInhibitor(systemBus: systemBus))
  private lazy var frontEnd: BusFrontEnd = BusFrontEnd(
    runner: runner, sessions: sessions, importer: importer, vault: vault, locator: locator, wakeTimer: wakeTimer,
    streams: streams,
    transport: transport, calendars: calendars,
    status: StatusReporter(
      host: host, runner: runner, sessions: sessions, machine: machine, locator: locator, wakeTimer: wakeTimer),
    loop: loop, quit: { [unowned self] in quit() })
  private lazy var lifetime: Lifetime = Lifetime(host: host, sessions: sessions, loop: loop) { [unowned self] in
    frontEnd.isIdle && importer.isIdle && runner.isIdle && calendars.isIdle
  }
  private var systemWatchers: [FileWatcher] = []
  private var dataWatcher: FileWatcher?
  /// Whether the front end and the importer were both idle at the last review.
  private var wereOthersIdle = false
  private var idlenessChanges = 0
  private var fatalFailure: Failure?

  init(host: Host) throws {
    self.host = host
    loop = try EventLoop()
    systemBus = try? Connection(address: Environment.systemBusAddress)
    runner = try TurnRunner(folder: host.folder, environment: machine, loop: loop)
    sessions = Sessions(systemBus: systemBus, servesSandboxes: !host.isHosted, loop: loop)
    let fileWorker = DispatchQueue(label: "org.popcue.files")
    vault = FileVault(folder: host.folder, runner: runner, loop: loop, worker: fileWorker)
    importer = Importer(folder: host.folder, runner: runner, vault: vault, loop: loop, worker: fileWorker)
    transport = Transport(loop: loop)
    streams = Streams(runner: runner, transport: transport, loop: loop)
    phone = PhoneLink(runner: runner, transport: transport, loop: loop)
    wakeTimer = WakeTimer(loop: loop) { [sessions] in sessions.current?.bus }
    calendars = CalendarKeeper(folder: host.folder, runner: runner, sessions: sessions, loop: loop)
  }

  /// Runs the loop until the service ends. `takeLock` hands over the data folder's lock, which the store then keeps.
  func run(takeLock: () -> OpenFile?, ready: () -> Void) throws -> Host.Ending {
    defer {
      streams.closeAll()
      phone.close()
      sessions.close()
      systemBus?.close()
    }
    try start(lock: takeLock())
    ready()
    // Streams start only after `ready`. Whoever started the service waits for its first standard error to close, and
    // `popcue-push` would inherit that and keep it open.
    streams.reconcile()
    phone.start()
    calendars.start()
    loop.beforeSleeping = { [unowned self] in beforeSleeping() }
    loop.run()
    runner.saveBeforeLeaving()
    if let fatalFailure { throw fatalFailure }
    return lifetime.ending ?? .finished
  }

  private func start(lock: OpenFile?) throws {
    let earlierBuses = host.folder.serviceAddress?.all ?? []
    machine.hasWaiter = { [unowned self] in frontEnd.hasWaiter(for: $0) }
    runner.report = { [unowned self] in runnerReported($0) }
    sessions.report = { [unowned self] in sessionsReported($0) }
    systemBus?.onMessage = { [unowned self] message in
      guard message.kind == .signal else { return }
      for session in sessions.all { session.systemBusSignalled(message) }
      locator.handle(message)
    }
    watchSystemFiles()
    sessions.add(first: try host.connect())
    try runner.open(holding: lock)
    takeUpDataFolder()
    guard sessions.claimName() else {
      throw Failure(.unavailable, tr("\(Interface.endpoint.name) is taken, by a service with another XDG_DATA_HOME"))
    }
    // The last run's sessions may still be there, and should go on getting reminders after this session has ended.
    for address in earlierBuses { sessions.join(address: address) { _ in } }
    if let systemBus { loop.attach(systemBus) }
  }

  /// Serves calls for a moment and does one slice of the backlog. Returns whether there is more to do at once.
  private func beforeSleeping() -> Bool {
    // No work is done while the bus has unsent output, since more replies would delay the next popup behind them.
    let mayWork = sessions.current?.bus.hasOutput != true
    if mayWork { frontEnd.serveCalls() }
    let hasBacklog = runner.beforeSleeping(mayWork: mayWork)
    vault.sweep(mayPrune: !importer.isBusy)
    runner.startSyncIfNeeded()
    reviewLifetime()
    return hasBacklog || (mayWork && frontEnd.hasReadyCall)
  }

  private func reviewLifetime() {
    if importer.isWindingDown == lifetime.isServing { importer.isWindingDown = !lifetime.isServing }
    if wereOthersIdle != (frontEnd.isIdle && importer.isIdle) {
      wereOthersIdle.toggle()
      idlenessChanges += 1
    }
    lifetime.review(activity: runner.activity + idlenessChanges)
    let hasUnfinishedWork = frontEnd.hasUnfinishedWork || importer.isBusy || runner.isSyncing
    if lifetime.ending != nil, !hasUnfinishedWork { loop.stop() }
  }

  /// Takes the popups down before leaving, since the next service may be on another bus and could not reach them.
  private func quit() {
    sessions.current?.server.takeBackPopups()
    lifetime.stop(.finished)
  }

  // MARK: Passing events on

  private func runnerReported(_ report: TurnRunner.Report) {
    switch report {
    case .effects(let effects):
      for effect in effects where effect.isForServer { performer.perform(effect) }
      for effect in effects where !effect.isForServer {
        performer.perform(effect)
        frontEnd.perform(effect)
      }
    case .closed:
      streams.closeAll()
      phone.close()
      calendars.stop()
      performer.perform(.keepAwake(false))
      performer.perform(.wakeMachine(at: nil))
      sessions.watchDesktop(nil)
      sessions.current?.server.takeBackPopups()
    case .reopened:
      sessions.describeCurrent()
      frontEnd.storeReopened()
      streams.reconcile()
      calendars.start()
      takeUpDataFolder()
    case .recovered:
      takeUpDataFolder()
    case .ended(let failure):
      fatalFailure = failure
      loop.stop()
    }
  }

  private func sessionsReported(_ event: Sessions.Event) {
    switch event {
    case .server(let event):
      if case .appeared = event { speakSessionsLanguage() }
      performer.serverReported(event)
    case .lockChanged(let isLocked): runner.feed { try $0.lockChanged(to: isLocked) }
    case .desktopChanged(let state): runner.feed { try $0.desktopChanged(to: state) }
    case .call(let message, let caller): frontEnd.received(message, from: caller)
    case .left(let caller): frontEnd.left(caller)
    case .ended(let session): frontEnd.sessionEnded(session)
    case .changed: if sessions.all.isEmpty { lifetime.stop(.finished) } else { recordAddresses() }
    }
  }

  /// Whatever started the service, such as cron, may have had another locale than the desktop.
  private func speakSessionsLanguage() {
    // The environment of a hosted service is its app's.
    guard !host.isHosted else { return }
    let environment = sessions.current?.server.environment
    (environment?.locale ?? .initial).adopt()
    ClockSetting.follow(desktops: environment?.desktops)
    runner.locale = .fromEnvironment()
  }

  // MARK: Files

  /// Makes the inbox, records the buses' addresses and watches the data folder. On a full disk some of this fails, so
  /// it is done again once the folder can be written.
  private func takeUpDataFolder() {
    let folder = host.folder
    try? Files.makeFolder(folder.inbox)
    recordAddresses()
    let paths = [folder.store, folder.storeLog, folder.inbox, folder.inbox + "/"]
    dataWatcher = watcher(of: paths) { [unowned self] in
      runner.checkFiles()
      guard runner.scheduler != nil else { return }
      // The inbox may have been made anew, and then needs a new watch.
      dataWatcher?.watch(folder.inbox + "/")
      importer.inboxChanged()
    }
    importer.startOver()
  }

  /// Writes the buses' addresses to the data folder, for clients that have no bus of their own and for the next run.
  private func recordAddresses() {
    guard let current = sessions.current, runner.scheduler != nil else { return }
    var addresses = DataFolder.ServiceAddress()
    addresses.address = current.bus.address
    addresses.others = sessions.all.filter { $0 !== current }.map(\.bus.address)
    addresses.isHosted = host.isHosted
    try? host.folder.record(addresses)
  }

  private func watchSystemFiles() {
    // The zone's link is replaced when the user picks a zone, and the link's target when tzdata is updated.
    let zone = watcher(of: [Zone.localPath, Files.resolved(Zone.localPath) ?? Zone.localPath]) { [unowned self] in
      runner.feed { try $0.zoneChanged(to: .local) }
      calendars.zoneChanged()
    }
    let program =
      host.isHosted ? nil : watcher(of: [host.executable]) { [unowned self] in lifetime.executableChanged() }
    systemWatchers = [zone, program].compactMap { $0 }
  }

  private func watcher(of paths: [String], changed: @escaping () -> Void) -> FileWatcher? {
    do {
      let watcher = try FileWatcher(in: loop, changed: changed)
      for path in paths { watcher.watch(path) }
      return watcher
    } catch {
      log("\(error), so changes to \(paths[0]) may be seen late")
      return nil
    }
  }
}
