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

  /// `deadline` is in uptime.
  package static func run(_ request: Request, through process: ExtensionProcess, until deadline: Span) throws(Cause)
    -> Answer
  {
    process.send(.object(["event": "receive", "request": request]))
    if let answer = try answer(of: process, to: request, until: deadline - warning) { return answer }
    process.send(.object(["event": "expire"]))
    if let answer = try answer(of: process, to: request, until: deadline) { return answer }
    throw Cause(.extensionTimedOut)
  }

  private static func answer(of process: ExtensionProcess, to request: Request, until deadline: Span) throws(Cause)
    -> Answer?
  {
    while let message = try process.next(until: deadline) {
      if message["drop"] == .bool(true) { return .drop }
      guard let changes = message["content"] else { continue }
      do {
        var changed = request
        changed.content = try request.content.changed(by: changes, in: process.folder)
        try changed.validate()
        return .content(changed.content, files: try changed.content.openFiles())
      } catch {
        throw Cause(.extensionNonsense, detail: Failure(error).description)
      }
    }
    return nil
  }
}

extension Content {
  /// Hints are not among them, since they go to the server unchecked.
  package static let changeableKeys: [String] = [
    "title", "subtitle", "body", "icon", "category", "thread", "summary-argument", "summary-argument-count", "badge",
    "sound", "attachments", "user-info", "level", "relevance", "launch-image", "target-content", "filter-criteria",
    "progress", "default-label",
  ]

  /// A key that is `null` goes back to its default. A relative path is in `folder`.
  package func changed(by changes: Value, in folder: String) throws -> Content {
    guard let given = changes.fields else { throw changes.mismatch("a dictionary").at("'content'") }
    var fields = value.fields ?? [:]
    for (key, value) in given where Self.changeableKeys.contains(key) {
      let isPlainInfo = key == "user-info" && value.fields != nil
      fields[key] = value == .null ? nil : isPlainInfo ? .text(value.json) : value
    }
    var content = try Content(.fields(fields), strict: false)
    content.relocateFiles { name, _ in name.path(from: folder) }
    return content
  }
}
