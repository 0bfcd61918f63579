import PopcueModel

extension Request {
  /// What notify-send would send for these flags. It has no id yet.
  init(_ flags: NotifySendFlags) throws {
    self.init()
    try require(flags.operands.first?.isEmpty == false, "No summary specified.")
    try require(flags.operands.count <= 2, "Invalid number of options.")
    let appName = flags[.app] ?? NotifySend.name
    key.app = appName.nonEmpty?.shortened(toBytes: Limits.identifierBytes) ?? NotifySend.name
    content.title = flags.operands[0].shortened(toBytes: Limits.titleBytes)
    content.body = (flags.operands.dropFirst().first ?? "").withBackslashesRead.shortened(toBytes: Limits.bodyBytes)
    content.isMarkup = true
    content.verbatim = .with {
      $0.appName = appName
      $0.icon = flags[.icon] ?? ""
      $0.timeout = flags[.timeout].flatMap { Int($0) } ?? -1
    }
    content.level = ["low": .passive, "critical": .critical][flags[.urgency]?.lowercased() ?? ""] ?? .active
    content.isTransient = flags.has(.transient)

    let implied = [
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
      if !action.id.isEmpty, !action.title.isEmpty, !actions.contains(where: { $0.id == action.id }) {
        actions.append(action)
      }
    }
  }
}

extension Hint {
  fileprivate init(forNotifySend spelling: String) throws {
    guard let (type, rest) = spelling.splitOnce(at: ":"), let (name, text) = rest.splitOnce(at: ":") else {
      throw Failure(.invalid, "Invalid hint syntax specified. Use TYPE:NAME:VALUE.")
    }
    let kind = try Kind(rawValue: type.lowercased()).required(
      "Invalid hint type \"\(type)\". Valid types are int, double, string and byte.")
    let startsWithDigit = text.utf8.first?.isDigit == true
    let number = text.leadingInteger(base: 10).number
    let value: String? =
      switch kind {
      case .string, .variant: text
      case .int: startsWithDigit ? "\(Int32(truncatingIfNeeded: number))" : nil
      case .double: startsWithDigit ? "\(min(text.leadingDouble, .greatestFiniteMagnitude))" : nil
      case .byte: UInt8(exactly: number).map { "\($0)" }
      case .boolean: "\(text.lowercased() == "true" || (startsWithDigit && number != 0))"
      }
    self.init(
      kind, name, try value.required("Value \"\(text)\" of hint \"\(name)\" could not be parsed as type \"\(type)\"."))
  }
}
