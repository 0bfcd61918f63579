import PopcueBasics
import PopcueBus
import PopcueFiles
import PopcueModel
import PopcueSystem
import PopcueTestSupport
import PopcueWire
import Testing

struct ExtensionTests {
  private static let folder = ".local/share/popcue/extensions"
  /// Leaves a child in a session of its own, deaf to the polite signals.
  private static let straggler =
    "setsid sh -c 'trap \"\" TERM HUP; echo $$ >~/child; exec sleep 300' >/dev/null 2>&1 &\n"
    + "until [ -s ~/child ]; do sleep 0.01; done\n"

  let box: Session

  init() throws {
    box = try Session(with: ["probe", "service-probe"])
    try box.write("[Extension]\nPoint=service\nApp=chat\nExec=run", to: Self.folder + "/chat.extension")
  }

  private func install(_ script: String) throws {
    try box.write("#!/bin/sh\n" + script, to: Self.folder + "/run", isExecutable: true)
  }

  private func push(_ more: String = #", "mutable-content": 1"#) throws {
    try box.run(
      #"echo '{"aps": {"alert": {"title": "Plain", "body": "B"}\#(more)}, "n": 7}' | popcue push - --app chat"#)
  }

  private func expectPlain(because words: String) throws {
    try eventually("the plain notification", within: .seconds(60)) { try box.server.shownCount > 0 }
    try box.server.expect(shown: ["Plain"])
    try eventually("one entry that is shown") { try box.column("outcome", of: "history") == ["shown"] }
    #expect(try box.column("reason", of: "history")[0].contains(words))
    try expectNothingIsLeft()
  }

  private func expectNothingIsLeft() throws {
    let child = try #require(box.read("child"))
    try eventually("its child to be killed") { !Files.exists("/proc/\(child)") }
  }

  @Test func aScriptChangesTheKeysThatItNamesWithinTheAppsRights() throws {
    try install(
      Self.straggler + """
        read -r line; printf '%s' "$line" >"$POPCUE_SHARED_FOLDER/heard"; echo picture >a.png
        echo '{"unknown": 1}'
        echo '{"content": {"title": "Changed", "level": "critical", "attachments": [{"path": "a.png"}], "novel": 1,
          "hints": [{"type": "byte", "name": "urgency", "value": "2"}], "on": {"default": "id"}}}' | tr -d '\\n'
        """)
    try push()
    let popup = try box.server.popup("Changed")
    #expect(popup.body == "B")
    #expect(popup.hints["urgency"]?.integer == 1)
    try expectNothingIsLeft()
    try eventually("its folder to go") { Files.names(in: box.data.scratch).isEmpty }
    #expect(popup.hints["image-path"]?.string.flatMap(box.read) == "picture")
    let heard = try Value(json: #require(box.read(box.dataFolder + "/groups/chat/heard")).utf8)
    #expect(heard["protocol"] == .integer(1))
    #expect(heard["event"] == .text("receive"))
    #expect(heard["request"]?["user-info"]?.text?.contains(#""n":7"#) == true)
  }

  @Test(arguments: [
    "echo oops >&2; exit 3": "ended with status 3 and no answer: oops", "kill -SEGV $$": "status 139",
    "echo Hello; sleep 300": "'Hello' is not a JSON object", "yes '{}'": "1000 lines",
    "cat /dev/zero": "bytes in a line", "yes >&2": "bytes a second, on its standard error",
    "exec >&-; sleep 300": "closed its standard output", #"echo '{"contnet": {}}'"#: "Did you mean 'content'?",
    #"echo '{"title": "T"}'"#: "'title' belongs inside 'content'",
    #"echo '{"content": {"title": 5}}'"#: "'title': expected text",
    #"echo '{"content": {"title": null, "body": ""}}'"#: "is empty",
    #"mkfifo p.png; echo '{"content": {"attachments": [{"path": "p.png"}]}}'"#: "not a regular file",
  ])
  func aFaultEndsInThePlainNotification(script: String, words: String) throws {
    try install(Self.straggler + script)
    try push()
    try expectPlain(because: words)
    #expect(try box.run("popcue extensions").output.contains(words))
    #expect(try box.attempt("popcue extensions try chat").errors.contains(words))
  }

  @Test func oneThatHangsIsWarnedAndThenGivenUp() throws {
    // With its output closed it is ended at once, and so well before the scheduler would cut the push off.
    try install(Self.straggler + "cat >~/heard; exec sleep 300 >&-")
    try push()
    try expectPlain(because: "did not answer in time")
    #expect(box.read("heard")?.pieces(separatedBy: "\n").last == #"{"event":"expire"}"#)
  }

  @Test func killingTheServiceKillsItAndShowsThePlainNotification() throws {
    try install("echo >>~/runs\n" + Self.straggler + "sleep 300")
    try push()
    try eventually("it to run") { box.read("child")?.nonEmpty != nil }
    try box.killService()
    try expectNothingIsLeft()
    #expect(Files.names(in: box.data.scratch).count == 1)
    try box.run("popcue list")
    try expectPlain(because: "cut off")
    try eventually("its folder to go") { Files.names(in: box.data.scratch).isEmpty }
    #expect(try box.run("wc -l <runs").output == "1")
  }

  @Test func aStartingServiceLeavesTheFolderOfOneThatStillRuns() throws {
    try install("touch mark; echo $PWD >~/folder; sleep 300")
    let trial = try box.start("exec popcue extensions try chat")
    let folder = try eventually("it to run", find: { box.read("folder")?.nonEmpty })
    try box.killService()
    try box.run("mkdir \(box.data.scratch)/work-left; popcue list")
    try eventually("the other folder to go") { Files.names(in: box.data.scratch).count == 1 }
    #expect(Files.exists(folder + "/mark"))
    #expect(trial.isRunning)
  }

  @Test func itsCallsTakeEffectBeforeItsAnswer() throws {
    try install("exec service-probe")
    try push()
    let popup = try box.server.popup("Changed")
    #expect(popup.actions.contains("Like"))
    #expect(popup.body == "public.jpeg")
  }

  @Test func aSwiftCrashIsNamedByItsMessageAndNotItsStackTrace() throws {
    try install("exec service-probe")
    try box.write(#"{"aps": {"alert": "A"}, "crash": 1}"#, to: "push.json")
    let errors = try box.attempt("popcue extensions try chat push.json --json -q").errors
    #expect(errors.contains("Fatal error: no cups"), "\(errors)")
  }

  @Test func aMisspeltKeyIsNamedEverywhereAndCostsOnlyItself() throws {
    try install(#"echo '{"content": {"tittle": "A", "body": "Changed"}}'"#)
    try box.run("printf '\\nIcno=mail' >>\(Self.folder)/chat.extension")
    try push()
    #expect(try box.server.popup("Plain").body == "Changed")
    for command in ["extensions", "extensions try chat", "doctor"] {
      let output = try box.attempt("popcue \(command) 2>&1").output
      #expect(output.contains("unknown key 'tittle'. Did you mean 'title'?"), "\(command)")
      #expect(output.contains("unknown key 'Icno'. Did you mean 'Icon'?"), "\(command)")
    }
  }

  @Test func handingBackTheWholeRequestEarnsNoRemark() throws {
    try install(#"head -n 1 | jq -c '{content: (.request | .title = "Changed")}'"#)
    #expect(try box.run("popcue extensions try chat").errors == "")
  }

  @Test func itReachesTheFilesBesideItsManifest() throws {
    try box.write("[Extension]\nPoint=service\nApp=chat\nExec=python3 mine.py", to: Self.folder + "/chat.extension")
    let script = """
      import json, os
      title = open(os.environ["POPCUE_EXTENSION_FOLDER"] + "/cup.png").read()
      print(json.dumps({"content": {"title": title, "icon": "cup.png", "attachments": [{"path": "cup.png"}]}}))
      """
    try box.write(script, to: Self.folder + "/mine.py")
    try box.write("Cup", to: Self.folder + "/cup.png")
    try push()
    let popup = try box.server.popup("Cup")
    #expect(popup.hints["image-path"]?.string.flatMap(box.read) == "Cup")
    #expect(box.read(popup.icon) == "Cup")
  }

  @Test func theCommandSpeaksForItsApp() throws {
    try install(
      """
      exec 3>&1 >&2; set -e
      popcue send Own; popcue notify-send Also; popcue send Other --app popcue
      popcue in 1h Later --id later; popcue cancel later; echo '{"drop": true}' >&3
      """)
    try box.run("popcue extensions try chat")
    #expect(try box.column("title", of: "history --app chat").sorted() == ["Also", "Later", "Own"])
    #expect(try box.column("title", of: "history --app popcue") == ["Other"])
  }

  @Test func itRunsOnlyIfAskedForEnabledAndThere() throws {
    try install(#"echo '{"drop": true}'"#)
    try push()
    try eventually("the drop") { try box.column("reason", of: "history") == ["the app's extension dropped it"] }
    try push("")
    try box.run("popcue extensions disable chat")
    try box.killService()
    try push()
    #expect(try box.column("enabled", of: "extensions") == ["false"])
    try box.run("popcue extensions enable chat; rm \(Self.folder)/run")
    try push()
    #expect(try box.column("reason", of: "history")[0].contains("Exec: 'run' was not found"))
    #expect(try box.run("popcue doctor").output.contains("warning  extension"))
    #expect(try box.column("outcome", of: "history") == ["shown", "shown", "shown", "suppressed"])
    #expect(try box.attempt("popcue extensions enable chta").errors.contains("Did you mean 'chat'?"))
  }

  @Test(arguments: [
    "echo": "#! line", "#!/bin/missing": "#! line", "#!/bin/sh\necho '{\"title\": 1}'": "the key 'content'",
  ])
  func tryingOneNamesTheUsualMistakes(script: String, words: String) throws {
    try box.write(script, to: Self.folder + "/run", isExecutable: true)
    #expect(try box.attempt("popcue extensions try chat").errors.contains(words))
  }

  @Test func aPythonScriptIsOneToo() throws {
    let script = """
      #!/usr/bin/env python3
      import json
      info = json.loads(json.loads(input())["request"]["user-info"])
      print(json.dumps({"content": {"title": str(info["n"] * 6), "user-info": {"seen": True}}}))
      """
    try box.write(script, to: Self.folder + "/run", isExecutable: true)
    try push()
    try box.server.popup("42")
    #expect(try box.column("info", of: "list --delivered") == [#"{"seen":true}"#])
  }

  @Test func theUsersManifestHidesTheSystems() throws {
    box.environment["XDG_DATA_DIRS"] = box.home + "/system"
    for name in ["chat", "more"] {
      try box.write(
        "[Extension]\nPoint=widget\nApp=system\nExec=true", to: "system/popcue/extensions/\(name).extension")
    }
    #expect(try box.column("app", of: "extensions") == ["chat", "system"])
  }

  @Test func oneThatUsesTheCenterGetsNoneOfItsAppsResponses() throws {
    try box.run("popcue apps allow chat; POPCUE_APP_ID=chat probe register 'probe once >~/answered'")
    try install("probe listen >~/stolen 2>~/ready")
    try push()
    try box.expect(file: "ready", toHold: "ready")
    try box.server.click("quiet", on: box.server.popup("Registered"))
    try box.expect(file: "answered", toHold: "quiet background=true")
    #expect(box.read("stolen") == "")
  }

  @Test func aServiceThatHasJustStartedKnowsOfTheLockBeforeItListsThem() throws {
    let locker = try Peer(named: "org.freedesktop.ScreenSaver", on: box.connect()) { call in
      SystemClock.pause(.milliseconds(300))
      return call.reply(.bool(true))
    }
    try box.run("popcue list")
    #expect(try box.call(Interface.listExtensions, Query()).items.map(\.isConcealed) == [true])
    locker.leave()
  }

  @Test func theManualsScriptWorks() throws {
    try install(Checkout.example(in: "docs/reference/extensions.md", startingWith: "#!/bin/sh"))
    try box.run(#"echo '{"aps": {"alert": "hello", "mutable-content": 1}}' | popcue push - --app chat"#)
    #expect(try box.server.popup("Chat").body == "HELLO")
  }
}
