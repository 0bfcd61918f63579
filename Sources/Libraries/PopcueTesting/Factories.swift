internal import PopcueModel
@_exported import UserNotifications

// Values that only the system makes, for tests that call a delegate or mock the center themselves.

extension UNNotification {
  /// The notification of a request that was delivered at `date`.
  public static func make(request: UNNotificationRequest, date: Date = Date()) -> UNNotification {
    make(of: request, delivered: date)
  }
}

extension UNNotificationResponse {
  /// A response to a notification. With `userText` it is a `UNTextInputNotificationResponse`.
  public static func make(
    notification: UNNotification, actionIdentifier: String = UNNotificationDefaultActionIdentifier,
    userText: String? = nil
  ) -> UNNotificationResponse {
    make(to: notification, action: actionIdentifier, text: userText)
  }
}

extension UNPushNotificationTrigger {
  /// The trigger of a notification that was pushed.
  public static func make() -> UNPushNotificationTrigger { plain }
}

extension UNNotificationSettings {
  /// The settings of an app that has this status, and of whose permissions the user has left `options` on.
  public static func make(
    authorizationStatus: UNAuthorizationStatus, options: UNAuthorizationOptions = [.alert, .badge, .sound],
    showPreviewsSetting: UNShowPreviewsSetting = .whenAuthenticated
  ) -> UNNotificationSettings {
    var app = App()
    app.granted = options.permissions
    app.authorization = Authorization(authorizationStatus)
    app.settings.previews =
      showPreviewsSetting == .always ? .always : showPreviewsSetting == .never ? .never : .unlocked
    return make(of: app, isEphemeral: authorizationStatus == .ephemeral)
  }
}

extension Authorization {
  fileprivate init(_ status: UNAuthorizationStatus) {
    switch status {
    case .notDetermined: self = .notDetermined
    case .denied: self = .denied
    case .authorized, .ephemeral: self = .authorized
    case .provisional: self = .provisional
    }
  }
}
