internal import PopcueBasics
package import PopcueBus

/// Follows whether the screen is locked. The screen counts as locked if logind or any screen saver says so.
package final class ScreenLock {
  /// How long the first popup waits to hear whether the screen is locked.
  private static let patience: Span = .seconds(2)
  private static let screenSavers: [Endpoint] = ["freedesktop", "gnome", "mate", "xfce", "cinnamon"].map {
    Endpoint("org.\($0).ScreenSaver", "/org/\($0)/ScreenSaver")
  }
  private static let user = Endpoint(
    "org.freedesktop.login1", "/org/freedesktop/login1/user/self", interface: "org.freedesktop.login1.User")
  private static let ownSession = Endpoint(
    user.name, "/org/freedesktop/login1/session/auto", interface: "org.freedesktop.login1.Session")

  private let sessionBus: Connection
  private let systemBus: Connection?
  private let changed: (_ isLocked: Bool) -> Void
  /// The bus names of the services that count as saying that the screen is locked.
  private var lockers: Set<String> = []
  /// The bus names of the services whose first answer has yet to come.
  private var unheard: Set<String> = Set(screenSavers.map(\.name) + [user.name])
  private var wait: (timer: EventLoop.Source, ended: () -> Void)?

  package init(sessionBus: Connection, systemBus: Connection?, changed: @escaping (_ isLocked: Bool) -> Void) {
    self.sessionBus = sessionBus
    self.systemBus = systemBus
    self.changed = changed
  }

  /// Calls `known` once logind and every screen saver have answered, so that no preview is shown on a screen that was
  /// already locked. If one of them is slow, `known` is called anyway, and the screen counts as locked until it answers.
  package func start(in loop: EventLoop, then known: @escaping () -> Void) {
    let timer = loop.after(Self.patience) { [unowned self] in
      for name in unheard { note(true, from: name) }
      wait.take()?.ended()
    }
    wait = (timer, known)
    for saver in Self.screenSavers {
      sessionBus.subscribeToOwner(of: saver.name)
      sessionBus.subscribe("sender='\(saver.name)',interface='\(saver.interface)',member='ActiveChanged'")
      ask(saver)
    }
    systemBus?.subscribe("sender='\(Self.user.name)',member='PropertiesChanged',arg0='\(Self.ownSession.interface)'")
    askLogind()
  }

  package func handle(_ message: Message) {
    if let saver = Self.screenSavers.first(where: { $0.name == message.ownerChange?.name }) {
      ask(saver)
    } else if message.member == "ActiveChanged", let isActive = message.arguments.first?.bool,
      Self.screenSavers.contains(where: { $0.interface == message.interface })
    {
      heard(.success([.bool(isActive)]), from: message.interface)
    } else if message.member == "PropertiesChanged", message.arguments.first?.string == Self.ownSession.interface {
      askLogind()
    }
  }

  private func ask(_ saver: Endpoint) {
    sessionBus.call(saver.call("GetActive")) { [weak self] in self?.heard($0, from: saver.name) }
  }

  /// Asks logind about the user's graphical session, which need not be the service's own session.
  private func askLogind() {
    guard let systemBus else { return heard(.success([]), from: Self.user.name) }
    systemBus.call(Self.user.get("Display")) { [weak self] reply in
      guard let self else { return }
      guard reply != .failure(.timedOut) else { return heard(reply, from: Self.user.name) }
      var session = Self.ownSession
      if let path = try? reply.get().first?.elements?.last?.string, path != "/" { session.path = path }
      systemBus.call(session.get("LockedHint")) { [weak self] in self?.heard($0, from: Self.user.name) }
    }
  }

  /// When a call times out, the service's last answer stands. One that has never answered is taken to be no locker, or
  /// it would hide previews for good.
  private func heard(_ reply: Connection.Reply, from name: String) {
    let isFirst = unheard.remove(name) != nil
    if isFirst || reply != .failure(.timedOut) { note((try? reply.get().first?.bool) ?? false, from: name) }
    if unheard.isEmpty { wait.take()?.ended() }
  }

  private func note(_ isLocked: Bool, from name: String) {
    let wasLocked = !lockers.isEmpty
    if isLocked { lockers.insert(name) } else { lockers.remove(name) }
    if wasLocked == lockers.isEmpty { changed(!lockers.isEmpty) }
  }
}
