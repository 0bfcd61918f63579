extension Request {
  /// Takes only text, numbers and names from the payload: nothing in it can become a command or a path.
  package init(pushPayload payload: Value) throws {
    guard let aps = payload["aps"], aps.fields != nil else {
      throw Failure(.invalid, "the payload has no 'aps' dictionary. The least is {\"aps\": {\"alert\": \"Hello\"}}.")
    }
    self.init()
    // Xcode's payload files name their app in this key.
    key.app = payload["Simulator Target Bundle"]?.text ?? Key.defaultApp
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
    guard content.hasText || content.badge != nil || content.sound != nil else {
      throw Failure(.noContent, "the payload has no alert, badge or sound. Background pushes have no counterpart here.")
    }
  }
}

extension Content {
  fileprivate mutating func read(alert: Value) throws {
    guard alert.fields != nil else {
      body = try Value.fields(["alert": alert]).read("alert") ?? ""
      return
    }
    // The app's string tables are out of reach, so a key stands for itself, as it does when a translation is missing.
    func text(_ name: String, keyPrefix prefix: String) throws -> String {
      let arguments: [Value] = try alert.read(prefix + "loc-args") ?? []
      let format: String? = try alert.read(prefix + "loc-key")
      return try alert.read(name) ?? format?.filling(arguments.map { $0.text ?? $0.json }) ?? ""
    }
    title = try text("title", keyPrefix: "title-")
    subtitle = try text("subtitle", keyPrefix: "subtitle-")
    body = try text("body", keyPrefix: "")
    summaryArgument = try alert.read("summary-arg") ?? ""
    summaryArgumentCount = try alert.readCount("summary-arg-count") ?? 1
  }
}

extension Sound {
  fileprivate init(pushed value: Value) throws {
    self.init()
    guard value.text != nil || value.fields != nil else { throw value.mismatch("a name or a dictionary").at("'sound'") }
    let stem = try (value.text ?? value.read("name") ?? "").pieces(separatedBy: ".")[0]
    if stem != "default", stem.utf8.allSatisfy({ $0.isLetterOrDigit || "-_".utf8.contains($0) }) { name = stem }
    isCritical = [.integer(1), .bool(true)].contains(value["critical"])
    volume = try value.read("volume") ?? 1
  }
}

extension Value {
  fileprivate func readCount(_ key: String) throws -> Int? {
    if let count = self[key], count.number ?? 0 > Double(Limits.largestBadge) {
      throw Failure(tooLarge: count.json, limit: Limits.largestBadge).at(key.quoted)
    }
    return try read(key)
  }
}
