package import PopcueBasics
package import PopcueModel

// The methods for subscriptions and registrations.
extension Interface {
  package static let subscribe: Method<SubscriptionOrder, ChannelStatus> = .init(name: "Subscribe", claimsPopups: true)
  package static let register: Method<SubscriptionOrder, Registration> = .init(name: "Register")
  package static let unsubscribe: Method<Unsubscription, Tally> = .init(name: "Unsubscribe")
  package static let listSubscriptions: Method<Query, Page<ChannelStatus>> = .init(name: "ListSubscriptions")
}

package struct SubscriptionOrder: Record {
  /// A topic's for `Subscribe`, and a server's for `Register`.
  package var url: String?
  /// `nil` leaves a subscription with the app that it has.
  package var app: AppID?
  /// What this leaves out stays as it is.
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

/// One of the three.
package struct Unsubscription: Record {
  package var url: String?
  /// Every subscription, and no registration.
  package var isAll: Bool = false
  /// This app's registration.
  package var app: AppID?

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field("url", &url)
    field("all", &isAll)
    field("app", &app)
  }
}

/// What an app's server needs to push to it, in the form of the W3C's Push API.
package struct Registration: Record {
  package var endpoint: String = ""
  /// `p256dh` and `auth`.
  package var keys: [String: String] = [:]

  package init() {}

  package init(_ channel: Channel) {
    // With this, ntfy takes a body as bytes and not as a file to attach.
    endpoint = channel.url + "?up=1"
    keys = channel.keys.map { ["p256dh": $0.publicKey, "auth": $0.authSecret] } ?? [:]
  }

  package mutating func map(_ field: inout FieldMap) {
    field("endpoint", &endpoint)
    field("keys", &keys)
  }
}

package struct ChannelStatus: Record {
  package enum State: String, NamedCase { case connecting, connected, retrying, refused, off }

  /// For a registration, only its server's.
  package var url: String = ""
  package var app: AppID = ""
  package var isRegistration: Bool = false
  package var state: State = .connecting
  /// Why it is not connected.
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
