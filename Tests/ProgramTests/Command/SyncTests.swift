import PopcueBasics
import PopcueTestSupport
import Testing

struct SyncTests {
  static let file = """
    # Health
    Pills every day 8:00 --id pills --nag 5m --done 'All taken' --on done='echo "a b" >taken'
    Mum's birthday every year on march 3

    Fix #42 in 3h --open "The bug"=https://a.example/#42
    'Friday report' every monday 9am

    """

  let box: Session

  init() throws {
    box = try Session()
    box.environment["TZ"] = "UTC"
  }

  @discardableResult
  private func sync(_ text: String, _ options: String = "") throws -> Outcome {
    try box.write(text, to: "dots/r.txt")
    return try box.run("popcue sync dots/r.txt --json \(options)")
  }

  private func titles(_ key: String, in outcome: Outcome) throws -> [String] {
    try outcome.json[key]?.list?.compactMap { $0["title"]?.text } ?? []
  }

  @Test func aFileIsReadAsAddWouldReadItsLines() throws {
    #expect(try titles("added", in: sync(Self.file)) == ["Pills", "Mum's birthday", "Fix #42", "Friday report"])
    let pills = try #require(box.run("popcue list pills --json").json.list?.first)
    #expect(pills["on"]?["done"] == .text(#"echo "a b" >taken"#))
    #expect(pills["actions"]?.list?.first?["label"] == .text("All taken"))
    #expect(try box.run("popcue list --json").output.contains(#""label":"The bug""#))
  }

  @Test(arguments: [
    "sed '1s/^/\\xEF\\xBB\\xBF/'", "sed 's/$/\\r/'", "tr '\\n' '\\r'", "sed 's/ --/\\t\\t--/g; s/^/  /; s/$/ /; G'",
    "sed -E \"s/(^|[ =])'/\\1‘/g; s/'/’/g\"", #"sed -E 's/ "/ “/g; s/"/”/g'"#, "sed 's/--/—/g'",
    "sed 's/ --/\u{A0}–/g'",
    "iconv -t UTF-16", "head -c -1", #"sed "s/\$/  # was 9:00, and Mum's 'idea --nag/""#, "sed 's/$/\\t#/'",
  ])
  func aFileAsEditorsSaveItIsTheSameFile(filter: String) throws {
    try sync(Self.file)
    let look = { try box.run("popcue list --json").output.replacing("’", with: "'") }
    let clean = try box.run("popcue list --format '{id} {title} {every} {actions} {on}'").output
    let before = try look()
    try box.run("(\(filter)) <dots/r.txt >saved; ! cmp -s saved dots/r.txt; mv saved dots/r.txt")
    #expect(try box.run("popcue sync dots/r.txt --json").json["unchanged"]?.number == 4)
    #expect(try look() == before)
    let fresh = try box.run(
      "popcue sync --remove dots/r.txt; popcue sync dots/r.txt; popcue list --format '{id} {title} {every} {actions} {on}'"
    )
    #expect(fresh.output.replacing("’", with: "'") == clean)
  }

  @Test func onlyItsOwnLinesAreTouched() throws {
    try box.run("popcue in 1h Mine; echo 'Theirs in 2h' >other; popcue sync other")
    try sync("Tea in 3h\nGym mondays 6pm\nPills every day 8:00 --id pills")
    let text = "Pills every day 7:15 --id pills\nTea in 3h\nNew in 4h"
    let before = try box.run("popcue list --json").output
    let dry = try sync(text, "--dry-run")
    #expect(try box.run("popcue list --json").output == before)
    #expect(
      try box.run("popcue sync dots/r.txt --dry-run").lines.map { $0.prefix(6) } == ["add   ", "change", "remove"])
    let outcome = try sync(text)
    #expect(outcome.output == dry.output)
    #expect(try ["added", "changed", "removed"].map { try titles($0, in: outcome) } == [["New"], ["Pills"], ["Gym"]])
    try box.run("rm dots/r.txt; popcue sync --remove dots/r.txt")
    #expect(try box.column("title", of: "list") == ["Mine", "Theirs"])
  }

  @Test func aLineKeepsItsPauseSkipAndRhythm() throws {
    let lines = "A every day 8:00 --id a\nB every 90m --id b\nC in 3h --id c\nD in 5h --id d"
    try sync(lines)
    try box.run("popcue skip a; popcue pause d; ln -s dots/r.txt link; sleep 1.1")
    let dates = try box.column("next", of: "list")
    #expect(try box.run("popcue sync link --json").json["unchanged"]?.number == 4)
    #expect(try titles("changed", in: sync(lines.replacing("--id", with: "--nag 5m --id"))).count == 4)
    #expect(try box.column("next", of: "list") == dates)
  }

  @Test func whatHasFiredOrPassedIsNotedAndNotAddedAgain() throws {
    let lines = "Tea in 1s\nOld jan 5 2020\nOld jan 5 2020"
    let first = try sync(lines)
    #expect(
      first.errors.contains("line 2: 'Old' has no date left") && first.errors.contains("line 3 is the same"))
    try box.server.popup("Tea")
    try box.stopService()
    #expect(try titles("added", in: sync(lines)).isEmpty)
    #expect(try box.column("id", of: "list").isEmpty)
  }

  @Test func itSaysHowEachTimeWasRead() throws {
    #expect(try sync("T 2037-01-05 14:00 --id t").errors.contains("t  T  (line 1, due Mon 5 Jan 2037 14:00)"))
    let errors = try sync("T every day 8:00 --from 2037-01-01 --id t").errors
    #expect(errors.contains("(line 1, due Thu 1 Jan 2037 08:00, every day "), "\(errors)")
  }

  @Test func whatWasCancelledByHandComesBack() throws {
    try sync("Pills every day 8:00 --id pills")
    try box.run("popcue cancel pills")
    #expect(try titles("added", in: sync("Pills every day 8:00 --id pills")) == ["Pills"])
  }

  @Test func pathsAndCommandsStartFromTheFilesFolder() throws {
    try box.write("leaflet", to: "dots/leaflet.txt")
    try sync("Pills in 1s --id p --attach leaflet.txt --on default='touch taken'")
    try box.server.click("default", on: box.server.popup("Pills"))
    try box.expect(file: "dots/taken", toHold: "")
  }

  @Test(arguments: [
    ("Just a title", "no time"), ("T in 1h --nagg 5m", "'--nag'"), ("T in 1h --body 'open", "never closed"),
    ("T in 1h --id pills", "line 1 has the id 'pills' too"), ("T in 1h --id mine", "from no file"),
    ("T in 1h --wait", "does not go in a file"), ("T in 1h --icon gone.png", "No such file"),
    ("T in 1h --hint 'variant:x:('", "variant"), (#"Caf\xE9 in 1h"#, "not UTF-8"), ("T every feb 30", "feb 30"),
    ("Mum's evening walk tomorrow", #"'"Mum's evening walk" tomorrow'"#),
  ])
  func anErrorNamesItsLineAndChangesNothing(line: String, cause: String) throws {
    try sync("Pills every day 8:00 --id pills\nGone in 2h")
    let before = try box.run("popcue in 1h Mine --id mine >/dev/null; popcue list --json").output
    try box.write("Pills every day 9:00 --id pills\r\n\r\n", to: "dots/r.txt")
    let outcome = try box.attempt("printf %b \(line.shellQuoted) >>dots/r.txt; popcue sync dots/r.txt")
    #expect(outcome.status == 2 && outcome.errors.contains("line 3: ") && outcome.errors.contains(cause), "\(outcome)")
    #expect(try box.run("popcue list --json").output == before)
  }

  @Test func aFileIsStillItsOwnAfterAnExportAndAnImport() throws {
    try sync(Self.file)
    try box.run("popcue export >all; popcue sync --remove dots/r.txt; popcue import all")
    #expect(try sync(Self.file).json["unchanged"]?.number == 4)
    #expect(try sync("# None").json["removed-count"]?.number == 4)
  }
}
