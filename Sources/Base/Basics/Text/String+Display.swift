extension String {
  /// The text in quotes for a message, cut if it is long.
  package var quoted: String { "'\(shortened(toBytes: 120))'" }

  /// The text within `limit` bytes. Longer text is cut between characters, and ends with an ellipsis.
  package func shortened(toBytes limit: Int) -> String {
    guard utf8.count > limit else { return self }
    var room = limit - "…".utf8.count
    let kept = prefix { character in
      room -= character.utf8.count
      return room >= 0
    }
    return kept + "…"
  }

  /// The text with visible replacement characters in place of control characters, which make some parsers give up.
  package var displayable: String {
    replacingScalars { scalar in
      if scalar == "\r" { return "" }
      let isControl = scalar.properties.generalCategory == .control && scalar != "\n" && scalar != "\t"
      return isControl || scalar.properties.isNoncharacterCodePoint ? "\u{FFFD}" : nil
    }
  }
}
