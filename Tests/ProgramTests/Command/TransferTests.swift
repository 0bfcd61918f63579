import PopcueBasics
import PopcueBus
import PopcueModel
import PopcueSystem
import PopcueTestSupport
import PopcueWire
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
    "2nd and 4th friday", "last working day", "day except sunday and dec 24-26", "mon-thu 9:00, fri 8:00",
    "2h 22:00-6:00 fri", "quarter on the 2nd last day", "5 months on the 15th", "other monday; 1st 8:00",
    "day 9:00 UTC+5:30", "day 9:00 Asia/Tokyo until 2037-01-01",
  ])
  func aRuleKeepsItsDatesInTheStoreAndOnANewMachine(rule: String) throws {
    let planned = try box.run("popcue every '\(rule)' A --dry-run --json").json["next"]?.list?.compactMap(\.text)
    try box.write(#"{"title": "A", "id": "a", "every": "\#(rule)"}"#, to: "rule")
    try box.run("popcue import rule")
    try box.killService()
    let exported = try box.run("popcue export").output
    let other = try Session()
    try other.write(exported, to: "all.jsonl")
    #expect(try other.run("popcue import all.jsonl; popcue export").output == exported)
    for date in try #require(planned) {
      let listed = try #require(other.column("next", of: "list").first)
      try other.run("test $(date -d \(listed) +%s) = $(date -d \(date) +%s); popcue skip a")
    }
  }

  @Test func anOffsetIsListedAsItWasTyped() throws {
    #expect(try box.run("popcue every day A --tz GMT-3; popcue list").output.contains("every day 9:00, UTC-3:00"))
  }

  @Test func aSurprisingTimeIsImportedWithAWarning() throws {
    try box.write(#"{"title": "A", "in": "1h"}"# + "\n" + #"{"title": "B", "at": "tomorrow 3"}"#, to: "night")
    let errors = try box.run("popcue import night").errors
    #expect(errors.contains("line 2"))
    #expect(errors.contains("Try 'tomorrow 3pm'"))
  }

  @Test(arguments: [
    #"printf '\xEF\xBB\xBF'; cat in"#, #"sed 's/$/\r/' in"#, "sed G in", "iconv -t UTF-16 in",
    #"printf '\xFE\xFF'; iconv -t UTF-16BE in"#,
    "iconv -t UTF-32 in", #"printf '\0\0\xFE\xFF'; iconv -t UTF-32BE in"#, "echo [; paste -sd, in; echo ]",
    #"sed 's/, /,\n  /' in"#, #"tr '\n' '\r' <in"#,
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

  @Test(arguments: [#"printf '\xFF\xFE{\0\0\xD8}\0'"#, #"printf '\xFF\xFE{\0}'"#, #"printf '\xFF\xFE\0\0\0\0\x11\0'"#])
  func damagedTextIsRefused(bytes: String) throws {
    #expect(try box.attempt("\(bytes) | popcue import -").errors.contains("is damaged or is not text"))
  }

  @Test(arguments: ["UTF-16LE", "UTF-16BE", "UTF-32LE"]) func textWithNoMarkHasToBeUTF8(encoding: String) throws {
    #expect(try box.attempt("iconv -t \(encoding) in | popcue import -").errors.contains("Save the file as UTF-8"))
  }

  @Test func aLinesOwnAppEarnsOneNote() throws {
    let lines = ["mine", "other", "third"].map { #"{"title": "T", "in": "1h", "app": "\#($0)"}"# }
    try box.write(lines.joined(separator: "\n"), to: "apps")
    #expect(
      try box.run("popcue import apps --app mine").errors.pieces(separatedBy: "\n") == [
        "note: --app 'mine' does not apply to line 2 and 1 more, since a line's own 'app' comes first",
        "imported 3 requests",
      ])
    #expect(try box.run("popcue import apps").errors == "imported 3 requests")
  }

  @Test(arguments: [true, false]) func nearLinesEarnANoteWithoutGeoClue(hasLocation: Bool) throws {
    let box = try Sandbox()
    let service = try Peer(named: Interface.endpoint.name, on: box.connect()) {
      $0.reply(ServiceStatus.with { $0.abilities = ["location": hasLocation] }.busValue())
    }
    let outcome = try box.run(#"echo '{"title": "T", "near": "52.5,13.4"}' | popcue import -"#)
    #expect(outcome.errors.contains("GeoClue is not available, so 'near' cannot fire on line 1.") == !hasLocation)
    service.leave()
  }

  @Test func aMissingFileCostsTheExportOnlyThatFile() throws {
    try box.run(
      """
      echo kept >a.png; echo lost >b.png; echo lost >b.wav
      popcue in 1h Both --id both --attach b.png --attach a.png --icon b.png --sound b.wav
      popcue in 2h '' --id bare --attach b.png; popcue in 3h Plain
      """)
    for copy in box.copies(of: "b.png") + box.copies(of: "b.wav") { Files.remove(copy) }
    let export = try box.attempt("popcue export --quiet")
    #expect(export.status == 0)
    #expect(export.errors.contains("'bare' of 'popcue' is exported without one of its files"), "\(export)")
    let other = try Session()
    try other.write(export.output, to: "all.jsonl")
    try other.run("popcue import all.jsonl")
    #expect(try other.column("title", of: "list") == ["Both", "b.png", "Plain"])
    let paths = try other.run("popcue list both --json").json.list?.first?["attachments"]?.list?.compactMap(\.text)
    #expect(paths?.map(other.read) == ["kept"])
  }

  @Test func aFileThatIsThereButUnreadableFailsTheExportAtItsEnd() throws {
    try box.run("echo x >b.png; popcue in 1h T --attach b.png; popcue in 2h Plain")
    let copy = try #require(box.copies(of: "b.png").first)
    try box.run("rm \(copy); mkdir \(copy)")
    let export = try box.attempt("popcue export")
    #expect(export.status == 5)
    #expect(export.lines.count == 2)
  }

  @Test func idsThatDifferOnlyInNormalisationStayApart() throws {
    let ids = ["caf\u{E9}", "cafe\u{301}"]
    try box.run("popcue in 1h A --id \(ids[0]); popcue in 2h B --id \(ids[1])")
    for id in ids { try box.run("popcue category set \(id) --action a=A") }
    let other = try Session()
    try other.write(box.run("popcue export").output, to: "all.jsonl")
    try other.run("popcue import all.jsonl")
    #expect(try other.column("id", of: "list").map(RequestID.init(_:)) == ids.map(RequestID.init(_:)))
    #expect(try other.column("id", of: "category list \(ids[1])").map(CategoryID.init(_:)) == [CategoryID(ids[1])])
  }

  @Test func progressShowsOnATerminal() throws {
    #expect(try box.run("script -qec 'popcue import in' /dev/null").output.contains("reading 0 (100%)"))
  }
}
