import PopcueModel
import PopcueTestSupport
import Testing

struct TransferTests {
  let box: Session

  init() throws {
    box = try Session()
    try box.write(
      #"{"title": "Thé", "at": "2037-01-01T09:00:00+01:00"}"# + "\n" + #"{"title": "B", "in": "900w"}"#, to: "in")
  }

  @Test func everythingMovesToANewMachine() throws {
    try box.run(
      """
      echo pixels >a.png; popcue category set mail --action a=A; popcue apps set popcue sound=off
      popcue every 'mon-fri 9:30' A --snooze 5m --on default=true --late 15m --tz Europe/Berlin --info k=v --attach a.png
      popcue at 2037-01-01 B --category mail --nag 5m; popcue every 90m C --times 9 --id c; popcue pause c
      popcue in 3h D --id d; popcue snooze d 1h; rm a.png
      """)
    let exported = try box.run("popcue export").output
    let other = try Session()
    try other.write(exported, to: "all.jsonl")
    #expect(try other.run("popcue import all.jsonl; popcue export").output == exported)
    let paths = try other.run("popcue list --json").json.list?.compactMap { $0["attachments"]?.list?.first?.text }
    #expect(paths?.map(other.read) == ["pixels"])
  }

  @Test(arguments: [
    #"printf '\xEF\xBB\xBF'; cat in"#, #"sed 's/$/\r/' in"#, "sed G in", "iconv -t UTF-16 in", "iconv -t UTF-16BE in",
    "iconv -t UTF-32 in", "echo [; paste -sd, in; echo ]", #"sed 's/, /,\n  /' in"#, #"tr '\n' '\r' <in"#,
  ])
  func filesAreReadAsPeopleSaveThem(conversion: String) throws {
    try box.run("(\(conversion)) >saved; popcue import saved")
    #expect(try box.column("title", of: "list") == ["Thé", "B"])
  }

  @Test(arguments: [
    #"{"title": "C"}"#: "one of 'at'", #"{"titel": "C", "in": "1h"}"#: "Did you mean 'title'?",
    #"{"title": "C", "in": "soon"}"#: "'soon'", #"{"title": "C", "#: "never closed", "C": "expected a JSON object",
    #"{"title": "C", "badge": NaN}"#: "or NaN",
    #"{"title": "C", "in": "1h", "hint": "variant:x:("}"#: "variant",
  ])
  func oneBadLineImportsNothing(line: String, cause: String) throws {
    try box.write(String(repeating: #"{"title": "A", "in": "1h"}"# + "\n", count: 1450) + line, to: "bad")
    let outcome = try box.attempt("popcue import bad")
    #expect(outcome.status == 2, "\(outcome)")
    #expect(outcome.errors.contains("line 1451"), "\(outcome)")
    #expect(outcome.errors.contains(cause), "\(outcome)")
    #expect(try box.column("id", of: "list").isEmpty)
  }

  @Test func progressShowsOnATerminal() throws {
    #expect(try box.run("script -qec 'popcue import in' /dev/null").output.contains("reading 0 of 2"))
  }
}
