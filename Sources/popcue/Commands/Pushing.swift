import PopcueModel
import PopcueWire

// `push`.
extension Context {
  func push() throws -> ExitStatus {
    let items = try JSONItems(operands[0].readAsFile(limit: 4 * Limits.userInfoBytes)).all
    try require(items.count == 1, "expected one payload, found \(items.count)")
    let payload = try items[0].value()
    var request = try Request(pushPayload: payload)
    // Xcode's payload files name their app in this key.
    request.key = Key(
      app: options[.app] ?? payload["Simulator Target Bundle"]?.text ?? Key.defaultApp, id: options[.id] ?? "")
    // A payload comes from outside, so it gets no more than the app itself has been allowed.
    let app = try? client.call(Interface.listApps, Query(app: request.key.app)).items.first?.app
    request.needsAuthorization = app?.usesLibrary == true
    if app?.effectiveSettings.critical != true || (!request.needsAuthorization && app?.settings.critical != true) {
      if request.content.level == .critical { request.content.level = .active }
      request.content.sound?.isCritical = false
    }
    try report(client.add(request), of: request, time: nil)
    return .done
  }
}

extension Request {
  /// Takes only text, numbers and names from the payload: nothing in it can become a command or a path.
  init(pushPayload payload: Value) throws {
    guard let aps = payload["aps"], aps.fields != nil else {
      throw Failure(.invalid, "the payload has no 'aps' dictionary. The least is {\"aps\": {\"alert\": \"Hello\"}}.")
    }
    self.init()
    schedule.trigger = .push
    content.userInfo = payload.json
    try content.read(alert: aps["alert"] ?? .null)
    content.badge = try aps.read("badge")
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
    summaryArgumentCount = try alert.read("summary-arg-count") ?? 1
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
  /// The field of this name, if there is one. A failure names it.
  func read<T: ValueConvertible>(_ key: String) throws -> T? {
    try Failure.naming(key.quoted) { try T?(self[key] ?? .null, strict: true) }
  }
}
