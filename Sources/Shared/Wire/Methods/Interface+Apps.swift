package import PopcueBasics
package import PopcueModel

// The methods for an app's settings, and for a program that speaks for an app.
extension Interface {
  package static let setCategories: Method<CategoryChange, Nothing> = .init(name: "SetCategories")
  package static let configureApp: Method<AppChange, Nothing> = .init(name: "ConfigureApp")
  package static let authorize: Method<AuthorizationRequest, App> = .init(name: "Authorize", claimsPopups: true)
  package static let attach: Method<ClientRegistration, Nothing> = .init(name: "Attach")
  package static let present: Method<ClientReply, Nothing> = .init(name: "Present")
  package static let finish: Method<ClientReply, Nothing> = .init(name: "Finish")
  package static let wait: Method<Query, HistoryEntry> = .init(name: "Wait")
  package static let quickAction: Method<QuickActionChoice, Nothing> = .init(name: "QuickAction", isRepeatable: false)
}

/// A change to an app's authorization, settings or badge.
package struct AppChange: Record {
  package var app: AppID = Key.defaultApp
  package var authorization: Authorization?
  package var settings: Settings?
  package var badgeCount: Int?
  /// The app itself is setting the badge, and so needs permission to.
  package var needsAuthorization: Bool = false
  /// Removes the app with everything that it has pending and delivered.
  package var forgets: Bool = false
  /// Asks the app to open its own settings.
  package var opensSettings: Bool = false

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field.openToSandboxes { field in
      field.always("app", &app)
      field("badge-count", &badgeCount)
      field("needs-authorization", &needsAuthorization)
    }
    field("authorization", &authorization)
    field("settings", &settings)
    field("forget", &forgets)
    field("open-settings", &opensSettings)
  }
}

package struct AuthorizationRequest: Record {
  package var app: AppID = ""
  package var permissions: [Permission] = []

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field("app", &app)
    field("permissions", &permissions)
  }
}

/// A client's reply about a response or a showing that it was sent.
package struct ClientReply: Record {
  package var serial: Int = 0
  package var presentation: Presentation = Presentation()

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field("serial", &serial)
    presentation.map(&field)
  }
}

/// The user chose one of an app's quick actions in its launcher.
package struct QuickActionChoice: Record {
  package var app: AppID = ""
  package var type: String = ""
  package var activationToken: String?

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field("app", &app)
    field("type", &type)
    field("activation-token", &activationToken)
  }
}
