import PopcueSystem
import PopcueTestSupport
import UserNotifications

/// Makes this process an app in a sandbox. The center is one for each process, so only exit tests may do this.
func becomeApp(isAllowed: Bool = true) throws -> (Session, UNUserNotificationCenter) {
  let box = try Session()
  for name in Environment.all.keys where name.hasPrefix("XDG_") { unsetenv(name) }
  for (name, value) in box.environment { setenv(name, value, 1) }
  // Other tests of this program link PopcueTesting.
  setenv("POPCUE_REAL_SERVICE", "1", 1)
  PopcueApp.current.id = "app"
  try box.run(isAllowed ? "popcue apps allow app" : "popcue list")
  return (box, .current())
}

func request(
  _ id: String, _ trigger: UNNotificationTrigger? = nil, _ change: (UNMutableNotificationContent) -> Void = { _ in }
) -> UNNotificationRequest {
  let content = UNMutableNotificationContent()
  content.title = id
  change(content)
  return UNNotificationRequest(identifier: id, content: content, trigger: trigger)
}

extension UNNotificationTrigger {
  static func after(_ seconds: TimeInterval, repeats: Bool = false) -> UNNotificationTrigger {
    UNTimeIntervalNotificationTrigger(timeInterval: seconds, repeats: repeats)
  }
}

final class Recorder: NSObject, UNUserNotificationCenterDelegate, Sendable {
  let responses = Locked<[UNNotificationResponse]>([])
  let settingsRequests = Locked<[String?]>([])

  func userNotificationCenter(_ center: UNUserNotificationCenter, didReceive response: UNNotificationResponse) async {
    responses.withLock { $0.append(response) }
  }

  func userNotificationCenter(_ center: UNUserNotificationCenter, openSettingsFor notification: UNNotification?) {
    settingsRequests.withLock { $0.append(notification?.request.identifier) }
  }

  func response(_ number: Int = 1) throws -> UNNotificationResponse {
    try eventually("response \(number)", find: { responses.withLock { $0.dropFirst(number - 1).first } })
  }
}
