import Foundation
internal import PopcueBasics
import PopcueExtensionKit
internal import PopcueExtensions
internal import PopcueModel
import UserNotifications

extension ExtensionHost {
  /// Serves one push. The extension is called on background threads, and the main queue is served.
  ///
  /// Content that is empty drops the notification.
  public static func run(_ makeExtension: @autoclosure () -> UNNotificationServiceExtension) -> Never {
    let connection = orStop(HostConnection.init)
    nonisolated(unsafe) let service = makeExtension()
    connection.listen { event, message in
      // `didReceive` may block, and the warning has to reach the extension all the same.
      switch event {
      case "receive":
        let request = UNNotificationRequest(orStop { try Request(message["request"] ?? .null, strict: false) })
        Thread.detachNewThread { service.didReceive(request) { connection.send(answer(with: $0)) } }
      case "expire":
        Thread.detachNewThread { service.serviceExtensionTimeWillExpire() }
      default:
        break
      }
    }
    dispatchMain()
  }

  /// Every key is named, so that what the extension has cleared goes.
  private static func answer(with changed: UNNotificationContent) -> Value {
    let content = orStop(changed.locatedRecord)
    guard !content.isEmpty else { return .object(["drop": true]) }
    let fields = content.value
    return .object([
      "content": Dictionary(uniqueKeysWithValues: Content.changeableKeys.map { ($0, fields[$0] ?? .null) })
    ])
  }
}
