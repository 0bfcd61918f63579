internal import CPopcueSystem

/// The name of Popcue's catalogs of translations.
package let textDomain: String = "popcue"

/// Text for a person. Give it a whole sentence or label, with what varies as interpolations, so that a translator can
/// put the parts in another order. Keys, ids and other text that programs compare never go through this.
///
/// A `context` tells apart two uses of the same English words, which another language may word differently.
package func tr(_ text: Translatable, context: String? = nil) -> String {
  text.filled(into: translation(of: text.template, context: context) ?? text.template)
}

/// Text whose form depends on a number: `tr(count, one: "\(count) day", other: "\(count) days")`.
///
/// A language may have more forms than these two, so both take the same interpolations.
package func tr(_ count: Int, one: Translatable, other: Translatable, context: String? = nil) -> String {
  let form = lookUp(one.template, context: context) { dngettext(textDomain, $0, $0, count.magnitude) }
  return other.filled(into: form ?? (count == 1 ? one : other).template)
}

/// Text that another of Popcue's programs has put into English, such as the fault that is stored with a calendar.
///
/// It is translated clause by clause, with its numbers and quotations taken for the interpolations. A clause that is
/// not found in that way stays as it is.
package func tr(recorded english: String) -> String {
  let text = Translatable(recorded: english)
  if let translated = translation(of: text.template) { return text.filled(into: translated) }
  let colons = english.utf8.count <= 1000 ? english.ranges(of: ": ") : []
  let isOutsideQuotes = { (colon: Range<String.Index>) in
    english[..<colon.lowerBound].count { $0 == "'" }.isMultiple(of: 2)
  }
  guard let colon = colons.first(where: isOutsideQuotes) else { return english }
  return tr(
    "\(tr(recorded: String(english[..<colon.lowerBound]))): \(tr(recorded: String(english[colon.upperBound...])))")
}

/// Whether the text for people that is worded now comes out in another language than English.
package var isTranslated: Bool {
  // TRANSLATORS: Give the name of your language. Once this is translated, the command describes rules in your words.
  tr("English", context: "the language of this translation") != "English"
}

private func translation(of template: String, context: String? = nil) -> String? {
  lookUp(template, context: context) { dgettext(textDomain, $0) }
}

private func lookUp(
  _ template: String, context: String?, by gettext: (UnsafePointer<CChar>) -> UnsafeMutablePointer<CChar>?
) -> String? {
  ProcessLocale.load()
  return (context.map { "\($0)\u{4}\(template)" } ?? template).nonEmpty?.withCString { key in
    // gettext returns its argument for text that it does not have.
    gettext(key).flatMap { UnsafePointer($0) == key ? nil : String(cString: $0) }
  }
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

  /// Takes each number, and each quotation that starts a word, for an interpolation.
  fileprivate init(recorded english: String) {
    var rest = english[...]
    while let first = rest.first {
      let startsWord = template.last?.isLetter != true
      let closing = first == "'" ? rest.dropFirst().firstIndex(of: "'").map(rest.index(after:)) : nil
      let value = startsWord ? closing.map { rest[..<$0] } ?? rest.prefix(while: \.isNumber) : ""
      if value.isEmpty { template.append(first) } else { appendInterpolation(value) }
      rest = rest.dropFirst(max(1, value.count))
    }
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
