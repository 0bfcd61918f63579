internal import FoundationEssentials
internal import PopcueBasics
internal import PopcueModel

extension String {
  /// The link as it may be handed to an opener, if it is for the web or for mail.
  package var asSafeTarget: String? {
    guard utf8.count <= 2 * Limits.titleBytes, let (scheme, rest) = trimmed.splitOnce(at: ":"),
      rest.utf8.allSatisfy({ $0 >= 0x20 && $0 != 0x7F })
    else { return nil }
    let link = scheme.lowercased() + ":" + rest.replacingScalars { $0 == " " ? "%20" : nil }
    switch scheme.lowercased() {
    case "http", "https":
      return rest.hasPrefix("//") ? link : nil
    case "mailto":
      // Some mail programs take `attach=` as a local file to send.
      guard let parts = URLComponents(string: link) else { return nil }
      let usual = ["subject", "body", "to", "cc", "bcc", "in-reply-to"]
      let hasOnlyUsualFields = (parts.percentEncodedQueryItems ?? []).allSatisfy {
        usual.contains($0.name.lowercased())
      }
      return hasOnlyUsualFields && parts.fragment == nil && !parts.path.contains("=") ? link : nil
    default:
      return nil
    }
  }
}
