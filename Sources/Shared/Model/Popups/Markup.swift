internal import PopcueBasics

extension String {
  /// Only these three, and no numeric entities: not every server decodes more.
  package var escapedAsMarkup: String {
    replacingScalars { $0 == "&" ? "&amp;" : $0 == "<" ? "&lt;" : $0 == ">" ? "&gt;" : nil }
  }

  /// Text for a body. Where tags are parsed but entities are not, a look-alike has to stand for `<`.
  package func escapedAsBody(for traits: ServerTraits) -> String {
    guard traits.parsesMarkup else { return self }
    return traits.decodesEntities ? escapedAsMarkup : replacingScalars { $0 == "<" ? "\u{2C2}" : nil }
  }

  /// For a server that turns line breaks into spaces. It still breaks at a line separator, but never shortens what
  /// comes before one, so beyond five rows the lines run on and the buttons stay on the screen.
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
    // Entities would be taken for shortcuts, so a zero-width space keeps a tag from being one.
    case .markupAndMnemonic: replacingScalars { $0 == "&" ? "&&" : $0 == "<" ? "<\u{200B}" : nil }
    }
  }
}
