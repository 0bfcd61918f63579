internal import PopcueBasics

/// A text in another language, with its words of time put into English.
struct Gloss {
  /// What some neighbouring words of the text have become.
  struct Group {
    var words: Range<Int>
    var pieces: [Piece]

    /// `nil` unless every piece of it has a meaning.
    var english: String? { pieces.allSatisfy { $0.standing == .english } ? pieces.text(of: \.text) : nil }
  }

  private(set) var pieces: [Piece] = []
  /// The language has some word of the text in its table.
  private(set) var isRelevant: Bool = false

  /// A word that is `nil` is left alone, and keeps its neighbours apart.
  ///
  /// A `lead` is the word that a phrase follows, which tells a length from a time of day. It is no part of the result.
  init(_ words: [String?], in language: Language, after lead: String? = nil) {
    let cut = words.enumerated().flatMap { index, word in
      word.map { Piece.pieces(in: $0, word: index) } ?? [
        Piece(typed: "untouched", isGlued: false, words: index..<index + 1)
      ]
    }
    lookUp(cut, in: language)
    guard isRelevant else { return }
    if let lead {
      pieces.insert(Piece(typed: lead, isGlued: false, words: -1..<0), at: 0)
      pieces[0].mean(lead)
    }
    for rule in language.rules { rule.apply(to: &pieces) }
    if !pieces.contains(where: { $0.standing == .english && $0.tokens.contains(where: \.recurs) }) {
      for rule in Rewrite.ofSingleDates { rule.apply(to: &pieces) }
    }
    pieces.removeAll { $0.words == -1..<0 }
  }

  /// The text as a phrase, where every word is meant as a time. Unknown words stay as they are, and may be English.
  var phrase: String {
    pieces.filter { !["please", "saying", "!", "¡", "?", "¿"].contains($0.text) }.text {
      $0.standing == .unknown
        ? $0.typed
        : Division.fixedHolidays[$0.text] ?? ($0.tokens.allSatisfy { $0.kind == .unknown } ? $0.typed : $0.text)
    }
  }

  var isAllKnown: Bool { pieces.allSatisfy(\.isTimeWord) }

  var groups: [Group] {
    pieces.reduce(into: []) { groups, piece in
      guard let last = groups.last, piece.words.lowerBound < last.words.upperBound else {
        return groups.append(Group(words: piece.words, pieces: [piece]))
      }
      groups[groups.count - 1].words = last.words.lowerBound..<max(last.words.upperBound, piece.words.upperBound)
      groups[groups.count - 1].pieces.append(piece)
    }
  }

  /// Takes the longest spelling at each place.
  private mutating func lookUp(_ cut: [Piece], in language: Language) {
    var rest = cut[...]
    while var piece = rest.first {
      // The ends of `10m` and `3pm` are the same in every language.
      let suffix = piece.isGlued && pieces.last?.isInDigits == true ? Tokenizer.tokens(in: piece.typed).first : nil
      let found = Self.longestSpelling(startingWith: rest, in: language)
      isRelevant = isRelevant || found != nil
      if let unit = suffix?.unit {
        piece.mean(unit.name)
      } else if let half = suffix?.keyword, half == .am || half == .pm {
        piece.mean(half.rawValue)
      } else if let (entry, spelling) = found {
        piece.mean(entry.english, standing: entry.needsRule ? .pending : .english)
        piece.typed = Array(spelling).text(of: \.typed)
        piece.words = piece.words.lowerBound..<spelling[spelling.endIndex - 1].words.upperBound
        rest = rest.dropFirst(spelling.count - 1)
      }
      rest = rest.dropFirst()
      // In English, nothing stands for the apostrophe of "d'octobre".
      if piece.standing != .unknown, piece.typed.last?.isLetter == true, rest.first?.typed == "'", rest.count > 1 {
        rest = rest.dropFirst()
        rest[rest.startIndex].isGlued = false
      }
      pieces.append(piece)
    }
  }

  private static func longestSpelling(startingWith pieces: ArraySlice<Piece>, in language: Language)
    -> (Language.Entry, ArraySlice<Piece>)?
  {
    guard pieces.first?.typed.first?.isLetter == true else { return nil }
    var key = ""
    var found: (Language.Entry, ArraySlice<Piece>)?
    for index in pieces.indices.lazy.filter({ !pieces[$0].isJoint }).prefix(Language.longestSpelling) {
      let word = pieces[index].standing == .unknown ? pieces[index].text : pieces[index].typed
      key += key.isEmpty ? word : " " + word
      if let entry = language[key] { found = (entry, pieces[...index]) }
    }
    return found
  }
}

extension [Piece] {
  func text(of spelling: (Piece) -> String) -> String {
    enumerated().map { ($0 == 0 || $1.isGlued ? "" : " ") + spelling($1) }.joined()
  }
}
