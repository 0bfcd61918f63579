package import PopcueBasics

/// What a person chose.
package struct Answer: Record {
  package enum Kind: String, NamedCase {
    case `default`, dismiss, action
    /// Asks the app to open its own settings.
    case settings
    /// `keep` and `turnOff` decide a provisional authorization.
    case keep
    case turnOff = "turn-off"
    /// These two open an attachment or the full view, and leave the notification unanswered.
    case attachment, view
    /// A quick action that was chosen in the app's launcher.
    case quickAction = "quick-action"
    /// A push with `content-available`. No person chose it, but it reaches the app as a response, as answers do.
    case push

    /// A kind from a newer version is read as `view`, which answers nothing. `default` would report a click that nobody
    /// made.
    package static let fallback: Kind? = .view
  }

  /// The buttons that decide a provisional authorization.
  package static var verdicts: [(answer: Answer, title: String)] {
    [(Answer(.keep), tr("Keep")), (Answer(.turnOff), tr("Turn Off"))]
  }

  package var kind: Kind = .default
  /// The action's id, the attachment's position or the quick action's type.
  package var id: String = ""

  package init() {}

  package init(_ kind: Kind, id: String = "") {
    self.kind = kind
    self.id = id
  }

  /// The answer's name, as the command line spells it.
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
  /// The serial of the showing that the person was looking at, so that a newer showing is not answered unseen.
  package var serial: Int?
  /// A button that a content extension has added to the notification's own.
  package var offered: Action?
  /// A content extension has dealt with the answer, so the answer sets nothing off and the app gets no response.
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
