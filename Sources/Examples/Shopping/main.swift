// A shopping list whose reminder can edit or delete it after the program has exited.
//   popcue-example-shopping ITEM...   adds to the list, and shows the reminder a second later
//   popcue-example-shopping           handles a response; the desktop entry starts it this way
import PopcueExampleShoppingList
import UserNotifications

final class Shopper: NSObject, UNUserNotificationCenterDelegate {
  func userNotificationCenter(
    _ center: UNUserNotificationCenter, didReceive response: UNNotificationResponse,
    withCompletionHandler completionHandler: @escaping () -> Void
  ) {
    guard let list = try? ShoppingList() else { exit(1) }
    switch response.actionIdentifier {
    case "edit", UNNotificationDefaultActionIdentifier:
      _ = try? Process.run(URL(fileURLWithPath: "/usr/bin/env"), arguments: ["xdg-open", list.file.path])
    case "delete":
      try? list.removeAll()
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
    let list = try ShoppingList()
    try list.add(Array(CommandLine.arguments.dropFirst()))
    try await remind(of: list.read().filter { !$0.isBought }.map(\.name), with: .current())
  } catch {
    print(error.localizedDescription)
    exit(1)
  }
} else {
  UNUserNotificationCenter.current().delegate = shopper
  try await Task.sleep(for: .seconds(5))
  print("Usage: popcue-example-shopping ITEM...")
}
