internal import PopcueBasics
internal import PopcueModel
internal import PopcueStore
internal import PopcueTime

/// Owns each app's permissions, settings, categories and badge, and says what a notification may do.
final class AppRegistry {
  private let store: any AppStore
  private let environment: any HostEnvironment
  private let turn: Turn
  /// The last app whose badge has been announced since the start, or `nil` once all have been.
  @Undoable private var badgeCursor: AppID?

  init(store: any AppStore, environment: any HostEnvironment, turn: Turn) {
    self.store = store
    self.environment = environment
    self.turn = turn
    _badgeCursor = Undoable("", in: turn)
  }

  func app(_ id: AppID) throws -> App { try store.app(id) }

  /// An app's own name and icon, else its desktop entry's, else its id.
  func identity(of app: App) -> Identity {
    let entry = environment.desktopEntry(of: app.id)
    var identity = app.identity
    identity.name =
      identity.name.nonEmpty ?? entry?.name.nonEmpty ?? (app.id == Key.defaultApp ? "Popcue" : app.id.text)
    identity.icon = identity.icon.nonEmpty ?? entry?.icon ?? ""
    return identity
  }

  func launcher(of app: App) -> AppStatus.Launcher {
    guard app.identity.launchCommand.isEmpty else { return .command }
    return environment.desktopEntry(of: app.id) == nil ? .none : .desktopEntry
  }

  func canLaunch(_ app: App) -> Bool { launcher(of: app) != .none }

  /// Whether starting the request's app is possible, and is the only way to act on an answer.
  func isLeftToAnswer(_ request: Request) throws -> Bool {
    guard request.key.app != Key.defaultApp, !request.needsAuthorization, !request.isAwaited, request.commands.isEmpty,
      request.link == nil, request.content.verbatim == nil
    else { return false }
    return canLaunch(try store.app(request.key.app))
  }

  // MARK: What a notification may do

  func requirePermission(of id: AppID, needingAuthorization: Bool) throws {
    let app = try store.app(id)
    guard app.admits(needingAuthorization: needingAuthorization) else {
      throw Failure.notAdmitted(app, hasCommand: environment.hasCommand)
    }
  }

  func requirePush(of id: AppID) throws {
    guard try store.app(id).settings.push != false else {
      throw Failure.pushIsOff(id, hasCommand: environment.hasCommand)
    }
  }

  /// Limits a push, which comes from outside, to what its app has been granted. A push is critical only by the user's
  /// own choice. If the app cannot be read this throws, and the push goes no further.
  func screen(_ request: Request, inPlaceOfCritical fallback: InterruptionLevel = .active) throws -> Request {
    guard request.schedule.trigger == .push else { return request }
    let app = try store.app(request.key.app)
    var request = request
    if app.usesLibrary { request.needsAuthorization = true }
    request.content.isAlarm = false
    guard !app.allows(.critical, needingAuthorization: true), app.settings.critical != true else { return request }
    if request.content.level == .critical { request.content.level = fallback }
    request.content.sound?.isCritical = false
    return request
  }

  func rights(of showing: Showing) throws -> Rights {
    Rights(app: try store.app(showing.subject.nonEmpty ?? showing.key.app), showing: showing)
  }

  /// Whether anything would be lost if the showing's popup went unanswered.
  func matters(_ showing: Showing) throws -> Bool {
    let request = showing.request
    return try request.isAwaited || !request.commands.isEmpty || !request.schedule.trigger.isImmediate
      || showing.purpose != nil || request.link != nil || !actions(of: request).isEmpty
  }

  /// Whether a click on the body would reach a script, a command, a link or an app.
  func hasTakerForClick(on request: Request) throws -> Bool {
    guard !request.isWarning else { return request.link != nil }
    return try request.link != nil || request.commands[Answer(.default).name] != nil
      || environment.isAwaited(request.key) || request.owesResponse(to: store.app(request.key.app))
  }

  // MARK: Permission

  /// Returns the app if no prompt is needed. Otherwise `authorizationSettled` follows when the prompt has gone.
  func authorize(_ id: AppID, for permissions: [Permission]) throws -> App? {
    try Limits.check(identifier: id, tr("the app id"))
    var app = try store.app(id)
    let wanted = Permission.allCases.filter { permissions.contains($0) && $0 != .provisional }
    let wantsCritical = wanted.contains(.critical) && !app.granted.contains(.critical) && app.settings.critical == nil
    let needsPrompt =
      switch app.authorization {
      case .denied: false
      case .authorized: wantsCritical && !app.isTrusted
      case .notDetermined, .provisional: !permissions.contains(.provisional)
      }
    if needsPrompt {
      app.asked = Permission.allCases.filter((app.asked + wanted).contains)
    } else if app.authorization != .denied {
      if app.authorization == .notDetermined { app.authorization = .provisional }
      app.grant(app.authorization == .provisional ? wanted.filter { $0 != .critical } + [.alert] : wanted)
    }
    try store.save(app)
    turn.announce(id)
    guard needsPrompt else { return app }
    let prompt = PermissionPrompt.request(for: app, identity: identity(of: app))
    turn.hand(.deliver(Occurrence(request: prompt, due: turn.now, purpose: .authorization, subject: id)))
    return nil
  }

  func promptAnswered(about id: AppID, with answer: Answer) throws {
    var app = try store.app(id)
    if answer.id == PermissionPrompt.allowID {
      app.authorization = .authorized
      app.grant(app.asked)
    } else if app.authorization == .authorized {
      app.settings.critical = false
    } else {
      app.authorization = .denied
    }
    app.asked = []
    try apply(app)
  }

  func promptEnded(about id: AppID) throws {
    turn.perform(.authorizationSettled(try store.app(id)))
  }

  // MARK: Settings

  func register(_ id: AppID) throws {
    if try !store.hasApp(id) { try store.save(App.with { $0.id = id }) }
  }

  /// Records a client's app. A name, icon or command that the client leaves out stays as an earlier run set it.
  func register(_ client: ClientRegistration) throws {
    try Limits.check(identifier: client.app, tr("the app id"))
    try client.identity.validate()
    try register(client.app)
    let stored = try store.app(client.app)
    var app = stored
    app.identity.name = client.identity.name.nonEmpty ?? app.identity.name
    app.identity.icon = client.identity.icon.nonEmpty ?? app.identity.icon
    if !client.identity.launchCommand.isEmpty { app.identity.launchCommand = client.identity.launchCommand }
    app.identity.programFolder = client.identity.programFolder.nonEmpty ?? app.identity.programFolder
    if client.isListening { app.takesResponses = true }
    if app != stored { try store.save(app) }
  }

  func forgetLaunchCommand(of id: AppID) throws {
    var app = try store.app(id)
    app.identity.launchCommand = []
    try store.save(app)
  }

  func configure(_ id: AppID, authorization: Authorization?, settings: Settings?) throws {
    try Limits.check(identifier: id, tr("the app id"))
    guard authorization != nil || settings != nil else { return }
    var app = try store.app(id)
    try settings?.validate()
    if let settings { app.settings = try app.settings.merging(settings) }
    if let server = settings?.pushServer {
      app.settings.pushServer = try server.nonEmpty.map { text in
        try Failure.naming("push-server") { try Channel.server(spelled: text) }
      }
    }
    if let authorization {
      app.isTrusted = authorization == .authorized && app.authorization != .provisional
      app.authorization = authorization
      if authorization == .authorized { app.grant(app.asked) }
      app.asked = []
      turn.hand(.withdraw(PermissionPrompt.key(for: id), .decidedElsewhere))
    }
    try apply(app)
  }

  /// Takes over an app's permissions and settings from another machine.
  func adopt(_ imported: App) throws {
    var app = imported
    app.asked = []
    app.badgeCount = try store.app(app.id).badgeCount
    try apply(app)
  }

  func forget(_ id: AppID) throws {
    try Limits.check(identifier: id, tr("the app id"))
    guard try store.hasApp(id) else { throw Failure.unknownApp(id) }
    try store.deleteApp(id)
    turn.hand(.withdraw(PermissionPrompt.key(for: id), .appForgotten))
    turn.perform(.setBadge(app: id, count: 0))
    turn.announce(id)
  }

  /// Stores an app whose permissions or settings have changed, and has its showings reviewed.
  private func apply(_ app: App) throws {
    if try app.settings.push != store.app(app.id).settings.push { turn.perform(.channelsChanged) }
    try store.save(app)
    turn.noteWork()
    turn.announce(app.id)
    if app.badgeCount > 0 { announceBadge(of: app) }
    turn.hand(.review(app: app.id, .settings))
  }

  // MARK: Categories

  func category(of request: Request) throws -> Category? {
    try request.content.category.nonEmpty.flatMap { try store.category($0, app: request.key.app) }
  }

  func actions(of request: Request) throws -> [Action] {
    let current = try request.hasStockSnooze ? request.following(store.app(request.key.app).settings) : request
    return current.actions(with: try category(of: request))
  }

  func change(_ change: CategoryChange) throws {
    for id in try check(change) { try store.deleteCategory(id, app: change.app) }
    for category in change.categories { try store.save(category, app: change.app) }
    turn.noteWork()
  }

  /// Checks a change without storing it, and returns the ids of the categories that it removes.
  @discardableResult
  func check(_ change: CategoryChange) throws -> [CategoryID] {
    try Limits.check(identifier: change.app, tr("the app id"))
    let ids = try store.categoryIDs(app: change.app)
    let removed = change.replacesAll ? ids : change.removed
    var remaining = Set(ids)
    if let id = removed.first(where: { !remaining.contains($0) }) {
      throw Failure.unknownCategory(id, among: ids)
    }
    remaining.subtract(removed)
    remaining.formUnion(change.categories.map(\.id))
    try Limits.check(
      count: remaining.count, tr("too many categories for \(change.app.quoted)"), atMost: Limits.categoriesPerApp)
    for category in change.categories { try category.validate() }
    return removed
  }

  // MARK: Badges

  func hasBadges() throws -> Bool { try !store.badgedApps(after: "", limit: 1).isEmpty }

  /// Sets an app's badge to the count that its request carries, if the request has a count.
  func takeBadge(of request: Request) throws {
    guard let count = request.content.badge else { return }
    try setBadge(count, of: request.key.app, needingAuthorization: request.needsAuthorization)
  }

  func setBadge(_ count: Int, of id: AppID, needingAuthorization: Bool) throws {
    var app = try store.app(id)
    guard count == 0 || app.allows(.badge, needingAuthorization: needingAuthorization) else { return }
    app.badgeCount = count
    try store.save(app)
    announceBadge(of: app)
    turn.announce(id)
  }

  var hasBacklog: Bool { badgeCursor != nil }

  /// Announces a slice of the badges, since a dock has to be told of them again after every start.
  func continueBacklog() throws {
    let apps = try store.badgedApps(after: badgeCursor ?? "", limit: turn.sliceSize)
    for app in apps { announceBadge(of: app) }
    badgeCursor = apps.count == turn.sliceSize ? apps.last?.id : nil
  }

  private func announceBadge(of app: App) {
    turn.perform(.setBadge(app: app.id, count: app.allows(.badge, needingAuthorization: false) ? app.badgeCount : 0))
  }
}

extension App {
  fileprivate mutating func grant(_ permissions: [Permission]) {
    granted = Permission.allCases.filter((granted + permissions).contains)
  }
}
