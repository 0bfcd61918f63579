/// Text for a person. Give it a whole sentence or label, with what varies as interpolations, so that a translator can
/// put the parts in another order. Keys, ids and other text that programs compare never go through this.
package func tr(_ text: Translatable) -> String {
  text.filled(into: translation(of: text.template))
}

/// Text whose form depends on a number: `tr(count, one: "\(count) day", other: "\(count) days")`.
///
/// A language may have more forms than these two, so both take the same interpolations.
package func tr(_ count: Int, one: Translatable, other: Translatable) -> String {
  other.filled(into: translation(of: one.template, plural: (other.template, count)))
}

/// Chooses the template that a person reads. It is called like `gettext` and `ngettext`, and knows only English.
private func translation(of template: String, plural: (template: String, count: Int)? = nil) -> String {
  plural.flatMap { $0.count == 1 ? nil : $0.template } ?? template
}

/// A string literal that keeps its words apart from its interpolations.
package struct Translatable: ExpressibleByStringInterpolation, StringInterpolationProtocol {
  /// The words, with `{1}`, `{2}` and so on in place of the interpolations.
  package private(set) var template: String = ""
  private var arguments: [String] = []

  package init(literalCapacity: Int, interpolationCount: Int) {}

  package init(stringLiteral text: String) {
    template = text
  }

  package init(stringInterpolation: Translatable) {
    self = stringInterpolation
  }

  package mutating func appendLiteral(_ text: String) {
    template += text
  }

  package mutating func appendInterpolation(_ argument: some Any) {
    arguments.append("\(argument)")
    template += "{\(arguments.count)}"
  }

  /// Puts the interpolated values into a translation of the template. The values are never searched for placeholders.
  package func filled(into translation: String) -> String {
    guard !arguments.isEmpty else { return translation }
    let pieces = translation.pieces(separatedBy: "{")
    return pieces.dropFirst().reduce(into: pieces[0]) { text, piece in
      if let (digits, rest) = piece.splitOnce(at: "}"), let number = Int(digits), (1...arguments.count).contains(number)
      {
        text += arguments[number - 1] + rest
      } else {
        text += "{" + piece
      }
    }
  }
}
