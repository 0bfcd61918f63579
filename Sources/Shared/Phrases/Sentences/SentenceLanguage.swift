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
      // A bare number may belong to the word after it, as in "today at 15 Uhr".
      let staysEnglish = { inEnglishTime.contains($0) && Int(english[$0].key) == nil }
      let candidate = isEnglish ? english.glossed(in: language, keeping: staysEnglish) ?? english : glossed
      let ownLeadIn = leadIn.text.isEmpty ? LeadIn(in: candidate) : leadIn.with(candidate)
      let own = ownLeadIn.words.ownTimeWords
      let hasOwnLeadIn = ownLeadIn.text != leadIn.text
      let count = own.count + (hasOwnLeadIn ? 1 : 0)
      guard count > mostOwnWords else { continue }
      mostOwnWords = count
      if !hasOwnLeadIn, isEnglish || own.allSatisfy({ language.lookalikes.contains($0.text) }) {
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
    let own = other.ranges.joined().map { other.words[$0] }.filter(\.isGlossed)
    // Words that add nothing stay in the title, unless they go with a number.
    guard gist != division.time?.gist else {
      return own.contains { $0.text.first?.isNumber == true } ? other : division
    }
    let words = own.text
    throw SentenceDoubt(
      tr("\(words.quoted) could belong to the title or to the time"), try: [other.draft, division.draft])
  }

  /// Without what joined it to the lead-in.
  func plain(_ title: String) -> String {
    let elision = elisions.first(where: title.plainlyTyped.lowercased().hasPrefix)
    return leadIn.text.isEmpty ? title : String(title.dropFirst(elision?.count ?? 0)).trimmed
  }
}

extension SentenceWord {
  /// `2h` and `1h30`, which English asks about as a length too.
  fileprivate var mayBeFewHours: Bool { text.first.map("1234".contains) == true && text.dropFirst().first == "h" }

  fileprivate var isVague: Bool {
    Division.dailyEvents[key] != nil || Division.fixedHolidays[key] != nil || tokens.contains { $0.month != nil }
  }

  fileprivate func isOnlyEnglish(beside language: Language) -> Bool {
    !isNeutral
      && Piece.pieces(in: text, word: 0).contains { $0.typed.first?.isLetter == true && language[$0.text] == nil }
      && !tokens.contains(where: \.isInitial)
  }
}

extension [SentenceWord] {
  /// The words of another language that are, or may be, in the time.
  fileprivate var ownTimeWords: [SentenceWord] {
    guard count(where: \.mayNameTime) <= Limits.timeWordsPerSentence else { return self }
    let (division, rivals) = Division.likeliest(of: self)
    let inTime = (division.ranges + rivals).joined().map { self[$0] }.filter { $0.isGlossed && !$0.mayBeFewHours }
    // These are no times, but are asked about: "nach dem Mittagessen", "im März".
    let vague = zip(self, dropFirst()).filter { $0.isGlossed && $0.isKnown && $1.isGlossed && $1.isVague }.map(\.1)
    return inTime + vague + filter { $0.key == "a few" || $0.mistypedDay != nil }
  }
}
