package import PopcueBasics
package import PopcueModel

// What the methods for push and extensions take and return.

package struct SubscriptionOrder: Record {
  /// A topic's for `Subscribe`, and a server's for `Register`.
  package var url: String?
  /// `nil` leaves a subscription with the app that it has.
  package var app: String?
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
  package var app: String?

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
  package enum State: String, Choice { case connecting, connected, retrying, refused, off }

  /// For a registration, only its server's.
  package var url: String = ""
  package var app: String = ""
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

package struct ExtensionChange: Record {
  package var id: String = ""
  package var isEnabled: Bool?
  package var isExpanded: Bool?

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field("id", &id)
    field("enabled", &isEnabled)
    field("expanded", &isExpanded)
  }
}

/// The widgets of the Today page, from the top. Any other is taken off it.
package struct WidgetArrangement: Record {
  package var ids: [String] = []

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field("ids", &ids)
  }
}

/// How a run in a window went.
package struct ExtensionReport: Record {
  package var id: String = ""
  package var failure: Cause?

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field("id", &id)
    field("failure", &failure)
  }
}
