internal import PopcueBasics
internal import PopcueModel
internal import PopcueWire

/// The fields for subscribing to an ntfy topic, or for pairing a phone through an ntfy server.
package struct SubscriptionForm: Sendable {
  package var address: String = ""
  package var user: String = ""
  package var password: String = ""
  package var token: String = ""
  /// The person trusts the network with a login that travels without TLS.
  package var allowsHTTP: Bool = false

  package init() {}

  /// Whether the login would travel to another machine unencrypted.
  package var isUnencrypted: Bool {
    guard access.hasCredentials, let server = try? Channel.server(spelled: address) else { return false }
    return (try? ServerAccess.requireEncryption(of: server)) == nil
  }

  private var access: ServerAccess {
    .with { ($0.token, $0.user, $0.password) = (token.trimmed, user.trimmed, user.trimmed.isEmpty ? "" : password) }
  }

  /// `url` is what the address stands for.
  func order(for url: String) throws -> SubscriptionOrder {
    var order = SubscriptionOrder()
    order.url = url
    order.access = access
    order.allowsHTTP = allowsHTTP
    try require(access.token.isEmpty || access.user.isEmpty, tr("give either a user name or an access token, not both"))
    try require(password.isEmpty || access.hasCredentials, tr("the password needs a user name"))
    // The service's refusal would name an option of the command.
    try require(
      !isUnencrypted || allowsHTTP,
      tr(
        "without https, anybody on the way could read this login. Start the address with https://, or trust the network."
      ))
    return order
  }
}
