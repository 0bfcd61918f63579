internal import PopcueModel

/// The words and small forms that moments and rules share.
enum Vocabulary {
  static let weekdays: [String] = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
  static let months: [String] = [
    "january", "february", "march", "april", "may", "june", "july", "august", "september", "october", "november",
    "december",
  ]
  static let ordinals: [String] = ["first", "second", "third", "fourth", "fifth"]
  /// The time of a date that was given without one.
  static let morning: Int = 9 * 3600

  static func weekday(_ word: String) -> Int? {
    number(of: word, in: weekdays) ?? word.removingSuffix("s").flatMap { number(of: $0, in: weekdays) }
  }

  static func month(_ word: String) -> Int? { number(of: word, in: months) }
  static func short(weekday: Int) -> String { String(weekdays[weekday - 1].prefix(3)) }
  static func short(month: Int) -> String { String(months[month - 1].prefix(3)) }

  /// `9:30`, with seconds only if there are any.
  static func clock(_ time: Int, padded: Bool = false) -> String {
    "\((time / 3600).padded(padded ? 2 : 1)):\((time / 60 % 60).padded(2))"
      + (time.isMultiple(of: 60) ? "" : ":\((time % 60).padded(2))")
  }

  static func ordinal(_ number: Int) -> String {
    let suffix = (11...13).contains(number) ? nil : [1: "st", 2: "nd", 3: "rd"][number % 10]
    return "\(number)\(suffix ?? "th")"
  }

  /// Why reading stopped where `scanner` stands, with the word that may have been meant.
  static func complaint(at scanner: Scanner, alsoKnowing words: [String]) -> String {
    var scanner = scanner
    let token = scanner.take { $0 != UInt8(ascii: " ") }
    let word = String(token.prefix(while: \.isLetter))
    let known = weekdays + months + ["noon", "midnight"] + words
    let hint = word.count < 3 || known.contains(word) ? "" : word.suggestion(from: known)
    return "\(token.quoted) is not understood.\(hint)"
  }

  private static func number(of word: String, in names: [String]) -> Int? {
    word.count < 3 ? nil : names.firstIndex { $0.hasPrefix(word) }.map { $0 + 1 }
  }
}

extension Scanner {
  /// Seconds into the day, from `14:00`, `9am`, `2:30 pm` or `noon`. With `bareHour`, also from `9`.
  mutating func clockTime(bareHour: Bool = false) -> Int? {
    if let named = word({ ["noon": 43_200, "midday": 43_200, "midnight": 0][$0] }) { return named }
    return attempt { scanner in
      guard let hour = scanner.integer(in: 0...23, digits: 1...2) else { return nil }
      let minute = scanner.sixtieth()
      let rest = (minute ?? 0) * 60 + (scanner.sixtieth() ?? 0)
      if let isAfternoon = scanner.attempt({ $0.meridiem() }) {
        return (1...12).contains(hour) ? (hour % 12 + (isAfternoon ? 12 : 0)) * 3600 + rest : nil
      }
      var next = scanner
      return (minute != nil || bareHour) && !next.skip(":") ? hour * 3600 + rest : nil
    }
  }

  /// `:30`.
  mutating func sixtieth() -> Int? {
    attempt { $0.skip(":") ? $0.integer(in: 0...59, digits: 2...2) : nil }
  }

  /// `31st`.
  mutating func ordinalNumber() -> Int? {
    attempt { scanner in scanner.integer(digits: 1...2).flatMap { scanner.skipWord("st", "nd", "rd", "th") ? $0 : nil }
    }
  }

  /// `jul 31`, `31st of July`. The day is not checked against the month.
  mutating func monthAndDay() -> (month: Int, day: Int)? {
    func day(_ scanner: inout Scanner) -> Int? {
      var ahead = scanner
      return ahead.clockTime() == nil ? scanner.ordinalNumber() ?? scanner.integer(digits: 1...2) : nil
    }
    return attempt { scanner in
      let leadingDay = day(&scanner)
      _ = scanner.skip(anyOf: ".", "-")
      scanner.skipSpaces()
      if scanner.skipWord("of") { scanner.skipSpaces() }
      guard let month = scanner.word(Vocabulary.month) else { return nil }
      _ = scanner.skip(anyOf: ".", "-")
      scanner.skipSpaces()
      return (leadingDay ?? day(&scanner)).map { (month, $0) }
    }
  }

  /// `2027-02-01`, `2027/02/01` or `01.02.2027`. The date is not checked.
  mutating func numericDate() -> CivilDate? {
    attempt { scanner in
      if let year = scanner.integer(digits: 4...4) {
        guard scanner.skip(anyOf: "-", "/"), let month = scanner.integer(digits: 1...2), scanner.skip(anyOf: "-", "/"),
          let day = scanner.integer(digits: 1...2)
        else { return nil }
        return CivilDate(year: year, month: month, day: day)
      }
      guard let day = scanner.integer(digits: 1...2), scanner.skip("."), let month = scanner.integer(digits: 1...2),
        scanner.skip("."), let year = scanner.integer(digits: 4...4)
      else { return nil }
      return CivilDate(year: year, month: month, day: day)
    }
  }

  private mutating func meridiem() -> Bool? {
    skipSpaces()
    return skip("a.m.") ? false : skip("p.m.") ? true : word { ["am": false, "pm": true][$0] }
  }
}

extension Int {
  func padded(_ width: Int) -> String {
    String(repeating: "0", count: Swift.max(0, width - String(self).count)) + String(self)
  }
}
