internal import CPopcueGLib
internal import PopcueBasics
package import PopcueModel

/// The words that a person typed to find something. A text matches if it has every word, in any order, and whatever the
/// case and accents.
///
/// Each row has its text in a column, in the form that is compared, so that SQLite can pass over the rows that do not
/// match without their records being decoded. An FTS5 index of trigrams would make each commit three times as large,
/// and would not find words of one or two letters.
package struct SearchWords {
  /// A longer text is left out of its column, which bounds what a search has to read. Its record is compared instead.
  private static let mostColumnBytes = 1 << 10

  /// The longest word comes first.
  let words: [String]

  package init(_ text: String) throws {
    try Limits.check(text, tr("the search"), bytes: Limits.identifierBytes)
    words = Set(text.split(whereSeparator: \.isWhitespace)).map { Self.folded(String($0)) }.sorted {
      $0.count > $1.count
    }
  }

  /// With no words, everything matches, and `texts` is not worked out.
  package func occur(in texts: @autoclosure () -> [String]) -> Bool {
    guard !words.isEmpty else { return true }
    let folded = Self.folded(texts().joined(separator: "\n"))
    return words.allSatisfy { g_strstr_len(folded, -1, $0) != nil }
  }

  /// What a row with these texts has in its column `words`.
  static func column(for texts: [String]) -> Parameter {
    guard texts.reduce(0, { $0 + $1.utf8.count }) <= mostColumnBytes else { return nil }
    return .text(folded(texts.joined(separator: "\n")))
  }

  /// The text without its case and accents.
  private static func folded(_ text: String) -> String {
    if text.utf8.allSatisfy({ $0 < 0x80 }) { return text.lowercased() }
    let lower = g_utf8_casefold(text, -1)
    defer { g_free(lower) }
    guard let decomposed = g_utf8_normalize(lower, -1, G_NORMALIZE_NFKD) else { return text }
    defer { g_free(decomposed) }
    var scalars = String(cString: decomposed).unicodeScalars
    // Only Latin, Greek and Cyrillic accents are removed. In other scripts, combining signs make different letters.
    scalars.removeAll { (0x300...0x36F).contains($0.value) }
    return String(scalars)
  }
}

extension Content {
  /// The texts that a search looks in.
  package var searchedTexts: [String] { [title, subtitle, plainBody] }
}

extension HistoryEntry {
  package var searchedTexts: [String] { [title, subtitle, body] }
}
