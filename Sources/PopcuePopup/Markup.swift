internal import PopcueModel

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

  /// For a server that turns line breaks into spaces. It still breaks at a line separator, but sets no bound on the
  /// popup's height, so lines past the sixth run on.
  package var withLineSeparators: String {
    let lines = pieces(separatedBy: "\n").filter { !$0.isEmpty }
    let last = lines.dropFirst(5).joined(separator: " · ")
    return (lines.prefix(5) + (last.isEmpty ? [] : [last])).joined(separator: " \u{2028}")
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
