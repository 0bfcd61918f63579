// A shopping list whose reminder can edit or delete it after the program has exited.
//   popcue-example-shopping ITEM...   adds to the list, and shows the reminder a second later
//   popcue-example-shopping           handles a response; the desktop entry starts it this way
import UserNotifications

struct ShoppingList {
  let file: URL = FileManager.default.urls(for: .applicationSupportDirectory, in: .userDomainMask)[0]
    .appendingPathComponent("shopping-list.txt")

  var items: [String] {
    ((try? String(contentsOf: file, encoding: .utf8)) ?? "").split(separator: "\n").map(String.init)
  }

  func save(_ items: [String]) throws {
    try FileManager.default.createDirectory(at: file.deletingLastPathComponent(), withIntermediateDirectories: true)
    try items.map { $0 + "\n" }.joined().write(to: file, atomically: true, encoding: .utf8)
  }
}

final class Shopper: NSObject, UNUserNotificationCenterDelegate {
  func userNotificationCenter(
    _ center: UNUserNotificationCenter, didReceive response: UNNotificationResponse,
    withCompletionHandler completionHandler: @escaping () -> Void
  ) {
    let list = ShoppingList()
    switch response.actionIdentifier {
    case "edit", UNNotificationDefaultActionIdentifier:
      _ = try? Process.run(URL(fileURLWithPath: "/usr/bin/env"), arguments: ["xdg-open", list.file.path])
    case "delete":
      try? list.save([])
    default:
      break
    }
    completionHandler()
    exit(0)
  }
}

func remind(of items: [String], with center: UNUserNotificationCenter) async throws {
  let actions = [
    UNNotificationAction(identifier: "ok", title: "OK, got it"),
    UNNotificationAction(identifier: "edit", title: "Edit list", options: .foreground),
    UNNotificationAction(identifier: "delete", title: "Delete list", options: [.destructive, .authenticationRequired]),
  ]
  center.setNotificationCategories([UNNotificationCategory(identifier: "list", actions: actions, intentIdentifiers: [])]
  )
  try await center.requestAuthorization(options: .alert)

  let content = UNMutableNotificationContent()
  content.title = "Time to go shopping"
  content.body = items.joined(separator: ", ")
  content.categoryIdentifier = "list"
  let trigger = UNTimeIntervalNotificationTrigger(timeInterval: 1, repeats: false)
  try await center.add(UNNotificationRequest(identifier: "shopping", content: content, trigger: trigger))
}

let shopper: Shopper = Shopper()

if CommandLine.arguments.count > 1 {
  do {
    let list = ShoppingList()
    try list.save(list.items + CommandLine.arguments.dropFirst())
    try await remind(of: list.items, with: .current())
  } catch {
    print(error.localizedDescription)
    exit(1)
  }
} else {
  UNUserNotificationCenter.current().delegate = shopper
  try await Task.sleep(for: .seconds(5))
  print("Usage: popcue-example-shopping ITEM...")
}
