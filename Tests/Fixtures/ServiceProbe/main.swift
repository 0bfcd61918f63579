// A service extension that imports only its host, and uses the center before it answers.
import PopcueExtensionHost

final class Service: UNNotificationServiceExtension {
  override func didReceive(
    _ request: UNNotificationRequest, withContentHandler contentHandler: @escaping (UNNotificationContent) -> Void
  ) {
    guard request.content.userInfo["crash"] == nil else { fatalError("no cups") }
    let center = UNUserNotificationCenter.current()
    // These keep the session busy, so that the call below cannot win the race by luck.
    for _ in 1...200 { center.setNotificationCategories([]) }
    let actions = [UNNotificationAction(identifier: "like", title: "Like")]
    center.setNotificationCategories([
      UNNotificationCategory(identifier: "new", actions: actions, intentIdentifiers: [])
    ])
    let content = UNMutableNotificationContent()
    content.title = "Changed"
    content.categoryIdentifier = "new"
    if let type = UTType(mimeType: "image/jpeg") { content.body = type.identifier }
    contentHandler(content)
  }
}

ExtensionHost.run(Service())
