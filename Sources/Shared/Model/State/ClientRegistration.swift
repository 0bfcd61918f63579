package import PopcueBasics

/// What a running app tells the service about itself. The app sends it again whenever any of it changes.
package struct ClientRegistration: Record {
  package var app: AppID = ""
  package var identity: Identity = Identity()
  /// The app is ready for responses.
  package var isListening: Bool = false
  /// The app is ready for quick actions.
  package var takesQuickActions: Bool = false
  /// The app is ready for pushes with `content-available`.
  package var takesPushes: Bool = false
  /// The app wants to be asked before a notification is shown.
  package var decidesPresentation: Bool = false
  /// The app knows that it is in the foreground, so a notification is shown only if the app says so.
  package var isInForeground: Bool = false

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field.openToSandboxes { field in
      field("app", &app)
      field("listening", &isListening)
      field("quick-actions", &takesQuickActions)
      field("pushes", &takesPushes)
      field("presenting", &decidesPresentation)
      field("foreground", &isInForeground)
    }
    // With a name and an icon of its choice, a sandbox could pass for another app in the permission prompt.
    identity.map(&field)
  }

  package func takes(_ kind: Answer.Kind) -> Bool {
    kind == .quickAction ? takesQuickActions : kind == .push ? takesPushes : isListening
  }
}

/// How a running app wants a notification presented.
package struct Presentation: Record {
  package static let full: Presentation = .with {
    $0.banner = true
    $0.list = true
    $0.sound = true
    $0.badge = true
  }

  package var banner: Bool = false
  package var list: Bool = false
  package var sound: Bool = false
  package var badge: Bool = false

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field("banner", &banner)
    field("list", &list)
    field("sound", &sound)
    field("badge", &badge)
  }
}
