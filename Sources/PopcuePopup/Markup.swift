internal import PopcueModel

extension String {
  /// Only these three, and no numeric entities: not every server decodes more.
  package var escapedAsMarkup: String {
    replacingScalars { $0 == "&" ? "&amp;" : $0 == "<" ? "&lt;" : $0 == ">" ? "&gt;" : nil }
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
