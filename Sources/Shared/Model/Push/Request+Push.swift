package import PopcueBasics

extension Request {
  /// Reads an APNs payload. Only text, numbers and names are taken from it, so nothing in it can become a command or a
  /// path.
  package init(pushPayload payload: Value) throws {
    guard let aps = payload["aps"], aps.fields != nil else {
      throw Failure(
        .invalid, tr("the payload has no 'aps' dictionary. The least is {\"aps\": {\"alert\": \"Hello\"}}."))
    }
    self.init()
    // Xcode's payload files name their app in this key.
    key.app = payload["Simulator Target Bundle"]?.text.map { AppID($0) } ?? Key.defaultApp
    schedule.trigger = .push
    content.userInfo = payload.json
    try content.read(alert: aps["alert"] ?? .null)
    content.badge = try aps.readCount("badge")
    content.category = try aps.read("category") ?? ""
    content.thread = try aps.read("thread-id") ?? ""
    content.level = try aps.read("interruption-level") ?? .active
    content.relevance = try aps.read("relevance-score") ?? 0
    content.targetContent = try aps.read("target-content-id")
    content.filterCriteria = try aps.read("filter-criteria")
    if let sound = aps["sound"], sound != .null, sound != .text("") { content.sound = try Sound(pushed: sound) }
    guard !content.isEmpty || PushOptions(aps: aps).wakesApp else {
      throw Failure(.noContent, tr("the payload has no alert, badge, sound or content-available"))
    }
  }

  /// `nil` unless the request was made from an APNs payload.
  package var pushOptions: PushOptions? {
    guard schedule.trigger == .push, !content.userInfo.isEmpty, content.userInfo.utf8.count <= Limits.userInfoBytes
    else { return nil }
    return (try? Value(json: content.userInfo.utf8))?["aps"].map(PushOptions.init)
  }

  /// Whether the request is a push that shows nothing, and is only for its app's handler.
  package var isSilentPush: Bool { content.isEmpty && pushOptions?.wakesApp == true }
}

/// The options of an APNs payload that need the app's code or resources.
package struct PushOptions {
  fileprivate let aps: Value

  package var wakesApp: Bool { aps.isOn("content-available") }
  package var isMutable: Bool { aps.isOn("mutable-content") }

  /// The file name of the payload's sound.
  package var soundName: String? { aps["sound"].flatMap { $0.text ?? $0["name"]?.text } }

  /// Fills in each text whose `loc-key` is known to `translation`. Any other key is shown as it is.
  package func localize(_ content: inout Content, translation: (String) -> String?) {
    guard let alert = aps["alert"] else { return }
    for (name, prefix, property) in Content.alertTexts where alert[name]?.text == nil {
      guard let format = alert[prefix + "loc-key"]?.text.flatMap(translation) else { continue }
      content[keyPath: property] = format.filling(alert.arguments(prefix))
    }
  }
}

extension Content {
  fileprivate static var alertTexts: [(name: String, keyPrefix: String, property: WritableKeyPath<Content, String>)] {
    [("title", "title-", \.title), ("subtitle", "subtitle-", \.subtitle), ("body", "", \.body)]
  }

  fileprivate mutating func read(alert: Value) throws {
    guard alert.fields != nil else {
      body = try Value.fields(["alert": alert]).read("alert") ?? ""
      return
    }
    for (name, prefix, property) in Self.alertTexts {
      let _: [Value]? = try alert.read(prefix + "loc-args")
      let key: String? = try alert.read(prefix + "loc-key")
      self[keyPath: property] = try alert.read(name) ?? key?.filling(alert.arguments(prefix)) ?? ""
    }
    summaryArgument = try alert.read("summary-arg") ?? ""
    summaryArgumentCount = try alert.readCount("summary-arg-count") ?? 1
  }
}

extension Sound {
  fileprivate init(pushed value: Value) throws {
    self.init()
    guard value.text != nil || value.fields != nil else {
      throw value.mismatch(tr("a name or a dictionary")).at("'sound'")
    }
    let stem = try (value.text ?? value.read("name") ?? "").pieces(separatedBy: ".")[0]
    if stem != "default", stem.utf8.allSatisfy({ $0.isLetterOrDigit || "-_".utf8.contains($0) }) { name = stem }
    isCritical = value.isOn("critical")
    volume = try value.read("volume") ?? 1
  }
}

extension Value {
  fileprivate func isOn(_ key: String) -> Bool { [.integer(1), .bool(true), .text("1")].contains(self[key]) }

  fileprivate func arguments(_ keyPrefix: String) -> [String] {
    (self[keyPrefix + "loc-args"]?.list ?? []).map { $0.text ?? $0.json }
  }

  fileprivate func readCount(_ key: String) throws -> Int? {
    if let count = self[key], count.number ?? 0 > Double(Limits.largestBadge) {
      throw Failure(tooLarge: count.json, limit: Limits.largestBadge).at(key.quoted)
    }
    return try read(key)
  }
}
