internal import CPopcueGLib
internal import PopcueBasics
internal import PopcueModel

/// The words that a person typed to find something. A text matches if it has every word, in any order, and whatever the
/// case and accents.
///
/// A search reads the records themselves, a page at a time. An index of words would slow every add.
struct SearchWords {
  private let words: [String]

  init(_ text: String) throws {
    try Limits.check(text, tr("the search"), bytes: Limits.identifierBytes)
    words = Set(text.split(whereSeparator: \.isWhitespace)).map { Self.folded(String($0)) }
  }

  /// With no words, everything matches, and `texts` is not worked out.
  func occur(in texts: @autoclosure () -> [String]) -> Bool {
    guard !words.isEmpty else { return true }
    let folded = Self.folded(texts().joined(separator: "\n"))
    return words.allSatisfy { g_strstr_len(folded, -1, $0) != nil }
  }

  /// The text without its case and accents.
  private static func folded(_ text: String) -> String {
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
