import CPopcueGLib
// An app that does one thing, chosen by its first argument, for tests that need a process of its own.
import PopcueSystem
import UserNotifications

func note(_ what: String) { FileHandle.standardOutput.write(Data("\(what)\n".utf8)) }

func request(_ id: String, in seconds: TimeInterval? = nil) -> UNNotificationRequest {
  let content = UNMutableNotificationContent()
  content.title = id
  let trigger = seconds.map { UNTimeIntervalNotificationTrigger(timeInterval: $0, repeats: false) }
  return UNNotificationRequest(identifier: id, content: content, trigger: trigger)
}

final class Listener: NSObject, UNUserNotificationCenterDelegate {
  func userNotificationCenter(
    _ center: UNUserNotificationCenter, didReceive response: UNNotificationResponse,
    withCompletionHandler completionHandler: @escaping () -> Void
  ) {
    let date = Date().timeIntervalSince1970
    switch ThisProcess.arguments[1] {
    case "die": kill(getpid(), SIGKILL)
    case "time": note("\(date)")
    case "once":
      note("\(response.actionIdentifier) background=\(PopcueApp.current.wasLaunchedInBackground)")
      exit(0)
    default: note("got \(response.notification.request.identifier)")
    }
    completionHandler()
  }
}

let center = UNUserNotificationCenter.current()
let listener = Listener()
let count = ThisProcess.arguments.dropFirst(2).first.flatMap(Int.init) ?? 1

switch ThisProcess.arguments[1] {
case "add-and-exit":
  for number in 0..<count { center.add(request("\(number)", in: 3600)) }
  center.removePendingNotificationRequests(withIdentifiers: ["1"])
case "add-concurrently":
  let group = DispatchGroup()
  let start = Date()
  let center = center
  let count = count
  DispatchQueue.concurrentPerform(iterations: count) { number in
    group.enter()
    center.add(request("\(number)", in: 3600)) { error in
      if let error { note("\(error)") }
      group.leave()
    }
  }
  group.wait()
  note("\(Date().timeIntervalSince(start))")
case "register":
  PopcueApp.current.name = "The Probe"
  PopcueApp.current.launchCommand = ["sh", "-c", ThisProcess.arguments[2]]
  let actions = [UNNotificationAction(identifier: "quiet", title: "Quiet")]
  center.setNotificationCategories([UNNotificationCategory(identifier: "any", actions: actions, intentIdentifiers: [])])
  let content = UNMutableNotificationContent()
  content.title = "Registered"
  content.categoryIdentifier = "any"
  center.add(UNNotificationRequest(identifier: "r", content: content, trigger: nil))
case "glib", "blocked":
  if ThisProcess.arguments[1] == "glib" { PopcueApp.current.serveMainQueueFromGLib() }
  center.delegate = listener
  for id in ["first", "second"] { center.add(request(id)) }
  g_main_loop_run(g_main_loop_new(nil, 0))
case "listen", "once", "die", "time":
  center.delegate = listener
  if ThisProcess.arguments.count > 2 { center.add(request(ThisProcess.arguments[2], in: 1)) }
  center.getNotificationSettings { _ in FileHandle.standardError.write(Data("ready\n".utf8)) }
  dispatchMain()
case "strings":
  note(NSString.localizedUserNotificationString(forKey: "left", arguments: [3]))
  note(String(localized: "\(3) for \("Ann")"))
  note(String(localized: "Tea", table: "Drinks"))
  note(String(localized: "cups", defaultValue: "\(3) cups"))
case "identity":
  note("\(Bundle.main.bundleIdentifier ?? "nil") \(PopcueApp.current.id)")
case "capabilities", "attach", "attach-again", "odd-files":
  Task { await ShippingProbe.run(ThisProcess.arguments[1]) }
  dispatchMain()
case "registration":
  Task { await PushProbe.register(with: URL(string: ThisProcess.arguments[2])) }
  dispatchMain()
case "pushed":
  PopcueApp.current.onRemoteNotification { userInfo in
    note("\(userInfo["n"] ?? "") background=\(PopcueApp.current.wasLaunchedInBackground)")
    exit(0)
  }
  dispatchMain()
default:
  Task { await KitProbe.run(ThisProcess.arguments[1]) }
  dispatchMain()
}
