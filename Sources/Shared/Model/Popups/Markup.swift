internal import PopcueBasics

extension String {
  /// Escapes `&`, `<` and `>`. It writes no other entities, not even numeric ones, since not every server decodes them.
  package var escapedAsMarkup: String {
    replacingScalars { $0 == "&" ? "&amp;" : $0 == "<" ? "&lt;" : $0 == ">" ? "&gt;" : nil }
  }

  /// Escapes text for a popup's body. If the server parses tags but not entities, a look-alike character stands for
  /// `<`.
  package func escapedAsBody(for traits: ServerTraits) -> String {
    guard traits.parsesMarkup else { return self }
    return traits.decodesEntities ? escapedAsMarkup : replacingScalars { $0 == "<" ? "\u{2C2}" : nil }
  }

  /// The text with Unicode line separators, for a server that turns line breaks into spaces. Such a server never
  /// shortens the text before a separator, so lines beyond five rows are run together to keep the buttons on the
  /// screen.
  package var withLineSeparators: String {
    let charactersInRow = 50
    let lines = pieces(separatedBy: "\n").filter { !$0.isEmpty }
    var rows = 0
    let apart = lines.dropLast().prefix { line in
      rows += (line.count + charactersInRow - 1) / charactersInRow
      return rows <= 5
    }
    return (apart + [lines.dropFirst(apart.count).joined(separator: " · ")]).joined(separator: " \u{2028}")
  }

  package func escapedAsLabel(_ syntax: ServerTraits.LabelSyntax) -> String {
    switch syntax {
    case .literal: self
    case .markup: escapedAsMarkup
    case .mnemonic: replacingScalars { $0 == "&" ? "&&" : nil }
    // The `&` of an entity would be read as a shortcut, so a zero-width space after `<` prevents a tag instead.
    case .markupAndMnemonic: replacingScalars { $0 == "&" ? "&&" : $0 == "<" ? "<\u{200B}" : nil }
    }
  }
}
