// A timer that can be restarted, snoozed or given a new length from its popup.
//   popcue-example-timer SECONDS   starts it and exits
//   popcue-example-timer           handles a response; the desktop entry starts it this way
import UserNotifications

/// `length` is what Restart goes back to.
func start(_ seconds: TimeInterval, length: TimeInterval) async throws {
  let content = UNMutableNotificationContent()
  content.title = "Time is up"
  content.body = "The timer was set for \(length.formatted()) s."
  content.categoryIdentifier = "timer"
  content.interruptionLevel = .timeSensitive
  content.sound = .default
  content.userInfo = ["length": length]
  let trigger = UNTimeIntervalNotificationTrigger(timeInterval: seconds, repeats: false)
  try await UNUserNotificationCenter.current().add(
    UNNotificationRequest(identifier: "timer", content: content, trigger: trigger))
}

final class Timekeeper: NSObject, UNUserNotificationCenterDelegate {
  func userNotificationCenter(_ center: UNUserNotificationCenter, didReceive response: UNNotificationResponse) async {
    let length = response.notification.request.content.userInfo["length"] as? TimeInterval ?? 60
    if let edit = response as? UNTextInputNotificationResponse, let seconds = TimeInterval(edit.userText) {
      try? await start(seconds, length: seconds)
    } else if response.actionIdentifier == "restart" {
      try? await start(length, length: length)
    } else if response.actionIdentifier == "snooze" {
      try? await start(9 * 60, length: length)
    }
    exit(0)
  }
}

let center: UNUserNotificationCenter = .current()
let timekeeper: Timekeeper = Timekeeper()

if let seconds = CommandLine.arguments.dropFirst().first.flatMap(TimeInterval.init) {
  let actions = [
    UNNotificationAction(identifier: "restart", title: "Restart"),
    UNNotificationAction(identifier: "snooze", title: "Snooze"),
    UNTextInputNotificationAction(
      identifier: "edit", title: "Edit", textInputButtonTitle: "Start", textInputPlaceholder: "Seconds"),
  ]
  center.setNotificationCategories([
    UNNotificationCategory(identifier: "timer", actions: actions, intentIdentifiers: [])
  ])
  do {
    try await center.requestAuthorization(options: [.alert, .sound])
    try await start(seconds, length: seconds)
  } catch {
    print(error.localizedDescription)
    exit(1)
  }
} else {
  center.delegate = timekeeper
  try await Task.sleep(for: .seconds(5))
  print("Usage: popcue-example-timer SECONDS")
}
