internal import PopcueBus
internal import PopcueDesktop
internal import PopcueModel
internal import PopcueWire

/// One session bus of the user, with the adapters for the desktop that is on it.
final class BusSession {
  enum Event {
    case server(NotificationServer.Event)
    case lockChanged
    case desktopChanged(DesktopState)
    case call(Message, BusClient)
    case left(BusClient)
    case ended
  }

  /// Tells sessions apart in clients' ids, since a client's unique name may recur on another bus.
  let number: Int
  let bus: Connection
  /// The connection that owns the name for sandboxes. It is separate because Flatpak grants a whole connection with any
  /// one of its names.
  let sandboxBus: Connection?
  let launcher: Launcher
  let sounds: SoundPlayer
  let badges: Badges
  private(set) lazy var server: NotificationServer = .init(bus: bus) { [unowned self] in serverReported($0) }
  private(set) lazy var desktop: DesktopWatch = .init(bus: bus, launcher: launcher, loop: loop) { [unowned self] in
    report(self, .desktopChanged($0))
  }
  private(set) var isLocked: Bool = false
  /// What the server has said about itself. It is `nil` while there is no server.
  private(set) var introduction: (identity: String, information: ServerInformation)?
  /// Whether the last search found no server, as on the bus of an ssh login.
  private(set) var lacksServer: Bool = false
  private let loop: EventLoop
  private let report: (BusSession, Event) -> Void
  private var screenLock: ScreenLock?
  /// The handlers that wait to learn whether the screen is locked. It is `nil` once that is known.
  private var awaitingLock: [() -> Void]? = []

  init(
    number: Int, bus: Connection, sandboxBus: Connection?, systemBus: Connection?, loop: EventLoop,
    report: @escaping (BusSession, Event) -> Void
  ) {
    self.number = number
    self.bus = bus
    self.sandboxBus = sandboxBus
    self.loop = loop
    self.report = report
    launcher = Launcher(loop: loop, bus: bus)
    sounds = SoundPlayer(launcher: launcher)
    badges = Badges(bus: bus, loop: loop)
    screenLock = ScreenLock(sessionBus: bus, systemBus: systemBus) { [unowned self] isLocked in
      self.isLocked = isLocked
      report(self, .lockChanged)
    }
    bus.onMessage = { [unowned self] in received($0) }
    bus.onDisconnect = { [unowned self] in report(self, .ended) }
    sandboxBus?.onMessage = { [unowned self] in pass($0, callsSandboxName: true) }
    // No preview may be shown before it is known whether the screen is locked.
    screenLock?.start(in: loop) { [unowned self] in
      server.start()
      for proceed in awaitingLock.take() ?? [] { proceed() }
    }
  }

  func whenLockIsKnown(_ proceed: @escaping () -> Void) {
    if awaitingLock == nil { proceed() } else { awaitingLock?.append(proceed) }
  }

  func systemBusSignalled(_ message: Message) {
    screenLock?.handle(message)
  }

  var connections: [Connection] { [bus, sandboxBus].compactMap { $0 } }

  /// Calls `done` with whether the service now owns its name on this bus. If so, the name for sandboxes follows.
  func requestName(then done: @escaping (Bool) -> Void) {
    bus.request(Interface.endpoint.name) { [unowned self] isOwner in
      if isOwner {
        sandboxBus?.request(Interface.sandboxName) { if !$0 { log("\(Interface.sandboxName) is taken") } }
      }
      done(isOwner)
    }
  }

  /// Gives up both names. Every call that the bus has routed to the service arrives before `done` is called.
  func releaseName(then done: @escaping () -> Void) {
    let release = { [bus] in bus.release(Interface.endpoint.name, then: done) }
    if let sandboxBus { sandboxBus.release(Interface.sandboxName, then: release) } else { release() }
  }

  func close() {
    for connection in connections { connection.close() }
    badges.close()
    desktop.follow(nil)
  }

  private func received(_ message: Message) {
    if message.kind == .signal {
      server.handle(message)
      screenLock?.handle(message)
      desktop.handle(message)
      badges.handle(message)
    }
    pass(message, callsSandboxName: false)
  }

  private func pass(_ message: Message, callsSandboxName: Bool) {
    if message.kind == .call {
      report(self, .call(message, BusClient(session: self, name: message.sender, callsSandboxName: callsSandboxName)))
    } else if let (name, owner) = message.ownerChange, owner.isEmpty {
      report(self, .left(BusClient(session: self, name: name, callsSandboxName: callsSandboxName)))
    }
  }

  private func serverReported(_ event: NotificationServer.Event) {
    switch event {
    case .appeared(let identity, let information):
      introduction = (identity, information)
      lacksServer = false
    case .vanished: introduction = nil
    case .notFound: lacksServer = true
    case .signal: break
    }
    report(self, .server(event))
  }
}

extension Connection {
  fileprivate func request(_ name: String, then done: @escaping (_ isOwner: Bool) -> Void) {
    let doNotQueue: UInt32 = 4
    call(Endpoint.bus.call("RequestName", .string(name), .uint32(doNotQueue))) { reply in
      done((try? reply.get().first?.integer) == 1)
    }
  }

  fileprivate func release(_ name: String, then done: @escaping () -> Void) {
    guard isConnected else { return done() }
    call(Endpoint.bus.call("ReleaseName", .string(name))) { _ in done() }
  }
}
