import PopcueBasics
import PopcueSystem
import PopcueTestSupport
import Testing

/// `popcue agenda` and `--except-calendar`, on Monday 22 March 2027 in Berlin.
struct AgendaTests {
  let box: Session

  init() throws {
    box = try Session(with: ["popcue-calendar"])
    box.environment["TZ"] = "Europe/Berlin"
    try box.setClock(to: "2027-03-22 08:00:00")
    box.jobs["service"] = try box.start("exec popcued --linger 1h")
    try eventually("the service") { [box] in box.serviceID != nil }
    try box.run("cp $CHECKOUT/Tests/Cases/calendars/* .")
  }

  @Test func aSourceIsReadWithoutTheServiceAndNothingIsStored() throws {
    let alone = try Sandbox(programs: ["popcue", "popcue-calendar"], startsBuses: false)
    let printed = try alone.run(
      "popcue agenda \(box.home)/google.ics --from 2026-10-26 --until 2026-10-26 --tz America/New_York --json")
    let item = try #require(try printed.json.list?.first)
    let expected: Value = .object([
      "id": item["id"], "uid": "standup@google.com", "title": "Stand-up", "kind": "event", "all-day": false,
      "start": "2026-10-26T04:30:00-04:00", "end": "2026-10-26T04:45:00-04:00", "calendar": "me@example.org",
      "reminders": ["2026-10-26T04:20:00-04:00", "2026-10-26T04:30:00-04:00"],
      "join": "https://meet.google.com/abc-defg-hij",
    ])
    #expect(try printed.json == .list([expected]))
    #expect(!Files.exists(alone.dataFolder))
  }

  @Test func eventsTasksAndRemindersStandTogether() throws {
    try box.run("popcue calendar add google.ics; popcue calendar add nextcloud.ics; popcue every 'day 12:00' Lunch")
    #expect(try box.column("title", of: "agenda") == ["Stand-up", "Lunch", "Lunch", "Sales call", "Vorstand"])
    #expect(try box.column("kind", of: "agenda --from 2027-03-30 --until 2027-03-30") == ["task", "event", "reminder"])
    #expect(
      try box.column("title", of: "agenda --from tomorrow --until tomorrow") == ["Lunch", "Sales call", "Vorstand"])
    #expect(try box.column("start", of: "agenda --from 2027-04-07 --until thu").last == "2027-04-08T12:00:00+02:00")
    #expect(try [0, 2].contains(box.attempt("popcue agenda --from '7990 years'").status))
    #expect(try box.column("title", of: "agenda nextcloud") == ["Vorstand"])
    #expect(try box.column("start", of: "agenda --from 2026-09-01 --until 2026-09-08") == ["2026-09-07T09:30:00+02:00"])
    #expect(try box.column("title", of: "agenda --from yesterday --until today") == ["Stand-up", "Lunch"])
    #expect(try box.run("popcue agenda --from 2027-03-28").output.contains("until Mon 29 Mar  Easter"))
    try box.run("popcue calendar set google --me ME@example.org")
    #expect(try box.column("title", of: "agenda google") == ["Stand-up"])
  }

  @Test func aStatusBarFollowsTheNextItem() throws {
    let bar = try box.start("exec popcue agenda --from now --limit 1 --format '{title} {location}' --follow")
    try box.run("popcue calendar add nextcloud.ics")
    try eventually("the first line: \(bar.output)") { bar.output.hasSuffix("Vorstand") }
    try box.run("popcue in 1h Tea")
    try eventually("the second line: \(bar.output)") { bar.output.hasSuffix("Tea") }
  }

  @Test func anAlarmKeepsTheHolidays() throws {
    let alarm = "popcue every 'weekday 7:00' Up --id up --from 2027-03-26 --except-calendar holidays"
    #expect(try box.attempt(alarm).errors.contains("there is no calendar 'holidays'"))
    try box.run("popcue calendar add google.ics --name holidays --silent")
    #expect(try box.run(alarm + " --dry-run").lines.first?.hasPrefix("Tue 30 Mar 07:00") == true)
    #expect(try box.run(alarm).errors.contains("due Tue 30 Mar 07:00"))
    #expect(try !box.column("title", of: "agenda --until 2027-03-29").contains("Up"))
    try box.run("sed -i s/20270330/20270327/ google.ics; popcue calendar refresh")
    #expect(try box.column("next", of: "list") == ["2027-03-29T07:00:00+02:00"])
    try box.run("popcue edit up --no-except-calendar")
    #expect(try box.column("next", of: "list") == ["2027-03-26T07:00:00+01:00"])
    #expect(try box.attempt("popcue add Tea tomorrow 9am --except-calendar holidays").status == 2)
  }

  @Test func aNameComesBeforeAFolderAndASecondNameLeavesTheFirst() throws {
    try box.run("popcue calendar add google.ics; popcue calendar add google.ics --name off --silent; mkdir google")
    #expect(try box.column("mode", of: "calendar list") == ["on", "silent"])
    #expect(try box.column("title", of: "agenda google") == ["Stand-up", "Sales call"])
    #expect(try box.attempt("popcue agenda tomorrow").errors.contains("use --from and --until"))
    #expect(try box.attempt("popcue agenda --from friday --until today").status == 2)
  }

  @Test func anOverdueTaskIsInTheTableAndIsNoDayOff() throws {
    let task = ICS.component("VTODO", ["UID:t", "SUMMARY:Taxes", "DUE:20270301T090000Z"])
    try box.write(ICS.calendar(task), to: "tasks.ics")
    #expect(try box.run("popcue calendar add tasks.ics").errors.contains("the reminder of 'Taxes' is due already"))
    #expect(try box.run("popcue agenda").output.contains("Taxes"))
    #expect(try box.column("title", of: "agenda") == [])
    try box.run("popcue every 'day 12:00' Lunch --except-calendar tasks")
    #expect(try box.column("next", of: "list") == ["2027-03-22T12:00:00+01:00"])
  }

  @Test func aTitleKeepsItsCalendarWhenAnotherSourceGetsOneToo() throws {
    try box.run("cp google.ics second.ics; popcue calendar add google.ics --silent")
    try box.run("popcue every 'weekday 7:00' Up --from 2027-03-26 --except-calendar me@example.org")
    try box.run("popcue calendar add second.ics --silent")
    #expect(try box.column("next", of: "list") == ["2027-03-30T07:00:00+02:00"])
  }

  @Test(arguments: ["", "remove", "add team"]) func aMistakeDoesNotRepeatAnAddress(words: String) throws {
    let outcome = try box.attempt("popcue calendar \(words) https://feed.invalid/SECRET.ics")
    #expect(outcome.status == 2)
    #expect(!outcome.errors.contains("SECRET"))
  }

  @Test func aSyncedLineCanExceptACalendar() throws {
    try box.write("Up every weekday 7:00 --from 2027-03-26 --except-calendar google", to: "lines")
    let outcome = try box.run("popcue calendar add google.ics --silent; popcue sync lines 2>&1")
    #expect(outcome.output.contains("due Tue 30 Mar 07:00"))
    #expect(try box.column("next", of: "list") == ["2027-03-30T07:00:00+02:00"])
  }
}
