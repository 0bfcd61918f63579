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
        let content = UNMutableNotificationContent()
        content.title = "Picture"
        content.attachments = [try UNNotificationAttachment(identifier: "", url: file(named: "own.gif"))]
        try await center.add(UNNotificationRequest(identifier: "picture", content: content, trigger: nil))
        try await center.setBadgeCount(3)
      case "odd-files":
        let hint = [UNNotificationAttachmentOptionsTypeHintKey: "com.compuserve.gif"]
        let content = UNMutableNotificationContent()
        content.title = "Odd"
        content.attachments = [
          try UNNotificationAttachment(identifier: "", url: file(named: "download"), options: hint),
          try UNNotificationAttachment(identifier: "", url: file(named: "clip.m2v")),
        ]
        for sound in try ["ding.caf", "ding.aifc", "ding.m3u"].map({ try file(named: $0).path }) + ["no/such"] {
          content.sound = UNNotificationSound(named: .init(sound))
          try await center.add(UNNotificationRequest(identifier: sound, content: content, trigger: nil))
          content.attachments = []
        }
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

  private static func file(named name: String) throws -> URL {
    let file = URL(filePath: ProcessInfo.processInfo.environment["XDG_RUNTIME_DIR"] ?? "/").appending(path: name)
    try Data("GIF89a own".utf8).write(to: file)
    return file
  }
}
