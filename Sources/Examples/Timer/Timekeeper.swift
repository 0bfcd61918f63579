import UserNotifications

/// Runs a timer that can be restarted, snoozed or given a new length from its popup.
final class Timekeeper: NSObject, UNUserNotificationCenterDelegate, Sendable {
  private let center: UNUserNotificationCenter = .current()
  private let didRespond: @Sendable () -> Void

  init(didRespond: @escaping @Sendable () -> Void = {}) {
    self.didRespond = didRespond
  }

  func start(_ seconds: TimeInterval) async throws {
    let actions = [
      UNNotificationAction(identifier: "restart", title: "Restart"),
      UNNotificationAction(identifier: "snooze", title: "Snooze"),
      UNTextInputNotificationAction(
        identifier: "edit", title: "Edit", textInputButtonTitle: "Start", textInputPlaceholder: "Seconds"),
    ]
    center.setNotificationCategories([
      UNNotificationCategory(identifier: "timer", actions: actions, intentIdentifiers: [])
    ])
    try await center.requestAuthorization(options: [.alert, .sound])
    try await ring(in: seconds, length: seconds)
  }

  func userNotificationCenter(_ center: UNUserNotificationCenter, didReceive response: UNNotificationResponse) async {
    let length = response.notification.request.content.userInfo["length"] as? TimeInterval ?? 60
    if let edit = response as? UNTextInputNotificationResponse, let seconds = TimeInterval(edit.userText) {
      try? await ring(in: seconds, length: seconds)
    } else if response.actionIdentifier == "restart" {
      try? await ring(in: length, length: length)
    } else if response.actionIdentifier == "snooze" {
      try? await ring(in: 9 * 60, length: length)
    }
    didRespond()
  }

  /// `length` is what Restart goes back to.
  private func ring(in seconds: TimeInterval, length: TimeInterval) async throws {
    let content = UNMutableNotificationContent()
    content.title = "Time is up"
    content.body = "The timer was set for \(length.formatted()) s."
    content.categoryIdentifier = "timer"
    content.interruptionLevel = .timeSensitive
    content.sound = .default
    content.userInfo = ["length": length]
    let trigger = UNTimeIntervalNotificationTrigger(timeInterval: seconds, repeats: false)
    try await center.add(UNNotificationRequest(identifier: "timer", content: content, trigger: trigger))
  }
}
