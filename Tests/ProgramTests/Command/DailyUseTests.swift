import PopcueBasics
import PopcueTestSupport
import Testing

/// Done, timers, lists, holidays and finding a reminder by its words, on the command line.
struct DailyUseTests {
  let box: Session

  init() throws {
    box = try Session()
    box.environment["TZ"] = "UTC"
  }

  @Test func doneCompletesTheNextDateAndRunsItsCommand() throws {
    try box.run(
      "popcue every 'day 8:00,20:00' Pills --id pills --from 2037-01-01 --done Taken --on 'done=echo yes >log'")
    let json = try box.run("popcue done pills --json").json
    #expect(json["done"] == .text("2037-01-01T08:00:00+00:00"))
    #expect(json["next"] == .text("2037-01-01T20:00:00+00:00"))
    #expect(try box.column("early", of: "history") == ["true"])
    #expect(try box.run("popcue history").output.contains("Taken early, at "))
    try box.expect(file: "log", toHold: "yes")
  }

  @Test func whatWasMissedIsDoneOrCleared() throws {
    try box.run(
      #"for id in a b; do echo '{"id": "'$id'", "title": "T", "in": "1h", "next": "2020-01-01", "late": "1m"}'; done | popcue import -"#
    )
    try eventually("two misses") { try box.column("id", of: "history --missed").count == 2 }
    try box.run("popcue done a --missed")
    #expect(try box.run("popcue cancel b --missed --json").json["cleared"]?.number == 1)
    #expect(try box.column("id", of: "history --missed").isEmpty)
    #expect(try box.column("outcome", of: "history") == ["missed", "answered"])
    #expect(try box.attempt("popcue done a --missed").status == 2)
    #expect(try box.attempt("popcue done c --missed").status == 6)
  }

  @Test func aTimerIsPausedExtendedAndRestarted() throws {
    try box.run(
      "popcue cycle '1h work, 5m rest x4' --id focus; popcue pause focus; popcue extend focus; popcue extend focus 2 min"
    )
    let row = try #require(try box.run("popcue list --json").json.list?.first)
    #expect(
      [row["title"], row["cycle"], row["step"]] == ["Work and rest", "1h work, 5m rest x4", "work"].map(Value.text))
    #expect((3720...3780).contains(row["left"]?.number ?? 0))
    #expect(try box.run("popcue restart focus").errors.contains("in 60 min"))
    try box.run("popcue skip focus; popcue export >all; popcue cancel focus; popcue import all")
    #expect(try box.column("step", of: "list") == ["rest"])
    try box.run("popcue edit focus --cycle '2h read, 1h write'")
    #expect(try box.column("step", of: "list") == ["read"])
  }

  @Test func aSyncedFileKeepsWhatDoneAndACycleHaveMadeOfItsLines() throws {
    let lines =
      "Plants every 5 days at 9am after done --id plants --from 2020-01-01\nFocus 1h work, 5m rest x4 --id focus\n"
    try box.write(lines + "Wake every day 7:00 --id wake --alarm --list Home", to: "lines")
    try box.run("popcue sync lines; popcue done plants; popcue skip focus")
    let dates = try box.column("next", of: "list")
    #expect(try box.run("popcue sync lines --json").json["unchanged"]?.number == 3)
    try box.run("sed -i 's/Plants/Ferns/; s/Focus/Thesis/' lines; popcue sync lines")
    #expect(try box.column("next", of: "list") == dates)
    #expect(try box.column("after-done", of: "list plants") == ["true"])
    #expect(try box.column("alarm", of: "list --list home") == ["true"])
    try box.write("Bins every weekday 9:00 --after-done", to: "lines")
    #expect(try box.attempt("popcue sync lines").errors.contains("one even period"))
  }

  @Test func aListIsListedPausedResumedAndCancelled() throws {
    try box.run("popcue at 2037-01-01 A --list Work; popcue at 2037-01-02 B --list ' work '; popcue at 2037-01-03 C")
    #expect(try box.column("title", of: "list --list WORK") == ["A", "B"])
    #expect(try box.run("popcue __complete -- list --list ''").lines == ["Work"])
    #expect(try box.run("popcue list --list wrk").errors.contains("Did you mean 'Work'?"))
    try box.run("popcue pause --all --list work")
    #expect(try box.column("paused", of: "list") == ["", "true", "true"])
    #expect(try box.run("popcue list").output.contains(/paused +Thu 1 Jan 2037 09:00/))
    #expect(try box.run("popcue resume --list work --json").json["resumed"]?.number == 2)
    #expect(try box.attempt("popcue cancel --list work").status == 2)
    try box.run("popcue cancel --all --list work")
    #expect(try box.column("title", of: "list") == ["C"])
  }

  @Test func aHolidayIsPlannedExportedAndCalledOff() throws {
    try box.run("popcue every 'day 9:00' A --from 2037-01-01")
    let outcome = try box.run("popcue pause --all --from 'jan 3 2037' --until 'jan 6'")
    #expect(outcome.errors.contains("skips 4 dates, from Sat 3 Jan 2037 09:00 to Tue 6 Jan 2037 09:00"), "\(outcome)")
    let planned = try box.run("popcue list --json").json
    #expect(planned.list?.first?["holidays"]?.list?.first?["from"] == .text("2037-01-03T00:00:00+00:00"))
    #expect(
      try box.run("popcue export >all; popcue cancel --all; popcue import all; popcue list --json").json == planned)
    #expect(try box.run("popcue resume --all").errors.hasSuffix("popcue resume --all --from 2037-01-03"))
    #expect(try box.attempt("popcue resume --all --from 2037-01-04").status == 2)
    #expect(try box.run("popcue list --json").json == planned)
    #expect(
      try box.run("popcue resume --all --from 2037-01-03").errors.hasPrefix("called off the pause from Sat 3 Jan"))
    #expect(try box.column("holidays", of: "list") == [""])
    #expect(try box.attempt("popcue pause --all --from friday").status == 2)
  }

  @Test(arguments: [
    ("'jan 3 2037' --until '5 days'", "2037-01-08"), ("'jan 3 2037' --until friday", "2037-01-09"),
    ("'jan 18 2037' --until 'jan 10'", nil), ("'jan 18 2037' --until tomorrow", nil),
    ("\"$(date -d '3 days ago' '+%b %-d')\" --until '5 days'", nil),
  ]) func aHolidayEndsWhereItWasMeantToOrIsRefused(dates: String, end: String?) throws {
    let outcome = try box.attempt("popcue pause --all --json --from \(dates)")
    #expect(outcome.status == (end == nil ? 2 : 0), "\(outcome)")
    if let end { #expect(try outcome.json["paused-until"]?.text?.hasPrefix(end) == true) }
  }

  @Test func theAgendaLeavesOutAHoliday() throws {
    try box.run("popcue every 'day 9:00' A --from 2037-01-01; popcue every 'day 8:00' B --from 2037-01-02")
    try box.run("popcue pause --all --from 2037-01-02 --until 2037-01-03")
    #expect(try box.column("title", of: "agenda --from 2037-01-01 --until 2037-01-04") == ["A", "B", "A"])
  }

  @Test func anImportAndQuietHoursTakeTheWordsOfTheCommand() throws {
    try box.run(#"echo '{"title": "A", "every": "5 days after done"}' | popcue import -"#)
    #expect(try box.column("after-done", of: "list") == ["true"])
    #expect(try box.run("popcue quiet sundays --json").json["by-day"] == .text("sun all day"))
  }

  @Test func quietHoursByDayAreKeptInAnExport() throws {
    try box.run(
      "popcue quiet 'mon-fri 22:00-7:00, sat-sun 23:00-10:00'; popcue export >all; popcue quiet off; popcue import all")
    #expect(try box.run("popcue quiet --json").json["by-day"] == .text("mon-fri 22:00-07:00, sat,sun 23:00-10:00"))
  }

  /// A few matches and many take different ways through the store, and so does a long text.
  @Test(arguments: [3, 1500]) func aSearchFindsEveryMatchInTheOrderOfItsDates(count: Int) throws {
    try box.run(
      #"""
      seq \#(count) -1 1 | sed 's/.*/{"title": "Café &", "in": "&h", "list": "L"}/' | popcue import -
      popcue in 1m Other; popcue in 2m Long --body "$(seq 1000) CAFE"
      """#)
    let titles = (1...count).map { "Café \($0)" }
    #expect(try box.column("title", of: "list --search cafe") == ["Long"] + titles)
    #expect(try box.column("title", of: "list --search 'É af' --list l") == titles)
    #expect(try box.column("title", of: "list --search 'cafe zzz'").isEmpty)
  }

  @Test func anUnknownIDNamesOrOffersTheTitlesThatMatch() throws {
    try box.run(
      "popcue in 1h 'Water the plants' --id a; popcue in 2h 'Buy water' --id b; popcue in 3h Run --body water")
    for command in [
      "done water", "cancel water", "edit water --no-sound", "snooze water 1h", "list water", "pause water",
    ] {
      let outcome = try box.attempt("popcue " + command)
      #expect(outcome.status == 6, "\(command)")
      #expect(outcome.errors.hasSuffix("These titles match: 'Water the plants' (a), 'Buy water' (b)"), "\(outcome)")
    }
    let answering = { (keys: String, command: String) in
      try box.attempt("printf '\(keys)\\n' | script -qec 'popcue \(command)' /dev/null").status
    }
    #expect(try answering("q", "cancel water") == 6)
    #expect(try answering("2", "done water") == 0)
    #expect(try answering("1", "cancel plants") == 0)
    #expect(try box.column("title", of: "list") == ["Run"])
  }

  @Test(arguments: ["delete", "rm"]) func otherNamesSuggestCancel(name: String) throws {
    #expect(try box.attempt("popcue \(name) x").errors.hasSuffix("Did you mean 'cancel'?"))
  }
}
