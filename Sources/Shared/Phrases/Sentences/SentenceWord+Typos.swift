internal import PopcueBasics
internal import PopcueTime

extension SentenceWord {
  /// No other word is near these, so two slips are allowed for.
  private static let longTimeWords =
    (Vocabulary.weekdays + Vocabulary.months).filter { $0.utf8.count > 6 } + [
      "tomorrow", "tonight", "afternoon", "everyday",
    ]
  private static let timeWords =
    Vocabulary.weekdays.flatMap { [$0, $0 + "s"] } + Vocabulary.months.dropFirst(2) + longTimeWords + [
      "every", "today", "daily", "weekly", "monthly", "yearly", "hourly", "morning", "evening", "midnight", "minutes",
      "hours", "weeks", "months", "weekday", "weekdays", "weekend", "weekends", "next", "noon", "sept", "tues", "thurs",
    ]
  private static let shorthand: [String: String] = [
    "ev": "every", "tod": "today", "2day": "today", "2nite": "tonight", "2night": "tonight", "2mrw": "tomorrow",
    "tomo": "tomorrow",
    "tomm": "tomorrow", "tomor": "tomorrow", "tomorr": "tomorrow",
  ]
  private static let halves: [String: String] = [
    "pn": "pm", "om": "pm", "pmm": "pm", "an": "am", "sm": "am", "amm": "am",
  ]
  /// Words and names that are as near to a time's words as a typo is.
  private static let soundWords: Set<String> = [
    "augusta", "daisy", "dairy", "dally", "deceiver", "doily", "emery", "frida", "horus", "jaguar", "jaguars",
    "mach", "marc", "marci", "marco", "marcy", "marsh", "match", "minuets", "minuses", "moaning", "mooring", "moths",
    "mourning", "mouths", "sturdy", "sundae", "sundaes", "sundry", "thus", "toady", "toddy", "tours", "weakly", "weeds",
    "weeps",
  ]

  /// The word of a time that it may be a typo of.
  var correction: String? {
    if let word = key.hasPrefix("2mor") ? "tomorrow" : Self.shorthand[key] { return word }
    if key.first?.isNumber == true { return correctedClock }
    let count = key.utf8.count
    guard !isKnown, (4...12).contains(count), key.utf8.allSatisfy(\.isLetter), !Self.soundWords.contains(key) else {
      return nil
    }
    let near = Self.timeWords.filter { $0.utf8.first == key.utf8.first && abs($0.utf8.count - count) <= 2 }
    guard let (slips, word) = near.map({ (key.slips(from: $0), $0) }).min(by: <) else { return nil }
    // Any other change to a short word makes another word: "Jane", "nest".
    guard word.utf8.count > 4 else { return slips == 1 && Set(key) == Set(word) ? word : nil }
    return slips <= (count > 5 && Self.longTimeWords.contains(word) ? 2 : 1) ? word : nil
  }

  /// As `ever` may be, and `Sundar`, which has a capital and one letter in place of another.
  func mayBeMeant(inPlaceOf correction: String) -> Bool {
    let isName = isCapitalised && key.utf8.count == correction.utf8.count && key.utf8.count <= 6
    return key == "ever" || key == "ev" || (isName && key.sorted() != correction.sorted())
  }

  /// `7pn`, `7;30`.
  private var correctedClock: String? {
    let digits = key.prefix { $0.isNumber || $0 == ":" || $0 == ";" }
    let half = String(key.dropFirst(digits.count))
    let word = String(digits).replacingScalars { $0 == ";" ? ":" : nil } + (Self.halves[half] ?? half)
    return word != key && Tokenizer.tokens(in: word).looksLikeClock ? word : nil
  }
}
