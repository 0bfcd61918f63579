package import PopcueModel

// Permissions, settings and badges.
extension Scheduler {
  private static let allowID = "allow"

  func requirePermission(of id: String, needingAuthorization: Bool) throws {
    let app = try records.app(id)
    guard !app.admits(needingAuthorization: needingAuthorization) else { return }
    let state = app.authorization == .denied ? "are turned off" : "have not been allowed yet"
    throw Failure(
      .notAllowed, "notifications from \(id.quoted) \(state). To allow them: popcue apps allow \(id.shellQuoted)")
  }

  /// Returns the app if no prompt is needed. Otherwise `authorizationSettled` follows when the prompt has gone.
  package func authorize(_ request: AuthorizationRequest) throws -> App? {
    try Limits.check(identifier: request.app, "app id")
    var app = try records.app(request.app)
    let wanted = Permission.allCases.filter { request.permissions.contains($0) && $0 != .provisional }
    let wantsCritical = wanted.contains(.critical) && !app.granted.contains(.critical) && app.settings.critical == nil
    let needsPrompt =
      switch app.authorization {
      case .denied: false
      case .authorized: wantsCritical && !app.isTrusted
      case .notDetermined, .provisional: !request.permissions.contains(.provisional)
      }
    if needsPrompt {
      app.asked = Permission.allCases.filter((app.asked + wanted).contains)
    } else if app.authorization != .denied {
      if app.authorization == .notDetermined { app.authorization = .provisional }
      app.grant(app.authorization == .provisional ? wanted.filter { $0 != .critical } + [.alert] : wanted)
    }
    try records.save(app)
    announce(app.id)
    guard needsPrompt else { return app }
    if try records.showing(Self.promptKey(for: app.id)) == nil {
      try deliver(prompt(for: app), due: now, purpose: .authorization, subject: app.id)
    }
    return nil
  }

  package func configure(_ change: AppChange) throws {
    try Limits.check(identifier: change.app, "app id")
    if change.forgets { return try forget(change.app) }
    if let count = change.badgeCount {
      try require((0...Int(Int32.max)).contains(count), "the badge must be from 0 to \(Int32.max)")
      if count > 0 { try requirePermission(of: change.app, needingAuthorization: change.needsAuthorization) }
      try setBadge(count, of: change.app, needingAuthorization: change.needsAuthorization)
    }
    if change.opensSettings {
      try require(
        records.app(change.app).granted.contains(.settings), "\(change.app.quoted) has no settings of its own")
      try keepResponse(to: nil, app: change.app, answer: Answer(.settings), text: nil, token: nil, isForeground: true)
    }
    guard change.authorization != nil || change.settings != nil else { return }
    var app = try records.app(change.app)
    if let settings = change.settings { app.settings = try app.settings.merging(settings) }
    if let authorization = change.authorization {
      app.isTrusted = authorization == .authorized && app.authorization != .provisional
      app.authorization = authorization
      if authorization == .authorized { app.grant(app.asked) }
      app.asked = []
    }
    try records.save(app)
    if change.authorization != nil, let prompt = try records.showing(Self.promptKey(for: app.id)) {
      try retire(prompt, as: .cancelled, because: "decided elsewhere")
    }
    try applySettings(of: app)
  }

  /// Takes over an app's permissions and settings from another machine.
  func adopt(_ imported: App) throws {
    var app = imported
    (app.asked, app.badgeCount) = ([], try records.app(app.id).badgeCount)
    try records.save(app)
    try applySettings(of: app)
  }

  func promptAnswered(about id: String, with answer: Answer) throws {
    var app = try records.app(id)
    if answer.id == Self.allowID {
      app.authorization = .authorized
      app.grant(app.asked)
    } else if app.authorization == .authorized {
      app.settings.critical = false
    } else {
      app.authorization = .denied
    }
    app.asked = []
    try records.save(app)
    try applySettings(of: app)
  }

  func setBadge(_ count: Int, of id: String, needingAuthorization: Bool) throws {
    var app = try records.app(id)
    guard count == 0 || app.allows(.badge, needingAuthorization: needingAuthorization) else { return }
    app.badgeCount = count
    try records.save(app)
    announceBadge(of: app)
    announce(id)
  }

  func announceBadge(of app: App) {
    effects.append(.setBadge(app: app.id, count: app.allows(.badge, needingAuthorization: false) ? app.badgeCount : 0))
  }

  /// An app's own name and icon, else its desktop entry's, else its id.
  func identity(of app: App) -> Identity {
    let entry = environment.desktopEntry(of: app.id)
    var identity = app.identity
    identity.name = identity.name.nonEmpty ?? entry?.name.nonEmpty ?? (app.id == Key.defaultApp ? "Popcue" : app.id)
    identity.icon = identity.icon.nonEmpty ?? entry?.icon ?? ""
    return identity
  }

  func launcher(of app: App) -> AppStatus.Launcher {
    !app.identity.launchCommand.isEmpty
      ? .command : environment.desktopEntry(of: app.id) != nil ? .desktopEntry : .none
  }

  package func status(of app: App) throws -> AppStatus {
    var status = AppStatus()
    let identity = identity(of: app)
    (status.app, status.displayName, status.displayIcon) = (app, identity.name, identity.icon)
    status.launcher = launcher(of: app)
    status.isRunning = client(of: app.id) != nil
    status.pendingCount = try records.pendingCount(app: app.id)
    status.waitingResponses = try records.responses(app: app.id).count
    return status
  }

  /// Brings what is already on the screen in line with the app's settings.
  private func applySettings(of app: App) throws {
    announce(app.id)
    if app.badgeCount > 0 { announceBadge(of: app) }
    let live = try [.folded, .evicted, .waiting, .shown].flatMap { try records.showings($0, app: app.id, limit: -1) }
    for var showing in live where showing.purpose != .authorization && !showing.awaitsApp {
      if try !rights(of: showing).showsPopups {
        closePopup(of: &showing)
        (showing.phase, showing.heldUntil) = (.listed, nil)
        try records.save(showing)
        try stopNagging(showing.key)
        try amendEntry(showing.serial) {
          if $0.outcome == .queued { ($0.outcome, $0.reason) = (.suppressed, "the app's popups were turned off") }
        }
      } else if [.shown, .waiting].contains(showing.phase) {
        try enqueue(&showing)
      }
    }
  }

  private func forget(_ id: String) throws {
    guard try records.apps().contains(where: { $0.id == id }) else {
      throw Failure(.unknownID, "no app has the id \(id.quoted)")
    }
    _ = try cancel(.with { ($0.app, $0.isAll) = (id, true) })
    if let prompt = try records.showing(Self.promptKey(for: id)) {
      try retire(prompt, as: .cancelled, because: "the app was forgotten")
    }
    try records.deleteApp(id)
    effects.append(.setBadge(app: id, count: 0))
    announce(id)
  }

  private static func promptKey(for app: String) -> Key {
    Key(app: Key.defaultApp, id: "authorize:\(app)")
  }

  private func prompt(for app: App) -> Request {
    let identity = identity(of: app)
    let kinds: [(Permission, String)] = [
      (.alert, "popups"), (.sound, "sounds"), (.badge, "icon badges"), (.critical, "critical alerts"),
    ]
    let asked = kinds.filter { app.asked.contains($0.0) && (app.authorization != .authorized || $0.0 == .critical) }
      .map(\.1)
    var request = Request()
    request.key = Self.promptKey(for: app.id)
    request.isQuestion = true
    request.content.title = "“\(identity.name)” would like to send you notifications"
    request.content.body = asked.isEmpty ? "" : "They may include \(asked.inWords)."
    request.content.icon = identity.icon
    request.actions = [Action(id: Self.allowID, title: "Allow"), Action(id: "deny", title: "Don't Allow")]
    return request
  }
}

extension App {
  fileprivate mutating func grant(_ permissions: [Permission]) {
    granted = Permission.allCases.filter((granted + permissions).contains)
  }
}

extension [String] {
  /// "a, b and c".
  var inWords: String {
    count < 2 ? joined() : "\(dropLast().joined(separator: ", ")) and \(self[count - 1])"
  }
}
