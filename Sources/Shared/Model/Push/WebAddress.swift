internal import PopcueBasics

/// An `http` or `https` URL. Its text is rebuilt from its parsed parts, so no other parser can find a different host in
/// it.
package struct WebAddress: Equatable, Sendable {
  package let host: String
  /// The scheme, the host and any port that is not the scheme's own.
  package let origin: String
  /// The path and the query are both percent-encoded.
  package let path: String
  package let query: String?

  /// Parses a URL. A failure does not quote the text, which may hold a password.
  package init(_ text: String) throws {
    try Limits.check(text, tr("the address"), bytes: Limits.titleBytes)
    let sent = text.splitOnce(at: "#")?.head ?? text
    let asked = sent.splitOnce(at: "?")
    let start = (asked?.head ?? sent).splitOnce(at: ":")
    let scheme = start?.head.lowercased() ?? ""
    guard let usualPort = ["http": 80, "https": 443][scheme], let rest = start?.tail.removingPrefix("//") else {
      throw Failure(.invalid, tr("the address must start with http:// or https://"))
    }
    let place = rest.splitOnce(at: "/")
    let (host, port) = try Self.hostAndPort(place?.head ?? rest)
    self.host = host
    origin = "\(scheme)://\(host)" + (port.flatMap { $0 == usualPort ? nil : ":\($0)" } ?? "")
    path = place.map { Self.escaped("/" + $0.tail) } ?? ""
    query = asked.map { Self.escaped($0.tail) }
  }

  package var text: String { origin + path + (query.map { "?" + $0 } ?? "") }
  package var isEncrypted: Bool { origin.hasPrefix("https") }

  /// Whether the host is `domain` or is under it.
  package func isIn(_ domain: String) -> Bool { host == domain || host.hasSuffix("." + domain) }

  package var isOnThisMachine: Bool {
    let numbers = host.pieces(separatedBy: ".").map { UInt8($0) }
    return ["localhost", "[::1]"].contains(host) || (numbers.count == 4 && numbers[0] == 127 && !numbers.contains(nil))
  }

  private static func hostAndPort(_ authority: String) throws -> (host: String, port: Int?) {
    try require(!authority.utf8.contains(UInt8(ascii: "@")), tr("the address may not hold a user name or a password"))
    let bracketed = authority.removingPrefix("[")?.splitOnce(at: "]")?.head
    let name = bracketed ?? authority.splitOnce(at: ":")?.head ?? authority
    let isSound = name.utf8.allSatisfy { byte in
      bracketed == nil ? byte.isLetterOrDigit || "-._".utf8.contains(byte) : byte.isHexDigit || ":.".utf8.contains(byte)
    }
    try require(!name.isEmpty && isSound, tr("the address needs a host, in ASCII"))
    let host = bracketed == nil ? name : "[\(name)]"
    guard let rest = authority.removingPrefix(host), !["", ":"].contains(rest) else { return (host.lowercased(), nil) }
    guard let digits = rest.removingPrefix(":"), digits.utf8.allSatisfy(\.isDigit) else {
      throw Failure(.invalid, tr("the address is not a valid URL"))
    }
    try require((1...65_535).contains(Int(digits) ?? 0), tr("the address has a port out of range"))
    return (host.lowercased(), Int(digits))
  }

  /// Percent-encodes a path or a query. Text that is already encoded stays as it is.
  private static func escaped(_ text: String) -> String {
    let isEncoded = text.pieces(separatedBy: "%").dropFirst().allSatisfy {
      $0.utf8.prefix(2).count(where: \.isHexDigit) == 2
    }
    return text.percentEncoded(keeping: "-._~!$&'()*+,;=:@/?" + (isEncoded ? "%" : ""))
  }
}
