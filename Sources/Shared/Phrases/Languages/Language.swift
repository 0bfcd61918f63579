internal import PopcueBasics
internal import PopcueSystem
internal import PopcueTime

/// A language other than English in which times can be typed.
///
/// It has no grammar. Its table gives the English for each word, its rules put right what differs from English, and the
/// English grammar reads the result. A ``Gloss`` does that for one text.
struct Language: Sendable {
  /// The English, and the spellings that mean it, with `|` between them. Accents, case and hyphens do not count.
  typealias Table = [(english: String, spellings: String)]

  struct Entry: Sendable {
    let english: String
    /// It is also an ordinary word, and so belongs to a time only where a rule finds it.
    let needsRule: Bool
  }

  /// Those that the locale or `LANGUAGE` names.
  @TaskLocal static var active: [Language] = LocaleVariables.initial.languages.compactMap(Language.init(code:))

  /// No spelling has more words.
  static let longestSpelling: Int = 8

  let rules: [Rewrite]
  /// What joins a lead-in to the first word of a title, as in "rappelle-moi d'appeler".
  let elisions: [String]
  /// Its words, just as they are typed, that an English title may well end with: "Things to do 15:00".
  let lookalikes: Set<String>
  private var entries: [String: Entry] = [:]
  /// The spellings that a slip of the finger must not turn into a part of the title.
  private var dayNames: [(folded: String, spelling: String, english: String)] = []

  /// `words` always mean what the table says, and `ordinaryWords` only within a rule. `numbers` starts at zero, and
  /// `ordinals`, `weekdays` and `months` at the first.
  init(
    words: Table = [], ordinaryWords: Table = [], numbers: [String] = [], ordinals: [String] = [], weekdays: [String],
    shortWeekdays: [String], months: [String], rules: [Rewrite], elisions: [String] = [], lookalikes: Set<String> = []
  ) {
    self.rules = rules
    self.elisions = elisions
    self.lookalikes = lookalikes
    add(numbers.enumerated().map { (String($0), $1) }, needsRule: true)
    add(ordinals.enumerated().map { (Vocabulary.ordinal($0 + 1), $1) }, needsRule: true)
    add(Array(zip(Vocabulary.months, months)), needsRule: true)
    add(Array(zip(Vocabulary.weekdays, shortWeekdays)), needsRule: true)
    add(ordinaryWords, needsRule: true)
    add(Array(zip(Vocabulary.weekdays, weekdays)), needsRule: false)
    add(words, needsRule: false)
    let days = Array(zip(Vocabulary.weekdays, weekdays)) + words.filter { $0.english.hasSuffix("tomorrow") }
    dayNames = days.map { english, spellings in
      let spelling = spellings.pieces(separatedBy: "|")[0]
      return (spelling.folded, spelling, english)
    }
  }

  init?(code: String) {
    switch code {
    case "de": self = .german
    case "es": self = .spanish
    case "fr": self = .french
    default: return nil
    }
  }

  /// `key` is words as ``Piece/key(of:)`` joins them.
  subscript(key: String) -> Entry? { entries[key] }

  /// The name of a day that `word` is one slip away from.
  func dayName(mistypedAs word: String) -> (spelling: String, english: String)? {
    let typed = word.folded
    guard typed.count > 4 else { return nil }
    let name = dayNames.first { $0.folded.first == typed.first && typed.slips(from: $0.folded) == 1 }
    return name.map { ($0.spelling, $0.english) }
  }

  private mutating func add(_ table: Table, needsRule: Bool) {
    for (english, spellings) in table {
      for spelling in spellings.pieces(separatedBy: "|") where !spelling.isEmpty {
        let withoutUmlauts = spelling.replacingScalars { ["ä": "ae", "ö": "oe", "ü": "ue"][$0] }
        for form in Set([spelling, withoutUmlauts]) {
          entries[Piece.key(of: Piece.pieces(in: form, word: 0))] = Entry(english: english, needsRule: needsRule)
        }
      }
    }
  }
}

extension String {
  /// For a table: each of these spellings followed by each of the `endings`.
  func followed(by endings: String) -> String {
    pieces(separatedBy: "|").flatMap { stem in endings.pieces(separatedBy: "|").map { stem + $0 } }.joined(
      separator: "|")
  }
}
