import Glibc
import PopcueBasics
import PopcueBus
import PopcueSystem
import PopcueTestSupport
import Testing

struct SendingTests {
  let box: Session
  let server: ScriptedServer

  init() throws {
    box = try Session()
    server = try box.server
  }

  @Test func aButtonRunsItsCommandOnceAfterTheCallerHasGone() throws {
    let id = try box.run("mkdir sub; cd sub; popcue in 1s Tea --action more=More --on more='echo $POPCUE_ID >>log'")
      .output
    let popup = try server.popup("Tea")
    for _ in 0..<2 { server.click("more", on: popup) }
    try eventually("the command to end") { try box.column("command", of: "history") == ["succeeded"] }
    #expect(box.read("sub/log") == id)
    try server.expect(closed: [popup])
    #expect(popup.timeout == 0)
  }

  @Test func optionsBecomeNotifyArguments() throws {
    try box.run(
      """
      popcue send Copy Body --subtitle Sub --icon folder --urgency critical --expire 3s --progress 40 --transient \
        --hint string:category:transfer --hint 'variant:point:(1, 2)' --app Files --action stop=Stop
      """)
    let popup = try server.popup("Copy")
    #expect([popup.appName, popup.icon, popup.body] == ["Files", "folder", "<b>Sub</b>\n■■■■□□□□□□ 40%\nBody"])
    #expect(popup.actions == ["stop", "Stop", "default", "Open"])
    #expect(popup.timeout == 3000)
    #expect(
      popup.hints == [
        "urgency": .byte(2), "transient": .bool(true), "category": .string("transfer"),
        "point": .structure([.int32(1), .int32(2)]),
      ])
  }

  @Test(arguments: [
    "T 'vector<int> & co'": "vector&lt;int&gt; &amp; co", #"T 'C:\new'"#: #"C:\new"#, "T -- '- milk'": "- milk",
    "T --markup '<b>x</b>'": "<b>x</b>", #"T $'Caf\xE9'"#: "Caf\u{FFFD}",
    #"T --body - < <(printf 'a\0b\n')"#: "a\u{FFFD}b",
    "T '$(touch x) %s %n'": "$(touch x) %s %n",
  ])
  func textStaysText(arguments: String, body: String) throws {
    try box.run("popcue send \(arguments)")
    #expect(try server.popup("T").body == body)
  }

  @Test func aReplyNeverReachesTheShellsCommandLine() throws {
    try box.run(#"popcue send T --id t --reply say=Say --on say='printf %s "$POPCUE_TEXT" >got'"#)
    try box.run(#"popcue respond t say --text '"; touch owned; $(touch owned)'"#)
    try box.expect(file: "got", toHold: #""; touch owned; $(touch owned)"#)
    #expect(box.read("owned") == nil)
  }

  @Test func aFailedCommandShowsInHistoryAndAsAPopup() throws {
    try box.run("popcue send T --id t --on default='echo broken >&2; exit 3'; popcue respond t default")
    #expect(try server.popup("The command for “T” failed").body == "It ended with status 3: broken")
    #expect(try box.column("command", of: "history t") == ["failed"])
  }

  @Test func anIconIsCopiedWhenScheduledAndFreedAfterwards() throws {
    try box.run("echo pixels >'my shot.png'; popcue in 1s T --id t --icon 'my shot.png'; rm 'my shot.png'")
    let path = try #require(server.popup("T").hints["image-path"]?.string)
    #expect(box.read(path) == "pixels")
    try box.run("popcue cancel t")
    try eventually("the copy to go") { Files.names(in: box.dataFolder + "/files").isEmpty }
  }

  @Test func aCategoryLendsItsButtons() throws {
    try box.run("popcue category set mail --action archive=Archive; popcue send T --category mail --action own=Own")
    #expect(try server.popup("T").actions.prefix(4) == ["own", "Own", "archive", "Archive"])
    try box.run("popcue category remove mail")
    #expect(try box.column("id", of: "category list").isEmpty)
  }

  @Test(arguments: [
    ("send T --urgncy low", 2, "Did you mean '--urgency'?"), ("sned T", 2, "Did you mean 'send'?"),
    ("in 10 T", 2, "'10m'"), ("in 1:30 T", 2, "1h30m"), ("at 03/04 T", 2, "'03/04'"),
    ("at 2020-01-01 T", 2, "has passed"),
    ("every 'feb 30' T", 2, "feb 30"), ("at 9am T --tz Berlin", 2, "Try 'Europe/Berlin'."),
    ("send ''", 2, "empty"), ("at tomorrow 3pm", 2, "'3pm' looks like"), ("in 1h 30m", 2, "'30m' looks like"),
    ("every day 8:00", 2, "'8:00' looks like"), ("in 1h T --progress 101", 2, "'101'"),
    ("send T --on nope=x", 2, "no button 'nope'"),
    ("in 1h T --attach missing.pdf", 2, "No such file"), ("send '' --attach missing.pdf", 2, "No such file"),
    ("send T -r 7", 2, "--id"), ("send T --progress half", 2, "'half'"), ("send -h int:value T", 2, "TYPE:NAME:VALUE"),
    ("run df -h", 2, "after '--'"), ("run -u low true", 2, "after '--'"), ("list -h int:value:1", 2, "unknown option"),
    ("cancel nope", 6, "'nope'"), ("respond nope default", 6, "'nope'"),
    ("wait nope", 6, "'nope'"), ("near 1,2 T", 5, "GeoClue"), ("send T --hint 'variant:x:('", 2, "variant"),
  ])
  func badInputIsNamedAndNothingIsStored(arguments: String, status: Int32, cause: String) throws {
    let outcome = try box.attempt("popcue \(arguments)")
    #expect(outcome.status == status, "\(outcome)")
    #expect(outcome.errors.contains(cause), "\(outcome)")
    #expect(outcome.output.isEmpty, "\(outcome)")
    #expect(try box.run("popcue list --json; popcue history --json").lines == ["[]", "[]"])
  }

  @Test(arguments: [("wav", 5), ("png", 10), ("mp4", 50)]) func attachmentSizes(type: String, megabytes: Int) throws {
    try box.run("truncate -s \(megabytes)M a.\(type); popcue in 1h T --attach a.\(type); truncate -s +1 a.\(type)")
    #expect(try box.attempt("popcue in 1h T --attach a.\(type)").status == 2)
  }

  @Test func runAttachesWhatItsCommandMade() throws {
    try box.run("popcue run --title Plot --attach plot.png -- touch plot.png")
    #expect(try server.popup("Plot").hints["image-path"] != nil)
  }

  @Test func runKeepsTheStatusAndTheLog() throws {
    let outcome = try box.attempt("popcue run --log --title Build -- sh -c 'echo out; echo err >&2; exit 7'")
    #expect(outcome.status == 7)
    #expect(outcome.output == "out")
    #expect(outcome.errors == "err")
    let popup = try server.popup("Build")
    #expect(popup.body.hasPrefix("Failed with status 7 after"))
    try box.write("#!/bin/sh\nsort \"$1\" >~/opened", to: box.bin + "/xdg-open", isExecutable: true)
    server.click("log", on: popup)
    try box.expect(file: "opened", toHold: "err\nout")
  }

  @Test func aPushPayloadBecomesContentAndNamesNoFileOrCommand() throws {
    try box.write(
      #"{"aps": {"alert": {"title": "Hi", "body": "<b>"}, "sound": "/etc/x.wav", "thread-id": "t"}, "#
        + #""on": {"default": "touch owned"}, "icon": "/etc/hostname", "n": 7}"#, to: "p.json")
    try box.run("popcue push p.json --app chat")
    let popup = try server.popup("Hi")
    #expect(popup.body == "&lt;b&gt;")
    #expect(popup.icon.isEmpty)
    #expect(popup.hints["sound-file"] == nil)
    let item = try #require(box.run("popcue list --delivered --json").json.list?.first)
    #expect(item["info"]?["n"] == .integer(7))
    #expect(item["on"] == nil)
    #expect(item["thread"] == .text("t"))
  }
}
