// A coffee reminder with an image, a sound, Snooze and a dismiss callback.
//   popcue-example-coffee SECONDS   schedules it and exits
//   popcue-example-coffee           handles a response; the desktop entry starts it this way
import UserNotifications

func remind(in seconds: TimeInterval, title: String) async throws {
  let content = UNMutableNotificationContent()
  content.title = title
  content.body = "Your cup is waiting."
  content.categoryIdentifier = "coffee"
  content.sound = UNNotificationSound(named: UNNotificationSoundName("chime.wav"))
  if let image = Bundle.module.url(forResource: "cup", withExtension: "png") {
    content.attachments = [try UNNotificationAttachment(identifier: "cup", url: image)]
  }
  let trigger = UNTimeIntervalNotificationTrigger(timeInterval: seconds, repeats: false)
  try await UNUserNotificationCenter.current().add(
    UNNotificationRequest(identifier: "coffee", content: content, trigger: trigger))
}

final class Barista: NSObject, UNUserNotificationCenterDelegate {
  func userNotificationCenter(_ center: UNUserNotificationCenter, didReceive response: UNNotificationResponse) async {
    switch response.actionIdentifier {
    case "snooze": try? await remind(in: 5 * 60, title: "Coffee, at last")
    case UNNotificationDismissActionIdentifier: try? await remind(in: 60 * 60, title: "Coffee now?")
    default: try? await remind(in: 24 * 60 * 60, title: "Coffee time")
    }
    exit(0)
  }
}

let center: UNUserNotificationCenter = .current()
let barista: Barista = Barista()

if let seconds = CommandLine.arguments.dropFirst().first.flatMap(TimeInterval.init) {
  let snooze = UNNotificationAction(identifier: "snooze", title: "Snooze")
  center.setNotificationCategories([
    UNNotificationCategory(
      identifier: "coffee", actions: [snooze], intentIdentifiers: [], options: .customDismissAction)
  ])
  do {
    try await center.requestAuthorization(options: [.alert, .sound])
    try await remind(in: seconds, title: "Coffee time")
  } catch {
    print(error.localizedDescription)
    exit(1)
  }
} else {
  center.delegate = barista
  try await Task.sleep(for: .seconds(5))
  print("Usage: popcue-example-coffee SECONDS")
}
