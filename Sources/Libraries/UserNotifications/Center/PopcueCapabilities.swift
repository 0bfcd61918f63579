internal import PopcueModel
internal import PopcueWire

/// What becomes of this app's notifications on this machine. Linux only.
public struct PopcueCapabilities: Hashable, Sendable {
  /// For how long requests go on firing. They stay stored in any case, and what is overdue shows once Popcue runs.
  public enum Persistence: Hashable, Sendable {
    /// Popcue is not installed, and its service runs inside an app.
    case whileAppRuns
    /// The service runs by itself, but nothing starts it at login.
    case untilLogout
    /// Also after a reboot.
    case always
  }

  /// For how long requests go on firing.
  public let persistence: Persistence
  /// Whether a response starts the app, which takes a desktop entry or a `launchCommand`.
  public let responsesStartApp: Bool
  /// The name of the desktop's notification server. With none, no popup can be shown.
  public let serverName: String?
  /// How many buttons a popup draws: 0 on some desktops, and `Int.max` where there is no limit.
  public let maximumButtons: Int
  /// Whether text can be typed in the popup itself.
  public let hasReplyField: Bool
  /// Whether buttons can be drawn as icons.
  public let showsActionIcons: Bool
  /// Whether a sound can be played.
  public let playsSounds: Bool
  /// Whether a window offers the buttons, reply field and card that a popup lacks.
  public let hasFullView: Bool
  /// Whether a location trigger can be added.
  public let supportsLocation: Bool
  /// Whether the app can register for remote notifications.
  public let supportsPush: Bool

  /// Whether requests fire after the app has exited.
  public var outlivesApp: Bool { persistence != .whileAppRuns }

  fileprivate init(_ status: ServiceStatus, launcher: AppStatus.Launcher) {
    let has = { (ability: String) in status.abilities[ability] == true }
    persistence = status.isHosted ? .whileAppRuns : status.startsAtLogin ? .always : .untilLogout
    responsesStartApp = launcher != .none
    serverName = status.server?.name
    maximumButtons = has("buttons") ? status.buttonLimit ?? .max : 0
    hasReplyField = has("reply")
    showsActionIcons = has("action-icons")
    playsSounds = has("sound")
    hasFullView = has("windows")
    supportsLocation = has("location")
    supportsPush = has("push")
  }
}

extension UNUserNotificationCenter {
  /// Whether reminders outlive the app, and what the desktop can show. It needs no permission. Linux only.
  ///
  /// It throws, with the cause, if the service cannot be reached.
  public func capabilities() async throws -> PopcueCapabilities {
    let status = try await link.call(Interface.status, Nothing())
    let apps = try await link.call(Interface.listApps, Query(app: link.appID))
    return PopcueCapabilities(status, launcher: apps.items.first?.launcher ?? .none)
  }
}
