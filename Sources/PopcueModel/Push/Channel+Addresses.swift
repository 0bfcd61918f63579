extension Channel {
  private static let longestTopic = 64

  /// A subscription to a topic's URL, as people type or copy it.
  package init(subscribingTo spelling: String) throws {
    self.init()
    let address = try Self.address(spelling)
    var pieces = address.path.pieces(separatedBy: "/").filter { !$0.isEmpty }
    if pieces.count > 1, ["json", "sse", "raw", "ws"].contains(pieces.last) { pieces.removeLast() }
    topic = try pieces.popLast().required("the address names no topic. It should be like \(address.origin)/jobs")
    try require(!topic.contains(","), "\(topic.quoted) is several topics. Subscribe to each by itself.")
    try require(
      topic.utf8.count <= Self.longestTopic && topic.utf8.allSatisfy { $0.isLetterOrDigit || "-_".utf8.contains($0) },
      "\(topic.quoted) is no topic: that is up to \(Self.longestTopic) letters, digits, dashes and underscores")
    server = ([address.origin] + pieces).joined(separator: "/")
  }

  /// The one spelling of a server's URL.
  package static func server(spelled spelling: String) throws -> String {
    let address = try address(spelling)
    return ([address.origin] + address.path.pieces(separatedBy: "/").filter { !$0.isEmpty }).joined(separator: "/")
  }

  private static func address(_ spelling: String) throws -> WebAddress {
    let text = spelling.trimmed
    let hasScheme = text.splitOnce(at: ":")?.tail.hasPrefix("//") == true
    let address = try WebAddress(hasScheme ? text : "https://" + text)
    try require(address.query == nil, "the address may not have a query, after a '?'")
    return address
  }
}
