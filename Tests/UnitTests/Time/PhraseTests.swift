import PopcueModel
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
    let sections = try #require(Files.text(of: Checkout.root + "/docs/times.md")).split(separator: "\n## ")
    let lines = try #require(sections.first { $0.contains(": `\(command)`\n") }).split(separator: "\n")
    let examples = lines.filter { $0.hasPrefix("|") }.flatMap { $0.matches(of: /`([^`]+)`/) }.map { String($0.1) }
    #expect(examples.count > 10)
    for example in examples { #expect(refusal { try Understanding(command, example) } == nil, "\(example)") }
  }

  /// The first date of the phrase itself, or `refuse`, and then that of each spelling that it offers.
  @Test(arguments: [
    "at 03/04": ["refuse", "03-04 09:00", "04-03 09:00"],
    "at 2/3/28 5pm": ["refuse", "2028-02-03 17:00", "2028-03-02 17:00"],
    "at 10.11": ["refuse", "01-07 10:11", "11-10 09:00"],
    "at 2027-31-01": ["refuse", "01-31 09:00"],
    "at feb 30 8pm": ["refuse", "02-28 20:00"],
    "at march 9:30": ["refuse", "03-01 09:30"],
    "at 9": ["refuse", "01-07 09:00", "01-06 21:00"],
    "at 1730": ["refuse", "01-06 17:30"],
    "at 1800000000": ["refuse", "01-15 09:00"],
    "at 2h": ["refuse", "01-07 02:00", "01-06 14:00"],
    "at 20 minutes": ["refuse", "01-06 12:20"],
    "at 10 to 5pm": ["refuse", "01-07 10:00", "01-06 16:50"],
    "at tomorow 8am": ["refuse", "01-07 08:00"],
    "at today 9": ["refuse", "01-06 21:00", "01-07 09:00"],
    "at today 9am": ["refuse", "01-07 09:00"],
    "at 2026-03-03 10:00": ["refuse", "03-03 10:00"],
    "at monday jan 15": ["refuse", "01-15 09:00"],
    "at this weekend": ["refuse", "01-09 09:00", "01-10 09:00"],
    "at next week 3pm": ["refuse", "01-13 15:00", "01-11 15:00"],
    "at end of next week": ["refuse", "01-15 09:00", "01-17 09:00"],
    "at friday end of day": ["refuse", "01-08 17:00", "01-08 23:59"],
    "at 9am CST": ["refuse", "01-06 16:00", "01-07 02:00"],
    "at jul 1 9am EST": ["refuse", "07-01 15:00", "07-01 16:00"],
    "at 15:00 Europe/Londn": ["refuse", "01-06 16:00"],
    "at 3:30": ["01-07 03:30", "01-06 15:30"],
    "at tomorrow 3": ["01-07 03:00", "01-07 15:00"],
    "at 8 o'clock": ["01-06 20:00", "01-07 08:00"],
    "at jan 6": ["2028-01-06 09:00", "01-06 13:00"],
    "at wednesday": ["01-13 09:00", "01-06 13:00"],
    "at next friday": ["01-08 09:00", "01-15 09:00"],
    "at 22:00-02:00 friday": ["01-09 01:00", "01-08 22:00"],
    "at 2:00-3:00": ["01-07 02:00", "01-06 14:00"],
    "every 2 days 18h30": ["refuse", "01-06 18:30", "01-09 06:30"],
    "at 8-midnight": ["01-07 08:00", "01-06 20:00"],
    "in 10": ["refuse", "01-06 12:10", "01-06 22:00"],
    "in 1:30": ["refuse", "01-06 13:30", "01-06 12:01:30"],
    "in 1,000s": ["refuse", "01-06 12:16:40", "01-06 12:00:01"],
    "in -5m": ["refuse", "01-06 12:05"],
    "every 10": ["refuse", "01-06 12:10", "01-16 12:00"],
    "every monday 8h": ["refuse", "01-11 08:00", "01-11 00:00"],
    "every month 11": ["refuse", "01-11 09:00", "02-06 11:00"],
    "every 31st midnight": ["refuse", "01-31 00:00", "02-01 00:00"],
    "every second day": ["refuse", "01-07 09:00", "02-02 09:00"],
    "every biweekly friday": ["refuse", "01-08 09:00"],
    "every 9:00-17:00": ["refuse", "01-06 13:00"],
    "every 2nd day": ["02-02 09:00", "01-07 09:00"],
    "every second monday": ["01-11 09:00", "01-11 09:00"],
    "every 1h 2-4": ["01-07 02:00", "01-06 14:00"],
    "every 1h 8:00-9pm": ["01-06 20:00", "01-06 13:00"],
    "add Evening walk tomorrow": ["refuse", "01-07 09:00", "01-07 18:00"],
    "add Prepare friday slides tomorrow": ["refuse", "01-08 09:00", "01-07 09:00"],
    "add Gym mon wed fri 7am": ["refuse", "01-08 07:00"],
    "add Gym 2moro 7pm": ["refuse", "01-07 19:00", "01-06 19:00"],
  ])
  func suggestionsMeanWhatWasAsked(line: String, dates: [String]) throws {
    let (command, phrase) = try #require(line.splitOnce(at: " "))
    let phrases = [phrase] + Understanding.suggestions(command, phrase)
    #expect(phrases.map { (try? Understanding(command, $0))?.dates.first ?? "refuse" } == dates, "\(phrases)")
  }

  @Test(arguments: ["at 03:30", "at 3:30am", "at 15:30", "at 9:30", "at jan 7", "every 2nd", "every 30m 3-5pm"])
  func whatIsPlainEarnsNoWarning(line: String) throws {
    let (command, phrase) = try #require(line.splitOnce(at: " "))
    #expect(try Understanding(command, phrase).warnings == [])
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

  @Test(arguments: [
    ("in", Limits.phraseBytes), ("at", Limits.phraseBytes), ("every", Limits.phraseBytes), ("add", Limits.titleBytes),
  ])
  func aPhraseHasALimit(command: String, bytes: Int) {
    let phrase = command == "every" ? "10m" : "in 10m"
    let full = phrase + String(repeating: " ", count: bytes - phrase.utf8.count)
    #expect(refusal { try Understanding(command, full) } == nil)
    #expect(refusal { try Understanding(command, full + " ") } == .overLimit)
  }
}
