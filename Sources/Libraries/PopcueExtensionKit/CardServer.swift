import Foundation
package import PopcueBasics
internal import PopcueExtensions

/// An extension's side of any point that has a card: it sends the card when that changes, and calls its closures.
@MainActor package final class CardServer {
  package nonisolated let send: @Sendable (Value) -> Void

  private let connection: HostConnection
  private var controller: CardViewController?
  private var makeCard: (() -> Card)?
  private var makeTitle: () -> String? = { nil }
  private var handlers: [String: Card.Handler] = [:]
  private var lastLine: Value?

  /// Make it before the extension, which may print.
  package init() {
    connection = ExtensionHost.orStop(HostConnection.init)
    send = connection.send
  }

  /// Sends the card now, and again whenever it changes.
  package func show(title: @escaping () -> String? = { nil }, _ card: @escaping () -> Card) {
    makeCard = card
    makeTitle = title
    lastLine = nil
    sendChanges()
  }

  package func sendChanges() {
    guard let (root, newHandlers) = makeCard?().resolved() else { return }
    handlers = newHandlers
    let line = Value.object(["card": root.written, "title": makeTitle()])
    if line != lastLine { send(line) }
    lastLine = line
  }

  /// `receive` gets every event that is not a control's. `controller` is told when the input ends.
  package func serve(
    _ controller: CardViewController?, _ receive: @escaping @MainActor (_ event: String, Value) -> Void
  ) -> Never {
    self.controller = controller
    // One event at a time, so that the host sees a main actor that hangs as input that is not read.
    connection.listen(atEnd: end) { [self] event, message in
      DispatchQueue.main.sync {
        MainActor.assumeIsolated { event == "control" ? work(message) : receive(event, message) }
      }
    }
    while true {
      let nextTimer = RunLoop.main.limitDate(forMode: .default)
      sendChanges()
      _ = RunLoop.main.run(mode: .default, before: nextTimer ?? .distantFuture)
    }
  }

  private nonisolated func end() {
    DispatchQueue.main.sync {
      MainActor.assumeIsolated {
        makeCard = nil
        controller?.disappear()
      }
    }
  }

  private func work(_ message: Value) {
    controller?.noteGesture()
    message["id"]?.text.flatMap { handlers[$0] }?(message["value"], message["submitted"] == .bool(true))
    // Even the same card has to go, to put back a toggle whose change was refused.
    lastLine = nil
    sendChanges()
  }
}
