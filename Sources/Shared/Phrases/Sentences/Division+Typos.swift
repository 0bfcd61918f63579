internal import PopcueBasics

// A slip of the finger must not turn a part of the time into a part of the title.
extension Division {
  private struct Typo {
    let range: Range<Int>
    let correction: String
    /// The words make sense in a title as they stand.
    let mayBeMeant: Bool
    /// The correction in the sentence's own language, if that is not English.
    var spelling: String?
  }

  private static let wordsBeforeNames: Set<String> = [
    "with", "to", "for", "from", "and", "about", "up", "call", "text", "email", "ask", "tell", "meet", "see", "uncle",
    "aunt", "christmas", "year's", "years",
  ]
  /// Each typo costs a scan of the sentence.
  private static let mostTypos = 4

  func refuseTypos() throws {
    for typo in titleIndices.lazy.compactMap(typo(at:)).prefix(Self.mostTypos) {
      var mended = words
      let comma = words[typo.range].text.hasSuffix(",") ? "," : ""
      mended.replaceSubrange(typo.range, with: [SentenceWord(typo.correction + comma)])
      let (other, _) = Self.likeliest(of: SentenceWord.rejoined(mended))
      let isTaken = other.ranges.joined().contains {
        other.words[$0].key == typo.correction || other.words[$0].key.pieces(separatedBy: " ").contains(typo.correction)
      }
      guard isTaken, !typo.mayBeMeant || (other.time?.gist != nil && other.time?.gist != time?.gist) else { continue }
      let typed = typo.spelling == nil ? words[typo.range].map(\.key).joined(separator: " ") : words[typo.range].text
      throw SentenceDoubt(
        tr("\(typed.quoted) may be a slip for \((typo.spelling ?? typo.correction).quoted)"),
        try: [other.draft, typo.mayBeMeant ? draft : nil])
    }
  }

  private func typo(at index: Int) -> Typo? {
    let word = words[index]
    if word.isGlossed {
      return word.mistypedDay.map {
        Typo(range: index..<index + 1, correction: $0.english, mayBeMeant: true, spelling: $0.spelling)
      }
    }
    if let correction = word.correction, correction != "every" || index == 0 || !words[index - 1].isDeterminer {
      return Typo(range: index..<index + 1, correction: correction, mayBeMeant: word.mayBeMeant(inPlaceOf: correction))
    }
    if let correction = ["tom": "tomorrow", "eve": "evening"][word.text], !isPlaceOfName(index) {
      return Typo(range: index..<index + 1, correction: correction, mayBeMeant: true)
    }
    return clockWithoutColon(endingAt: index)
  }

  /// As in "call tom" and "lunch with eve", but not in "buy milk tom".
  private func isPlaceOfName(_ index: Int) -> Bool {
    guard index > 0, !isTime(index - 1), !words[index - 1].isGap else { return index == 0 }
    return titleIndices.first == index - 1 || Self.wordsBeforeNames.contains(words[index - 1].key)
  }

  /// `at 8 15`, `at 7,30`.
  private func clockWithoutColon(endingAt index: Int) -> Typo? {
    let listed = words[index].key.splitOnce(at: ",")
    let start = listed == nil ? index - 1 : index
    let (hour, minutes) = listed ?? (words.key(at: start), words[index].key)
    guard words.key(at: start - 1) == "at", (0...23).contains(Int(hour) ?? -1), minutes.utf8.count == 2,
      (0...59).contains(Int(minutes) ?? -1)
    else { return nil }
    let mayCount = words.describesNext(at: index) && !isTime(index + 1)
    return Typo(range: start..<index + 1, correction: "\(hour):\(minutes)", mayBeMeant: mayCount)
  }
}
