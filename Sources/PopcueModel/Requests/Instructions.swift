// What callers ask of the service, besides adding a request.

/// Which notifications to withdraw.
package struct Selection: Record {
  /// Nothing means every app.
  package var app: String?
  package var ids: [String] = []
  package var isAll: Bool = false
  package var includesPending: Bool = true
  package var includesDelivered: Bool = true

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field("app", &app)
    field("ids", &ids)
    field("all", &isAll)
    field("pending", &includesPending, default: true)
    field("delivered", &includesDelivered, default: true)
  }
}

package struct Tally: Record {
  package var count: Int = 0
  /// Ids that named nothing.
  package var unknown: [String] = []

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field.always("count", &count)
    field("unknown", &unknown)
  }
}

/// Why one of several requests was not added.
package struct Refusal: Record {
  package var index: Int = 0
  package var failure: Failure = Failure(.invalid, "")

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field.always("index", &index)
    field.always("error", &failure.code)
    field.always("message", &failure.description)
  }
}

package struct Query: Record {
  /// Nothing means every app.
  package var app: String?
  package var id: String?
  /// Where the previous page ended. For `Wait`, a receipt's mark.
  package var after: [Int64] = []
  package var limit: Int?
  /// Only requests whose days a client has listed, and that it can replace without losing a snooze or a nag.
  package var onlyListedDays: Bool = false

  package init() {}

  package init(app: String?, id: String? = nil) {
    self.app = app
    self.id = id
  }

  package mutating func map(_ field: inout FieldMap) {
    field("app", &app)
    field("id", &id)
    field("after", &after)
    field("limit", &limit)
    field("listed-days", &onlyListedDays)
  }
}

package struct Page<Item: Record>: Record {
  package var items: [Item] = []
  /// What to pass as `after` for the next page. Empty on the last.
  package var cursor: [Int64] = []

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field.always("items", &items)
    field("cursor", &cursor)
  }
}

/// An answer given without a click on the popup.
package struct RemoteAnswer: Record {
  package var key: Key = Key()
  /// An action's id, or else the name of a built-in answer.
  package var name: String = ""
  /// Settles which is meant when an action has the name of a built-in answer.
  package var kind: Answer.Kind?
  package var text: String?
  package var activationToken: String?
  /// The showing that was being looked at, so that a newer one is not answered unseen.
  package var serial: Int?

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    key.map(&field)
    field("action", &name)
    field("kind", &kind)
    field("text", &text)
    field("activation-token", &activationToken)
    field("serial", &serial)
  }
}

package struct Rescheduling: Record {
  package enum Change: String, Choice { case snooze, skip, pause, resume }

  package var key: Key = Key()
  package var change: Change?
  /// How long to snooze.
  package var span: Span?
  /// A snooze puts off the next date even if something of the id is showing.
  package var isAboutPending: Bool = false

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    key.map(&field)
    field("change", &change)
    field("for", &span)
    field("pending", &isAboutPending)
  }
}

package struct CategoryChange: Record {
  package var app: String = Key.defaultApp
  package var categories: [Category] = []
  package var removed: [String] = []
  /// The app's other categories go.
  package var replacesAll: Bool = false

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field.always("app", &app)
    field("categories", &categories)
    field("remove", &removed)
    field("replace", &replacesAll)
  }
}

package struct AppChange: Record {
  package var app: String = Key.defaultApp
  package var authorization: Authorization?
  package var settings: Settings?
  package var badgeCount: Int?
  /// The app itself sets the badge, which it needs permission for.
  package var needsAuthorization: Bool = false
  /// Removes the app with everything that it has pending and delivered.
  package var forgets: Bool = false
  /// Asks the app to open its own settings.
  package var opensSettings: Bool = false

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field.always("app", &app)
    field("authorization", &authorization)
    field("settings", &settings)
    field("badge-count", &badgeCount)
    field("needs-authorization", &needsAuthorization)
    field("forget", &forgets)
    field("open-settings", &opensSettings)
  }
}

package struct AuthorizationRequest: Record {
  package var app: String = ""
  package var permissions: [Permission] = []

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field("app", &app)
    field("permissions", &permissions)
  }
}

/// A running app introduces itself. It calls again whenever any of this changes.
package struct ClientRegistration: Record {
  package var app: String = ""
  package var identity: Identity = Identity()
  /// It takes responses now.
  package var isListening: Bool = false
  /// It takes quick actions now.
  package var takesQuickActions: Bool = false
  /// It wants to be asked before a notification is shown.
  package var decidesPresentation: Bool = false
  /// It knows that it is in front, so a notification is shown only if it says so.
  package var isInForeground: Bool = false

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field("app", &app)
    identity.map(&field)
    field("listening", &isListening)
    field("quick-actions", &takesQuickActions)
    field("presenting", &decidesPresentation)
    field("foreground", &isInForeground)
  }
}

/// A client's word on a response or a showing that it was sent.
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
  package var app: String = ""
  package var type: String = ""
  package var activationToken: String?

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field("app", &app)
    field("type", &type)
    field("activation-token", &activationToken)
  }
}

/// One item of an import or of the inbox.
package struct ImportItem: Record {
  /// Where it stood in the user's file, for messages.
  package var line: Int = 0
  package var pending: Pending?
  package var categories: CategoryChange?
  package var app: App?

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field("line", &line)
    field("request", &pending)
    field("categories", &categories)
    field("app", &app)
  }
}

package struct Nothing: Record {
  package init() {}
  package mutating func map(_ field: inout FieldMap) {}
}
