internal import PopcueModel

extension String {
  /// Control characters make some servers' parsers give up, so they become visible replacement characters.
  var displayable: String {
    replacingScalars { scalar in
      if scalar == "\r" { return "" }
      let isControl = scalar.properties.generalCategory == .control && scalar != "\n" && scalar != "\t"
      return isControl || scalar.properties.isNoncharacterCodePoint ? "\u{FFFD}" : nil
    }
  }

  /// Only these three, and no numeric entities: not every server decodes more.
  var escapedAsMarkup: String {
    replacingScalars { $0 == "&" ? "&amp;" : $0 == "<" ? "&lt;" : $0 == ">" ? "&gt;" : nil }
  }

  func escapedAsLabel(_ syntax: ServerTraits.LabelSyntax) -> String {
    switch syntax {
    case .literal: self
    case .markup: escapedAsMarkup
    case .mnemonic: replacingScalars { $0 == "&" ? "&&" : nil }
    // Entities would be taken for shortcuts, so a zero-width space keeps a tag from being one.
    case .markupAndMnemonic: replacingScalars { $0 == "&" ? "&&" : $0 == "<" ? "<\u{200B}" : nil }
    }
  }
}
