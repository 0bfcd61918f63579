import PopcueBasics
import PopcueModel
import PopcueSystem
import PopcueTestSupport
import PopcueWire
import Testing

/// Files and folders, through the real command and service.
struct FileTests {
  let box: Session

  init() throws {
    box = try Session(with: ["popcue-calendar"])
    try box.installOpener()
  }

  private func save(_ members: String..., to path: String = "work.ics") throws {
    try box.write(ICS.calendar(members), to: path)
  }

  @Test func addingSaysWhatWasFoundAndWhatIsNext() throws {
    try save(ICS.event("Later", in: .days(2)), ICS.event("Soon", in: .hours(2)), ICS.event("Past", in: .days(-9)))
    let said = try box.run("popcue calendar add work.ics").errors
    #expect(said.contains("added 'work': 3 events"))
    #expect(said.contains("the next reminder is 'Soon'"))
    #expect(try box.column("title", of: "list") == ["Soon", "Later"])
    try box.run("popcue calendar add ./work.ics --before 1h")
    #expect(try box.column("before", of: "calendar list") == [#"["1h"]"#])
  }

  @Test func aSaveTakesEffectHoweverItIsMade() throws {
    try save(ICS.event("First", in: .hours(2)), to: "real/work.ics")
    try box.run("ln -s real/work.ics link.ics; popcue calendar add link.ics")
    let ways = [
      "cp new real/work.ics", "mv new real/work.ics", "mv real/work.ics old; mv new real/work.ics",
      "ln -sf new link.ics",
    ]
    for way in ways {
      try save(ICS.event(way, in: .hours(2)), to: "new")
      try box.run(way)
      try box.expect(pending: [way])
    }
  }

  @Test(arguments: [
    ": >work.ics": "it is empty", "truncate -s 120 work.ics": "cut off", "rm work.ics": "No such file",
    "echo '<html>Sign in' >work.ics": "web page", "truncate -s 65M work.ics": "64 MiB",
  ])
  func aBadReadingRemovesNothing(damage: String, cause: String) throws {
    try save(ICS.event("Kept", in: .hours(2)))
    try box.run("cp work.ics good; popcue calendar add work.ics; " + damage)
    let outcome = try box.attempt("popcue calendar refresh")
    #expect(outcome.status == 5)
    #expect(outcome.errors.contains(cause))
    #expect(try box.run("popcue doctor").output.contains("warning  calendars"))
    try box.killService()
    try box.run("popcue calendar set work --before 1h")
    #expect(try box.column("title", of: "list") == ["Kept"])
    #expect(try box.attempt("popcue calendar add good --name work").errors.contains("another calendar has the name"))
    try box.run("cp good work.ics")
    try eventually("it to be read again") { try box.column("error", of: "calendar list") == [""] }
  }

  @Test func whatCannotBeReadIsNotAdded() throws {
    try box.write("Subject,Start", to: "export.csv")
    let outcome = try box.attempt("popcue calendar add export.csv")
    #expect(outcome.status == 2)
    #expect(outcome.errors.contains("export.csv': it is not a calendar"))
    #expect(try box.run("popcue calendar list --json").output == "[]")
    try box.run("rm \(box.bin)/popcue-calendar")
    #expect(try box.attempt("popcue calendar add export.csv").errors.contains("popcue-calendar is not installed"))
  }

  @Test func eachFolderOfAVdirIsACalendarWithItsOwnSwitch() throws {
    try save(ICS.event("Dentist", in: .hours(2)), to: ".calendars/home/a1/x.ics")
    try save(ICS.event("Review", in: .hours(3)), to: ".calendars/work/y.ics")
    try box.run("echo Family >.calendars/home/a1/displayname; popcue calendar add ~/.calendars/")
    #expect(try box.column("calendar", of: "list") == ["calendars/Family", "calendars/work"])
    try box.run("popcue calendar set family --off")
    #expect(try box.column("title", of: "agenda --until 2d") == ["Review"])
    try box.run("popcue calendar set family --on; popcue calendar set calendars/work --silent")
    #expect(try box.column("title", of: "list") == ["Dentist"])
    #expect(try box.column("title", of: "agenda --until 2d") == ["Dentist", "Review"])

    try save(ICS.event("Match", in: .hours(4)), to: ".calendars/new/deep/z.ics")
    try box.expect(pending: ["Dentist", "Match"])
    try box.run("truncate -s 99 .calendars/home/a1/x.ics; rm .calendars/new/deep/z.ics")
    try box.expect(pending: ["Dentist"])
    #expect(try box.run("popcue calendar list").errors.contains("'home/a1/x.ics': it is cut off"))
    try box.run("mv .calendars/work .; popcue calendar refresh; mv work .calendars; popcue calendar refresh")
    #expect(try box.column("title", of: "list") == ["Dentist"])
    try box.run("mv .calendars gone; mkdir -p .calendars/work")
    #expect(try box.attempt("popcue calendar refresh").errors.contains("the folder is empty"))
    #expect(try box.column("title", of: "list") == ["Dentist"])
  }

  @Test func aLinkInAFolderIsFollowedToItsFile() throws {
    try save(ICS.event("Before", in: .hours(2)), to: "real/a.ics")
    try box.run("mkdir links; ln -s ../real/a.ics links; popcue calendar add links; popcue calendar refresh")
    try save(ICS.event("After", in: .hours(3)), to: "real/a.ics")
    try box.expect(pending: ["After"])
  }

  @Test func aCalendarWithTooManyOccurrencesCostsOnlyItself() throws {
    try save(ICS.event("Kept", in: .hours(2)), to: "all/big/a.ics")
    try save(ICS.event("Old", in: .hours(3)), to: "all/small/a.ics")
    try box.run("popcue calendar add all")
    try box.write(
      ICS.calendar((0..<30).map { ICS.event("E\($0)", in: .hours(1), "RRULE:FREQ=HOURLY") }), to: "all/big/a.ics")
    try save(ICS.event("New", in: .hours(3)), to: "all/small/a.ics")
    #expect(try box.attempt("popcue calendar refresh").errors.contains("'big': it has more occurrences"))
    #expect(try box.column("title", of: "list") == ["Kept", "New"])
  }

  @Test func aCalendarsTextStaysText() throws {
    let title = "<b>$(touch x)</b> & '\u{1B}[31m\" %s"
    try save(ICS.event(title, in: .minutes(5), #"LOCATION:<i>A</i>\, B"#))
    let printed = try box.run("popcue calendar add work.ics 2>&1; popcue agenda; popcue agenda --format {title}").output
    #expect(!printed.contains("\u{1B}"))
    let popup = try box.server.popup(title.displayable)
    #expect(popup.body.hasSuffix("&lt;i&gt;A&lt;/i&gt;, B"))
    #expect(try box.column("title", of: "agenda") == [title])
  }

  @Test func joinOpensTheMeetingThatIsOnOrNext() throws {
    #expect(try box.attempt("popcue join").status == 6)
    let meeting = { (name: String, delay: Span) in ICS.event(name, in: delay, "CONFERENCE:https://meet.jit.si/\(name)")
    }
    try save(
      meeting("over", .hours(-1)), meeting("on", .minutes(-20)), meeting("next", .minutes(8)),
      ICS.event("None", in: .minutes(1)))
    #expect(try box.run("popcue calendar add work.ics; popcue join --dry-run").output == "https://meet.jit.si/on")
    try save(meeting("on", .minutes(-20)), meeting("soon", .minutes(3)))
    try box.run("popcue calendar refresh; popcue join")
    try box.expect(file: "opened", toHold: "https://meet.jit.si/soon")
    #expect(try box.column("title", of: "list") == [])
    #expect(try box.column("title", of: "list --delivered") == ["on"])
  }

  @Test func doneCompletesATaskInItsFile() throws {
    try save(ICS.task("Bins", at: SystemClock.now - .minutes(1), "X-OWN:kept"), to: "tasks/a.ics")
    try box.run("popcue calendar add tasks")
    try box.server.click("done", on: box.server.popup("Bins"))
    try eventually("the file to change") { box.read("tasks/a.ics")?.contains("STATUS:COMPLETED") == true }
    #expect(box.read("tasks/a.ics")?.contains("X-OWN:kept") == true)
    try eventually("the popup to be gone") { try box.column("title", of: "list --delivered") == [] }
    #expect(try box.column("command", of: "history").contains("succeeded"))
  }

  @Test func aCalendarsRemindersAreNotEditedExportedOrCancelledInBulk() throws {
    try save(ICS.event("Meeting", in: .hours(2)))
    try box.run("popcue calendar add work.ics; popcue in 1h Own")
    let id = try box.column("id", of: "list")[1]
    #expect(try box.attempt("popcue edit \(id) --title X").errors.contains("it comes from the calendar 'work'"))
    #expect(try !box.run("popcue export").output.contains("Meeting"))
    #expect(try box.run("popcue cancel --all").errors.contains("calendars have laid out stay"))
    #expect(try box.column("title", of: "list") == ["Meeting"])
    try box.run("popcue cancel \(id); popcue calendar set work --nag 5m")
    #expect(try box.column("title", of: "list") == [])
  }

  @Test func removingLeavesNothingBehind() throws {
    try save(ICS.event("Shown", in: .minutes(5)), ICS.event("Later", in: .days(3)))
    try box.run("popcue calendar add work.ics")
    let popup = try box.server.popup("Shown")
    try box.run("popcue calendar remove work")
    try box.server.expect(closed: [popup])
    #expect(try box.column("title", of: "agenda --until 9d") == [])
    try eventually("the copy to go") { Files.names(in: box.dataFolder + "/calendars").isEmpty }
    #expect(try box.attempt("popcue calendar remove work").status == 6)
  }

  @Test func aBackupTakesCalendarsToAnotherHome() throws {
    try save(ICS.event("Meeting", in: .hours(2), "RRULE:FREQ=MONTHLY;COUNT=1"))
    try box.run("popcue calendar add work.ics; popcue backup saved")
    let other = try Session(with: ["popcue-calendar"])
    try other.run("popcue restore \(box.home)/saved")
    #expect(try other.column("source", of: "calendar list") == [other.home + "/work.ics"])
    // The file is not there yet, so this comes from the copy.
    #expect(try other.column("title", of: "agenda --until 1y") == ["Meeting"])
    try other.write(ICS.calendar(ICS.event("Moved", in: .hours(2))), to: "work.ics")
    try other.expect(pending: ["Moved"])
  }
}
