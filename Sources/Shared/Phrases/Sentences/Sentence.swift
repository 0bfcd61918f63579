internal import PopcueBasics
internal import PopcueModel
package import PopcueTime

/// A title and a time in one line, in any order: `call mum tomorrow 9am`, `Tomorrow call Bob at 3pm`.
///
/// Text in double quotes is never a time.
package struct Sentence: Sendable {
  private static let alarmTitles: Set<String> = [
    "alarm", "set alarm", "set an alarm", "wake me", "wake me up", "wake up",
  ]
  private static let morningWords: Set<String> = ["wake", "alarm", "breakfast", "morning"]
  private static let eveningWords: Set<String> = [
    "dinner", "supper", "party", "drinks", "pub", "bed", "bedtime", "sleep", "concert", "movie", "cinema", "evening",
    "night",
  ]

  /// It may be empty.
  package let title: String
  package let grammar: Grammar
  package let spelling: String
  package let extras: SentenceExtras
  /// For reading its time.
  package let setting: Setting
  /// Its time is a cycle, whatever ``grammar`` says.
  package private(set) var isCycle: Bool = false
  /// The English for the words of a title in another language, as far as they say what it is about.
  private var glosses: [String] = []

  /// `nil` if it has no time in it. Throws if it could be divided in two ways, with advice that spells each.
  ///
  /// `home` tells a city that may name another zone from one that can only be a place.
  package init?(_ text: String, home: Zone) throws {
    try Limits.check(text, tr("the sentence"), bytes: Limits.titleBytes)
    var words = SentenceWord.words(in: text)
    do { extras = try SentenceExtras(takingFrom: &words) } catch let refusal as Refusal {
      throw Failure(refusal.advice, about: text)
    }
    let language = SentenceLanguage(words)
    let leadIn = language.leadIn
    if let found = CycleSentence(leadIn.words.filter { !$0.isGap }) {
      title = found.title.nonEmpty ?? found.cycle.defaultTitle
      (grammar, spelling, setting, isCycle) = (.delay, found.cycle.spelling, .alone, true)
      return
    }
    do {
      guard let division = try language.division(home: home) else { return nil }
      glosses = division.titleIndices.map { division.words[$0] }.filter(\.isGlossed).map(\.key)
      title = language.plain(division.title).nonEmpty ?? extras.links.first ?? leadIn.text
      grammar = division.time?.grammar ?? .moment
      spelling = division.spelling
    } catch let doubt as SentenceDoubt {
      let spell = { [extras] (draft: SentenceDraft) in
        let plain = SentenceDraft(title: language.plain(draft.title), time: draft.time, warning: draft.warning)
        return Self.spelling(of: plain, extras, standIn: extras.links.first ?? leadIn.text)
      }
      let advice = Advice(doubt.reason, try: doubt.drafts.map(spell), template: doubt.template.map(spell))
      let message = tr("cannot read \(text.quoted): \(doubt.reason).")
      guard doubt.drafts.isEmpty else { throw Failure(.invalid, message, advice: advice) }
      throw Failure(.invalid, message + " " + tr("Text in double quotes is the title."))
    }
    let keys = ([title] + glosses).flatMap { $0.lowercased().split { !$0.isLetter } }.map(String.init)
    let isMorning = keys.contains(where: Self.morningWords.contains)
    setting = .sentence(isMorning ? .am : keys.contains(where: Self.eveningWords.contains) ? .pm : nil)
  }

  /// Whether the sentence says "with an alarm", or asks for nothing but an alarm, as "wake me up at 7" does.
  package var asksForAlarm: Bool {
    extras.isAlarm || [title.lowercased(), glosses.joined(separator: " ")].contains(where: Self.alarmTitles.contains)
  }

  /// The whole sentence, with another spelling of its time.
  package func spelling(withTime time: String) -> String {
    // The advice for a rule is spelled to follow the word "every", which a sentence has to supply.
    let lacksEvery = grammar == .rule && !Tokenizer.tokens(in: time).contains(where: \.recurs)
    return Self.spelling(of: SentenceDraft(title: title, time: lacksEvery ? "every " + time : time), extras)
  }

  /// The title is quoted only where it would not read back without. An empty one becomes `standIn`.
  private static func spelling(of draft: SentenceDraft, _ extras: SentenceExtras, standIn: String = "") -> String {
    let title = draft.title.nonEmpty ?? standIn
    let rest = draft.time + (draft.warning.map(extras.warning) ?? extras).spelling
    guard !title.isEmpty else { return rest }
    var words = SentenceWord.words(in: "\(title) \(draft.time)")
    let isPlain =
      (try? SentenceExtras(takingFrom: &words)) != nil
      && (try? SentenceLanguage(words).division(home: .utc))?.title == title
    return "\(isPlain ? title : SentenceWord.quoting(title)) \(rest)"
  }
}
