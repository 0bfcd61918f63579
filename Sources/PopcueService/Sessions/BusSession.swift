internal import PopcueBus
internal import PopcueDesktop
internal import PopcueModel
internal import PopcueSystem
internal import PopcueWire

/// One session bus of the user, with the adapters for the desktop that is on it.
final class BusSession {
  enum Event {
    case server(NotificationServer.Event)
    case lockChanged
    case call(Message)
    case nameLeft(String)
    case ended
  }

  /// Unique names recur from bus to bus, so this goes with them.
  let number: Int
  let bus: Connection
  let launcher: Launcher
  let sounds: SoundPlayer
  let badges: Badges
  private(set) lazy var server: NotificationServer = .init(bus: bus) { [unowned self] in serverReported($0) }
  private(set) var isLocked: Bool = false
  /// The server's introduction, while it is there.
  private(set) var introduction: (identity: String, information: ServerInformation)?
  /// The last search found no server, as on the bus of an ssh login.
  private(set) var lacksServer: Bool = false
  private let report: (BusSession, Event) -> Void
  private var screenLock: ScreenLock?
  /// `nil` once it is known whether the screen is locked.
  private var awaitingLock: [() -> Void]? = []

  init(
    number: Int, bus: Connection, systemBus: Connection?, loop: EventLoop, report: @escaping (BusSession, Event) -> Void
  ) {
    self.number = number
    self.bus = bus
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
    // No preview may be shown before it is known whether the screen is locked.
    screenLock?.start { [unowned self] in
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

  /// Calls `done` with whether the service's name is now ours on this bus.
  func requestName(then done: @escaping (Bool) -> Void) {
    let doNotQueue: UInt32 = 4
    bus.call(Endpoint.bus.call("RequestName", .string(Interface.endpoint.name), .uint32(doNotQueue))) { reply in
      done((try? reply.get().first?.integer) == 1)
    }
  }

  /// Every call that the bus routed here arrives before its answer to this.
  func releaseName(then done: @escaping () -> Void) {
    bus.call(Endpoint.bus.call("ReleaseName", .string(Interface.endpoint.name))) { _ in done() }
  }

  func close() {
    bus.close()
    badges.close()
  }

  private func received(_ message: Message) {
    guard message.kind == .signal else { return report(self, .call(message)) }
    server.handle(message)
    screenLock?.handle(message)
    badges.handle(message)
    if let (name, owner) = message.ownerChange, owner.isEmpty { report(self, .nameLeft(name)) }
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
