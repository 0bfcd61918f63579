internal import FoundationEssentials

/// An `http` or `https` URL. Its text is put together from its parts, so no other parser finds another host in it.
package struct WebAddress: Equatable, Sendable {
  package let host: String
  /// The scheme, the host and any port that is not the scheme's own.
  package let origin: String
  /// Percent-encoded, as the query is.
  package let path: String
  package let query: String?

  /// A failure does not repeat the text, which may hold a password.
  package init(_ text: String) throws {
    try Limits.check(text, "address", bytes: Limits.titleBytes)
    let parts = try URLComponents(string: text).required("the address is not a valid URL")
    let scheme = parts.scheme?.lowercased() ?? ""
    let usualPort = try ["http": 80, "https": 443][scheme].required("the address must start with http:// or https://")
    try require(parts.user == nil && parts.password == nil, "the address may not hold a user name or a password")
    host = parts.encodedHost?.lowercased() ?? ""
    try require(
      !host.isEmpty && host.utf8.allSatisfy { $0.isLetterOrDigit || "-._[:]".utf8.contains($0) },
      "the address needs a host, in ASCII")
    let port = parts.port ?? usualPort
    try require((1...65_535).contains(port), "the address has a port out of range")
    origin = "\(scheme)://\(host)" + (port == usualPort ? "" : ":\(port)")
    path = parts.percentEncodedPath
    query = parts.percentEncodedQuery
  }

  package var text: String { origin + path + (query.map { "?" + $0 } ?? "") }
  package var isEncrypted: Bool { origin.hasPrefix("https") }
}
