internal import PopcueBasics
internal import PopcueTime

/// Every word that the grammar knows. An entry of two words is one token, with a space or a hyphen between them.
enum Lexicon {
  private static let numbers = [
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve",
    "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
  ]
  private static let tens = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
  private static let ordinals = [
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth", "eleventh",
    "twelfth", "thirteenth", "fourteenth", "fifteenth", "sixteenth", "seventeenth", "eighteenth", "nineteenth",
    "twentieth",
  ]
  private static let synonyms: [Keyword: [String]] = [
    .comma: ["(", ")"], .time: ["standard time", "summer time"], .next: ["nxt", "following"], .on: ["during"],
    .in: ["within"], .other: ["alternate"],
    .twice: ["twice a", "twice per"], .thrice: ["thrice a", "thrice per"], .timesPer: ["times a", "x a", "x per"],
    .and: ["&"], .plus: ["plus"],
    .around: ["~", "about", "approx", "approximately", "exactly"], .sharp: ["ish"], .pm: ["pmish"],
    .oclock: ["o'clock", "o clock", "o' clock"], .noon: ["midday", "mid day", "noontime", "noonish"],
    .midnight: ["mid night"], .oh: ["o"],
    .now: ["right now"], .tonight: ["tonite", "later tonight"], .utc: ["gmt", "z", "zulu"], .local: ["local time"],
    .sameTime: ["this time"], .a: ["an"], .hence: ["from now"], .coming: ["upcoming", "this coming"],
    .last: ["previous", "this past"], .start: ["beginning"], .weekend: ["weekends"],
    .every: ["each", "every single", "once a", "once an", "once per", "once every", "once each"],
    .repeat: ["repeats", "repeating", "repeated", "recurring", "recurs", "recur"],
    .weekNumber: ["calendar week", "cw", "kw"], .this: ["later this"],
    .except: ["excluding", "but not", "except for", "apart from", "other than", "but"], .until: ["till", "til"],
    .through: ["thru"], .starting: ["starts"], .biweekly: ["bi weekly"],
  ]
  private static let others: [String: Token.Kind] = [
    "yesterday": .nearDay(-1), "today": .nearDay(0), "tomorrow": .nearDay(1), "tmrw": .nearDay(1), "tmr": .nearDay(1),
    "tmw": .nearDay(1), "tmrow": .nearDay(1), "tomoro": .nearDay(1), "tmro": .nearDay(1), "later today": .nearDay(0),
    "arvo": .dayPart(.afternoon),
    "nite": .dayPart(.night),
    "hourly": .frequency(.hour), "daily": .frequency(.day), "everyday": .frequency(.day),
    "weekly": .frequency(.week), "fortnightly": .frequency(.fortnight), "monthly": .frequency(.month),
    "quarterly": .frequency(.quarter), "yearly": .frequency(.year), "annually": .frequency(.year),
    "thirtieth": .ordinal(30), "thirty first": .ordinal(31),
  ]

  private static let meanings: [String: Token.Kind] = {
    var meanings = others
    func add(_ words: [String], _ kind: Token.Kind) {
      for word in words { meanings[word] = kind }
    }
    func prefixes(of name: String) -> [String] { (3...name.count).map { String(name.prefix($0)) } }
    for (index, name) in Vocabulary.weekdays.enumerated() {
      add(prefixes(of: name).flatMap { [$0, $0 + "s"] }, .weekday(index + 1))
    }
    for (index, name) in Vocabulary.months.enumerated() { add(prefixes(of: name), .month(index + 1)) }
    for (value, name) in numbers.enumerated() { add([name], .number(value)) }
    for (index, name) in tens.enumerated() {
      add([name], .number(20 + index * 10))
      for digit in 1...9 { add(["\(name) \(numbers[digit])"], .number(20 + index * 10 + digit)) }
    }
    for unit in TimeUnit.allCases { add(unit.names, .unit(unit)) }
    for (index, name) in ordinals.enumerated() { add([name], .ordinal(index + 1)) }
    for digit in 1...9 { add(["twenty \(ordinals[digit - 1])"], .ordinal(20 + digit)) }
    for part in DayPart.allCases { add([part.rawValue, part.rawValue + "s"], .dayPart(part)) }
    for keyword in Keyword.allCases { add([keyword.rawValue] + synonyms[keyword, default: []], .keyword(keyword)) }
    for name in ZoneAbbreviation.all.keys { add([name], .zoneAbbreviation(name)) }
    for (words, name) in ZoneAbbreviation.longNames { add([words], .zoneAbbreviation(name)) }
    return meanings
  }()

  /// `word` is in lower case.
  static func meaning(of word: String) -> Token.Kind? {
    if let meaning = meanings[word] { return meaning }
    // "In a week's time", "in two hours' time".
    guard let owner = word.removingSuffix("'s") ?? word.removingSuffix("'"), case .unit(let unit) = meanings[owner]
    else { return nil }
    return .unit(unit)
  }

  /// The word that a typo was probably meant to be.
  static func correction(of word: String) -> String? {
    let units = TimeUnit.allCases.flatMap { [$0.name, $0.name + "s"] }
    let known = Vocabulary.weekdays + Vocabulary.months + units + DayPart.allCases.map(\.rawValue)
    let keywords = [
      "today", "tomorrow", "tonight", "noon", "midnight", "next", "last", "weekday", "weekdays", "weekend", "except",
      "hourly", "daily", "weekly", "monthly", "quarterly", "yearly",
    ]
    return word.utf8.count < 4 ? nil : word.nearest(among: (known + keywords).filter { $0.utf8.count > 3 })
  }
}
