import Foundation

/// The base class of an extension that edits push notifications. It can be subclassed, but nothing on Linux hosts it.
open class UNNotificationServiceExtension: NSObject {
  public override init() {}

  /// Passes the content on unchanged.
  open func didReceive(
    _ request: UNNotificationRequest, withContentHandler contentHandler: @escaping (UNNotificationContent) -> Void
  ) {
    contentHandler(request.content)
  }

  /// Does nothing.
  open func serviceExtensionTimeWillExpire() {}
}
