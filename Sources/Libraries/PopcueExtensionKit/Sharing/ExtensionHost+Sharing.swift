internal import PopcueBasics
internal import PopcueModel

extension ExtensionHost {
  /// Serves one request to a share or an action extension. A ``CardViewController`` has its card shown in the sheet.
  @_disfavoredOverload
  @MainActor public static func run(_ makeHandler: @autoclosure () -> some NSExtensionRequestHandling) -> Never {
    let server = CardServer()
    let handler = makeHandler()
    let controller = handler as? CardViewController
    server.serve(controller) { event, message in
      guard event == "items" else { return }
      let items = orStop { try [SharedItem](message["items"] ?? .null, strict: false) }
      let input = NSExtensionItem(items, subject: message["subject"]?.text ?? "")
      handler.beginRequest(with: NSExtensionContext(inputItems: [input], send: server.send))
      if let controller { controller.appear { server.show { controller.card } } }
    }
  }
}
