internal import PopcueBasics
internal import PopcueModel
internal import PopcueTime

/// A sentence without its extras, in the language that its time is in.
///
/// English comes first. Another language reads the sentence only if the time has words of that language, and the person
/// is asked if it has words of both.
struct SentenceLanguage {
  private(set) var leadIn: LeadIn
  private var elisions: [String] = []
  /// The words with those of another language taken for times too, if the sentence is in English.
  private var mixed: [SentenceWord]?

  init(_ words: [SentenceWord]) {
    leadIn = LeadIn(in: words)
    let english = leadIn.words
    guard english.count(where: \.mayNameTime) <= Limits.timeWordsPerSentence else { return }
    lazy var inEnglishTime = Set(Division.likeliest(of: english).division.ranges.joined())
    var mostOwnWords = 0
    for language in Language.active {
      guard let glossed = english.glossed(in: language, keeping: { _ in false }) else { continue }
      let isEnglish = inEnglishTime.contains { english[$0].isOnlyEnglish(beside: language) }
      let candidate =
        isEnglish
        ? english.glossed(
          in: language, keeping: { inEnglishTime.contains($0) && english[$0].isOnlyEnglish(beside: language) })
          ?? english : glossed
      let ownLeadIn = leadIn.text.isEmpty ? LeadIn(in: candidate) : leadIn.with(candidate)
      let count = ownLeadIn.words.ownTimeWords + (ownLeadIn.text == leadIn.text ? 0 : 1)
      guard count > mostOwnWords else { continue }
      mostOwnWords = count
      if isEnglish, ownLeadIn.text == leadIn.text {
        mixed = ownLeadIn.words
      } else {
        (leadIn, elisions, mixed) = (ownLeadIn, language.elisions, nil)
      }
    }
  }

  /// `nil` if it has no time in it. Throws a ``SentenceDoubt`` if it could be divided in another way.
  func division(home: Zone) throws -> Division? {
    let division = try Division(dividing: leadIn.words, home: home)
    guard let division, let other = mixed.flatMap({ try? Division(dividing: $0, home: home) }),
      let gist = other.time?.gist
    else { return division }
    guard gist != division.time?.gist else { return other }
    let words = other.ranges.joined().map { other.words[$0] }.filter(\.isGlossed).text
    throw SentenceDoubt(
      tr("\(words.quoted) could belong to the title or to the time"), try: [other.draft, division.draft])
  }

  /// Without what joined it to the lead-in.
  func plain(_ title: String) -> String {
    let elision = leadIn.text.isEmpty ? nil : elisions.first(where: title.plainlyTyped.lowercased().hasPrefix)
    return String(title.dropFirst(elision?.count ?? 0))
  }
}

extension SentenceWord {
  fileprivate func isOnlyEnglish(beside language: Language) -> Bool {
    !isNeutral
      && Piece.pieces(in: text, word: 0).contains { $0.typed.first?.isLetter == true && language[$0.text] == nil }
      && !tokens.contains(where: \.isInitial)
  }
}

extension [SentenceWord] {
  /// How many words of another language are, or may be, in the time.
  fileprivate var ownTimeWords: Int {
    guard count(where: \.mayNameTime) <= Limits.timeWordsPerSentence else { return count }
    let (division, rivals) = Division.likeliest(of: self)
    return (division.ranges + rivals).joined().count { self[$0].isGlossed }
      + count { $0.key == "a few" || $0.mistypedDay != nil }
      + zip(self, dropFirst()).count { lead, word in
        // These are no times, but are asked about: "nach dem Mittagessen", "im März".
        let isVague =
          Division.dailyEvents[word.key] != nil || Division.fixedHolidays[word.key] != nil
          || word.tokens.first?.month != nil
        return lead.isGlossed && lead.isKnown && word.isGlossed && isVague
      }
  }
}
