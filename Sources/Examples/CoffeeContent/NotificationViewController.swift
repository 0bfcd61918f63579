import UserNotificationsUI

/// The inside of the coffee reminder's full view: its picture, and a count of cups.
final class NotificationViewController: CardViewController, UNNotificationContentExtension {
  private static let enough = 4

  private var picture: URL?
  private var headline = ""
  private var cups = 1

  override var card: Card {
    Card {
      Row {
        if let picture { Image(picture, label: "A cup of coffee", height: 96) }
        Column {
          Text(headline, style: .title)
          Text(cups == 1 ? "1 cup" : "\(cups) cups")
          ProgressBar(Double(cups) / Double(Self.enough), label: "Caffeine")
        }
      }
      if cups >= Self.enough { Text("That is enough for today.", style: .caption) }
    }
  }

  func didReceive(_ notification: UNNotification) {
    headline = notification.request.content.title
    picture = notification.request.content.attachments.first?.url
    // Only the full view has this button, since the app would not know what to do with it.
    extensionContext?.notificationActions.insert(
      UNNotificationAction(identifier: "another", title: "Another Cup"), at: 0)
  }

  func didReceive(
    _ response: UNNotificationResponse,
    completionHandler completion: @escaping (UNNotificationContentExtensionResponseOption) -> Void
  ) {
    guard response.actionIdentifier == "another" else { return completion(.dismissAndForwardAction) }
    cups += 1
    completion(.doNotDismiss)
  }
}
