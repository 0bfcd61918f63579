// A chat app that needs to run only when there is something for it to do. See docs/reference/push.md.
//   popcue-example-chat SERVER   registers with an ntfy server, and prints what send.py needs
//   popcue-example-chat          handles a click or a silent push; the desktop entry starts it this way
import UserNotifications

/// In the folder that the app shares with its extension.
let transcript: URL? = FileManager.default
  .containerURL(forSecurityApplicationGroupIdentifier: "group.popcue-example-chat")?.appending(path: "transcript.txt")

func note(_ line: String) {
  guard let transcript else { return }
  let earlier = (try? String(contentsOf: transcript, encoding: .utf8)) ?? ""
  try? (earlier + line + "\n").write(to: transcript, atomically: true, encoding: .utf8)
}

final class Inbox: NSObject, UNUserNotificationCenterDelegate {
  func userNotificationCenter(_ center: UNUserNotificationCenter, didReceive response: UNNotificationResponse) async {
    let room = response.notification.request.content.userInfo["room"] as? String ?? "no room"
    if let reply = response as? UNTextInputNotificationResponse {
      note("Replied in \(room): \(reply.userText)")
    } else {
      note("Opened \(room)")
    }
  }
}

let center: UNUserNotificationCenter = .current()
let inbox: Inbox = Inbox()

if let server = CommandLine.arguments.dropFirst().first.flatMap(URL.init(string:)) {
  let reply = UNTextInputNotificationAction(identifier: "reply", title: "Reply")
  center.setNotificationCategories([
    UNNotificationCategory(identifier: "message", actions: [reply], intentIdentifiers: [])
  ])
  do {
    let subscription = try await PopcueApp.current.registerForRemoteNotifications(server: server)
    FileHandle.standardOutput.write(try JSONEncoder().encode(subscription) + Data("\n".utf8))
    try await center.requestAuthorization(options: [.alert, .sound, .badge])
  } catch {
    FileHandle.standardError.write(Data("\(error.localizedDescription)\n".utf8))
    exit(1)
  }
} else if PopcueApp.current.wasLaunchedForResponse {
  center.delegate = inbox
  PopcueApp.current.onRemoteNotification { userInfo in
    note("Read elsewhere: \(userInfo["room"] as? String ?? "")")
    center.removeAllDeliveredNotifications()
  }
  try await Task.sleep(for: .seconds(5))
} else {
  print("Usage: popcue-example-chat SERVER")
}
