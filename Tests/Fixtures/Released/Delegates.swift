// Frozen: this is what programs implement for release 1.0.0.
import UserNotifications

final class HandlerDelegate: NSObject, UNUserNotificationCenterDelegate {
  func userNotificationCenter(
    _ center: UNUserNotificationCenter, willPresent notification: UNNotification,
    withCompletionHandler done: @escaping (UNNotificationPresentationOptions) -> Void
  ) {
    done([.banner, .list, .sound, .badge])
  }

  func userNotificationCenter(
    _ center: UNUserNotificationCenter, didReceive response: UNNotificationResponse,
    withCompletionHandler done: @escaping () -> Void
  ) {
    let _: String? = (response as? UNTextInputNotificationResponse)?.userText
    done()
  }

  func userNotificationCenter(_ center: UNUserNotificationCenter, openSettingsFor notification: UNNotification?) {}
}

@MainActor final class AsyncDelegate: NSObject, UNUserNotificationCenterDelegate {
  func userNotificationCenter(_ center: UNUserNotificationCenter, willPresent notification: UNNotification) async
    -> UNNotificationPresentationOptions
  {
    .banner
  }

  func userNotificationCenter(_ center: UNUserNotificationCenter, didReceive response: UNNotificationResponse) async {
    let _: Date = response.notification.date
  }
}

func forward(
  _ response: UNNotificationResponse, to delegate: any UNUserNotificationCenterDelegate, done: @escaping () -> Void
) {
  delegate.userNotificationCenter(.current(), didReceive: response, withCompletionHandler: done)
}

final class Service: UNNotificationServiceExtension {
  var handler: ((UNNotificationContent) -> Void)?

  override func didReceive(
    _ request: UNNotificationRequest, withContentHandler handler: @escaping (UNNotificationContent) -> Void
  ) {
    self.handler = handler
  }

  override func serviceExtensionTimeWillExpire() { handler?(UNNotificationContent()) }
}

/// A new case would break each of these.
func exhaustively(_ settings: UNNotificationSettings, _ level: UNNotificationInterruptionLevel) {
  switch settings.authorizationStatus {
  case .notDetermined, .denied, .authorized, .provisional, .ephemeral: break
  }
  switch settings.alertSetting {
  case .notSupported, .disabled, .enabled: break
  }
  switch settings.showPreviewsSetting {
  case .always, .whenAuthenticated, .never: break
  }
  switch level {
  case .passive, .active, .timeSensitive, .critical: break
  }
}

/// These cross between threads.
let sendable: [any Sendable.Type] = [
  UNUserNotificationCenter.self, UNNotificationRequest.self, UNNotification.self, UNNotificationResponse.self,
  UNMutableNotificationContent.self, UNNotificationSettings.self, UNNotificationCategory.self, UNError.self,
  UNNotificationTrigger.self, UNNotificationResponses.self, PopcueApp.self,
]
