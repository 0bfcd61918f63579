extension Content {
  /// What to call it in a list.
  package var headline: String { title.nonEmpty ?? subtitle.nonEmpty ?? plainBody.shortened(toBytes: 200) }

  /// The body without its tags and entities, if it is markup.
  package var plainBody: String {
    guard isMarkup else { return body }
    let entities = ["amp;": "&", "lt;": "<", "gt;": ">", "quot;": "\"", "apos;": "'"]
    let stretches = body.pieces(separatedBy: "<")
    let untagged = stretches[0] + stretches.dropFirst().map { $0.splitOnce(at: ">")?.tail ?? "<" + $0 }.joined()
    let parts = untagged.pieces(separatedBy: "&")
    let decoded = parts.dropFirst().map { part in
      entities.lazy.compactMap { name, text in part.removingPrefix(name).map { text + $0 } }.first ?? "&" + part
    }
    return parts[0] + decoded.joined()
  }
}
