package import PopcueBasics

/// A topic on an ntfy server that Popcue follows: a person's subscription, or an app's registration.
///
/// A channel holds secrets, so callers get only its ``ChannelStatus``.
package struct Channel: Record {
  /// The ntfy server's URL as ``WebAddress`` spells it, with no slash at the end.
  package var server: String = ""
  package var topic: String = ""
  package var app: AppID = Key.defaultApp
  /// The prefix of the ids of the channel's notifications, so that a publisher cannot reach any other notification.
  package var name: String = ""
  package var access: ServerAccess = ServerAccess()
  /// The keys that decrypt pushes. Only a registration has keys.
  package var keys: PushKeys?
  /// Every message from before this time, in seconds on the ntfy server's clock, has been dealt with. `nil` until the
  /// channel's stream has first opened.
  package var since: Int?
  /// Whoever follows the channel has to be told when all that the server had kept of it has come.
  package var needsEndOfReplay: Bool = false
  package var messageCount: Int = 0
  /// How many messages were dropped for being over the limit.
  package var droppedCount: Int = 0
  package var lastMessage: Instant?
  package var lastTitle: String = ""

  package init() {}

  package var url: String { "\(server)/\(topic)" }
  package var isRegistration: Bool { keys != nil }
  /// The URL that people are shown. A registration's topic is left out, since whoever knows the topic can send to the
  /// app.
  package var publicURL: String { isRegistration ? server : url }

  package mutating func map(_ field: inout FieldMap) {
    field("server", &server)
    field("topic", &topic)
    field.always("app", &app)
    field("name", &name)
    field("access", &access, default: ServerAccess())
    field("keys", &keys)
    field("since", &since)
    field("needs-end-of-replay", &needsEndOfReplay)
    field("messages", &messageCount)
    field("dropped", &droppedCount)
    field("last-message", &lastMessage)
    field("last-title", &lastTitle)
  }
}

/// The credentials for an ntfy server, and the certificates by which that server is trusted.
package struct ServerAccess: Record {
  package static let certificateBytes: Int = 512 << 10

  package var token: String = ""
  package var user: String = ""
  package var password: String = ""
  /// Certificates in PEM, which take the place of the system's authorities.
  package var certificates: String = ""

  package init() {}

  package var hasCredentials: Bool { !token.isEmpty || !user.isEmpty }

  package var withoutCredentials: ServerAccess { .with { $0.certificates = certificates } }

  /// A copy with the credentials and the certificates of `new`, each only if `new` has them.
  package func updated(by new: ServerAccess) -> ServerAccess {
    var access = new.hasCredentials ? new : self
    access.certificates = new.certificates.nonEmpty ?? certificates
    return access
  }

  /// Refuses an ntfy server to which credentials would travel unencrypted.
  package static func requireEncryption(of server: String) throws {
    let address = try WebAddress(server)
    try require(
      address.isEncrypted || address.isOnThisMachine,
      tr(
        """
        without https, anybody on the way to \(address.host) could read these credentials. \
        Use https://, or add --allow-http if you trust the whole network.
        """))
  }

  package mutating func map(_ field: inout FieldMap) {
    field("token", &token)
    field("user", &user)
    field("password", &password)
    field("ca", &certificates)
  }

  package func validate() throws {
    try require(token.isEmpty || user.isEmpty, tr("give either a token or a user, not both"))
    try Limits.check(token, tr("the token"), bytes: Limits.titleBytes)
    try require(token.utf8.allSatisfy { (0x21...0x7E).contains($0) }, tr("the token must be one word, in ASCII"))
    try Limits.check(exact: user, tr("the user name"), bytes: Limits.identifierBytes)
    try Limits.check(exact: password, tr("the password"), bytes: Limits.identifierBytes)
    try Limits.check(certificates, tr("the certificates"), bytes: Self.certificateBytes)
  }
}

/// The receiver's keys of RFC 8291, each in base64url.
package struct PushKeys: Record {
  /// An uncompressed point on P-256.
  package var publicKey: String = ""
  /// In DER.
  package var privateKey: String = ""
  package var authSecret: String = ""

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field("p256dh", &publicKey)
    field("private", &privateKey)
    field("auth", &authSecret)
  }
}
