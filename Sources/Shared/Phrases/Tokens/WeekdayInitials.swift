internal import PopcueBasics
internal import PopcueTime

/// Weekdays as a timetable writes them: `MWF`, `TTh`, `M-F`, `Tu/Th`.
enum WeekdayInitials {
  /// Longer ones come first. A `T` or an `S` is the first such day after the one before it.
  private static let codes: [(letters: String, weekdays: [Int])] = [
    ("mo", [1]), ("tu", [2]), ("we", [3]), ("th", [4]), ("fr", [5]), ("sa", [6]), ("su", [7]), ("m", [1]),
    ("t", [2, 4]), ("w", [3]), ("r", [4]), ("f", [5]), ("s", [6, 7]),
  ]
  private static let marks: [String: Keyword] = ["-": .dash, "/": .slash, ",": .comma]

  /// A token for each of two or more days that stand in the order of the week, and for each mark between them.
  static func tokens(_ scanner: inout Scanner, isGlued: Bool) -> [Token]? {
    guard !isGlued else { return nil }
    var tokens: [Token] = []
    var latest = 0
    while true {
      var ahead = scanner
      let mark = tokens.isEmpty ? nil : marks.first { ahead.skip($0.key) }
      let start = ahead
      guard let weekday = weekday(&ahead, after: latest) else { break }
      if let mark { tokens.append(Token(kind: .keyword(mark.value), text: mark.key, isGlued: true)) }
      tokens.append(Token(kind: .weekday(weekday), text: ahead.text(since: start), isGlued: !tokens.isEmpty))
      latest = weekday
      scanner = ahead
    }
    let endsWord = scanner.take { $0.isLetterOrDigit || $0 >= 0x80 || $0 == UInt8(ascii: "'") }.isEmpty
    return endsWord && tokens.count > 1 && isNoOtherWord(tokens) ? tokens : nil
  }

  /// Initials that are seldom anything else, as `TF` and `MTR` often are.
  static func arePlain(_ tokens: [Token]) -> Bool {
    let letters = tokens.filter { $0.weekday != nil }.text.lowercased()
    return letters.utf8.count > 3 || ["mwf", "tth", "mth"].contains(letters) || tokens.contains { $0.keyword == .dash }
  }

  private static func weekday(_ scanner: inout Scanner, after latest: Int) -> Int? {
    for code in codes {
      guard let weekday = code.weekdays.first(where: { $0 > latest }), scanner.skip(inAnyCase: code.letters) else {
        continue
      }
      return weekday
    }
    return nil
  }

  /// `mths`, `MT`, `Mrs` and `mows` are made of the same letters.
  private static func isNoOtherWord(_ tokens: [Token]) -> Bool {
    guard !tokens.contains(where: { $0.keyword != nil }) else { return true }
    let word = tokens.text
    let isCapitalised = tokens.allSatisfy { $0.text.first?.isUppercase == true }
    return Lexicon.meaning(of: word.lowercased()) == nil && !["mr", "mrs"].contains(word.lowercased())
      && (isCapitalised || ["mw", "mwf", "tth", "tuth", "mtwrf", "mtwtf", "mtwthf"].contains(word.lowercased()))
  }
}
