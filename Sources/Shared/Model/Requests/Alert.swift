package import PopcueBasics

/// A question in a window of its own. It goes to `popcue-window` over a pipe, and is never stored.
package struct Alert: Record {
  package struct Button: Record {
    package enum Role: String, NamedCase { case normal, cancel, destructive }

    package var title: String = ""
    package var role: Role = .normal
    package var isEnabled: Bool = true

    package init() {}

    package mutating func map(_ field: inout FieldMap) {
      field("title", &title)
      field("role", &role, default: .normal)
      field("enabled", &isEnabled, default: true)
    }
  }

  package struct Field: Record {
    package enum Kind: String, NamedCase { case plain, secure, numeric }

    package var kind: Kind = .plain
    package var placeholder: String = ""
    package var text: String = ""
    /// Goes up when the app sets the text, which then replaces what was typed.
    package var revision: Int = 0

    package init() {}

    package mutating func map(_ field: inout FieldMap) {
      field("kind", &kind, default: .plain)
      field("placeholder", &placeholder)
      field("text", &text)
      field("revision", &revision)
    }
  }

  /// What the window reports: that a text was edited, or that the alert has ended.
  package struct Event: Record {
    package var texts: [String] = []
    package var isFinal: Bool = false
    /// The position of the chosen button. `nil` if the window was closed without a choice.
    package var chosen: Int?
    /// Counts edits, so that the window can tell when the app has seen the latest.
    package var edit: Int = 0

    package init() {}

    package mutating func map(_ field: inout FieldMap) {
      field("texts", &texts)
      field("final", &isFinal)
      field("chosen", &chosen)
      field("edit", &edit)
    }
  }

  package static let mostFields: Int = 2

  package var title: String = ""
  package var message: String = ""
  package var isSheet: Bool = false
  package var buttons: [Button] = []
  package var preferred: Int?
  package var fields: [Field] = []
  /// Escape closes the alert even if it has no cancel button.
  package var closesWithoutAnswer: Bool = false
  /// The latest edit that the buttons' states take account of. `nil` if they do not depend on edits.
  package var seenEdit: Int?

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field("title", &title)
    field("message", &message)
    field("sheet", &isSheet)
    field("buttons", &buttons)
    field("preferred", &preferred)
    field("fields", &fields)
    field("closable", &closesWithoutAnswer)
    field("seen-edit", &seenEdit)
  }

  package func validate() throws {
    try require(
      !(title.isEmpty && message.isEmpty && buttons.isEmpty), tr("an alert needs a title, a message or an action"))
    try Limits.check(title, tr("the title"), bytes: Limits.titleBytes)
    try Limits.check(message, tr("the message"), bytes: Limits.bodyBytes)
    try Limits.check(count: buttons.count, tr("too many actions"), atMost: Limits.actions + 1)
    try Limits.check(count: fields.count, tr("too many text fields"), atMost: Self.mostFields)
    try require(buttons.count { $0.role == .cancel } <= 1, tr("an alert can have only one cancel action"))
    try require(!isSheet || fields.isEmpty, tr("an action sheet cannot have text fields"))
    for button in buttons { try Limits.check(button.title, tr("the action's title"), bytes: Limits.identifierBytes) }
  }
}
