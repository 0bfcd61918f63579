internal import PopcueModel
internal import PopcuePopup

/// What the user's settings let one showing do.
struct Rights {
  let app: App
  private let needsAuthorization: Bool
  /// A permission prompt, which no app's settings govern.
  private let isPrompt: Bool

  init(app: App, showing: Showing) {
    isPrompt = showing.purpose == .authorization
    self.app = isPrompt ? .with { ($0.id, $0.identity) = (app.id, app.identity) } : app
    needsAuthorization = showing.request.needsAuthorization
  }

  var isProvisional: Bool { needsAuthorization && app.authorization == .provisional }
  var showsPopups: Bool { allows(.alert) }
  var showsWhileLocked: Bool { !isPrompt && app.settings.lockScreen ?? true }
  var keepsList: Bool { app.settings.list ?? true }
  var linksToSettings: Bool { allows(.settings) }

  func hidesPreviews(whenLocked isLocked: Bool) -> Bool {
    app.settings.previews == .never || (isLocked && app.settings.previews != .always)
  }

  func level(of content: Content) -> InterruptionLevel {
    guard !isProvisional else { return .passive }
    switch content.level {
    case .critical where !allows(.critical): return .active
    case .timeSensitive where app.settings.timeSensitive == false: return .active
    default: return content.level
    }
  }

  /// The sound that may play, marked critical only if it may break through Do Not Disturb.
  func sound(for content: Content) -> Sound? {
    guard var sound = content.sound, !isProvisional, app.settings.style != .quiet else { return nil }
    sound.isCritical = (sound.isCritical || content.level == .critical) && allows(.critical)
    // On Apple's systems a passive notification makes no sound; `--urgency low --sound` asks for one in so many words.
    let isMuted = !allows(.sound) || (content.level == .passive && needsAuthorization)
    return isMuted && !(sound.isCritical && needsAuthorization) ? nil : sound
  }

  private func allows(_ permission: Permission) -> Bool {
    app.allows(permission, needingAuthorization: needsAuthorization)
  }
}

extension Scheduler {
  func rights(of showing: Showing) throws -> Rights {
    Rights(app: try records.app(showing.subject.nonEmpty ?? showing.key.app), showing: showing)
  }

  /// The popup for a showing on the current server, if there is one.
  func popup(for showing: Showing) throws -> Popup? {
    guard let traits = memory.server?.traits else { return nil }
    let rights = try rights(of: showing)
    return try PopupDesign(
      showing: showing, actions: actions(of: showing.request), category: category(of: showing.request) ?? Category(),
      folded: thread(of: showing).filter { $0.phase == .folded }, rights: rights, identity: identity(of: rights.app),
      hasDesktopEntry: environment.desktopEntry(of: rights.app.id) != nil, traits: traits, isLocked: memory.isLocked,
      hasWindows: environment.hasWindows, now: now, zone: memory.zone
    ).popup
  }
}
