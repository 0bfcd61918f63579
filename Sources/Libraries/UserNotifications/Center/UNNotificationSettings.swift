import Foundation
internal import PopcueBasics
package import PopcueModel

/// Whether the user lets an app notify them.
public enum UNAuthorizationStatus: Int, Sendable {
  case notDetermined, denied, authorized, provisional
  /// For App Clips, and so never reported.
  case ephemeral
}

/// The state of one kind of notification.
public enum UNNotificationSetting: Int, Sendable { case notSupported, disabled, enabled }

/// Whether popups are absent, go by themselves, or stay.
public enum UNAlertStyle: Int, Sendable { case none, banner, alert }

/// When a notification's text is shown.
public enum UNShowPreviewsSetting: Int, Sendable { case always, whenAuthenticated, never }

/// What the user allows an app, as `popcue apps` shows it.
open class UNNotificationSettings: NSObject, NSCopying, NSSecureCoding, @unchecked Sendable {
  private let app: App
  /// Linux never reports that status, but the tests of code that is shared with iOS need it.
  private var isEphemeral = false

  init(_ app: App, isEphemeral: Bool = false) {
    self.app = app
    self.isEphemeral = isEphemeral
  }

  package static func make(of app: App, isEphemeral: Bool) -> UNNotificationSettings {
    UNNotificationSettings(app, isEphemeral: isEphemeral)
  }

  /// Whether the app may notify at all.
  open var authorizationStatus: UNAuthorizationStatus {
    switch app.authorization {
    case .notDetermined: .notDetermined
    case .denied: .denied
    case .authorized: isEphemeral ? .ephemeral : .authorized
    case .provisional: .provisional
    }
  }

  /// How popups are shown.
  open var alertStyle: UNAlertStyle {
    alertSetting != .enabled ? .none : app.settings.style == .persistent ? .alert : .banner
  }

  /// When a notification's text is shown.
  open var showPreviewsSetting: UNShowPreviewsSetting {
    app.settings.previews == .always ? .always : app.settings.previews == .never ? .never : .whenAuthenticated
  }

  /// Whether popups link to the app's own settings.
  open var providesAppNotificationSettings: Bool { app.granted.contains(.settings) }
  /// Whether popups appear.
  open var alertSetting: UNNotificationSetting { setting(allowsAloud(.alert)) }
  /// Whether sounds play.
  open var soundSetting: UNNotificationSetting { setting(allowsAloud(.sound)) }
  /// Whether the launcher icon shows a count.
  open var badgeSetting: UNNotificationSetting { setting(app.allows(.badge, needingAuthorization: true)) }
  /// Whether critical notifications break through Do Not Disturb.
  open var criticalAlertSetting: UNNotificationSetting { setting(allowsAloud(.critical)) }
  /// Whether time-sensitive notifications stay up until answered.
  open var timeSensitiveSetting: UNNotificationSetting { setting(app.settings.timeSensitive ?? true) }
  /// Whether notifications stay in the delivered list.
  open var notificationCenterSetting: UNNotificationSetting { setting(app.settings.list ?? true) }
  /// Whether popups appear while the screen is locked.
  open var lockScreenSetting: UNNotificationSetting { setting(app.settings.lockScreen ?? true) }
  /// Not supported on Linux.
  open var carPlaySetting: UNNotificationSetting { .notSupported }
  /// Not supported on Linux.
  open var announcementSetting: UNNotificationSetting { .notSupported }
  /// Not supported on Linux.
  open var scheduledDeliverySetting: UNNotificationSetting { .notSupported }
  /// Not supported on Linux.
  open var directMessagesSetting: UNNotificationSetting { .notSupported }

  private func allowsAloud(_ permission: Permission) -> Bool {
    app.authorization == .authorized && app.allows(permission, needingAuthorization: true)
  }

  private func setting(_ isOn: Bool) -> UNNotificationSetting {
    app.authorization == .notDetermined ? .notSupported : isOn && app.authorization != .denied ? .enabled : .disabled
  }

  open override func isEqual(_ object: Any?) -> Bool { app == (object as? UNNotificationSettings)?.app }
  open override var hash: Int { app.id.hashValue }
  open func copy(with zone: NSZone? = nil) -> Any { self }
  open class var supportsSecureCoding: Bool { true }
  open func encode(with coder: NSCoder) { coder.encode(value: app) }

  public required init?(coder: NSCoder) {
    guard let decoded: App = coder.decodeValue() else { return nil }
    app = decoded
  }
}
