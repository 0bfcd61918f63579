package import PopcueBasics
internal import PopcueModel

extension Failure {
  /// The grammar quotes the English that it was given. This puts back the words of `text` that the English stands for.
  package func quotingWords(typed text: String) -> Failure {
    // The work grows with the square of the text, and nobody looks for a quotation in a longer one.
    guard text.utf8.count <= 300 else { return self }
    let words = text.split(whereSeparator: \.isWhitespace).map(String.init)
    var failure = self
    for language in Language.active {
      // Whether the text was a sentence or a phrase is not known here.
      for (english, typed) in [nil, "at"].flatMap({ Gloss(words, in: language, after: $0).quotations(of: words) })
      where !text.contains(english) {
        failure.message.replace(english.quoted, with: typed.quoted)
        failure.advice?.reason.replace(english.quoted, with: typed.quoted)
      }
    }
    return failure
  }
}

extension Gloss {
  /// A refusal quotes no more pieces than this.
  private static let longestQuotation: Int = 8

  /// Each run of pieces that is in English, with the words that it comes from.
  fileprivate func quotations(of words: [String]) -> [(english: String, typed: String)] {
    pieces.indices.flatMap { start in
      let run = pieces[start...].prefix(Self.longestQuotation).prefix { $0.standing != .unknown }
      return run.indices.map { last in
        let range = max(0, pieces[start].words.lowerBound)..<pieces[last].words.upperBound
        return (Array(run[...last]).text(of: \.text), words[range].joined(separator: " "))
      }
    }
  }
}
