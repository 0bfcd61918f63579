// swift-format-ignore-file: AlwaysUseLowerCamelCase

import Foundation
internal import PopcueBasics
package import PopcueModel

/// The action identifier of a click on the notification itself.
public let UNNotificationDefaultActionIdentifier: String = "com.apple.UNNotificationDefaultActionIdentifier"
/// The action identifier of a dismissal, which is reported only with `.customDismissAction`.
public let UNNotificationDismissActionIdentifier: String = "com.apple.UNNotificationDismissActionIdentifier"

/// What the user did with a notification.
open class UNNotificationResponse: NSObject, NSCopying, NSSecureCoding, @unchecked Sendable {
  /// The notification that was answered.
  open private(set) var notification: UNNotification
  /// The action's identifier, or that of the default action or of a dismissal.
  open private(set) var actionIdentifier: String
  /// Pass this to the toolkit when showing a window, so that it gets the focus. Linux only.
  open private(set) var activationToken: String?
  fileprivate let text: String?

  fileprivate init(notification: UNNotification, actionIdentifier: String, text: String?) {
    self.notification = notification
    self.actionIdentifier = actionIdentifier
    self.text = text
  }

  package static func make(from response: Response) -> UNNotificationResponse? {
    guard let request = response.request else { return nil }
    let action =
      switch response.answer.kind {
      case .action: response.answer.id
      case .dismiss: UNNotificationDismissActionIdentifier
      default: UNNotificationDefaultActionIdentifier
      }
    let made = make(to: UNNotification(request, date: response.deliveryDate), action: action, text: response.text)
    made.activationToken = response.activationToken
    return made
  }

  package static func make(to notification: UNNotification, action: String, text: String?) -> UNNotificationResponse {
    text == nil
      ? UNNotificationResponse(notification: notification, actionIdentifier: action, text: nil)
      : UNTextInputNotificationResponse(notification: notification, actionIdentifier: action, text: text)
  }

  open override func isEqual(_ object: Any?) -> Bool {
    guard let other = object as? UNNotificationResponse else { return false }
    return notification == other.notification && actionIdentifier == other.actionIdentifier && text == other.text
  }

  open override var hash: Int { notification.hash }
  open func copy(with zone: NSZone? = nil) -> Any { self }
  open class var supportsSecureCoding: Bool { true }

  open func encode(with coder: NSCoder) {
    coder.encode(notification, forKey: "notification")
    coder.encode(value: ["action": actionIdentifier, "text": text])
  }

  public required init?(coder: NSCoder) {
    guard let notification = coder.decodeObject(of: UNNotification.self, forKey: "notification"),
      let value: Value = coder.decodeValue(), let action = value["action"]?.text
    else { return nil }
    self.notification = notification
    actionIdentifier = action
    text = value["text"]?.text
    activationToken = nil
  }
}

/// The response to a ``UNTextInputNotificationAction``.
open class UNTextInputNotificationResponse: UNNotificationResponse, @unchecked Sendable {
  /// What the user typed, which may be empty.
  open var userText: String { text ?? "" }
}
