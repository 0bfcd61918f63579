internal import PopcueBasics
package import PopcueModel

/// A message as a notification, with nothing in it that a stranger may not ask for.
package struct Translation {
  /// The button that stands for an attachment until that has been fetched.
  package static let attachmentButtonID: String = "attachment"
  private static let labelBytes = 60
  private static let mostTags = 32
  private static let iconBytes = 1 << 20

  package private(set) var request: Request = Request()
  package private(set) var downloads: [Download] = []
  /// What was left out.
  package private(set) var faults: [Cause] = []

  package init(_ message: RemoteMessage, on channel: Channel) throws {
    if channel.isRegistration {
      request = try Request(pushPayload: Value(json: message.text.utf8, within: UserInfo.jsonLimit))
    } else {
      readText(of: message, topic: channel.topic)
      if !message.link.isEmpty { request.link = target(message.link, of: "click") }
      for button in message.buttons.prefix(Limits.actions - 1) { add(button) }
      if let file = message.attachment { attach(file, from: channel) }
      if !message.icon.isEmpty { fetch(Download(.icon, url: message.icon, limit: Self.iconBytes), from: channel) }
    }
    for index in downloads.indices { downloads[index].isFresh = message.age == nil }
    request.key = channel.key(of: message)
    request.nonce = message.id
    try request.validate()
  }

  private mutating func readText(of message: RemoteMessage, topic: String) {
    let tags = message.tags.prefix(Self.mostTags).map { (name: $0, emoji: Emoji.named($0)) }
    let emoji = tags.compactMap(\.emoji).prefix(8).joined()
    let others = tags.filter { $0.emoji == nil }.compactMap { Self.label($0.name).nonEmpty }.joined(separator: ", ")
    let footer = others.isEmpty ? "" : (message.text.isEmpty ? "" : "\n") + "Tags: \(others)"
    let title = [emoji, message.title.nonEmpty ?? topic].compactMap(\.nonEmpty).joined(separator: " ")
    request.schedule.trigger = .push
    request.content.title = title.shortened(toBytes: Limits.titleBytes)
    request.content.body = message.text.shortened(toBytes: Limits.bodyBytes - footer.utf8.count) + footer
    request.content.level = [1: .passive, 2: .passive, 4: .timeSensitive, 5: .critical][message.priority] ?? .active
  }

  // MARK: Buttons

  /// Its id is its label in lower case, for `popcue respond`, unless that is taken.
  private mutating func add(_ button: RemoteMessage.Button) {
    let label = Self.label(button.label)
    let taken = request.actions.map(\.id) + Answer.Kind.allCases.map(\.rawValue) + ["", "snooze"]
    let id = label.lowercased()
    var action = Action(id: taken.contains(id) ? "Button\(request.actions.count + 1)" : id, title: label)
    action.keepsNotification = !button.clears
    do {
      switch button.kind {
      case "view":
        guard let target = target(button.request.url, of: label) else { return }
        action.target = target
      case "http":
        action.webRequest = try button.request.checked()
        action.title += " (\(try WebAddress(button.request.url).host))"
      case "copy":
        try Limits.check(exact: button.copiedText, tr("the text to copy"), bytes: Limits.bodyBytes)
        action.copiedText = button.copiedText
      default:
        throw Failure(.invalid, tr("a \(button.kind.quoted) action has no counterpart on a desktop"))
      }
      try Limits.check(action.title, tr("the label"), bytes: Limits.identifierBytes)
      request.actions.append(action)
    } catch {
      faults.append(Cause(.unreadable, detail: Failure(error).description).about(label))
    }
  }

  /// Short, on one line and in one direction, so that a host after it can be read.
  private static func label(_ text: String) -> String {
    text.replacingScalars { scalar in
      let steers = scalar.properties.isBidiControl || scalar.properties.generalCategory == .control
      return steers || scalar.properties.isWhitespace ? " " : nil
    }.trimmed.shortened(toBytes: labelBytes)
  }

  private mutating func target(_ url: String, of subject: String) -> String? {
    if let target = url.asSafeTarget { return target }
    faults.append(Cause(.unsafeTarget, detail: url.shortened(toBytes: 120)).about(subject))
    return nil
  }

  // MARK: Files

  private mutating func attach(_ file: RemoteMessage.File, from channel: Channel) {
    let name = Self.label(file.name.lastPathPiece).nonEmpty ?? "attachment"
    guard let link = target(file.url, of: name) else { return }
    var action = Action(id: Self.attachmentButtonID, title: "Open \(name)")
    action.target = link
    request.actions.append(action)

    var download = Download(.attachment, url: link, name: file.name, limit: 0)
    let limit = Attachment.Kind(path: download.name).sizeLimit
    guard file.size ?? 0 <= limit else { return faults.append(Cause(.fileTooLarge, number: limit).about(name)) }
    download.limit = file.size.flatMap { $0 > 0 ? min(limit, $0 + Download.slack) : nil } ?? limit
    fetch(download, from: channel)
  }

  private mutating func fetch(_ download: Download, from channel: Channel) {
    guard let address = try? WebAddress(download.url) else {
      return faults.append(Cause(.unsafeTarget, detail: download.url.shortened(toBytes: 120)).about(download.name))
    }
    guard address.origin == (try? WebAddress(channel.server).origin) else {
      return faults.append(Cause(.foreignFile, detail: address.origin).about(download.name))
    }
    var download = download
    download.url = address.text
    // A GET can publish, too, so a publisher must not get any other made in the user's name.
    let file = address.text.removingPrefix(channel.server + "/file/")?.utf8
    let isUpload =
      file?.first != UInt8(ascii: ".") && file?.allSatisfy { $0.isLetterOrDigit || "-_.".utf8.contains($0) } == true
    download.access = isUpload ? channel.access : channel.access.withoutCredentials
    downloads.append(download)
  }
}

extension Channel {
  package func key(of message: RemoteMessage) -> Key {
    let id = (isRegistration ? nil : message.sequenceID.nonEmpty) ?? message.id
    let isFit = id.utf8.count <= 256 && !id.utf8.contains(0)
    return Key(app: app, id: "\(name)/\(isFit ? id : id.digest)")
  }
}

extension WebRequest {
  fileprivate func checked() throws -> WebRequest {
    var request = self
    request.url = try WebAddress(url).text
    request.method = method.nonEmpty?.uppercased() ?? "POST"
    try request.validate()
    return request
  }
}
