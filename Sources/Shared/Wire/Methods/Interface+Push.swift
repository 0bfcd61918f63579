package import PopcueBasics
package import PopcueModel

// The methods for subscriptions and registrations.
extension Interface {
  package static let subscribe: Method<SubscriptionOrder, ChannelStatus> = .init(name: "Subscribe", claimsPopups: true)
  package static let register: Method<SubscriptionOrder, Registration> = .init(name: "Register")
  package static let unsubscribe: Method<Unsubscription, Tally> = .init(name: "Unsubscribe")
  package static let listSubscriptions: Method<Query, Page<ChannelStatus>> = .init(name: "ListSubscriptions")
}

/// Asks for a connection to an ntfy server: a subscription, a registration or a phone's pairing.
package struct SubscriptionOrder: Record {
  /// A topic's URL for `Subscribe`, and an ntfy server's URL for `Register` and `PairPhone`.
  package var url: String?
  /// With `nil`, an existing subscription keeps its app.
  package var app: AppID?
  /// Credentials or certificates that this leaves out stay as they are.
  package var access: ServerAccess = ServerAccess()
  /// The credentials may go to another machine without TLS.
  package var allowsHTTP: Bool = false

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field("url", &url)
    field("app", &app)
    access.map(&field)
    field("allow-http", &allowsHTTP)
  }
}

/// Which channels to remove. Exactly one of the three fields is set.
package struct Unsubscription: Record {
  package var url: String?
  /// Removes every subscription, but no registration.
  package var isAll: Bool = false
  /// Removes this app's registration.
  package var app: AppID?

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field("url", &url)
    field("all", &isAll)
    field("app", &app)
  }
}

/// What an app's own backend needs in order to push to the app, in the form of the W3C's Push API.
package struct Registration: Record {
  package var endpoint: String = ""
  /// `p256dh` and `auth`.
  package var keys: [String: String] = [:]

  package init() {}

  package init(_ channel: Channel) {
    // With `up=1`, the ntfy server takes a body as bytes and not as a file to attach.
    endpoint = channel.url + "?up=1"
    keys = channel.keys.map { ["p256dh": $0.publicKey, "auth": $0.authSecret] } ?? [:]
  }

  package mutating func map(_ field: inout FieldMap) {
    field("endpoint", &endpoint)
    field("keys", &keys)
  }
}

/// A channel as it is listed for callers, without its secrets.
package struct ChannelStatus: Record {
  package enum State: String, NamedCase { case connecting, connected, retrying, refused, off }

  /// The topic's URL, or for a registration only the ntfy server's.
  package var url: String = ""
  package var app: AppID = ""
  package var isRegistration: Bool = false
  package var state: State = .connecting
  /// Why the channel is not connected.
  package var cause: Cause?
  package var reason: String = ""
  package var messageCount: Int = 0
  package var lastMessage: Instant?
  package var lastTitle: String = ""

  package init() {}

  package init(_ channel: Channel) {
    url = channel.publicURL
    app = channel.app
    isRegistration = channel.isRegistration
    messageCount = channel.messageCount
    lastMessage = channel.lastMessage
    lastTitle = channel.lastTitle
  }

  package mutating func map(_ field: inout FieldMap) {
    field("url", &url)
    field("app", &app)
    field("registration", &isRegistration)
    field.always("state", &state)
    field("cause", &cause)
    field("reason", &reason)
    field.always("messages", &messageCount)
    field("last-message", &lastMessage)
    field("last-title", &lastTitle)
  }
}
