import PopcueBasics
import PopcueTestSupport
import Testing

struct EditingTests {
  let box: Session

  init() throws {
    box = try Session()
    box.environment["TZ"] = "UTC"
    try box.run(
      """
      popcue every 'day 8:00' Pills Two --id pills --from 2037-01-01 --until 2037-06-01 --nag 5m --before 10m \\
        --snooze 5m --action ok=Taken --destructive ok --open Guide=https://a.example --on ok='touch taken' --info a=1
      """)
  }

  /// The request as an export has it, which is all of it.
  private func exported() throws -> [String: Value] {
    try Value(json: box.run("popcue export | grep '\"pills\"'").output.utf8).fields ?? [:]
  }

  private func buttons() throws -> [String] {
    try exported()["actions"]?.list?.map { "\($0["id"]?.text ?? "")=\($0["label"]?.text ?? "")" } ?? []
  }

  @Test(arguments: [
    ("--every 'day 7:15'", ["every", "next", "planned-after"]), ("--title Tablets", ["title"]), ("--no-nag", ["nag"]),
    ("--no-body --urgency critical", ["body", "level"]), ("--before 1h --before 5m", ["before"]),
    ("--no-before", ["before"]), ("--no-until", ["until"]), ("--until 2037-03-01", ["until"]), ("--info b=2", ["info"]),
    ("--on ok=true", ["on"]), ("--no-on", ["on", "folder", "path"]), ("-t 5000", ["expire"]),
    ("--no-action ok", ["actions", "on", "folder", "path"]), ("--no-destructive", ["actions"]),
    ("--tz Asia/Tokyo", ["tz", "next", "planned-after"]),
  ])
  func onlyWhatIsNamedChanges(options: String, keys: [String]) throws {
    let old = try exported()
    try box.run("popcue edit pills \(options)")
    let new = try exported()
    #expect(Set(old.keys).union(new.keys).subtracting(["last-wall-time"]).filter { old[$0] != new[$0] } == Set(keys))
  }

  @Test(arguments: [
    ("--action ok=Swallowed", ["open=Guide", "snooze=Snooze 5m", "ok=Swallowed"]),
    ("--snooze 1h --snooze 2h", ["open=Guide", "snooze=Snooze 1h", "ok=Taken", "snooze2=Snooze 2h"]),
    ("--open Guide=https://b.example --done Given", ["open=Guide", "snooze=Snooze 5m", "ok=Taken", "done=Given"]),
    ("--no-snooze --no-open=Guide", ["ok=Taken"]), ("--no-action", ["open=Guide", "snooze=Snooze 5m"]),
  ])
  func buttonsKeepTheirPlaces(options: String, expected: [String]) throws {
    try box.run("popcue edit pills \(options)")
    #expect(try buttons() == expected)
  }

  @Test(arguments: ["snooze pills 10m", "pause pills --until 2037-02-01"])
  func anEditOfTheTextSaysOfNoMove(change: String) throws {
    try box.run("popcue \(change)")
    #expect(try !box.run("popcue edit pills --title New").errors.contains("it was due"))
  }

  @Test func aNewRuleKeepsItsBoundsAndItsPause() throws {
    try box.run("popcue pause pills")
    #expect(try box.run("popcue edit pills --every 'day 7:15'").errors.contains("still paused"))
    #expect(try box.run("popcue resume pills --json").json["next"] == .text("2037-01-01T07:15:00+00:00"))
  }

  @Test func aSkipSurvivesAnEditOfTheText() throws {
    try box.run("popcue skip pills; popcue edit pills --title Tablets --info b=2")
    #expect(try box.column("next", of: "list") == ["2037-01-02T08:00:00+00:00"])
    #expect(try box.column("info", of: "list") == [#"{"a":"1","b":"2"}"#])
  }

  @Test func losingARepeatEarnsAWarning() throws {
    #expect(try box.run("popcue edit pills --at '2037-02-01 9:00'").errors.contains("no longer repeats"))
    #expect(try box.column("every", of: "list") == [""])
  }

  @Test func aNewFileIsCopied() throws {
    try box.run("echo one >a.txt; popcue edit pills --attach a.txt; rm a.txt; popcue edit pills --title T")
    let path = try #require(box.run("popcue list --json").json.list?.first?["attachments"]?.list?.first?.text)
    #expect(box.read(path) == "one")
  }

  @Test func anOpenPopupIsUpdatedInPlace() throws {
    try box.run("popcue send Old --id open")
    let old = try box.server.popup("Old")
    try box.run("popcue edit open --title New")
    #expect(try box.server.popup("New").replaces == old.id)
  }

  @Test func thePopupOfAnEarlierRequestIsLeftAlone() throws {
    try box.run("popcue send Earlier --id x; popcue in 1h Later --id x --nag 1m; popcue edit x --title Edited")
    #expect(try box.column("title", of: "list --delivered") == ["Earlier"])
    #expect(try box.column("title", of: "list x") == ["Edited"])
    try box.run("popcue snooze x 5m; popcue edit x --title Again")
    #expect(try box.column("title", of: "list x") == ["Earlier", "Again"])
  }

  @Test(arguments: [
    ("pills", 2, "say what to change"), ("pils --no-nag", 6, "Did you mean 'pills'?"),
    ("pills --in 1h --at 9am", 2, "only one of"), ("pills --title X --at 2020-01-01", 2, "has passed"),
    ("pills --no-action=okk", 2, "no button 'okk'"), ("pills --no-nagg", 2, "'--no-nag'"),
    ("pills --no-before=1h", 2, "has no '1h'"), ("pills --title X --attach gone.png", 2, "No such file"),
    ("pills --in 1h --times 3", 2, "repeats"), ("pills --on nope=x", 2, "no button 'nope'"),
    ("pills --no-title --no-body", 2, "empty"), ("pills --no-nag=5m", 2, "takes no value"),
  ])
  func aRefusedEditChangesNothing(arguments: String, status: Int32, cause: String) throws {
    let old = try exported()
    let outcome = try box.attempt("popcue edit \(arguments)")
    #expect(outcome.status == status && outcome.errors.contains(cause), "\(outcome)")
    #expect(try exported() == old)
  }
}
