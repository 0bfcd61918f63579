import PopcueBasics
import PopcueModel
import PopcuePhrases
import PopcueSystem
import PopcueTestSupport
import PopcueTime
import Testing

struct PhraseTests {
  @Test(arguments: try Checkout.cases("phrases")) func knownPhrases(row: [String]) throws {
    try #require(row.count == 4)
    guard row[3] != "refuse" else { return #expect(refusal { try Understanding(row[0], row[1]) } != nil) }
    let understanding = try Understanding(row[0], row[1])
    #expect(understanding.title == row[2])
    #expect(understanding.dates.joined(separator: ", ") == row[3])
  }

  @Test(arguments: ["in", "at", "every"]) func theManualsExamplesAreUnderstood(command: String) throws {
    let sections = try Checkout.text(of: "docs/reference/times.md").split(separator: "\n## ")
    let lines = try #require(sections.first { $0.contains(": `\(command)`\n") }).split(separator: "\n")
    let examples = lines.filter { $0.hasPrefix("|") }.flatMap { $0.matches(of: /`([^`]+)`/) }.map { String($0.1) }
    #expect(examples.count > 10)
    for example in examples { #expect(refusal { try Understanding(command, example) } == nil, "\(example)") }
  }

  /// Each spelling that is offered is fed back.
  @Test(arguments: try Checkout.cases("questions")) func knownQuestions(row: [String]) throws {
    try #require(row.count == 3)
    let spellings = Understanding.suggestions(row[0], row[1])
    #expect(try spellings.map { try Understanding(row[0], $0).summary }.joined(separator: " | ") == row[2])
  }

  @Test(arguments: try Checkout.cases("sentences")) func knownSentences(row: [String]) throws {
    try #require(row.count == 2)
    #expect(try Understanding("add", row[0]).summary == row[1])
  }

  /// At an hour of the same Wednesday, the one date or those of the readings.
  @Test(arguments: [
    (6, "Tea at 7", "01-06 07:00"), (7, "Tea at 7", "01-06 19:00 or 01-07 07:00"), (19, "Tea at 7", "01-07 07:00"),
    (22, "Tea at 11:30", "01-06 23:30 or 01-07 11:30"), (2, "Tea today at 4", "01-06 16:00 or 01-06 04:00"),
    (17, "Tea today at 4", "01-07 16:00 or 01-07 04:00"), (20, "Tea at 4", "01-07 16:00 or 01-07 04:00"),
    (7, "Tea today", "01-06 09:00 or 01-06 12:00 or 01-06 15:00 or 01-06 18:00"), (23, "Tea today", "01-06 23:59"),
    (7, "Tea wednesday", "01-06 09:00"), (15, "Tea at 12", "01-07 12:00"), (9, "Tea at twelve", "01-06 12:00"),
  ])
  func theHourOfTheDayDecidesWhatIsAsked(hour: Int, sentence: String, dates: String) throws {
    let now = Understanding.now + .hours(hour - 12)
    let offered = Understanding.suggestions("add", sentence, now: now)
    let found = try (offered.isEmpty ? [sentence] : offered).map { try Understanding("add", $0, now: now).dates[0] }
    #expect(found.joined(separator: " or ") == dates)
  }

  @Test(arguments: [
    "11-7": "'11pm-7am' or '11am-7pm'", "1-3": "'1pm-3pm' or '1am-3am'", "1:00-6:00": "'1am-6am' or '1pm-6pm'",
    "22:00-6:00": "22:00-06:00", "10pm-6": "22:00-06:00", "01:00-6:00": "01:00-06:00", "9:00-11:00": "09:00-11:00",
  ])
  func quietHoursAreAskedAboutToo(spelling: String, expected: String) {
    do { #expect(try [QuietHours.Daily](spelling: spelling)?.spelling() == expected) } catch {
      #expect(Failure(error).description.hasSuffix("Try \(expected)."))
    }
  }

  @Test(arguments: [
    "GMT-3": -180, "utc+2": 120, "UTC+5:30": 330, "-03:30": -210, "+0100": 60, "GMT+14": 840, "Etc/GMT-3": 180,
    "asia/tokyo": 540, "utc": 0,
  ])
  func aZoneMeansTheOffsetThatItSays(spelling: String, minutes: Int) throws {
    #expect(try Zone(named: Zone.canonicalName(spelling)).period(at: Understanding.now).offset == minutes * 60)
  }

  @Test(arguments: [
    "Berlin": "Try 'Europe/Berlin'.", "Europe/Berln": "Try 'Europe/Berlin'.", "PST": "Try 'America/Los_Angeles'.",
    "GMT-30": "Zones look like", "Etc/GMT-30": "Zones look like",
  ])
  func anUnknownZoneIsOfferedOnlyItsOwnPlace(spelling: String, advice: String) {
    #expect(Failure.catching { _ = try Zone.canonicalName(spelling) }?.description.contains(advice) == true)
  }

  @Test func aSentenceFullOfNumbersNeedsItsTitleQuoted() throws {
    let title = { (count: Int) in "Buy" + String(repeating: " 2 eggs", count: count) }
    let most = title(Limits.timeWordsPerSentence - 1)
    #expect(try Understanding("add", most + " tomorrow").title == most)
    let more = title(Limits.timeWordsPerSentence)
    #expect(Failure.catching { _ = try Understanding("add", more + " tomorrow") }?.description.contains("100") == true)
    #expect(try Understanding("add", "\"\(more)\" tomorrow").title == more)
  }

  @Test(arguments: [
    ("in", Limits.phraseBytes), ("at", Limits.phraseBytes), ("every", Limits.phraseBytes), ("add", Limits.titleBytes),
  ])
  func aPhraseHasALimit(command: String, bytes: Int) {
    let phrase = ["every": "10m", "add": "Tea in 10m"][command] ?? "in 10m"
    let full = phrase + String(repeating: " ", count: bytes - phrase.utf8.count)
    #expect(refusal { try Understanding(command, full) } == nil)
    #expect(refusal { try Understanding(command, full + " ") } == .overLimit)
  }
}
