internal import PopcueBasics

/// What stands between spaces in a sentence, or between double quotes. A token such as `working days` is kept whole.
struct SentenceWord {
  /// Stands where words were taken out, so that those on either side do not run together.
  static let gap: SentenceWord = SentenceWord(text: "", tokens: [])

  private static let openingQuotes: Set<Character> = ["\"", "“", "„", "«", "»"]
  private static let closingQuotes: Set<Character> = ["\"", "”", "“", "»", "«"]
  /// The grammar takes these for a weekday, a month or a week, which in a sentence they seldom are.
  private static let lookalikes: Set<String> = [
    "frida", "thus", "suns", "sats", "marc", "w2", "w4", "w8", "w9", "24/7", "2day", "2nite", "2night", "7-eleven",
  ]
  private static let determiners: Set<String> = ["the", "a", "an", "my", "our", "your", "his", "her", "their"]
  /// They go on with a sentence, where any other word is likely a noun that the word before it describes.
  private static let linkingWords: Set<String> = [
    "to", "about", "for", "with", "re", "regarding", "and", "or", "but", "if", "that", "so", "because", "in", "on",
    "at",
    "by", "from", "of", "before", "after", "when", "then", "please", "i", "is", "eod", "cob", "lunchtime", "first",
    "recurring", "repeating", "through", "thru", "until", "till",
  ]

  let text: String
  /// Without the punctuation around it. Quoted text has none, and so is never a time.
  let tokens: [Token]
  /// In lower case and without the punctuation around it, to be looked up. It is empty for quoted text.
  private(set) var key: String = ""
  /// It is in another language, and its tokens and its key are the English for it.
  private(set) var isGlossed: Bool = false
  /// In another language, the name of a day that it may be a slip for.
  var mistypedDay: (spelling: String, english: String)?

  static func words(in sentence: String) -> [SentenceWord] {
    var rest = sentence.drop(while: \.isWhitespace)
    var words: [SentenceWord] = []
    while !rest.isEmpty {
      let closing = closingQuote(in: rest)
      let end = rest[(closing ?? rest.startIndex)...].firstIndex(where: \.isWhitespace) ?? rest.endIndex
      let text = String(rest[..<end])
      words.append(closing == nil ? SentenceWord(text) : SentenceWord(text: text, tokens: []))
      rest = rest[end...].drop(while: \.isWhitespace)
    }
    return rejoined(words)
  }

  /// With each two words that make one token as one word.
  static func rejoined(_ words: [SentenceWord]) -> [SentenceWord] {
    words.reduce(into: []) { joined, word in
      if let pair = joined.last?.paired(with: word) {
        joined[joined.count - 1] = pair
        return
      }
      // "Sit in the sun", "take the SAT".
      let isNoun = ["sun", "sat"].contains(word.key) && joined.last?.isDeterminer == true
      joined.append(isNoun ? SentenceWord(text: word.text, tokens: [.other(word.text)], key: word.key) : word)
    }
  }

  /// `title` as one word that is never a time. Straight quotes may stand inside curly ones, and the other way round.
  static func quoting(_ title: String) -> String {
    title.contains("\"")
      ? "“\(title.replacingScalars { "“”".unicodeScalars.contains($0) ? "\"" : nil })”" : "\"\(title)\""
  }

  private static func closingQuote(in text: Substring) -> String.Index? {
    guard let opening = text.first, openingQuotes.contains(opening) else { return nil }
    let rest = text.dropFirst()
    let match: Character = ["“": "”", "„": "“", "«": "»", "»": "«"][opening] ?? opening
    return rest.firstIndex(of: match) ?? rest.firstIndex(where: closingQuotes.contains)
  }

  var isGap: Bool { text.isEmpty }
  var isQuoted: Bool { tokens.isEmpty && text.first.map(Self.openingQuotes.contains) == true }

  /// Without its quotes, if it is quoted.
  var unquoted: String {
    isQuoted && text.last.map(Self.closingQuotes.contains) == true ? String(text.dropFirst().dropLast()).trimmed : text
  }

  var isKnown: Bool { !tokens.isEmpty && !tokens.contains { $0.kind == .unknown } }
  /// Not `the`, `and` or `to`, which any text is full of.
  var mayNameTime: Bool {
    isKnown && tokens[0].keyword?.isFiller != true && ![.to, .in, .for].contains(tokens[0].keyword)
  }
  var isDeterminer: Bool { Self.determiners.contains(key) }
  /// As `report` is after `Friday`, and `to` is not.
  var mayBeDescribed: Bool {
    key.contains(where: \.isLetter) && !Self.linkingWords.contains(key) && !isDeterminer && !isWeekday
  }
  /// In English a capital hints at a name. German gives one to every noun.
  var isCapitalised: Bool { text.first?.isUppercase == true && !isGlossed }
  var endsClause: Bool { text.last.map(",.:;!?".contains) == true }

  /// `Friday`, `Fridays`.
  var isWeekday: Bool { tokens.count { $0.keyword != .comma } == 1 && tokens[0].weekday != nil }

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
}

extension SentenceWord {
  init(_ text: String) {
    var core = Self.core(of: text)
    let whole = String(core)
    while core.last.map({ ",.;)".contains($0) }) == true { core.removeLast() }
    let key = String(core).plainlyTyped.lowercased()
    // "@5" and "@1530" are times of day here, and not seconds since 1970.
    let hour = key.removingPrefix("@").flatMap { $0.utf8.count <= 4 && Int($0) != nil ? "at " + $0 : nil }
    let tokens = Self.lookalikes.contains(key) ? [.other(whole)] : Tokenizer.tokens(in: hour ?? whole)
    self.init(text: text, tokens: tokens, key: key)
  }

  /// A word without the brackets and the marks around it that are never a part of a time.
  static func core(of text: String) -> Substring {
    var core = text.drop { "([¿¡".contains($0) }
    while core.last.map({ ")]!?:".contains($0) }) == true { core.removeLast() }
    return core
  }

  /// Words of another language. With no `english`, they are a part of the title, whatever they look like.
  init(_ text: String, meaning english: String?) {
    let meaning = english.map(SentenceWord.init)
    self.init(text: text, tokens: meaning?.tokens ?? [.other(text)], key: meaning?.key ?? "_", isGlossed: true)
  }

  fileprivate func paired(with next: SentenceWord) -> SentenceWord? {
    guard let last = tokens.last, let first = next.tokens.first, text.hasSuffix(last.text),
      Tokenizer.tokens(in: "\(last.text) \(first.text)").count == 1
    else { return nil }
    return SentenceWord("\(text) \(next.text)")
  }
}

extension Token {
  /// A word that is no part of a time, whatever it looks like.
  fileprivate static func other(_ text: String) -> Token { Token(kind: .unknown, text: text, isGlued: false) }
}

extension Collection<SentenceWord> where Index == Int {
  /// The words as they were typed, with single spaces.
  var text: String { filter { !$0.isGap }.map(\.text).joined(separator: " ") }

  /// Empty outside the sentence.
  func key(at index: Int) -> String { indices.contains(index) ? self[index].key : "" }

  /// The index after the longest of `phrases` that starts at `index`.
  func end(ofAny phrases: [[String]], at index: Int) -> Int? {
    let matches = phrases.filter { $0.enumerated().allSatisfy { key(at: index + $0) == $1 } }
    return matches.map { index + $0.count }.max()
  }
}

extension [String] {
  /// Each phrase as the keys of its words.
  var asWordLists: [[String]] { map { $0.pieces(separatedBy: " ") } }
}
