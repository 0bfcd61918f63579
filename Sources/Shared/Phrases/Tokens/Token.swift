internal import PopcueBasics

/// A word, a run of digits or a mark.
struct Token: Equatable, Sendable {
  enum Kind: Equatable, Sendable {
    /// A run too long for an `Int` is `Int.max`.
    case digits(Int)
    /// A number in words.
    case number(Int)
    /// `15th` or `fifteenth`.
    case ordinal(Int)
    case weekday(Int)
    case month(Int)
    case unit(TimeUnit)
    /// `daily`, `weekly`.
    case frequency(TimeUnit)
    case dayPart(DayPart)
    /// `tomorrow`, as days from today.
    case nearDay(Int)
    /// `PT10M`.
    case isoLength(Length)
    /// `Europe/London`.
    case zoneName
    /// A key of ``ZoneAbbreviation/all``.
    case zoneAbbreviation(String)
    case keyword(Keyword)
    case unknown
  }

  let kind: Kind
  /// As it was typed.
  let text: String
  /// No space comes before it.
  let isGlued: Bool

  /// It is stored, since Swift 6.3.1 crashes when it inlines a getter for it into `tokens.first?.keyword == …`.
  let keyword: Keyword?

  init(kind: Kind, text: String, isGlued: Bool) {
    self.kind = kind
    self.text = text
    self.isGlued = isGlued
    keyword = if case .keyword(let keyword) = kind { keyword } else { nil }
  }

  var digits: Int? { if case .digits(let value) = kind { value } else { nil } }
  var number: Int? { if case .number(let value) = kind { value } else { nil } }
  /// A number in digits or in words.
  var cardinal: Int? { digits ?? number }
  var ordinal: Int? { if case .ordinal(let value) = kind { value } else { nil } }
  var weekday: Int? { if case .weekday(let weekday) = kind { weekday } else { nil } }
  var month: Int? { if case .month(let month) = kind { month } else { nil } }
  var frequency: TimeUnit? { if case .frequency(let unit) = kind { unit } else { nil } }
  var dayPart: DayPart? { if case .dayPart(let part) = kind { part } else { nil } }
  var nearDay: Int? { if case .nearDay(let days) = kind { days } else { nil } }

  /// `second` is a unit as well as an ordinal, and its neighbours say which.
  var unit: TimeUnit? { if case .unit(let unit) = kind { unit } else { isSpelled("second") ? .second : nil } }

  /// `mondays`, `mornings`, `weekends`.
  var isPlural: Bool {
    let word = text.lowercased()
    return word.hasSuffix("days") || word.hasSuffix("weekends") || (dayPart != nil && word.hasSuffix("s"))
  }

  /// It says that something happens again and again.
  var recurs: Bool {
    let namesDays = weekday != nil || dayPart != nil || unit == .workingDay || keyword == .weekend
    return [.every, .nightly, .twice, .thrice, .timesPer].contains(keyword) || isRate || (namesDays && isPlural)
  }

  /// `weekly` and `biweekly`, which may describe a noun as well as say how often.
  var isRate: Bool { frequency != nil || keyword == .biweekly }

  /// The `M` of `MWF`.
  var isInitial: Bool { weekday != nil && text.utf8.count < 3 }

  var startsWithDigit: Bool { text.utf8.first?.isDigit == true }

  func isSpelled(_ word: String) -> Bool {
    text.utf8.count == word.utf8.count && text.lowercased() == word
  }
}

extension Collection<Token> {
  /// The tokens as text again, with single spaces.
  var text: String {
    enumerated().map { ($0 == 0 || $1.isGlued ? "" : " ") + $1.text }.joined()
  }
}
