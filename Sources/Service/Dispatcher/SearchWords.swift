internal import CPopcueGLib
internal import PopcueBasics

/// The words that a person typed to find something. A text matches if it has every word, in any order, and whatever the
/// case and accents.
struct SearchWords {
  private let words: [String]

  init(_ text: String) {
    words = Set(text.split(whereSeparator: \.isWhitespace)).map { Self.folded(String($0)) }
  }

  func occur(in text: String) -> Bool {
    let folded = Self.folded(text)
    return words.allSatisfy { g_strstr_len(folded, -1, $0) != nil }
  }

  /// The text without its case and accents.
  private static func folded(_ text: String) -> String {
    // ASCII is folded by hand, since GLib takes ten times as long, and a search may go through 100,000 rows.
    if text.utf8.allSatisfy({ $0 < 0x80 }) {
      return String(decoding: text.utf8.map { $0.isLetter ? $0 | 0x20 : $0 }, as: UTF8.self)
    }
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
