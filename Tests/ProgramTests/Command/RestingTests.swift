import PopcueBasics
import PopcueModel
import PopcueSystem
import PopcueTestSupport
import PopcueWire
import Testing

/// Pauses, snoozes, quiet hours and early warnings.
struct RestingTests {
  let box: Session

  init() throws {
    box = try Session()
    box.environment["TZ"] = "UTC"
  }

  @Test func aPauseUntilADayIncludesThatDay() throws {
    try box.run("popcue every 'day 8:00' A; popcue every 'day 20:00' B; popcue in 1h C --app other")
    let outcome = try box.run("popcue pause --all --until 'aug 17 2037' --json")
    #expect(try outcome.json["paused"]?.number == 2)
    #expect(try outcome.json["next"] == .text("2037-08-18T08:00:00+00:00"))
    #expect(outcome.errors.contains("Tue 18 Aug 2037 08:00") && outcome.errors.contains("other"), "\(outcome)")
    #expect(try box.run("popcue resume --all --json").json["resumed"]?.number == 2)
    #expect(try box.column("paused", of: "list") == ["", "", ""])
  }

  @Test func aSnoozeThatARepeatOvertakesSaysBothDates() throws {
    try box.run("popcue every 'day 8:00' Pills --id pills --from 2037-01-01")
    let errors = try box.run("popcue snooze pills 'jan 5 2037 9am'").errors
    #expect(errors.hasPrefix("snoozed until Mon 5 Jan 2037 09:00"), "\(errors)")
    #expect(errors.contains("; due Fri 2 Jan 2037 08:00"), "\(errors)")
  }

  /// Its turn is taken a little ahead of its time.
  @Test func noReminderComesEarly() throws {
    try box.run("popcue list")
    let start = SystemClock.now + .seconds(3)
    let dates = (0..<20).map { start + .milliseconds(7 * $0) }
    for (number, date) in dates.enumerated() {
      try box.call(
        Interface.add,
        .with {
          $0.content.title = "\(number)"
          $0.schedule.trigger = .date(date)
        })
    }
    for (number, date) in dates.enumerated() { #expect(try box.server.popup("\(number)").date >= date) }
  }

  @Test func aHolidayRevivesNothingAndNamesWhatItCovers() throws {
    try box.run("popcue every 'day 8:00' Old --id old; popcue pause old; popcue at 2037-01-05 Dentist --id dentist")
    let errors = try box.run("popcue pause --all --until 2037-02-01").errors
    #expect(errors.contains("'Dentist' (dentist) is due Mon 5 Jan 2037 09:00, and shows as overdue"), "\(errors)")
    #expect(errors.contains("old was paused with no end before"), "\(errors)")
    #expect(try box.column("paused-until", of: "list old") == [""])
  }

  @Test func aPauseNamesTheDatesThatItWillSkip() throws {
    try box.run(
      """
      popcue every 'day 8:00' Pills --id pills --from 2036-12-20; popcue every 'month on the 1st' Rent --id rent --from 2036-12-20
      popcue every friday Bins --id bins --from 2037-01-01; popcue every 'day 9:00' Later --from 2037-02-01
      """)
    let outcome = try box.run("popcue pause --all --until 'jan 10 2037' --json")
    #expect(
      outcome.errors.pieces(separatedBy: "\n").dropFirst().sorted() == [
        "note: 'Bins' (bins) skips Fri 2 Jan 2037 09:00 and Fri 9 Jan 2037 09:00",
        "note: 'Pills' (pills) skips 22 dates, from Sat 20 Dec 2036 08:00 to Sat 10 Jan 2037 08:00",
        "note: 'Rent' (rent) skips Thu 1 Jan 2037 09:00, which shows as overdue when the pause ends",
      ])
    #expect(try outcome.json["skips"]?.list?.map { $0["count"]?.number } == [1, 22, 2])
    #expect(try box.run("popcue list rent").output.contains("skips Thu 1 Jan 2037 09:00"))
    #expect(try box.run("popcue pause pills").errors.contains("skips every date from Sat 20 Dec 2036 08:00 on"))
  }

  @Test func quietHoursNameWhatTheyWillHoldBack() throws {
    try box.run(
      """
      popcue every 'day 8:00,23:00' Pills --id pills --from 2037-01-01; popcue at 2037-01-05T06:30 Bus --id bus
      popcue every 20m Water --id water --from 2037-01-01T09:00; popcue every 20m Brief --from 2037-01-01T09:00 --times 3
      popcue at 2037-01-05T06:30 Flight -u time-sensitive; popcue at 2037-01-05T12:00 Lunch
      """)
    #expect(
      try box.run("popcue quiet 22:00-7:00").errors.pieces(separatedBy: "\n").filter { $0.hasPrefix("note") } == [
        "note: 'Pills' (pills) is due Thu 1 Jan 2037 23:00, and is held back until 07:00",
        "note: 'Water' (water) is due Thu 1 Jan 2037 22:00, and is held back until 07:00",
        "note: 'Bus' (bus) is due Mon 5 Jan 2037 06:30, and is held back until 07:00",
      ])
    #expect(try box.run("popcue quiet --json").json["holds-back"]?.list?.count == 3)
    #expect(try box.run("popcue list bus").output.hasSuffix("quiet hours hold it back until 07:00"))
    #expect(try box.run("popcue list pills").output.hasSuffix("quiet hours hold back Thu 1 Jan 2037 23:00 until 07:00"))
    #expect(
      try box.run("popcue every 'day 9:00,22:30' X --from 2037-01-01").errors.contains("quiet on Thu 1 Jan 2037 22:30"))
  }

  @Test func aDateWithinTheQuietEarnsANote() throws {
    try box.run("popcue quiet 22:00-9:00; popcue quiet for 1 minute")
    #expect(try box.run("popcue every 'day 8:00' Insulin").errors.contains("it is quiet then, until 09:00"))
    #expect(
      try !box.run("popcue every 'day 8:00' Insulin -u time-sensitive; popcue at 2037-01-01T10:00 T").errors.contains(
        "quiet"))
  }

  @Test func aPauseEndsByItself() throws {
    try box.run("popcue every 1s Tick --id tick; popcue pause tick --until 4s")
    try box.server.forget()
    try box.server.popup("Tick")
  }

  @Test(arguments: [
    ("15h", "2037-01-02T00:00:00"), ("1h 30m", "2037-01-01T10:30:00"), ("jan 5 2037 3pm", "2037-01-05T15:00:00"),
    ("until 2037-01-03", "2037-01-03T09:00:00"),
  ])
  func aSnoozeTakesALengthOrAMoment(end: String, next: String) throws {
    try box.run("popcue at 2037-01-01 T --id t")
    #expect(try box.run("popcue snooze t \(end) --json").json["next"] == .text(next + "+00:00"))
  }

  @Test(arguments: [
    ("snooze t 10", "'10m'"), ("snooze t 2020-01-01", "has passed"), ("snooze t soonish", "soonish"),
    ("snooze t until in 5 minutes", "only puts off"),
    ("pause", "either an id or --all"), ("pause t --all", "either an id or --all"),
    ("pause t --until yesterday", "has passed"), ("quiet 7:00-7:00", "another time"), ("quiet of", "'off'"),
    ("in 1h T --before 0s", "more than 0"), ("send T --before 1m", "does not go with 'send'"),
  ])
  func badInputIsNamed(arguments: String, cause: String) throws {
    let outcome = try box.attempt("popcue in 1h T --id t; popcue \(arguments)")
    #expect(outcome.status == 2 && outcome.errors.contains(cause), "\(outcome)")
  }

  @Test func quietHoldsBackAllButWhatIsPressingAndThenSumsUp() throws {
    #expect(try box.run("popcue quiet").output == "quiet is off")
    try box.run("popcue quiet 1h; popcue send Mail; popcue send Chat")
    try box.stopService()
    try box.run("popcue send Fire -u critical")
    try box.server.expect(shown: ["Fire"])
    #expect(try box.run("popcue quiet --json").json["quiet"] == .bool(true))
    #expect(try box.attempt("popcue doctor").output.contains("popcue quiet off"))
    try box.run("popcue quiet off")
    try eventually("the summary") { try box.server.shown.count == 2 }
    let body = try box.server.shown[1].body
    #expect(body.contains("Mail") && body.contains("Chat"))
  }

  @Test func anEarlyWarningSaysHowLongIsLeft() throws {
    #expect(try box.run("popcue in 30m5s Dentist --before 30m --before 1d").errors.contains("too late to warn 1d"))
    #expect(try box.server.popup("Dentist").body.hasPrefix("In 30 minutes"))
    #expect(try box.column("before", of: "list") == [#"["1d","30m"]"#])
  }

  @Test func allOfThemSurviveAnExportAndAnImport() throws {
    try box.run(
      """
      popcue quiet 22:00-7:00; popcue quiet until 2037-01-01
      popcue every 'day 8:00' Insulin --id insulin --nag 5m --done Given --before 1h --before 10m
      popcue pause insulin --until 2037-02-01
      """)
    let look = "popcue quiet --json; popcue list --json"
    let other = try Session()
    other.environment["TZ"] = "UTC"
    try other.write(box.run("popcue export").output, to: "all.jsonl")
    #expect(try other.run("popcue import all.jsonl; \(look)").output == box.run(look).output)
    #expect(try other.column("paused-until", of: "list") == ["2037-02-01T23:59:59+00:00"])
    #expect(try other.run("popcue quiet --json").json["daily"] == .text("22:00-07:00"))
    #expect(try !box.run("popcue export --app popcue").output.contains("quiet"))
  }
}
