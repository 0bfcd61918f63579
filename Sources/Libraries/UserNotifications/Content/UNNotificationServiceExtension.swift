import Foundation

/// The base class of an extension that edits pushes with `mutable-content`. The product `PopcueExtensionHost` runs it.
open class UNNotificationServiceExtension: NSObject {
  public override init() {}

  /// Passes the content on unchanged.
  open func didReceive(
    _ request: UNNotificationRequest, withContentHandler contentHandler: @escaping (UNNotificationContent) -> Void
  ) {
    contentHandler(request.content)
  }

  /// Called a second before the extension's 30 are up. It is the last chance to call the content handler.
  open func serviceExtensionTimeWillExpire() {}
}
