package import PopcueBasics
internal import PopcueFiles
package import PopcueModel
package import PopcueSystem

/// The point `service`: one request in, and one answer out.
package enum ServiceExchange {
  package enum Answer: Sendable {
    /// With its files open, since the extension's folder is about to go.
    case content(Content, files: [String: OpenFile])
    case drop
  }

  package static let time: Span = .seconds(30)
  private static let warning: Span = .seconds(1)

  /// `deadline` is in uptime. `remarks` gains what is ignored, also if the run fails.
  package static func run(
    _ request: Request, through process: ExtensionProcess, until deadline: Span, remarks: inout Remarks
  ) throws(Cause) -> Answer {
    process.send(.object(["event": "receive", "request": request]))
    if let answer = try answer(of: process, to: request, until: deadline - warning, &remarks) { return answer }
    process.send(.object(["event": "expire"]))
    if let answer = try answer(of: process, to: request, until: deadline, &remarks) { return answer }
    throw process.timeOut(tr("no 'content' or 'drop' came"))
  }

  private static func answer(
    of process: ExtensionProcess, to request: Request, until deadline: Span, _ remarks: inout Remarks
  ) throws(Cause) -> Answer? {
    while let message = try process.next(until: deadline) {
      remarks.check(message, answering: request)
      if message["drop"] == .bool(true) { return .drop }
      guard let changes = message["content"] else { continue }
      do {
        var changed = request
        changed.content = try request.content.changed(by: changes, in: process.folders)
        try changed.validate()
        return .content(changed.content, files: try changed.content.openFiles())
      } catch {
        throw Cause(.extensionNonsense, detail: Failure(error).description)
      }
    }
    return nil
  }
}

extension Remarks {
  fileprivate mutating func check(_ message: Value, answering request: Request) {
    let keys = Set((message.fields ?? [:]).keys)
    for key in Content.changeableKeys where keys.contains(key) { add(tr("\(key.quoted) belongs inside 'content'.")) }
    check(keys.subtracting(Content.changeableKeys), among: ["content", "drop", "protocol"])
    guard let changes = message["content"]?.fields else { return }
    // A script may hand back the whole request, with the keys that it cannot change as they were.
    let original = request.value
    let changed = changes.filter { $1 != original[$0] }.keys
    check(changed, among: Content.changeableKeys, at: "content")
    check(changes["attachments"], as: [Attachment].self, at: "content.attachments")
    check(changes["sound"], as: Sound.self, at: "content.sound")
  }
}

extension Content {
  /// Hints are not among them, since they go to the server unchecked.
  package static let changeableKeys: [String] = [
    "title", "subtitle", "body", "icon", "category", "thread", "summary-argument", "summary-argument-count", "badge",
    "sound", "attachments", "user-info", "level", "relevance", "launch-image", "target-content", "filter-criteria",
    "progress", "default-label",
  ]

  /// A key that is `null` goes back to its default.
  package func changed(by changes: Value, in folders: ExtensionFolders) throws -> Content {
    guard let given = changes.fields else { throw changes.mismatch(tr("a dictionary")).at("'content'") }
    var fields = value.fields ?? [:]
    for (key, value) in given where Self.changeableKeys.contains(key) {
      let isPlainInfo = key == "user-info" && value.fields != nil
      fields[key] = value == .null ? nil : isPlainInfo ? .text(value.json) : value
    }
    var content = try Content(.fields(fields), strict: false)
    if content.icon != icon, content.icon.isPicturePath { content.icon = folders.locate(content.icon) }
    content.relocateFiles { name, _ in folders.locate(name) }
    return content
  }
}
