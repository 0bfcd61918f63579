import PopcueBasics
import PopcueModel

extension Request {
  /// What notify-send would send for these flags. It has no id yet.
  init(_ flags: NotifySendFlags) throws {
    self.init()
    try require(!flags.operands.isEmpty, "No summary specified.")
    try require(flags.operands.count <= 2, "Invalid number of options.")
    let appName = flags[.app] ?? Context.extensionsApp?.text ?? NotifySend.name
    key.app = AppID(appName.nonEmpty?.shortened(toBytes: Limits.identifierBytes) ?? NotifySend.name)
    content.title = flags.operands[0].shortened(toBytes: Limits.titleBytes)
    content.body = (flags.operands.dropFirst().first ?? "").withBackslashesRead.shortened(toBytes: Limits.bodyBytes)
    content.isMarkup = true
    content.verbatim = .with {
      $0.appName = appName
      $0.icon = flags[.appIcon]?.nonEmpty ?? flags[.icon] ?? ""
      $0.timeout = flags.number(.timeout) ?? -1
      $0.wantsToken = flags.has(.tokenFile)
    }
    content.level = ["low": .passive, "critical": .critical][flags[.urgency]?.lowercased() ?? ""] ?? .active
    content.isTransient = flags.has(.transient)

    // libnotify 0.8.8 always sends -i as the image. Alone it stays the icon here, as before that, which more servers draw.
    let image = flags[.appIcon]?.nonEmpty == nil ? nil : flags[.icon]
    let implied = [
      image.map { Hint(.string, "image-path", $0) },
      flags[.category].map { Hint(.string, "category", $0) },
      content.isTransient ? Hint(.boolean, "transient", "true") : nil,
    ]
    for hint in try implied.compactMap({ $0 }) + flags.values(.hint).map(Hint.init(forNotifySend:))
    where !hint.name.isEmpty && !hint.text.isEmpty {
      content.hints.removeAll { $0.name == hint.name }
      content.hints.append(hint)
    }
    for (index, spelling) in flags.values(.action).enumerated() {
      let (name, label) = spelling.splitOnce(at: "=") ?? ("\(index)", spelling)
      let action = Action(id: name.trimmed, title: label.trimmed)
      guard !action.id.isEmpty, !action.title.isEmpty else { continue }
      if let earlier = actions.firstIndex(where: { $0.id == action.id }) {
        actions[earlier] = action
      } else {
        actions.append(action)
      }
    }
  }
}

extension Hint {
  fileprivate init(forNotifySend spelling: String) throws {
    guard let (type, rest) = spelling.splitOnce(at: ":"), let (name, text) = rest.splitOnce(at: ":") else {
      throw Failure(asNotifySend: "Invalid hint syntax specified. Use TYPE:NAME:VALUE.")
    }
    guard let kind = Kind(rawValue: type.lowercased()) else {
      throw Failure(asNotifySend: "Invalid hint type \"\(type)\". Valid types are int, double, string and byte.")
    }
    let startsWithDigit = text.utf8.first?.isDigit == true
    let number = text.leadingInteger(base: kind == .byte && text.hasPrefix("0x") ? 16 : 10).number
    let value: String? =
      switch kind {
      case .string, .variant: text
      case .int: startsWithDigit ? "\(Int32(truncatingIfNeeded: number))" : nil
      case .double: startsWithDigit ? "\(min(text.leadingDouble, .greatestFiniteMagnitude))" : nil
      case .byte: UInt8(exactly: number).map { "\($0)" }
      case .boolean: "\(text.lowercased() == "true" || (startsWithDigit && number != 0))"
      }
    guard let value else {
      throw Failure(asNotifySend: "Value \"\(text)\" of hint \"\(name)\" could not be parsed as type \"\(type)\".")
    }
    self.init(kind, name, value)
  }
}
