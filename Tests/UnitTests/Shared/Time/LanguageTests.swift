import Glibc
import PopcueBasics
import PopcueModel
import PopcueRequests
import PopcueSystem
import PopcueTestSupport
import PopcueTime
import PopcueWindowModel
import Testing

@testable import PopcuePhrases

struct LanguageTests {
  private static let codes = ["de", "es", "fr"]
  private static let locales = [
    "en_US", "en_GB", "de_DE", "es_ES", "fr_FR", "it_IT", "el_GR", "fi_FI", "he_IL", "ko_KR",
  ]

  private func speaking<T>(_ codes: String..., work: () throws -> T) rethrows -> T {
    try Language.$active.withValue(codes.compactMap(Language.init(code:)), operation: work)
  }

  /// The locale's translation and its words of time are both on.
  private func living<T>(in locale: String, work: () throws -> T) rethrows -> T {
    ThisProcess.findTranslations()
    setenv("LC_ALL", locale + ".UTF-8", 1)
    defer { setenv("LC_ALL", "C.UTF-8", 1) }
    return try TextLocale.fromEnvironment().apply { try speaking(String(locale.prefix(2)), work: work) }
  }

  /// The one reading, those that are offered, or `refuse`.
  private func readings(_ command: String, _ phrase: String, now: Instant = Understanding.now) throws -> String {
    if let sure = try? Understanding(command, phrase, now: now) { return sure.summary }
    let offered = try Understanding.suggestions(command, phrase, now: now).map {
      try Understanding(command, $0, now: now).summary
    }
    return offered.isEmpty ? "refuse" : "? " + offered.joined(separator: " | ")
  }

  @Test(arguments: try Checkout.cases("languages")) func knownPhrases(row: [String]) throws {
    try #require(row.count == 4)
    let withoutAccents = row[2].replacingScalars { $0.isASCII || $0.properties.isUppercase ? nil : String($0).folded }
    let decomposed = row[2].replacingScalars {
      ["ä": "a\u{308}", "ü": "u\u{308}", "à": "a\u{300}", "ñ": "n\u{303}"][$0]
    }
    let read = { phrase in try speaking(row[0]) { try readings(row[1], phrase, now: Understanding.now - .hours(2)) } }
    let reading = try read(row[2])
    #expect(reading == row[3])
    for form in [withoutAccents, decomposed] { #expect(try read(form).folded == reading.folded, "\(form)") }
  }

  @Test(arguments: codes) func englishMeansTheSameBesideEachLanguage(code: String) throws {
    let phrases = try (Checkout.cases("phrases") + Checkout.cases("questions")).map { ($0[0], $0[1]) }
    for (command, phrase) in try phrases + Checkout.cases("sentences").map({ ("add", $0[0]) }) {
      let english = try readings(command, phrase)
      let beside = try speaking(code) { try readings(command, phrase) }
      #expect(beside == english, "\(command) \(phrase)")
    }
  }

  @Test(arguments: [
    ("at", "morgen halb vier", "'halb vier' could be before or after noon"),
    ("add", "Zahnarzt nächsten Freitag", "'nächsten Freitag' could be the coming one"),
    ("at", "nach 14 Uhr", "'nach' is left over"),
  ])
  func aRefusalQuotesWhatWasTyped(command: String, phrase: String, message: String) {
    let failure = speaking("de") { Failure.catching { _ = try Understanding(command, phrase) } }
    #expect(failure?.message.contains(message) == true, "\(failure?.message ?? "")")
  }

  @Test(arguments: ["de_DE", "es_ES", "fr_FR"]) func theCentresExamplesWorkInTheirTranslation(locale: String) throws {
    let examples = living(in: locale) { ReminderDraft.examples }
    #expect(!examples.contains("Dentist tomorrow 9am"))
    for example in examples {
      #expect(living(in: locale) { refusal { try Understanding("add", example) } } == nil, "\(example)")
    }
  }

  @Test(arguments: [
    ("de", "Mo-Fr 22:00 bis 7:00", "mon-fri 22:00-07:00"), ("de", "von 22 bis 7 Uhr", "22:00-07:00"),
    ("de", "22-7 Uhr", "22:00-07:00"),
    ("fr", "lun-ven 22h à 7h, sam-dim 23:00 à 10:00", "mon-fri 22:00-07:00, sat,sun 23:00-10:00"),
    ("fr", "de 22h à 7h", "22:00-07:00"),
    ("es", "lun-vie 22:00 a 7:00", "mon-fri 22:00-07:00"), ("es", "de las 22 a las 7", "22:00-07:00"),
  ])
  func quietHours(code: String, spelling: String, expected: String) throws {
    #expect(try speaking(code) { try [QuietHours.Daily](spelling: spelling) }?.spelling() == expected)
  }

  @Test func theManualsExamplesAreUnderstood() throws {
    let section = try Checkout.text(of: "docs/reference/languages.md").split(separator: "| Kind | German")[1]
    let rows = section.split(separator: "\n").filter { $0.hasPrefix("| ") && $0.contains("`") }.map {
      $0.split(separator: "|")
    }
    #expect(rows.count == 6)
    for row in rows {
      let command = [" Rule ": "every", " Sentence ": "add"][row[0]] ?? "at"
      for (code, cell) in zip(["de", "fr", "es"], row.dropFirst()) {
        for example in cell.matches(of: /`([^`]+)`/).map({ String($0.1) }) {
          #expect(speaking(code) { refusal { try Understanding(command, example) } } == nil, "\(example)")
        }
      }
    }
  }

  @Test func aLanguageIsOffUntilItIsNamed() throws {
    #expect(try readings("at", "morgen um 15 Uhr") == "refuse")
    #expect(try speaking("fr") { try readings("at", "morgen um 15 Uhr") } == "refuse")
    for sentence in ["Paul morgen um 15 Uhr", "Paul demain à 15h"] {
      #expect(try speaking("fr", "de") { try readings("add", sentence) } == "[Paul] 01-07 15:00")
    }
  }

  @Test(arguments: [
    (["LANG": "de_AT.UTF-8"], ["de"]), (["LANG": "en_US.UTF-8", "LANGUAGE": "fr_CA:es"], ["fr", "es", "en"]),
    (["LANG": "de_DE", "LC_ALL": "C.UTF-8"], []), (["LANG": "en_GB", "LC_TIME": "es_MX@x"], ["en", "es"]),
    (["LANG": ""], []),
  ])
  func theVariablesNameLanguages(variables: [String: String], languages: [String]) {
    #expect(LocaleVariables { variables[$0] }.languages == languages)
  }

  @Test(arguments: [
    ("en_US", "Wed Jan 6 3:51 PM", 7), ("en_GB", "Wed 6 Jan 15:51", 1), ("de_DE", "Mi 6. Jan 15:51", 1),
    ("fr_FR", "mer. 6 janv. 15:51", 1), ("es_ES", "mié 6 ene 15:51", 1), ("C", "Wed 6 Jan 15:51", 7),
  ])
  func datesFollowTheLocale(locale: String, shown: String, firstWeekday: Int) {
    living(in: locale) {
      #expect(Zone.utc.readable(Understanding.now + .minutes(291), now: Understanding.now) == shown)
      #expect(DateStyle.current.week.first == firstWeekday)
    }
  }

  @Test(arguments: [("en_US", ["mar 4", "apr 3"]), ("en_GB", ["apr 3", "mar 4"]), ("fr_FR", ["apr 3", "mar 4"])])
  func aSlashedDateOffersTheLocalesReadingFirst(locale: String, spellings: [String]) {
    let failure = living(in: locale) { Failure.catching { _ = try Understanding("at", "03/04") } }
    #expect(failure?.advice?.readings.map(\.spelling) == spellings)
  }

  @Test(arguments: locales) func whatIsShownCanBeTypedBack(locale: String) throws {
    let time = TimeContext(now: Understanding.now, zone: .utc)
    try living(in: locale) {
      try #require(!DateStyle.current.isPlain)
      for step in 1...60 {
        let date = time.now + .days(step * 9) + .minutes(step * 37)
        let wall = Zone.utc.wallTime(at: date)
        #expect(try time.instant(time.readable(date)) == date, "\(time.readable(date))")
        #expect(try Int(timeOfDay: DateStyle.current.clock(wall.time)) == wall.time)
        for form in DateStyle.Form.allCases {
          let shown = DateStyle.current.date(wall.date, form, withYear: wall.date.year > 2027)
          #expect(try time.day(spelled: shown) { $0.iso } == wall.date, "\(shown)")
        }
      }
    }
  }

  @Test(arguments: [
    ("en_US", "last friday 16:00", "every last Friday of the month at 4:00 PM"),
    ("it_IT", "2 weeks tue 9:00", "every 2 weeks on Tuesday at 09:00"),
    ("en_GB", "30m 9:00-17:00 mon-fri", "every weekday, every 30 minutes from 09:00 to 17:00"),
    ("en_GB", "day 8:00 except dec 24-26", "every day at 08:00, except on December 24th, 25th and 26th"),
    ("en_GB", "0 9 13 * 5", "every month on the 13th and every Friday at 09:00"),
    ("de_DE", "2 weeks tue 9:00", "alle 2 Wochen am Dienstag um 09:00"),
    ("fr_FR", "month on the 1st 9:00", "chaque mois le 1er à 09:00"),
    ("es_ES", "last friday 16:00", "cada último viernes del mes a las 16:00"),
  ])
  func aRuleIsWordedInOneLanguage(locale: String, rule: String, words: String) throws {
    let trigger = try Trigger(rule: rule, start: Understanding.now, zone: .utc)
    #expect(living(in: locale) { trigger.repeatInWords() } == words)
  }

  @Test(arguments: ["de_DE", "es_ES", "fr_FR"]) func everydayRulesAndQuietHoursReadBackFromTheirTranslation(
    locale: String
  )
    throws
  {
    let rules = [
      "day 8:00,20:00", "mon-fri 9:30", "mon,thu 18:00", "last friday 16:00", "2nd and 4th friday 18:00", "20m",
      "month on the 15th 9:00", "may 3 9:00", "30m 9:00-17:00", "day 9:00 except sunday", "last working day 9:00",
    ]
    try living(in: locale) {
      for rule in rules {
        let trigger = try Trigger(rule: rule, start: .epoch, zone: .utc)
        let words = try #require(trigger.repeatInWords())
        #expect((try? Trigger(rule: words, start: .epoch, zone: .utc)) == trigger, "\(words)")
      }
      for spelling in ["22:00-07:00", "mon-fri 22:00-07:00, sat,sun 23:00-10:00", "sunday all day"] {
        let ranges = try #require(try [QuietHours.Daily](spelling: spelling))
        #expect(try [QuietHours.Daily](spelling: ranges.inWords()) == ranges, "\(ranges.inWords())")
      }
    }
  }

  @Test func whatAnotherProgramHasRecordedIsTranslatedByItsClauses() {
    let english = "cannot read 'a: b': there is no month 13: the rest"
    let german = living(in: "de_DE") {
      [tr("cannot read \("a: b".quoted)"), tr("there is no month \(13)"), tr(recorded: english)]
    }
    #expect(german[2] == "\(german[0]): \(german[1]): the rest")
    #expect(german[1] != "there is no month 13")
    #expect(tr(recorded: english) == english)
  }

  @Test(arguments: codes) func mangledPhrasesNeverTrap(code: String) throws {
    let rows = try Checkout.cases("languages").filter { $0[0] == code }
    let words =
      rows.flatMap { $0[2].pieces(separatedBy: " ") } + [
        "0", "99999999999999999999", "'", "-", ".", "«", "\u{308}", ":",
      ]
    var random = SeededGenerator()
    var taken = 0
    for _ in 0..<500 {
      var phrase = try #require(rows.randomElement(using: &random))[2].pieces(separatedBy: " ")
      phrase.insert(
        try #require(words.randomElement(using: &random)), at: .random(in: 0...phrase.count, using: &random))
      let text = phrase.joined(separator: Bool.random(using: &random) ? " " : ["", "-", ", "][taken % 3])
      for command in ["in", "at", "every", "add"]
      where speaking(code, work: { try? Understanding(command, text) }) != nil {
        taken += 1
      }
    }
    #expect(taken > 100)
  }
}
