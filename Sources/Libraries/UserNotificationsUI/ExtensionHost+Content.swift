import Foundation
internal import PopcueBasics
internal import PopcueModel
internal import PopcueSystem

extension ExtensionHost {
  /// Serves one notification's full view, until that closes.
  @MainActor public static func run(
    _ makeController: @autoclosure () -> some CardViewController & UNNotificationContentExtension
  ) -> Never {
    let server = CardServer()
    let controller = makeController()
    let context = NSExtensionContext(send: server.send)
    var delivery = Response()
    server.serve(controller) { event, message in
      switch event {
      case "receive":
        let request = orStop { try Request(message["request"] ?? .null, strict: false) }
        delivery.request = request
        delivery.deliveryDate = orStop { try message.read("date") ?? SystemClock.now }
        let actions = orStop { try [Action](message["actions"] ?? .list([]), strict: false) }
        context.state.withLock { $0.actions = actions }
        controller.beginRequest(with: context)
        controller.didReceive(UNNotification(request, date: delivery.deliveryDate))
        controller.appear { server.show(title: { controller.title }, { card(of: controller, in: context) }) }
      case "action":
        delivery.answer = Answer(.action, id: message["action"]?.text ?? "")
        delivery.text = message["text"]?.text
        guard let response = UNNotificationResponse.make(from: delivery) else { return }
        controller.didReceive(response) { option in
          DispatchQueue.main.async {
            server.sendChanges()
            server.send(.object(["then": option.verdict]))
          }
        }
      default:
        break
      }
    }
  }

  @MainActor private static func card(
    of controller: some CardViewController & UNNotificationContentExtension, in context: NSExtensionContext
  ) -> Card {
    let isPlaying = context.state.withLock(\.isPlaying)
    return Card {
      controller.card
      if controller.mediaPlayPauseButtonType != .none {
        Button(isPlaying ? tr("Pause") : tr("Play")) {
          context.state.withLock { $0.isPlaying = !isPlaying }
          if isPlaying { controller.mediaPause() } else { controller.mediaPlay() }
        }.id("play or pause")
      }
    }
  }
}

extension UNNotificationContentExtensionResponseOption {
  fileprivate var verdict: String {
    switch self {
    case .doNotDismiss: "stay"
    case .dismiss: "dismiss"
    case .dismissAndForwardAction: "forward"
    }
  }
}
