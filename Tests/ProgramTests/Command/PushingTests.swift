import PopcueBasics
import PopcueBus
import PopcueTestSupport
import Testing

struct PushingTests {
  let box: Session

  init() throws {
    box = try Session(with: ["probe"], capabilities: ["actions", "body", "sound"])
  }

  @Test func aStreamIsDeliveredAsItComesAndABadLineCostsOnlyItself() throws {
    let job = try box.start(
      """
      { echo '{"aps": {"alert": {"title": "One"}}}'; until [ -e go ]; do sleep 0.05; done
        printf '%s\\n' '{"aps": {"alert":' nonsense '{"aps": {}}' '{"aps": {"alert": {"title": "Two"}}}'; } | popcue push -
      """)
    try box.server.popup("One")
    try box.write("", to: "go")
    try box.server.popup("Two")
    let outcome = try job.finish()
    #expect(outcome.status == 2)
    #expect(outcome.lines.count == 2)
    #expect(outcome.errors.pieces(separatedBy: "\n").map { $0.prefix(15) } == ["popcue: line 2:", "popcue: line 4:"])
  }

  @Test(arguments: [
    "cat", "iconv -t utf-16", "sed 's/$/\\r/; 1s/^/\\xef\\xbb\\xbf/'", "sed 's/^ *//'", "tr '\\n' '\\r'",
  ])
  func aPayloadOverSeveralLinesIsOne(saved: String) throws {
    try box.write("{\n  \"aps\":\n  {\n    \"alert\": \"é\\\" }\"\n  },\n  \"a\": [\n  {},\n  {}]\n}\n", to: "payload")
    try box.run("<payload \(saved) >saved; popcue push saved")
    #expect(try box.column("body", of: "history") == ["é\" }"])
  }

  @Test(arguments: ["cat /dev/zero", "yes", "yes '['", "yes | tr y '{' | tr -d '\\n'", "true"])
  func inputWithNoPayloadInItEnds(source: String) throws {
    #expect(try box.attempt("\(source) | popcue push -").status == 2)
  }

  @Test func stringsAndSoundsComeFromTheAppsResources() throws {
    box.environment["LANGUAGE"] = "pt_BR"
    let bundle = box.bin + "/App_App.resources"
    try box.write("/* A comment */\n\"FROM\" = \"De %2$@ e %1$@\";", to: "strings")
    try box.write(#""FROM" = "From %@"; "TITLE" = "Mail";"#, to: bundle + "/en.lproj/Localizable.strings")
    try box.write("chime", to: bundle + "/chime.caf")
    try box.run("mkdir \(bundle)/pt-br.lproj; iconv -t utf-16 strings >\(bundle)/pt-br.lproj/Localizable.strings")
    try box.run("popcue apps allow probe; probe register true")
    for sound in ["chime.caf", "missing.caf", "../App_App.resources/chime.caf", bundle + "/chime.caf"] {
      let alert = #"{"title-loc-key": "TITLE", "loc-key": "FROM", "loc-args": ["Ana", "%@"]}"#
      try box.run(#"echo '{"aps": {"alert": \#(alert), "sound": "\#(sound)"}}' | popcue push - --app probe"#)
    }
    #expect(try box.server.popup("Mail").body == "De %@ e Ana")
    #expect(try box.server.popup("Mail").hints["sound-file"]?.string.flatMap(box.read) == "chime")
    for number in 2...4 {
      #expect(try box.server.popup("Mail", number: number).hints["sound-name"]?.string == "message-new-instant")
    }
  }

  @Test(arguments: [
    "[\n  {\"aps\": {\"alert\": 'x'}},\n  GOOD\n]", #"{"aps": {"alert": "}\x{"}} GOOD"#,
    "{\"a\": " + String(repeating: "[", count: 40) + String(repeating: "]", count: 40) + "}\n GOOD",
  ])
  func aBadPayloadCostsOnlyItselfInAnyLayout(text: String) throws {
    try box.write(text.replacing("GOOD", with: #"{"aps": {"alert": {"title": "Good"}}}"#), to: "payloads")
    let outcome = try box.attempt("popcue push payloads")
    #expect(outcome.status == 2)
    #expect(outcome.errors.pieces(separatedBy: "\n").count { $0.contains("line ") } == 1, "\(outcome)")
    try box.server.popup("Good")
  }

  @Test func aLongFileOfOtherTextIsNotBlamedOnItsUserInfo() throws {
    let outcome = try box.attempt("yes 'Dear diary' | head -c 3M >notes; popcue push notes")
    #expect(outcome.errors.contains("line 1: expected a JSON object, found 'Dear diary'"), "\(outcome)")
    #expect(outcome.errors.contains("no payload follows within the limit of 1048576 bytes"), "\(outcome)")
  }

  @Test func aBadPayloadInAPipeIsToldAtOnce() throws {
    let job = try box.start("(echo '{bad'; exec sleep 300) | popcue push -")
    try eventually("the complaint") { job.errors.contains("line 1: not valid JSON") }
  }

  @Test func aSilentPushStartsAnAppThatWasNeverAllowedInTheBackground() throws {
    try box.write(
      "[Desktop Entry]\nType=Application\nName=P\nExec=sh -c 'probe pushed >>~/heard'",
      to: ".local/share/applications/app.desktop")
    try box.run(#"echo '{"aps": {"content-available": 1}, "n": 7}' | popcue push - --app app"#)
    try box.expect(file: "heard", toHold: "7 background=true")
    try eventually("it to be done") { try box.column("waiting-responses", of: "apps") == ["0"] }
    #expect(try box.server.shownCount == 0)
  }
}
