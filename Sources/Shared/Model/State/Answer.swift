package import PopcueBasics

/// What a person chose.
package struct Answer: Record {
  package enum Kind: String, NamedCase {
    case `default`, dismiss, action
    /// Asks the app to open its own settings.
    case settings
    /// Decide a provisional authorization.
    case keep
    case turnOff = "turn-off"
    /// Open an attachment or the full view, and leave the notification unanswered.
    case attachment, view
    /// Chosen in the app's launcher.
    case quickAction = "quick-action"
    /// No person's choice: a push with `content-available`, which reaches the app as their answers do.
    case push

    /// It does nothing, where `default` would report a click that nobody made.
    package static let fallback: Kind? = .view
  }

  /// The buttons that decide a provisional authorization.
  package static let verdicts: [(answer: Answer, title: String)] = [
    (Answer(.keep), "Keep"), (Answer(.turnOff), "Turn Off"),
  ]

  package var kind: Kind = .default
  /// The action's id, the attachment's position or the quick action's type.
  package var id: String = ""

  package init() {}

  package init(_ kind: Kind, id: String = "") {
    self.kind = kind
    self.id = id
  }

  /// As the command line spells it.
  package var name: String { kind == .action ? id : kind.rawValue }

  package mutating func map(_ field: inout FieldMap) {
    field.always("kind", &kind)
    field("action", &id)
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
  /// A button that a content extension has added to the notification's own.
  package var offered: Action?
  /// A content extension has dealt with it, so it sets nothing off and the app is not told.
  package var isHandled: Bool = false

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    key.map(&field)
    field("action", &name)
    field("kind", &kind)
    field("text", &text)
    field("activation-token", &activationToken)
    field("serial", &serial)
    field("offered", &offered)
    field("handled", &isHandled)
  }
}
