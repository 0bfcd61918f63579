import UserNotifications

/// Fetches a message's picture. It is written as for Apple's systems, and nothing in it is particular to Popcue.
class NotificationService: UNNotificationServiceExtension {
  var contentHandler: ((UNNotificationContent) -> Void)?
  var bestAttemptContent: UNMutableNotificationContent?

  override func didReceive(
    _ request: UNNotificationRequest, withContentHandler contentHandler: @escaping (UNNotificationContent) -> Void
  ) {
    self.contentHandler = contentHandler
    bestAttemptContent = request.content.mutableCopy() as? UNMutableNotificationContent
    guard let content = bestAttemptContent, let address = content.userInfo["image"] as? String,
      let url = URL(string: address), ["http", "https"].contains(url.scheme)
    else { return contentHandler(request.content) }

    print("fetching \(url)")
    URLSession.shared.downloadTask(with: url) { location, _, _ in
      let file = FileManager.default.temporaryDirectory.appendingPathComponent(url.lastPathComponent)
      if let location, (try? FileManager.default.moveItem(at: location, to: file)) != nil,
        let attachment = try? UNNotificationAttachment(identifier: "picture", url: file)
      {
        content.attachments = [attachment]
      }
      contentHandler(content)
    }.resume()
  }

  override func serviceExtensionTimeWillExpire() {
    guard let contentHandler, let bestAttemptContent else { return }
    bestAttemptContent.subtitle = "The picture is still loading"
    contentHandler(bestAttemptContent)
  }
}
