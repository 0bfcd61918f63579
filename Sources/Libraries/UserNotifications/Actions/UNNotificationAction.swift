import Foundation
internal import PopcueBasics
package import PopcueModel

/// How an action behaves.
public struct UNNotificationActionOptions: OptionSet, Hashable, Sendable {
  public let rawValue: UInt

  public init(rawValue: UInt) { self.rawValue = rawValue }

  /// It is neither offered nor accepted while the screen is locked.
  public static let authenticationRequired: Self = .init(rawValue: 1)
  /// It is marked as destructive in the full view.
  public static let destructive: Self = .init(rawValue: 2)
  /// The app should show a window for it.
  public static let foreground: Self = .init(rawValue: 4)
  /// It goes first where the desktop draws only a few buttons. Linux only.
  public static let preferred: Self = .init(rawValue: 1 << 31)
}

/// A button.
open class UNNotificationAction: NSObject, NSCopying, NSSecureCoding, @unchecked Sendable {
  let record: Action

  init(_ record: Action) {
    self.record = record
  }

  package static func make(from stored: Action) -> UNNotificationAction {
    var record = stored
    record.takesText = false
    return stored.takesText ? UNTextInputNotificationAction(record) : UNNotificationAction(record)
  }

  /// Its class, and not its own record, says whether it takes text.
  package var stored: Action {
    var stored = record
    stored.takesText = self is UNTextInputNotificationAction
    return stored
  }

  /// The identifier comes back as the response's `actionIdentifier`.
  public convenience init(identifier: String, title: String, options: UNNotificationActionOptions = []) {
    self.init(identifier: identifier, title: title, options: options, icon: nil)
  }

  /// A button with an icon, for desktops that draw them.
  public convenience init(
    identifier: String, title: String, options: UNNotificationActionOptions = [], icon: UNNotificationActionIcon?
  ) {
    self.init(Action(id: identifier, title: title, options: options, icon: icon))
  }

  /// What a response calls it.
  open var identifier: String { record.id }
  /// Its label.
  open var title: String { record.title }

  /// How it behaves.
  open var options: UNNotificationActionOptions {
    .init(chosen: [
      (.authenticationRequired, record.requiresUnlock), (.destructive, record.isDestructive),
      (.foreground, record.isForeground), (.preferred, record.isPreferred),
    ])
  }

  /// Its icon, if it has one.
  open var icon: UNNotificationActionIcon? {
    record.icon.isEmpty ? nil : UNNotificationActionIcon(name: record.icon, isTemplate: record.hasTemplateIcon)
  }

  open override func isEqual(_ object: Any?) -> Bool { record == (object as? UNNotificationAction)?.record }
  open override var hash: Int { record.id.hashValue }
  open func copy(with zone: NSZone? = nil) -> Any { self }
  open class var supportsSecureCoding: Bool { true }
  open func encode(with coder: NSCoder) { coder.encode(value: record) }

  public required init?(coder: NSCoder) {
    guard let decoded: Action = coder.decodeValue() else { return nil }
    record = decoded
  }
}

/// A button that takes text: in the popup where the desktop has a field, else in a window.
open class UNTextInputNotificationAction: UNNotificationAction, @unchecked Sendable {
  /// The response is a ``UNTextInputNotificationResponse``.
  public convenience init(
    identifier: String, title: String, options: UNNotificationActionOptions = [], textInputButtonTitle: String,
    textInputPlaceholder: String
  ) {
    self.init(
      identifier: identifier, title: title, options: options, icon: nil, textInputButtonTitle: textInputButtonTitle,
      textInputPlaceholder: textInputPlaceholder)
  }

  /// A button that takes text and has an icon.
  public convenience init(
    identifier: String, title: String, options: UNNotificationActionOptions = [], icon: UNNotificationActionIcon?,
    textInputButtonTitle: String, textInputPlaceholder: String
  ) {
    var record = Action(id: identifier, title: title, options: options, icon: icon)
    record.textButtonTitle = textInputButtonTitle
    record.textPlaceholder = textInputPlaceholder
    self.init(record)
  }

  /// The label of the button that sends the text.
  open var textInputButtonTitle: String { record.textButtonTitle }
  /// What the empty field shows.
  open var textInputPlaceholder: String { record.textPlaceholder }
}

/// A button's icon.
open class UNNotificationActionIcon: NSObject, NSCopying, NSSecureCoding, @unchecked Sendable {
  /// Only the icon's fields are used.
  fileprivate let record: Action

  fileprivate init(name: String, isTemplate: Bool) {
    record = .with {
      $0.icon = name
      $0.hasTemplateIcon = isTemplate
    }
  }

  /// A freedesktop.org icon name, or a common SF Symbol's name. Any other leaves the button its label.
  public convenience init(systemImageName: String) {
    self.init(name: systemImageName, isTemplate: false)
  }

  /// The name of an icon that the app has installed in the icon theme.
  public convenience init(templateImageName: String) {
    self.init(name: templateImageName, isTemplate: true)
  }

  open override func isEqual(_ object: Any?) -> Bool { record == (object as? UNNotificationActionIcon)?.record }
  open override var hash: Int { record.icon.hashValue }
  open func copy(with zone: NSZone? = nil) -> Any { self }
  open class var supportsSecureCoding: Bool { true }
  open func encode(with coder: NSCoder) { coder.encode(value: record) }

  public required init?(coder: NSCoder) {
    guard let decoded: Action = coder.decodeValue() else { return nil }
    record = decoded
  }
}

extension Action {
  fileprivate init(id: String, title: String, options: UNNotificationActionOptions, icon: UNNotificationActionIcon?) {
    self = icon?.record ?? Action()
    self.id = id
    self.title = title
    requiresUnlock = options.contains(.authenticationRequired)
    isDestructive = options.contains(.destructive)
    isForeground = options.contains(.foreground)
    isPreferred = options.contains(.preferred)
  }
}

extension OptionSet where Element == Self {
  init(chosen: [(option: Self, isOn: Bool)]) {
    self.init(chosen.filter(\.isOn).map(\.option))
  }
}
