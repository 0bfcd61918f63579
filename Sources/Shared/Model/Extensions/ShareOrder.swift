package import PopcueBasics

/// What a program asks of the share sheet.
package struct ShareOrder: Record {
  /// An activity that the program offers and performs itself.
  package struct Activity: Record {
    package var type: String = ""
    package var title: String = ""
    package var icon: String = ""
    /// The activity is listed with the share extensions, not with the actions.
    package var isShare: Bool = false

    package init() {}

    package mutating func map(_ field: inout FieldMap) {
      field("type", &type)
      field("title", &title)
      field("icon", &icon)
      field("share", &isShare)
    }
  }

  /// What the sheet reports to the program.
  package struct Event: Record {
    package enum Kind: String, NamedCase {
      /// The sheet waits for another `ShareOrder`, with the items that the placeholders stood for.
      case needsItems = "needs-items"
      /// The user chose the program's own activity at `position`.
      case handedOver = "handed-over"
      case completed, cancelled
    }

    package var kind: Kind = .cancelled
    /// The chosen activity. `nil` if the sheet was closed with nothing chosen.
    package var activity: String?
    package var position: Int = 0
    package var items: [SharedItem] = []
    /// Why an extension cancelled.
    package var reason: String = ""

    package init() {}

    package init(_ kind: Kind, activity: String? = nil) {
      self.kind = kind
      self.activity = activity
    }

    package mutating func map(_ field: inout FieldMap) {
      field.always("kind", &kind)
      field("activity", &activity)
      field("position", &position)
      field("items", &items)
      field("reason", &reason)
    }
  }

  package var items: [SharedItem] = []
  /// The items are placeholders. The program makes the real items once the user has chosen an activity.
  package var hasPlaceholders: Bool = false
  /// The subject of a mail or a reminder that is made from the items.
  package var subject: String = ""
  package var activities: [Activity] = []
  package var excluded: [String] = []
  /// Nobody waits for the outcome. So the sheet outlives the program, and itself offers any items that an extension
  /// hands back.
  package var isUnattended: Bool = false

  package init() {}

  package init(items: [SharedItem]) {
    self.items = items
  }

  package func validate() throws {
    try require(!items.isEmpty, tr("there is nothing to share"))
    try items.validate()
    try Limits.check(subject, tr("the subject"), bytes: Limits.titleBytes)
    try Limits.check(count: activities.count, tr("too many activities"), atMost: Limits.actions)
  }

  package mutating func map(_ field: inout FieldMap) {
    field("items", &items)
    field("placeholders", &hasPlaceholders)
    field("subject", &subject)
    field("activities", &activities)
    field("excluded", &excluded)
    field("unattended", &isUnattended)
  }
}

/// An activity that the sheet performs itself.
package enum BuiltInActivity: String, CaseIterable, Sendable {
  case copy, mail
  case openWith = "open-with"
  case saveAs = "save-as"
  case print
  case remindMe = "remind-me"
}
