import UserNotifications

enum ShippingProbe {
  static func run(_ name: String) async {
    let center = UNUserNotificationCenter.current()
    do {
      switch name {
      case "capabilities":
        let can = try await center.capabilities()
        note("\(can.persistence) outlives=\(can.outlivesApp) starts=\(can.responsesStartApp)")
        note("\(can.serverName ?? "none") buttons=\(can.maximumButtons) reply=\(can.hasReplyField)")
      case "attach":
        try await center.requestAuthorization(options: [.alert, .badge])
        let file = URL(filePath: ProcessInfo.processInfo.environment["XDG_RUNTIME_DIR"] ?? "/").appending(
          path: "own.gif")
        try Data("GIF89a own".utf8).write(to: file)
        let content = UNMutableNotificationContent()
        content.title = "Picture"
        content.attachments = [try UNNotificationAttachment(identifier: "", url: file)]
        try await center.add(UNNotificationRequest(identifier: "picture", content: content, trigger: nil))
        try await center.setBadgeCount(3)
      default:
        for old in await center.deliveredNotifications().map(\.request) {
          try await center.add(UNNotificationRequest(identifier: "again", content: old.content, trigger: nil))
        }
      }
    } catch {
      note(error.localizedDescription)
    }
    exit(0)
  }
}
