internal import PopcueBasics

extension Channel {
  private static let longestTopic = 64

  /// A subscription to a topic's URL, as people type or copy it.
  package init(subscribingTo spelling: String) throws {
    let all = try Self.subscriptions(to: spelling)
    try require(all.count == 1, tr("the address names several topics"))
    self = all[0]
  }

  /// A subscription for each topic of a URL such as `https://ntfy.sh/a,b`. The result is never empty.
  package static func subscriptions(to spelling: String) throws -> [Channel] {
    let address = try Self.address(spelling)
    var pieces = address.path.pieces(separatedBy: "/").filter { !$0.isEmpty }
    if pieces.count > 1, ["json", "sse", "raw", "ws"].contains(pieces.last) { pieces.removeLast() }
    var topics: [String] = []
    for topic in pieces.popLast()?.pieces(separatedBy: ",") ?? [] where !topic.isEmpty && !topics.contains(topic) {
      try require(
        topic.utf8.count <= longestTopic && topic.utf8.allSatisfy { $0.isLetterOrDigit || "-_".utf8.contains($0) },
        tr("\(topic.quoted) is no topic: that is up to \(longestTopic) letters, digits, dashes and underscores"))
      topics.append(topic)
    }
    try require(!topics.isEmpty, tr("the address names no topic. It should be like \(address.origin)/jobs"))
    let server = ([address.origin] + pieces).joined(separator: "/")
    return topics.map { topic in .with { ($0.server, $0.topic) = (server, topic) } }
  }

  /// The canonical spelling of an ntfy server's URL.
  package static func server(spelled spelling: String) throws -> String {
    let address = try address(spelling)
    return ([address.origin] + address.path.pieces(separatedBy: "/").filter { !$0.isEmpty }).joined(separator: "/")
  }

  private static func address(_ spelling: String) throws -> WebAddress {
    let text = spelling.trimmed
    let hasScheme = text.splitOnce(at: ":")?.tail.hasPrefix("//") == true
    let address = try WebAddress(hasScheme ? text : "https://" + text)
    try require(address.query == nil, tr("the address may not have a query, after a '?'"))
    return address
  }
}
