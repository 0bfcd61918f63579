internal import PopcueBasics
internal import PopcueTime

extension Tokenizer {
  /// The tokens of a phrase that a person has typed, in English or in a language that is on.
  ///
  /// English comes first, so that it means the same in every locale. `lead` is the word that the phrase follows, and
  /// `fits` says whether tokens are meant as the kind of time that is wanted.
  static func tokens(typed text: String, after lead: String, fits: ([Token]) -> Bool) -> [Token] {
    let english = tokens(in: text)
    guard !Language.active.isEmpty || !DateStyle.current.isPlain, text.contains(where: \.isLetter) else {
      return english
    }
    let words = text.split(whereSeparator: \.isWhitespace).map(String.init)
    let glosses = Language.active.map { Gloss(words, in: $0, after: lead) }.filter(\.isRelevant)
    let readings = glosses.map { tokens(in: $0.phrase) }
    // In English, "Mo 9:00" is once a month.
    if !english.namesWeekday, !english.namesDate,
      let (_, own) = zip(glosses, readings).first(where: { $0.isAllKnown && $1.namesWeekday }),
      fits(own)
    {
      return own
    }
    if fits(english) { return english }
    if let own = readings.first(where: fits) { return own }
    let shown = Language(datesOf: .current).map { tokens(in: Gloss(words, in: $0).phrase) }
    if let shown, fits(shown) { return shown }
    return ([english] + readings).min { $0.unknownCount < $1.unknownCount } ?? english
  }
}

extension Phrase {
  /// The tokens of a phrase of this kind, in whichever language it was typed.
  static func tokens(typed text: String) -> [Token] {
    Tokenizer.tokens(typed: text, after: lead) { tokens in
      do { _ = try parse(tokens) } catch { return (error as? Refusal)?.concernsTime ?? true }
      return true
    }
  }
}

extension [Token] {
  fileprivate var namesWeekday: Bool { contains { $0.weekday != nil } }
  fileprivate var namesDate: Bool { indices.contains { Cursor(self, at: $0).seesDate } }
  fileprivate var unknownCount: Int { count { $0.kind == .unknown } }
}
