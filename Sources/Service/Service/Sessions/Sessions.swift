internal import PopcueBasics
internal import PopcueBus
internal import PopcueDesktop
internal import PopcueModel
internal import PopcueSystem

/// The session buses that the service is on, and which of them gets the popups.
///
/// Popups go to the session that last made a request, unless that session has ended or has no notification server.
final class Sessions {
  enum Event {
    /// An event of the current session's server.
    case server(NotificationServer.Event)
    case lockChanged(to: Bool)
    case desktopChanged(DesktopState)
    case call(Message, BusClient)
    case left(BusClient)
    case ended(BusSession)
    /// A session has come or gone, or another session has become the current one.
    case changed
  }

  var report: (Event) -> Void = { _ in }
  /// The session that last made a request comes first.
  private(set) var all: [BusSession] = []
  /// The session that gets the popups.
  private(set) var current: BusSession?
  private let systemBus: Connection?
  private let servesSandboxes: Bool
  private let loop: EventLoop
  /// The latest sessions to have ended. They are kept alive since replies may still be on their way to their adapters.
  private var ended: [BusSession] = []
  private var lastNumber = 0

  init(systemBus: Connection?, servesSandboxes: Bool, loop: EventLoop) {
    self.servesSandboxes = servesSandboxes
    self.systemBus = systemBus
    self.loop = loop
  }

  // MARK: Joining

  func add(first bus: Connection) {
    current = add(bus)
  }

  /// Blocks until the first bus has given or refused the service's name. Calls that come meanwhile are reported.
  func claimName() -> Bool {
    guard let session = current else { return false }
    var isOwner: Bool?
    session.requestName { isOwner = $0 }
    while isOwner == nil, session.bus.isConnected { session.bus.wait() }
    for connection in session.connections { loop.attach(connection) }
    return isOwner == true
  }

  /// Serves another bus as well. Connecting may block, so it is done on a thread.
  func join(address: String, then done: @escaping (Failure?) -> Void) {
    guard !all.contains(where: { $0.bus.address == address }) else { return done(nil) }
    let connected = loop.callback { [unowned self] (result: Result<Transfer, BusError>) in
      do {
        let session = add(try result.get().bus)
        session.requestName { [unowned self] isOwner in
          // The name is taken if the service is on this bus already, under another address.
          if isOwner { report(.changed) } else { remove(session) }
          done(nil)
        }
        for connection in session.connections { loop.attach(connection) }
      } catch {
        done(Failure(.unavailable, tr("cannot connect to the bus \(address.quoted): \(error)")))
      }
    }
    startThread { connected(Result { () throws(BusError) in Transfer(bus: try Connection(address: address)) }) }
  }

  func close() {
    for session in all {
      for connection in session.connections {
        connection.onMessage = { _ in }
        connection.onDisconnect = {}
        connection.flush()
      }
      session.close()
    }
  }

  private func add(_ bus: Connection) -> BusSession {
    lastNumber += 1
    let sandboxBus = servesSandboxes ? try? Connection(address: bus.address) : nil
    let session = BusSession(number: lastNumber, bus: bus, sandboxBus: sandboxBus, systemBus: systemBus, loop: loop) {
      [unowned self] in
      handle($1, from: $0)
    }
    for (app, count) in current?.badges.counts ?? [:] { session.badges.set(count, for: app) }
    all.append(session)
    return session
  }

  private func remove(_ session: BusSession) {
    guard all.contains(where: { $0 === session }) else { return }
    all.removeAll { $0 === session }
    ended = ended.suffix(15) + [session]
    session.close()
    session.server.busEnded()
    choose()
    report(.ended(session))
    report(.changed)
  }

  // MARK: Choosing

  /// Makes a session the first choice for popups. Calls `ready` once popups go to the right session.
  func noteRequest(from session: BusSession, then ready: @escaping () -> Void) {
    let promote = { [unowned self] in
      if let index = all.firstIndex(where: { $0 === session }), index > 0 {
        all.insert(all.remove(at: index), at: 0)
        choose()
      }
      ready()
    }
    // The open popups must not be taken down for a session that turns out to have no server.
    guard session !== current, session.introduction == nil, !session.lacksServer else { return promote() }
    session.server.whenKnown(promote)
  }

  /// Reports the current session's state, for a scheduler that has yet to hear of it.
  func describeCurrent() {
    guard let current else { return }
    report(.lockChanged(to: current.isLocked))
    report(.server(current.introduction.map { .appeared(identity: $0.identity, $0.information) } ?? .vanished))
  }

  /// Only the current session's desktop is watched.
  func watchDesktop(_ traits: ServerTraits?) {
    for session in all { session.desktop.follow(session === current ? traits : nil) }
  }

  /// Picks the session that gets the popups. Returns whether that is another session than before.
  @discardableResult
  private func choose() -> Bool {
    let chosen = all.first { !$0.lacksServer } ?? all.first { $0 === current } ?? all.first
    guard chosen !== current else { return false }
    current?.server.takeBackPopups()
    current = chosen
    describeCurrent()
    // The scheduler may be waiting for a search for a server on the former bus, so this bus has to report one.
    if chosen?.introduction == nil { chosen?.server.find() }
    report(.changed)
    return true
  }

  private func handle(_ event: BusSession.Event, from session: BusSession) {
    switch event {
    case .server(let event):
      if !choose(), session === current { report(.server(event)) }
    case .lockChanged:
      if session === current { report(.lockChanged(to: session.isLocked)) }
    case .desktopChanged(let state):
      if session === current { report(.desktopChanged(state)) }
    case .call(let message, let caller): report(.call(message, caller))
    case .left(let caller): report(.left(caller))
    case .ended: remove(session)
    }
  }
}

/// Carries a connection to the loop from the thread that made it, which never touches the connection again.
private struct Transfer: @unchecked Sendable {
  let bus: Connection
}
