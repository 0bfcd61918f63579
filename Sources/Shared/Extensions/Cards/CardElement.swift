package import PopcueBasics

/// A card, or a part of one, as it crosses between an extension and its host. Every text is literal.
package struct CardElement: Equatable, Sendable {
  /// The key that an element has, whose value is its content.
  package enum Kind: String, NamedCase {
    case column, row, separator, text, image, media, progress, list, button, toggle, field, choice

    /// The user gives it a value, which lasts from one card to the next.
    package var holdsValue: Bool { [.toggle, .field, .choice].contains(self) }
    /// It always has an id, where a list or a player has one only if it is to be heard.
    package var isControl: Bool { holdsValue || self == .button }
  }

  package enum Style: String, NamedCase { case body, title, caption, mono, suggested, destructive }

  package struct ListRow: Record {
    package var id: String = ""
    package var title: String = ""
    package var subtitle: String = ""
    package var image: String = ""

    package init() {}

    package mutating func map(_ field: inout FieldMap) {
      field("id", &id)
      field("title", &title)
      field("subtitle", &subtitle)
      field("image", &image)
    }
  }

  package var kind: Kind
  /// A text, a control's label, or what a screen reader calls a picture, a player, a list or a bar.
  package var label: String = ""
  /// A file's path, or a themed icon's name.
  package var source: String = ""
  package var children: [CardElement] = []
  package var rows: [ListRow] = []
  package var options: [String] = []
  package var fraction: Double = 0
  package var id: String = ""
  package var style: Style = .body
  package var isEnabled: Bool = true
  /// A field's text, a choice's option, or whether a toggle is on or a player plays.
  package var value: Value?
  /// A field's `value` replaces whatever has been typed.
  package var resets: Bool = false
  /// The height of a picture in pixels, or of a field in lines.
  package var size: Int?

  package init(_ kind: Kind, label: String = "") {
    self.kind = kind
    self.label = label
  }

  /// Itself and all that is in it, in reading order.
  package var flattened: [CardElement] { [self] + children.flatMap(\.flattened) }

  package mutating func changeEach(_ change: (inout CardElement) -> Void) {
    change(&self)
    for index in children.indices { children[index].changeEach(change) }
  }

  package mutating func relocateFiles(_ move: (String) -> String) {
    changeEach { element in
      if element.source.isAbsolutePath { element.source = move(element.source) }
      for index in element.rows.indices where element.rows[index].image.isAbsolutePath {
        element.rows[index].image = move(element.rows[index].image)
      }
    }
  }

  /// As an extension writes it.
  package var written: Value {
    let content: any ValueConvertible =
      switch kind {
      case .column, .row: children.map(\.written)
      case .separator: true
      case .image, .media: source
      case .progress: fraction
      case .list: rows
      case .text, .button, .toggle, .field, .choice: label
      }
    return .object([
      kind.rawValue: content, "label": kind == .text || kind.isControl ? nil : label.nonEmpty, "id": id.nonEmpty,
      "style": style == .body ? nil : style, "enabled": isEnabled ? nil : false, "value": value,
      "options": options.isEmpty ? nil : options, "reset": resets ? true : nil, kind.sizeKey: size,
    ])
  }
}

extension CardElement.Kind {
  var sizeKey: String { self == .field ? "lines" : "height" }

  /// All that an element of this kind may have.
  var keys: [String] {
    let own: [String] =
      switch self {
      case .column, .row, .separator: []
      case .text: ["style"]
      case .image: [sizeKey, "label"]
      case .progress: ["label"]
      case .media: ["id", "label", "value", "enabled"]
      case .list: ["id", "label", "enabled"]
      case .button: ["id", "enabled", "style"]
      case .toggle: ["id", "enabled", "value"]
      case .field: ["id", "enabled", "value", sizeKey, "reset"]
      case .choice: ["id", "enabled", "value", "options"]
      }
    return [rawValue] + own
  }
}
