internal import PopcueBasics

extension [SentenceWord] {
  /// The words as `language` means them, but for those that `isEnglish` says to keep. `nil` if it knows none of them.
  func glossed(in language: Language, keeping isEnglish: (Int) -> Bool) -> [SentenceWord]? {
    let texts = indices.map {
      self[$0].isQuoted || self[$0].isGap || isEnglish($0) ? nil : String(SentenceWord.core(of: self[$0].text))
    }
    let gloss = Gloss(texts, in: language)
    guard gloss.isRelevant || texts.contains(where: { $0.flatMap(language.dayName) != nil }) else { return nil }
    let hasLeadIn = gloss.pieces.contains { $0.text == "remindme" }
    var glossed: [SentenceWord] = []
    var done = 0
    for group in gloss.groups {
      // A word that is all brackets and marks has no pieces.
      glossed += self[done..<group.words.lowerBound].map(\.asConnector)
      done = group.words.upperBound
      let words = self[group.words]
      if texts[words.startIndex] == nil || words.meanTheSameInEnglish(as: group) {
        glossed += words
        continue
      }
      // German ends a request with its verb: "Kannst du mich morgen an den Müll erinnern?"
      let english = hasLeadIn ? group.english?.replacing("closing", with: "thanks") : group.english
      glossed.append(SentenceWord(words.text, meaning: english))
      if english == nil { glossed[glossed.count - 1].mistypedDay = language.dayName(mistypedAs: words.text) }
    }
    glossed += self[done...]
    // The "à" of "fais-moi penser demain à sortir" leads to the title.
    for index in glossed.indices.dropLast() where hasLeadIn && glossed[index].key == "at" && !glossed[index + 1].isKnown
    {
      glossed[index] = SentenceWord(glossed[index].text, meaning: "saying")
    }
    return glossed
  }
}

extension SentenceWord {
  /// French puts a space before the colon of "Rappel : dentiste".
  fileprivate var asConnector: SentenceWord { text == ":" ? SentenceWord(text, meaning: "saying") : self }

  /// It has only digits, marks, and the abbreviations that every language uses.
  var isNeutral: Bool {
    tokens.allSatisfy { token in
      let isZone =
        (token.isZone || token.keyword == .utc) && (token.kind == .zoneName || token.text == token.text.uppercased())
      return token.text.first?.isLetter != true || isZone || [.am, .pm, .x].contains(token.keyword)
        || (token.isGlued && token.unit != nil)
    }
  }
}

extension ArraySlice<SentenceWord> {
  /// `15:00`, `3pm`, `UTC`, `10 minutes`: what needs no translation, and has been given no other meaning.
  fileprivate func meanTheSameInEnglish(as group: Gloss.Group) -> Bool {
    guard allSatisfy(\.isKnown) else { return false }
    guard let english = group.english else { return allSatisfy(\.isNeutral) }
    return Tokenizer.tokens(in: english).map(\.kind) == flatMap(\.tokens).map(\.kind)
  }
}
