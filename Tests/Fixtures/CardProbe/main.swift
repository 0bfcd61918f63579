// An extension with a card, at the point that its argument names. It prints each step of its life.
import UserNotificationsUI

class Noting: CardViewController {
  override var card: Card { Card { Button("Go") {} } }

  override func viewDidLoad() { preferredContentSize = CGSize(width: 0, height: 200) }
  override func viewWillAppear(_ animated: Bool) { note("will appear") }
  override func viewDidAppear(_ animated: Bool) { note("did appear") }
  override func viewDidDisappear(_ animated: Bool) { note("did disappear") }

  override func viewWillDisappear(_ animated: Bool) {
    note("will disappear")
    UNUserNotificationCenter.current().setNotificationCategories([
      UNNotificationCategory(identifier: "parting", actions: [], intentIdentifiers: [])
    ])
  }

  private func note(_ step: String) { FileHandle.standardError.write(Data("\(step)\n".utf8)) }
}

final class Content: Noting, UNNotificationContentExtension {
  func didReceive(_ notification: UNNotification) {}
}

final class Widget: Noting, NCWidgetProviding {}

switch CommandLine.arguments.last {
case "content": ExtensionHost.run(Content())
case "widget": ExtensionHost.run(Widget())
default: ExtensionHost.run(Noting())
}
