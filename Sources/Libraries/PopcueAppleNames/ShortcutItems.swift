public import PopcueKit

/// UIKit's name for ``QuickAction``. Set them with `PopcueApp.current.setQuickActions(_:)`.
public typealias UIApplicationShortcutItem = QuickAction

/// The icon of a ``UIApplicationShortcutItem``.
public struct UIApplicationShortcutIcon: Hashable, Sendable {
  fileprivate let name: String

  /// One of the common SF Symbols, or a themed icon.
  public init(systemImageName: String) { name = systemImageName }
  /// An icon that the app has installed in the theme.
  public init(templateImageName: String) { name = templateImageName }
}

extension QuickAction {
  /// UIKit's initializer. Each value of `userInfo` is kept as its description.
  public init(
    type: String, localizedTitle: String, localizedSubtitle: String? = nil, icon: UIApplicationShortcutIcon? = nil,
    userInfo: [String: Any]? = nil
  ) {
    self.init(
      type: type, title: localizedTitle, subtitle: localizedSubtitle, icon: icon?.name,
      userInfo: userInfo?.mapValues { "\($0)" } ?? [:])
  }

  /// UIKit's name for `title`.
  public var localizedTitle: String { title }
  /// UIKit's name for `subtitle`.
  public var localizedSubtitle: String? { subtitle }
}
