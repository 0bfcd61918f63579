internal import PopcueModel

/// What stands between spaces in a sentence, or between double quotes. A token such as `working days` is kept whole.
struct SentenceWord {
  private static let openingQuotes: Set<Character> = ["\"", "“", "„"]
  private static let closingQuotes: Set<Character> = ["\"", "”", "“"]

  let text: String
  /// Without the punctuation around it. Quoted text has none, and so is never a time.
  let tokens: [Token]

  static func words(in sentence: String) -> [SentenceWord] {
    var rest = sentence.drop(while: \.isWhitespace)
    var words: [SentenceWord] = []
    while let first = rest.first {
      let closing = openingQuotes.contains(first) ? rest.dropFirst().firstIndex(where: closingQuotes.contains) : nil
      let end = rest[(closing ?? rest.startIndex)...].firstIndex(where: \.isWhitespace) ?? rest.endIndex
      let text = String(rest[..<end])
      let word = closing == nil ? SentenceWord(text) : SentenceWord(text: text, tokens: [])
      if let pair = words.last?.paired(with: word) { words[words.count - 1] = pair } else { words.append(word) }
      rest = rest[end...].drop(while: \.isWhitespace)
    }
    return words
  }

  var isQuoted: Bool { tokens.isEmpty && text.first.map(Self.openingQuotes.contains) == true }

  /// Without its quotes, if it is quoted.
  var unquoted: String {
    isQuoted && text.last.map(Self.closingQuotes.contains) == true ? String(text.dropFirst().dropLast()) : text
  }

  var isKnown: Bool { !tokens.isEmpty && !tokens.contains { $0.kind == .unknown } }

  /// `2`, `two`, `12.50`, `3-5`, `2h`, `3a`: a number that is as likely to belong to a title as to a time.
  var isFigure: Bool {
    let tokens = tokens.filter { $0.keyword != .comma }
    guard tokens.first?.cardinal != nil, tokens.count <= 3,
      tokens[0].text.utf8.count != 4 || tokens[0].digits == nil
    else {
      return false
    }
    if tokens.count == 2, ["h", "a", "p"].contains(where: tokens[1].isSpelled) { return true }
    return tokens.dropFirst().allSatisfy { $0.digits != nil || $0.keyword == .dot || $0.keyword == .dash }
  }

  /// The day that it is a typo of.
  var misspeltDay: String? {
    if text.lowercased().hasPrefix("2mor") { return "tomorrow" }
    guard tokens.first?.kind == .unknown, case let word = tokens[0].text, word.utf8.count > 5,
      !word.utf8.contains(where: { !$0.isLetter })
    else { return nil }
    return word.nearest(among: Vocabulary.weekdays + ["tomorrow", "tonight"]).flatMap { day in
      // Two slips in a short word make another word, such as "monkey".
      day.utf8.count > 7 || Set(word.lowercased()).symmetricDifference(day).count <= 1 ? day : nil
    }
  }
}

extension SentenceWord {
  fileprivate init(_ text: String) {
    var core = text.drop { "([".contains($0) }
    while core.last.map({ ")]!?:".contains($0) }) == true { core.removeLast() }
    self.init(text: text, tokens: Tokenizer.tokens(in: String(core)))
  }

  fileprivate func paired(with next: SentenceWord) -> SentenceWord? {
    guard let last = tokens.last, let first = next.tokens.first, text.hasSuffix(last.text),
      Tokenizer.tokens(in: "\(last.text) \(first.text)").count == 1
    else { return nil }
    return SentenceWord("\(text) \(next.text)")
  }
}
