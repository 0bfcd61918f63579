import PopcueExtensionKit

/// Posts a text, a link or a picture to a room, by adding it to the transcript that the chat app keeps.
final class ShareViewController: SLComposeServiceViewController {
  private static let longest = 280

  private var room = "General"

  override func isContentValid() -> Bool {
    charactersRemaining = NSNumber(value: Self.longest - contentText.count)
    return contentText.count <= Self.longest && (!contentText.isEmpty || attachment != nil)
  }

  override func configurationItems() -> [Any] {
    guard let item = SLComposeSheetConfigurationItem() else { return [] }
    item.title = "Room"
    item.value = room
    item.tapHandler = { [self] in
      pushConfigurationViewController(
        RoomPicker { [self] in
          room = $0
          reloadConfigurationItems()
          popConfigurationViewController()
        })
    }
    return [item]
  }

  override func didSelectPost() {
    Task {
      do {
        let url = try await attachment?.loadItem(forTypeIdentifier: UTType.url.identifier) as? URL
        try post([contentText, url?.absoluteString].compactMap { $0 }.filter { !$0.isEmpty }.joined(separator: " "))
        extensionContext?.completeRequest(returningItems: [])
      } catch {
        extensionContext?.cancelRequest(withError: error)
      }
    }
  }

  private var attachment: NSItemProvider? {
    (extensionContext?.inputItems.first as? NSExtensionItem)?.attachments?
      .first { $0.hasItemConformingToTypeIdentifier(UTType.url.identifier) }
  }

  private func post(_ message: String) throws {
    let folder = FileManager.default.containerURL(forSecurityApplicationGroupIdentifier: "group.popcue-example-chat")
    guard let transcript = folder?.appending(path: "transcript.txt") else { throw CocoaError(.fileWriteUnknown) }
    let earlier = (try? String(contentsOf: transcript, encoding: .utf8)) ?? ""
    try (earlier + "Posted in \(room): \(message)\n").write(to: transcript, atomically: true, encoding: .utf8)
  }
}

final class RoomPicker: CardViewController {
  private let choose: @MainActor (String) -> Void

  init(choose: @escaping @MainActor (String) -> Void) {
    self.choose = choose
  }

  override var card: Card {
    Card { List(["General", "Kitchen", "Book club"], row: { ListRow($0) }, onChoose: choose) }
  }
}
