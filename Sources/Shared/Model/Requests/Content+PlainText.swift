internal import PopcueBasics

extension Content {
  /// What to call the notification in a list.
  package var headline: String { title.nonEmpty ?? subtitle.nonEmpty ?? plainBody.shortened(toBytes: 200) }

  /// Shortens `text`, which is the body or stands for it. A program's output keeps its end, and other text keeps its
  /// start.
  package func shortened(_ text: String, toBytes limit: Int) -> String {
    isOutput ? text.keepingEnd(toBytes: limit) : text.shortened(toBytes: limit)
  }

  /// The body without its tags and entities if it is markup, or its colour codes if it is output.
  package var plainBody: String {
    guard isMarkup else { return isOutput ? body.withoutTerminalCodes : body }
    let stretches = body.pieces(separatedBy: "<")
    let untagged = stretches[0] + stretches.dropFirst().map { $0.splitOnce(at: ">")?.tail ?? "<" + $0 }.joined()
    let parts = untagged.pieces(separatedBy: "&")
    let decoded = parts.dropFirst().map { part in
      guard let (name, rest) = part.splitOnce(at: ";"), let scalar = Unicode.Scalar(entity: name) else {
        return "&" + part
      }
      return String(scalar) + rest
    }
    return parts[0] + decoded.joined()
  }
}

extension Unicode.Scalar {
  private static let namedEntities: [String: Unicode.Scalar] = [
    "amp": "&", "lt": "<", "gt": ">", "quot": "\"", "apos": "'",
  ]

  /// Reads what stands between `&` and `;`: a name, `#233` or `#xE9`.
  fileprivate init?(entity: String) {
    guard let number = entity.removingPrefix("#") else {
      guard let named = Self.namedEntities[entity] else { return nil }
      self = named
      return
    }
    let hex = number.lowercased().removingPrefix("x")
    let digits = hex ?? number
    guard digits.utf8.allSatisfy(\.isLetterOrDigit), let code = UInt32(digits, radix: hex == nil ? 10 : 16), code != 0
    else { return nil }
    self.init(code)
  }
}
