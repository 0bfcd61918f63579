internal import PopcueBasics
package import PopcueModel

/// What an app asks to be allowed.
public struct UNAuthorizationOptions: OptionSet, Hashable, Sendable {
  public let rawValue: UInt

  public init(rawValue: UInt) { self.rawValue = rawValue }

  /// A count on the launcher icon.
  public static let badge: Self = .init(rawValue: 1)
  /// Sounds.
  public static let sound: Self = .init(rawValue: 2)
  /// Popups.
  public static let alert: Self = .init(rawValue: 4)
  /// Has no effect on Linux.
  public static let carPlay: Self = .init(rawValue: 8)
  /// Notifications that break through Do Not Disturb.
  public static let criticalAlert: Self = .init(rawValue: 16)
  /// Popups get a Settings button, which calls the delegate's `openSettingsFor`.
  public static let providesAppNotificationSettings: Self = .init(rawValue: 32)
  /// Granted at once. Notifications are silent and of low urgency, and offer Keep and Turn Off.
  public static let provisional: Self = .init(rawValue: 64)
  /// Has no effect on Linux.
  public static let announcement: Self = .init(rawValue: 128)
  /// Has no effect: time-sensitive notifications are allowed until the user turns them off.
  public static let timeSensitive: Self = .init(rawValue: 256)

  package var permissions: [Permission] {
    let meanings: [(Self, Permission)] = [
      (.badge, .badge), (.sound, .sound), (.alert, .alert), (.criticalAlert, .critical),
      (.providesAppNotificationSettings, .settings), (.provisional, .provisional),
    ]
    return meanings.filter { contains($0.0) }.map(\.1)
  }
}

/// How a running app wants a notification presented.
public struct UNNotificationPresentationOptions: OptionSet, Hashable, Sendable {
  public let rawValue: UInt

  public init(rawValue: UInt) { self.rawValue = rawValue }

  /// Apply its badge.
  public static let badge: Self = .init(rawValue: 1)
  /// Play its sound.
  public static let sound: Self = .init(rawValue: 2)
  /// The older spelling of ``banner`` and ``list`` together.
  public static let alert: Self = .init(rawValue: 4)
  /// Keep it in the delivered list.
  public static let list: Self = .init(rawValue: 8)
  /// Show a popup.
  public static let banner: Self = .init(rawValue: 16)

  /// For an app that does not say.
  static var unasked: Self { PopcueApp.current.isInForeground == true ? [] : [.banner, .list, .sound, .badge] }

  var presentation: Presentation {
    .with {
      $0.banner = !isDisjoint(with: [.banner, .alert])
      $0.list = !isDisjoint(with: [.list, .alert])
      $0.sound = contains(.sound)
      $0.badge = contains(.badge)
    }
  }
}
