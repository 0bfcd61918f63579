import PopcueBasics
import PopcueRequests

/// A word in a line of a synced file. Unlike a shell, a line has no escapes and no expansions.
struct LineWord {
  private static let singleQuotes: Set<Unicode.Scalar> = ["'", "‘", "’", "‚"]
  private static let doubleQuotes: Set<Unicode.Scalar> = ["\"", "“", "”", "„"]

  /// Without its quotes.
  var text: String
  /// All of it stood in quotes.
  var isQuoted: Bool = false

  /// A quote opens only at the start of a word or, in an option's value, after an `=`. A `#` that stands by itself
  /// starts a comment.
  static func words(in line: String, for command: Command) throws -> [LineWord] {
    var rest = Array(line.unicodeScalars)[...].drop(while: \.isGap)
    var words: [LineWord] = []
    var isValue = false
    while !rest.prefix(while: { !$0.isGap }).allSatisfy({ $0 == "#" }) {
      var word = try next(from: &rest, isValue: isValue, for: command)
      if !word.isQuoted, !isValue { word.text = withDashesRestored(word.text, for: command) }
      let option = command.option(spelled: word.text) ?? Alias.spelled(word.text, before: "int:")?.option
      isValue = !isValue && option?.valueName != nil
      words.append(word)
      rest = rest.drop(while: \.isGap)
    }
    return words
  }

  /// Undoes an editor's curling of quotes.
  static func straightened(_ text: String) -> String {
    text.replacingScalars { singleQuotes.contains($0) ? "'" : doubleQuotes.contains($0) ? "\"" : nil }
  }

  private static func next(from rest: inout ArraySlice<Unicode.Scalar>, isValue: Bool, for command: Command) throws
    -> LineWord
  {
    var text = ""
    var mayOpen = true
    var isQuoted = false
    while let scalar = rest.first, !scalar.isGap {
      let isInOption = isValue || (mayOpen && withDashesRestored(text, for: command).looksLikeOption)
      if mayOpen, let kind = [singleQuotes, doubleQuotes].first(where: { $0.contains(scalar) }) {
        if let end = closingQuote(in: rest, of: kind) {
          isQuoted = text.isEmpty && rest[end...].dropFirst().first?.isGap != false
          text.unicodeScalars.append(contentsOf: rest[..<end].dropFirst())
          rest = rest[end...].dropFirst()
          mayOpen = false
          continue
        }
        // In a title it is an apostrophe, as in "'90s party".
        try require(
          !isInOption, tr("a quote is never closed, at \(String(String.UnicodeScalarView(rest.prefix(30))).quoted)"))
      }
      text.unicodeScalars.append(rest.removeFirst())
      mayOpen = scalar == "=" && (isValue || withDashesRestored(text, for: command).looksLikeOption)
    }
    return LineWord(text: text, isQuoted: isQuoted)
  }

  /// The first quote that ends a word, or a label before its `=`. There is none if another opens before it.
  private static func closingQuote(in text: ArraySlice<Unicode.Scalar>, of kind: Set<Unicode.Scalar>) -> Int? {
    for index in text.indices.dropFirst() where kind.contains(text[index]) {
      let following = text[index...].dropFirst().drop { ",.:;!?)".unicodeScalars.contains($0) }
      if following.first?.isGap != false || following.first == "=" { return index }
      if text[index - 1].isGap { return nil }
    }
    return nil
  }

  /// Editors make one long dash of an option's two.
  private static func withDashesRestored(_ word: String, for command: Command) -> String {
    guard let rest = word.removingPrefix("–") ?? word.removingPrefix("—") else { return word }
    return command.option(spelled: "--" + (rest.splitOnce(at: "=")?.head ?? rest)) == nil ? word : "--" + rest
  }
}

extension Unicode.Scalar {
  /// Files that were joined together each bring their own byte order mark.
  var isGap: Bool { properties.isWhitespace || self == "\u{FEFF}" || self == "\u{200B}" }
}
