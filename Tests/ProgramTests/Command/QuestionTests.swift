import PopcueBasics
import PopcueTestSupport
import Testing

/// A time with two readings, on a terminal, in a script and in files.
struct QuestionTests {
  let box: Session

  init() throws {
    box = try Session()
    box.environment["TZ"] = "UTC"
  }

  /// Runs the command on a terminal of its own, at which `keys` are typed.
  private func answering(_ keys: String, _ command: String) throws -> Outcome {
    try box.attempt("printf \(keys.shellQuoted) | script -qec \(command.shellQuoted) /dev/null")
  }

  private func dates() throws -> [String] { try box.column("next", of: "list").map { String($0.prefix(16)) } }

  @Test(arguments: [#"\n"#: "16:00", #"1\n"#: "16:00", #"2\n"#: "04:00", #"7\nwhat\n 2 \n"#: "04:00"])
  func aTerminalOffersEachReadingAsADate(keys: String, time: String) throws {
    let outcome = try answering(keys, "NO_COLOR=1 popcue add call the garage 2037-03-02 at 4")
    #expect(outcome.status == 0)
    #expect(outcome.output.contains(/1  Mon 2 Mar 2037 16:00.*\s+2  Mon 2 Mar 2037 04:00/), "\(outcome.output)")
    #expect(try dates() == ["2037-03-02T" + time])
    #expect(try box.column("title", of: "list") == ["call the garage"])
  }

  @Test(arguments: [#"q\n"#, #"\004"#]) func noAnswerSchedulesNothing(keys: String) throws {
    #expect(try answering(keys, "popcue at '2037-03-02 3:30' Tea").status == 2)
    #expect(try dates() == [])
  }

  @Test func anHourThatIsNotOfferedCanBeTyped() throws {
    #expect(try answering(#"banana\n7:15am and 10pm\n"#, "popcue add Pills twice a day").status == 0)
    #expect(try box.column("every", of: "list") == ["day 7:15,22:00"])
  }

  @Test(arguments: ["</dev/null", "2>errors", "--json"]) func aScriptOnATerminalIsNotAsked(tail: String) throws {
    let outcome = try answering(#"1\n"#, "popcue at '2037-03-02 3:30' Tea " + tail)
    #expect(outcome.status == 2)
    #expect(!outcome.output.contains("Which one?"))
    #expect(try dates() == [])
  }

  @Test(arguments: [
    "edit tea --at '2037-03-02 4:30'", "snooze tea '2037-03-02 4:30'", "pause tea --until '2037-03-02 4:30'",
    "quiet '2037-03-02 4:30'", "quiet 1-3", "history --since '2020-03-02 4:30'",
    "every 1h Water --from '2037-03-02 4:30'", "every 1h Water --until '2037-03-02 4:30'",
  ])
  func everyCommandThatTakesATimeAsks(arguments: String) throws {
    try box.run("popcue every 'day 9:00' Tea --id tea")
    let state = { try box.run("popcue export; popcue quiet --json").output }
    let before = try state()
    let refused = try box.attempt("popcue " + arguments)
    #expect(refused.status == 2)
    #expect(refused.errors.contains(/Try '.*pm.*' or '.*am.*'/), "\(refused.errors)")
    #expect(try state() == before)
    let asked = try answering(#"1\n"#, "popcue " + arguments)
    #expect(asked.status == 0 && asked.output.contains("Which one?"), "\(asked.output)")
  }

  @Test func whatIsListedCanBeTypedBack() throws {
    try box.run("popcue every 'day 3am' A; popcue every '2h 1am-5am' B; popcue every '2nd monday of the month' C")
    let rules = try box.column("every", of: "list")
    #expect(rules.count == 3)
    for rule in rules { #expect(try box.attempt("popcue every \(rule.shellQuoted) X --dry-run").status == 0) }
  }

  @Test func anImportTakesTheHourAsItStands() throws {
    try box.write(#"{"title":"Backup","every":"day 3:00"}"#, to: "in")
    try box.run("popcue import in")
    #expect(try box.column("every", of: "list") == ["day 03:00"])
  }

  @Test(arguments: ["Ana's vet 2037-03-02 at 4", "Backup every day 3:00", "Pills evry day 8:00", "Focus every 25m, 5m"])
  func aSyncedFileNamesItsLineAndTakesASpelling(line: String) throws {
    try box.write("# Mine\nTea in 3h\n\(line)\n", to: "list")
    let refused = try answering(#"1\n"#, "popcue sync list")
    #expect(refused.status == 2)
    #expect(try dates() == [])
    let spelling = try #require(refused.output.firstMatch(of: /line 3: .* Try '(.*?)'( or |\.\s*$)/)?.1)
    try box.write("# Mine\nTea in 3h\n\(spelling)\n", to: "list")
    #expect(try box.run("popcue sync list --json").json["added"]?.list?.count == 2)
  }

  /// By noon its morning has passed, so the same words would be a question in a new line.
  @Test func aLineThatIsSyncedKeepsItsTime() throws {
    func sync(at time: String) throws -> Outcome {
      try box.attempt("popcue sync list --json", stoppedAt: "2037-03-02 \(time):00")
    }
    try box.run("popcue list; echo 'Bread at 7 --id bread' >list")
    #expect(try sync(at: "05:00").status == 0)
    #expect(try sync(at: "12:00").json["unchanged"]?.number == 1)
    try box.run("echo 'Rye bread at 7 --id bread' >list")
    #expect(try sync(at: "12:00").json["changed"]?.list?.count == 1)
    #expect(try dates() == ["2037-03-02T07:00"])
    try box.run("echo 'Cake at 7' >>list")
    #expect(try sync(at: "12:00").errors.contains("line 2"))
  }

  /// An export stands in for a version that took other words of the line for its title, and so gave it another id.
  @Test func aLineThatWasReadDifferentlyStaysAsItIs() throws {
    try box.run(
      """
      echo 'Friday report every monday 9am' >list; popcue sync list; popcue export >all; popcue sync --remove list
      sed -i 's/friday-report-/report-/; s/Friday report/report/' all; popcue import all
      """)
    let before = try box.run("popcue list --json").output
    #expect(before.contains(#""id":"report-"#))
    #expect(try box.run("popcue sync list --json").json["unchanged"]?.number == 1)
    #expect(try box.run("popcue list --json").output == before)
  }

  @Test func warningsKeepTheirUnitsThroughAnExport() throws {
    try box.run("popcue at 2037-06-30 Passport --id p --before 2mo --before 2d --before 36h --before 24h")
    let listed = { try box.run("popcue list --json").json.list?.first?["before"] }
    let before = try listed()
    #expect(before == .list(["2mo", "2d", "36h", "24h"].map(Value.text)))
    try box.run("popcue export >all; popcue cancel p; popcue import all")
    #expect(try listed() == before)
  }
}
