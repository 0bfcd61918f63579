internal import PopcueBus
internal import PopcueDesktop
internal import PopcueFiles
internal import PopcueModel
internal import PopcuePopup
internal import PopcueScheduler
internal import PopcueStore
internal import PopcueSystem
internal import PopcueTime
internal import PopcueWire

/// Feeds events to the scheduler and performs its effects, on one thread that never blocks.
///
/// Handlers hold the service unowned: none runs once the loop has stopped.
final class Service {
  typealias Event = (borrowing Events) throws -> Void

  private static let retryDelay: Span = .seconds(2)
  private static let mostDeferredEvents = 10_000

  let host: Host
  let store: Store
  let loop: EventLoop
  let bus: Connection
  let systemBus: Connection?
  let machine: Machine = Machine()
  let scheduler: Scheduler
  let syncs: SyncQueue
  let fileWorker: Worker

  private(set) lazy var server: NotificationServer = .init(bus: bus) { [unowned self] in serverReported($0) }
  private(set) lazy var launcher: Launcher = .init(loop: loop, bus: bus, scratch: host.folder.scratch)
  private(set) lazy var sounds: SoundPlayer = .init(launcher: launcher)
  private(set) lazy var badges: Badges = .init(bus: bus)
  private(set) lazy var locator: Locator = .init(systemBus: systemBus) { [unowned self] in locatorReported($0) }
  private(set) lazy var methods: [String: (Message) -> Void] = makeMethods()
  private lazy var screenLock = ScreenLock(sessionBus: bus, systemBus: systemBus) { [unowned self] isLocked in
    feed { try $0.lockChanged(to: isLocked) }
  }

  var callers: Callers = Callers()
  var importJobs: [ImportJob] = []
  var lifetime: Lifetime = Lifetime()
  var nextScratchPruning: Span = .zero
  /// What last went wrong with the store, until a write succeeds.
  private(set) var storeProblem: Failure?
  private var deferredEvents: [Event] = []
  private var alarm: Alarm?
  private var watchers: [FileWatcher] = []

  init(host: Host, store: Store) throws {
    (self.host, self.store) = (host, store)
    (loop, fileWorker, bus) = try (EventLoop(), Worker(), host.connect())
    systemBus = try? Connection(address: Environment.systemBusAddress)
    scheduler = Scheduler(store: store, environment: machine)
    syncs = try SyncQueue(store: store, path: host.folder.store, loop: loop)
  }

  func run(after recovery: Recovery?, ready: () -> Void) throws -> Host.Ending {
    defer { for connection in [bus, systemBus] { connection?.close() } }
    do {
      try start(after: recovery)
    } catch {
      throw store.isDamaged ? Store.Damaged() : error
    }
    ready()
    loop.beforeSleeping = { [unowned self] in beforeSleeping() }
    loop.run()
    bus.onMessage = { _ in }
    bus.flush()
    if store.isDamaged { throw Store.Damaged() }
    return lifetime.ending ?? .finished
  }

  /// Runs one turn and performs its effects. `first` sees the result before any of them.
  @discardableResult
  func turn<T>(_ event: (borrowing Events) throws -> T, first: (T) -> Void = { _ in }) throws -> T {
    lifetime.isStale = true
    let changeCount = store.changeCount
    do {
      let (result, effects) = try scheduler.turn(at: SystemClock.reading, event)
      if store.changeCount != changeCount { storeProblem = nil }
      first(result)
      perform(effects)
      return result
    } catch let failure as Failure where failure.code == .storage {
      noteStoreProblem(failure)
      throw failure
    }
  }

  /// For events that no caller is waiting on. One that the store cannot take is kept, in order, for later.
  func feed(_ event: @escaping Event = { _ in }) {
    if deferredEvents.count < Self.mostDeferredEvents { deferredEvents.append(event) }
    while !deferredEvents.isEmpty {
      let next = deferredEvents.removeFirst()
      guard let failure = Failure.catching({ try turn(next) }) else { continue }
      if failure.code == .storage { return deferredEvents.insert(next, at: 0) }
      log("an event was dropped: \(failure)")
    }
  }

  func log(_ text: String) {
    printError("popcued: \(Zone.utc.rfc3339(SystemClock.now)) \(text)")
  }

  private func start(after recovery: Recovery?) throws {
    alarm = try Alarm(in: loop) { [unowned self] in
      // Retrying needs no event of its own.
      feed(deferredEvents.isEmpty ? { _ in } : deferredEvents.removeLast())
      takeInInbox()
    }
    try Files.makeFolder(host.folder.inbox)
    try watchFiles()
    _ = (badges, locator)
    try turn { try $0.started(bootID: SystemClock.bootID, zone: .local) }
    if let recovery { report(recovery) }
    takeInInbox()

    bus.onMessage = { [unowned self] in received($0) }
    bus.onDisconnect = { [unowned self] in stop(.finished) }
    systemBus?.onMessage = { [unowned self] message in
      guard message.kind == .signal else { return }
      screenLock.handle(message)
      locator.handle(message)
    }
    screenLock.start { [unowned self] in server.start() }
    try host.folder.record(.with { ($0.address, $0.isHosted) = (bus.address, host.isHosted) })
    try claimName()
    for case let connection? in [bus, systemBus] { loop.attach(connection) }
  }

  private func watchFiles() throws {
    func watch(_ paths: [String], _ changed: @escaping () -> Void) {
      do {
        watchers.append(try FileWatcher(in: loop, changed: changed))
        for path in paths { watchers.last?.watch(path) }
      } catch {
        log("\(error), so changes to \(paths[0]) are seen only after a restart")
      }
    }
    // The link is replaced when the user picks a zone, and its target when tzdata is updated.
    watch([Zone.localPath, Files.resolved(Zone.localPath) ?? Zone.localPath]) { [unowned self] in
      feed { $0.zoneChanged(to: .local) }
    }
    watch([host.folder.inbox + "/"]) { [unowned self] in takeInInbox() }
    if !host.isHosted { watch([lifetime.executable]) { [unowned self] in executableChanged() } }
  }

  private func received(_ message: Message) {
    guard message.kind == .signal else { return answer(message) }
    server.handle(message)
    screenLock.handle(message)
    badges.handle(message)
    if let (name, owner) = message.ownerChange, owner.isEmpty { callerLeft(name) }
  }

  private func beforeSleeping() {
    if scheduler.hasBacklog, !bus.hasOutput, deferredEvents.isEmpty { feed { try $0.continueBacklog() } }
    if lifetime.isStale { sweepFiles() }
    reviewLifetime()
    syncs.startIfNeeded()
    alarm?.set(
      for: deferredEvents.isEmpty
        ? (scheduler.hasBacklog ? .epoch : scheduler.nextWake) : SystemClock.now + Self.retryDelay)
  }

  func noteStoreProblem(_ failure: Failure) {
    if store.isDamaged { return stop(.finished) }
    defer { storeProblem = failure }
    guard storeProblem == nil else { return }
    log(failure.description)
    var warning = Popup()
    warning.summary = "Reminders are on hold"
    warning.body = "Popcue \(failure). They go on as soon as that is fixed.".displayable.escapedAsMarkup
    server.notify(warning) { _ in }
  }

  private func report(_ recovery: Recovery) {
    feed { $0.tell(.storeRecovered(pendingCount: recovery.pendingCount, keptFolder: recovery.keptFolder)) }
  }
}
