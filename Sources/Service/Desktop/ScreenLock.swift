internal import PopcueBasics
package import PopcueBus

/// Follows whether the screen is locked. The screen counts as locked if logind or any screen saver says so.
package final class ScreenLock {
  private static let patience: Span = .milliseconds(500)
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
  /// The bus names of the services that say that the screen is locked.
  private var lockers: Set<String> = []

  package init(sessionBus: Connection, systemBus: Connection?, changed: @escaping (_ isLocked: Bool) -> Void) {
    self.sessionBus = sessionBus
    self.systemBus = systemBus
    self.changed = changed
  }

  /// Calls `known` once logind and every screen saver have been asked, so that no preview is shown on a screen that was
  /// already locked.
  package func start(then known: @escaping () -> Void) {
    var unanswered = Self.screenSavers.count + 1
    let answered = {
      unanswered -= 1
      if unanswered == 0 { known() }
    }
    for saver in Self.screenSavers {
      sessionBus.subscribeToOwner(of: saver.name)
      sessionBus.subscribe("sender='\(saver.name)',interface='\(saver.interface)',member='ActiveChanged'")
      ask(saver, then: answered)
    }
    systemBus?.subscribe("sender='\(Self.user.name)',member='PropertiesChanged',arg0='\(Self.ownSession.interface)'")
    askLogind(then: answered)
  }

  package func handle(_ message: Message) {
    if let saver = Self.screenSavers.first(where: { $0.name == message.ownerChange?.name }) {
      ask(saver)
    } else if message.member == "ActiveChanged", let isActive = message.arguments.first?.bool,
      Self.screenSavers.contains(where: { $0.interface == message.interface })
    {
      note(isActive, from: message.interface)
    } else if message.member == "PropertiesChanged", message.arguments.first?.string == Self.ownSession.interface {
      askLogind()
    }
  }

  private func ask(_ saver: Endpoint, then done: @escaping () -> Void = {}) {
    sessionBus.call(saver.call("GetActive"), timeout: Self.patience) { [unowned self] reply in
      note((try? reply.get().first?.bool) ?? false, from: saver.name)
      done()
    }
  }

  /// Asks logind about the user's graphical session, which need not be the service's own session.
  private func askLogind(then done: @escaping () -> Void = {}) {
    guard let systemBus else { return done() }
    systemBus.call(Self.user.get("Display"), timeout: Self.patience) { [unowned self] reply in
      var session = Self.ownSession
      if let path = try? reply.get().first?.elements?.last?.string, path != "/" { session.path = path }
      systemBus.call(session.get("LockedHint"), timeout: Self.patience) { [unowned self] reply in
        if reply != .failure(.timedOut) { note((try? reply.get().first?.bool) ?? false, from: session.name) }
        done()
      }
    }
  }

  private func note(_ isLocked: Bool, from name: String) {
    let wasLocked = !lockers.isEmpty
    if isLocked { lockers.insert(name) } else { lockers.remove(name) }
    if wasLocked == lockers.isEmpty { changed(!lockers.isEmpty) }
  }
}
