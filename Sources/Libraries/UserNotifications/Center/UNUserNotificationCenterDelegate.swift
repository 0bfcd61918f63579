import Foundation

/// Handles responses, and decides how notifications are presented while the app runs.
///
/// Implement the completion form or the async form of each method, or neither. Swift on Linux finds them at the class
/// that adopts the protocol: a method that only a subclass has is not called.
public protocol UNUserNotificationCenterDelegate: NSObjectProtocol {
  /// Asks how to present a notification. With no answer within a second, it is shown.
  @preconcurrency
  func userNotificationCenter(
    _ center: UNUserNotificationCenter, willPresent notification: UNNotification,
    withCompletionHandler completionHandler: @escaping @Sendable (UNNotificationPresentationOptions) -> Void)

  /// Asks how to present a notification. With no answer within a second, it is shown.
  func userNotificationCenter(_ center: UNUserNotificationCenter, willPresent notification: UNNotification) async
    -> UNNotificationPresentationOptions

  /// Reports what the user chose. If the app dies before calling the handler, it gets the response again.
  @preconcurrency
  func userNotificationCenter(
    _ center: UNUserNotificationCenter, didReceive response: UNNotificationResponse,
    withCompletionHandler completionHandler: @escaping @Sendable () -> Void)

  /// Reports what the user chose. If the app dies before this returns, it gets the response again.
  func userNotificationCenter(_ center: UNUserNotificationCenter, didReceive response: UNNotificationResponse) async

  /// Asks the app to show its own notification settings. It needs `.providesAppNotificationSettings`.
  func userNotificationCenter(_ center: UNUserNotificationCenter, openSettingsFor notification: UNNotification?)
}

// The center calls only the completion forms, so these cannot loop.
extension UNUserNotificationCenterDelegate {
  /// Calls the async form.
  @preconcurrency
  public func userNotificationCenter(
    _ center: UNUserNotificationCenter, willPresent notification: UNNotification,
    withCompletionHandler completionHandler: @escaping @Sendable (UNNotificationPresentationOptions) -> Void
  ) {
    nonisolated(unsafe) let delegate: any UNUserNotificationCenterDelegate = self
    Task { completionHandler(await delegate.userNotificationCenter(center, willPresent: notification)) }
  }

  /// Shows the notification, unless the app has said that it is in front.
  public func userNotificationCenter(_ center: UNUserNotificationCenter, willPresent notification: UNNotification) async
    -> UNNotificationPresentationOptions
  {
    .unasked
  }

  /// Calls the async form.
  @preconcurrency
  public func userNotificationCenter(
    _ center: UNUserNotificationCenter, didReceive response: UNNotificationResponse,
    withCompletionHandler completionHandler: @escaping @Sendable () -> Void
  ) {
    nonisolated(unsafe) let delegate: any UNUserNotificationCenterDelegate = self
    Task {
      await delegate.userNotificationCenter(center, didReceive: response)
      completionHandler()
    }
  }

  /// Does nothing.
  public func userNotificationCenter(_ center: UNUserNotificationCenter, didReceive response: UNNotificationResponse)
    async
  {}

  /// Does nothing.
  public func userNotificationCenter(_ center: UNUserNotificationCenter, openSettingsFor notification: UNNotification?)
  {}
}
