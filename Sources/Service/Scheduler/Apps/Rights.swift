internal import PopcueBasics
internal import PopcueModel

/// What the user's settings let one showing do.
struct Rights {
  let app: App
  private let needsAuthorization: Bool
  private let isPrompt: Bool
  private let isUnansweredAlarm: Bool

  init(app: App, showing: Showing) {
    isPrompt = showing.purpose == .authorization
    isUnansweredAlarm = showing.ringEnd != nil && showing.request.content.isAlarm
    needsAuthorization = showing.request.needsAuthorization
    // No app's settings govern a permission prompt, or Popcue's warning that it cannot store anything.
    guard isPrompt || (showing.purpose == .notice && showing.request.content.level == .critical) else {
      self.app = app
      return
    }
    self.app = .with {
      $0.id = app.id
      $0.identity = app.identity
    }
  }

  var isAdmitted: Bool { app.admits(needingAuthorization: needsAuthorization) }
  var isProvisional: Bool { needsAuthorization && app.authorization == .provisional }
  /// Whether the showing is an alarm that rings. Only turning off the app's critical alerts keeps an alarm from that.
  var rings: Bool { isUnansweredAlarm && !isProvisional && allows(.critical) }
  var showsPopups: Bool { rings || allows(.alert) }
  var showsWhileLocked: Bool { rings || (!isPrompt && app.settings.lockScreen ?? true) }
  var keepsList: Bool { app.settings.list ?? true }
  var linksToSettings: Bool { allows(.settings) }

  func hidesPreviews(whenLocked isLocked: Bool) -> Bool {
    app.settings.previews == .never || (isLocked && app.settings.previews != .always)
  }

  func level(of content: Content) -> InterruptionLevel {
    guard !isProvisional else { return .passive }
    guard !rings else { return .critical }
    switch content.level {
    case .critical where !allows(.critical): return .active
    case .timeSensitive where app.settings.timeSensitive == false: return .active
    default: return content.level
    }
  }

  /// Whether the request may show during quiet hours.
  func breaksThrough(with request: Request) -> Bool {
    level(of: request.content).isPressing
      || (request.content.isCritical && !isProvisional && allows(.critical))
  }

  /// The sound that may play once, marked critical only if it may break through Do Not Disturb. ``Alarms`` plays the
  /// sound of an alarm that rings.
  func sound(for content: Content) -> Sound? {
    guard var sound = content.sound, !rings, !isProvisional, app.settings.style != .quiet else { return nil }
    sound.isCritical = (sound.isCritical || content.level == .critical) && allows(.critical)
    if sound.name.isEmpty, sound.file == nil, !sound.isRingtone { sound.name = app.settings.defaultSound ?? "" }
    // A passive notification from the Swift API is silent, as on Apple's systems. From the command line, `--urgency low
    // --sound` still plays.
    let isMuted = !allows(.sound) || (content.level == .passive && needsAuthorization)
    return isMuted && !(sound.isCritical && needsAuthorization) ? nil : sound
  }

  private func allows(_ permission: Permission) -> Bool {
    app.allows(permission, needingAuthorization: needsAuthorization)
  }
}
