import PopcueBasics
import PopcueModel
import PopcueTestSupport
import PopcueWire
import Testing

/// A file is synced again after its lines, its reminders or the date have changed.
struct ResyncTests {
  let box: Session

  init() throws {
    box = try Session()
    box.environment["TZ"] = "UTC"
  }

  @discardableResult
  private func sync(_ text: String, at now: String? = nil) throws -> Outcome {
    try box.write(text, to: "r.txt")
    let outcome =
      try now.map { try box.attempt("popcue sync r.txt", stoppedAt: $0) } ?? box.attempt("popcue sync r.txt")
    try #require(outcome.status == 0, "\(outcome)")
    return outcome
  }

  private func pending(_ template: String = "{title} {every}") throws -> [String] {
    try box.run("popcue list --format \(template.shellQuoted)").lines
  }

  /// These keys of the one request, as an export has them.
  private func exported(_ keys: String...) throws -> [String] {
    let request = try box.run("popcue export").json
    return keys.compactMap { request[$0] }.map { $0.text ?? $0.json }
  }

  @Test(arguments: [("Tablets in 1s --id p", ["Tablets"]), ("Pills in 3h --id p", []), ("Tea in 3h", [])])
  func aReminderWhosePopupWasClosedFollowsItsLine(line: String, titles: [String]) throws {
    func closed() throws -> [String] {
      try box.call(Interface.listPending, .with { $0.onlyClosed = true }).items.map(\.request.content.title)
    }
    try sync("Pills in 1s --id p")
    try box.server.close(box.server.popup("Pills"), reason: 2)
    try eventually("the dismissal") { try closed() == ["Pills"] }
    try sync(line)
    #expect(try closed() == titles)
  }

  @Test(arguments: [("Tablets", "changed p  Tablets"), ("Pills", "added   p  Pills")])
  func aRepeatThatAnEditHasEndedComesBack(title: String, said: String) throws {
    try sync("Pills every day 8:00 --id p")
    try box.run("popcue edit p --in 1s")
    try box.server.click("done", on: box.server.popup("Pills"))
    try eventually("the answer") { try box.column("action", of: "history").contains("done") }
    let errors = try sync("\(title) every day 8:00 --id p").errors
    #expect(errors.contains(said) && errors.contains("08:00, every day 8:00"), "\(errors)")
    #expect(try pending() == ["\(title) day 8:00"])
  }

  @Test(arguments: ["--every 'day 7:15'", "--in 5h", "--times 2", "--until 2037-01-01", "--tz Asia/Tokyo"])
  func aChangedLinesTimeWinsOverAnEdit(edit: String) throws {
    try sync("Pills every day 8:00 --id p")
    let dates = { try exported("next", "every", "times", "until", "tz") }
    let before = try dates()
    try box.run("popcue edit p \(edit)")
    let edited = try dates()
    try sync("Pills every day 8:00 --id p")
    #expect(try dates() == edited && edited != before)
    try box.run("popcue export >all; popcue sync --remove r.txt; popcue import all")
    try sync("Tablets every day 8:00 --id p")
    #expect(try dates() == before)
  }

  /// The export lacks the note of the edit, as one of 1.1.0 does.
  @Test(arguments: [("every day 10:00", "--every 'day 10:15'"), ("2037-03-01 10:00", "--at '2037-03-02 10:00'")])
  func alsoOverAnEditThatLeftNoNote(time: String, edit: String) throws {
    try sync("Pills \(time) --id p")
    let before = try exported("next")
    try box.run("popcue edit p \(edit); popcue export | jq -c 'del(.synced[\"line-dates\"])' >all; popcue import all")
    try sync("Tablets \(time) --id p")
    #expect(try exported("next") == before)
  }

  @Test(arguments: ["", "\n \t\r\n", "\u{FEFF}"]) func anEmptyFileIsRefused(text: String) throws {
    try sync("Pills every day 8:00")
    try box.write(text, to: "r.txt")
    let outcome = try box.attempt("popcue sync r.txt")
    #expect(outcome.status == 2 && outcome.errors.contains("--remove"), "\(outcome)")
    #expect(try pending() == ["Pills day 8:00"])
  }

  @Test func aLineThatReturnsIsAsItWas() throws {
    let lines = "Paused in 5h --id a\nSkipped every day 8:00\nDone in 1s --id c\nOpen in 1s --id d\nMoved in 9h --id e"
    try sync(lines)
    for title in ["Done", "Open"] { try box.server.popup(title) }
    try box.run("popcue pause a; popcue respond c done; popcue edit e --in 7h --title Edited")
    try box.run("popcue skip $(popcue list --format '{id}' | grep skipped)")
    let before = try pending("{title} {next} {paused}")
    #expect(try sync("# half written").errors.hasSuffix("5 removed"))
    #expect(try pending().isEmpty)
    #expect(try sync("# half written").errors == "no reminders")
    #expect(try sync(lines).errors.hasSuffix("4 added, 1 passed"))
    try box.server.popup("Open", number: 2)
    #expect(try pending("{title} {next} {paused}") == before)
  }

  @Test func aFileThatIsMovedKeepsItsReminders() throws {
    try sync("Pills every day 8:00 --id p\nGym mondays 6pm\nTea in 3h\nMoved in 4h --id m")
    try box.run("popcue pause p; popcue edit m --in 9h")
    let before = try pending("{id} {next} {paused}")
    #expect(try box.attempt("cp r.txt copy; popcue sync copy").errors.contains("'p'"))
    try box.run("mkdir dots; mv r.txt dots; popcue sync dots/r.txt")
    #expect(try pending("{id} {next} {paused}") == before)
    #expect(try box.run("popcue sync --remove r.txt; popcue sync dots/r.txt --json").json["unchanged"]?.number == 4)
    try box.run("popcue sync --remove dots/r.txt")
    #expect(try pending().isEmpty)
  }

  @Test func aNewFileInheritsNoEndFromADeletedOneAndSaysWhatThatStillHas() throws {
    try sync("Tea in 3h --id t\nPills every day 8:00")
    try box.run("popcue skip t; mv r.txt new; sed -i s/8:00/8:30/ new")
    #expect(try box.run("popcue sync new").errors.contains("r.txt' is gone, and still has 1 reminder"))
    #expect(try box.column("id", of: "list").contains("t"))
  }

  @Test func aCountThatIsAddedStartsNow() throws {
    try sync("Pills every day 8:00 --id p")
    try box.run("popcue skip p; popcue skip p")
    try sync("Pills every day 8:00 --id p --times 2")
    try box.run("popcue skip p")
    #expect(try pending() == ["Pills day 8:00"])
    try box.run("popcue skip p")
    #expect(try sync("Pills every day 8:00 --id p --times 2").errors.hasSuffix("1 passed"))
  }

  @Test func aCommentAddsNoDose() throws {
    try sync("Pills every day 8:00 --id p  # was 9:00\nFix #42 every day 9:00\n'Room # 4' every day 10:00 ## 11:00")
    #expect(try pending().sorted() == ["Fix #42 day 9:00", "Pills day 8:00", "Room # 4 day 10:00"])
  }

  /// The service's own clock is years earlier, so its next date is the first one of the line.
  @Test(arguments: [
    ("Gym every monday 7:00 --from 'jan 5' --id g", "2037-01-05T07:30:00+00:00"),
    ("Gym every monday 7:00 from jan 5", "2037-01-05T07:30:00+00:00"),
    (
      "Gym every monday 7:00 --from 'jan 5' --until 'jan 8' --id g",
      "2037-01-05T07:30:00+00:00 2037-01-08T23:59:59+00:00"
    ),
  ])
  func aBoundWhoseWordsAreUnchangedKeepsItsDate(line: String, dates: String) throws {
    try sync(line, at: "2037-01-04 12:00:00")
    try sync(line.replacing("7:00", with: "7:15"), at: "2037-01-10 12:00:00")
    try sync(line.replacing("7:00", with: "7:30"), at: "2037-01-11 12:00:00")
    #expect(try exported("next", "until").joined(separator: " ") == dates)
  }

  @Test func aCourseKeepsItsEndAndNewWordsAreReadAnew() throws {
    try sync("Drops daily at 8am for 10 days --id d", at: "2037-01-04 12:00:00")
    try sync("Drops daily at 9am for 10 days --id d", at: "2037-01-10 12:00:00")
    #expect(try exported("until") == ["2037-01-14T12:00:00+00:00"])
    try sync("Drops daily at 9am for 5 days --id d", at: "2037-01-11 12:00:00")
    #expect(try exported("until") == ["2037-01-16T12:00:00+00:00"])
  }

  @Test(arguments: [" --id b", ""]) func aLineKeepsItsWeeks(id: String) throws {
    try sync("Bins every other monday 9:00" + id, at: "2037-01-04 12:00:00")
    try sync("Bins every other monday 9:05" + id, at: "2037-01-06 12:00:00")
    #expect(try pending("{next}") == ["2037-01-05T09:05:00+00:00"])
  }
}
