import Glibc
import PopcueBasics
import PopcueBus
import PopcueFiles
import PopcueSystem
import PopcueTestSupport
import Testing

struct SubscriptionTests {
  @Test func theTransportRunsOnlyWhileThereIsASubscription() throws {
    let remote = try Remote()
    let box = remote.box
    try box.run("popcue list")
    #expect(box.transportID == nil)
    try remote.publish(#"{"title": "Earlier"}"#)
    try box.run("popcue subscribe $SERVER/jobs/json; popcue subscribe $SERVER/jobs/")
    #expect(try box.column("url", of: "subscriptions") == [remote.url + "/jobs"])
    #expect(box.read("/proc/\(box.serviceID ?? 0)/maps")?.contains("libcurl") == false)

    try remote.order("drop")
    try remote.publish(#"{"message": "**It** failed", "content_type": "text/markdown", "tags": ["warning", "x1"]}"#)
    #expect(try remote.server.popup("⚠️ jobs").body == "It failed\nTags: x1")
    #expect(try box.column("title", of: "history") == ["⚠️ jobs"])
    #expect(try box.column("last-title", of: "subscriptions") == ["It failed"])
    #expect(try box.run("popcue doctor").output.contains("\(remote.url)/jobs: connected"))

    #expect(try box.attempt("popcue unsubscribe $SERVER/job").status == 6)
    try box.run("popcue unsubscribe $SERVER/jobs")
    try eventually("the transport to leave") { box.transportID == nil }
  }

  @Test func everyKindOfButtonWorksAfterARestart() throws {
    let remote = try Remote.subscribed()
    let box = remote.box
    try box.write("#!/bin/sh\ncat >~/copied", to: box.bin + "/xclip", isExecutable: true)
    let actions = """
      [{"action": "view", "label": "Log", "url": "https://example.org/log"}, \
      {"action": "copy", "label": "Code", "value": "$(id) 12"}, \
      {"action": "http", "label": "Go", "url": "$SERVER/status/200", "method": "PUT", "body": "now", \
      "headers": {"Authorization": "Key k"}}, {"action": "http", "label": "Bad", "url": "$SERVER/status/500"}]
      """
    let keys = ["default", "log", "code", "go", "bad"]
    for key in keys {
      try remote.publish(#"{"title": "\#(key)", "click": "mailto:a@example.org", "actions": \#(actions)}"#)
    }
    #expect(try remote.server.popup("bad").actions.contains("Go (127.0.0.1)"))
    #expect(!remote.requests.contains { $0.contains(" /status") })
    #expect(try !box.run("popcue list --delivered --json").output.contains("Key k"))

    try box.run("popcue unsubscribe --all")
    try box.killService()
    try box.run("popcue list")
    for key in keys {
      try remote.server.click(key, on: remote.server.popup(key, number: 2))
      if key == "default" { try box.expect(file: "opened", toHold: "mailto:a@example.org") }
    }
    try box.expect(file: "opened", toHold: "mailto:a@example.org\nhttps://example.org/log")
    try box.expect(file: "copied", toHold: "$(id) 12")
    #expect(try remote.server.popup("“Bad (127.0.0.1)” failed").body.contains("status 500"))
    #expect(try box.run("COLUMNS=200 popcue history").output.contains(": failed, the server answered"))
    try eventually("the request") { remote.requests.contains("PUT /status/200 Key k 'now'") }
    try eventually("the transport to leave") { box.transportID == nil }
  }

  @Test func filesComeFromItsOwnServerWithItsCredentials() throws {
    let remote = try Remote()
    try remote.box.run("echo tk_1 | popcue subscribe $SERVER/jobs --token-file -")
    try remote.publish(
      #"{"title": "T", "attachment": {"name": "../a.png", "url": "$SERVER/file/a.png"}, "icon": "$SERVER/file/../x/i"}"#
    )
    let popup = try remote.server.popup("T")
    let image = try #require(popup.hints["image-path"]?.string)
    #expect(image.hasPrefix(remote.box.data.files))
    try remote.box.run("cmp \(image) $CHECKOUT/Sources/Examples/Coffee/cup.png")
    #expect(popup.icon.hasPrefix(remote.box.data.files))
    #expect(!popup.actions.contains("attachment"))
    #expect(remote.requests.contains("GET /file/a.png Bearer tk_1 ''"))
    #expect(remote.requests.contains("GET /x/i - ''"))
    #expect(remote.box.copies(of: "a.png").contains(image))
    try remote.server.click("default", on: popup)
    try eventually("the copies to go") { remote.box.copies(of: "a.png").isEmpty }
  }

  @Test func aFileThatIsNotThereYetIsAskedForAgain() throws {
    let remote = try Remote.subscribed()
    try remote.publish(#"{"title": "T", "attachment": {"name": "late.png", "url": "$SERVER/file/late.png"}}"#)
    #expect(try remote.server.popup("T").hints["image-path"]?.string?.lastPathPiece == "late.png")
    #expect(remote.requests.count { $0.hasPrefix("GET /file/late.png") } == 3)
  }

  @Test func anExportHasNoButtonThatWouldDoNothing() throws {
    let remote = try Remote.subscribed()
    let box = remote.box
    try remote.publish(
      """
      {"id": "m", "title": "T", "actions": [{"action": "http", "label": "Go", "url": "$SERVER/status/200"}, \
      {"action": "view", "label": "Log (all)", "url": "https://example.org"}]}
      """)
    try remote.server.popup("T")
    try box.run("popcue snooze jobs/m 1h; popcue export >all; popcue edit jobs/m --open More=https://example.org/more")
    #expect(try box.run("popcue list --format '{actions}'").output.contains("Go (127.0.0.1)"))
    let released = #"sed -i 's/"actions":\[/&{"id":"go","label":"Go (127.0.0.1)"},/' all; grep -q Go all"#
    for change in ["! grep -q Go all", released] {
      let buttons = try box.run("\(change); popcue import all; popcue list --format '{actions}'").output
      #expect(buttons.contains("Log (all)") && !buttons.contains("Go"), "\(buttons)")
    }
  }

  @Test func topicsShareAStreamAndAForbiddenOneCostsOnlyItself() throws {
    let remote = try Remote()
    let box = remote.box
    try remote.publish(#"{"title": "Earlier"}"#, to: "c")
    #expect(try box.run("popcue subscribe $SERVER/a,b --json").json.list?.count == 2)
    try box.run("popcue subscribe $SERVER/c,d,e")
    let stream = remote.requests.last { $0.contains("/json") && !$0.contains("poll") }
    #expect(stream?.pieces(separatedBy: "/")[1] == "a,b,c,d,e")

    try remote.order("demand", "Bearer tk_1", on: "b")
    try remote.order("drop", on: "a")
    let states = ["connected", "refused", "connected", "connected", "connected"]
    try eventually("the others to go on") { try box.column("state", of: "subscriptions") == states }
    try remote.order("demand", "Bearer tk_1", on: "g")
    #expect(try box.attempt("popcue subscribe $SERVER/f,g").errors.contains("only 1 of 2 topics: cannot connect"))
    try box.run("popcue unsubscribe $SERVER/b,d")
    for topic in ["a", "d", "e", "f"] { try remote.publish(#"{"title": "\#(topic)"}"#, to: topic) }
    for topic in ["a", "e", "f"] { try remote.server.popup(topic) }
    #expect(try box.column("messages", of: "subscriptions") == ["1", "0", "1", "1"])
  }

  @Test func aTopicThatOpenedBesideARefusedOneMissesNothingAfterTheReply() throws {
    let remote = try Remote()
    try remote.order("demand", "Bearer tk_1", on: "secret")
    #expect(try remote.box.attempt("popcue subscribe $SERVER/jobs,secret").errors.contains("only 1 of 2 topics"))
    try remote.order("hide", #"{"title": "At once"}"#)
    try remote.order("drop")
    try remote.server.popup("At once")
  }

  @Test func beingToldToSlowDownRestsTheWholeServer() throws {
    let remote = try Remote.subscribed()
    try remote.box.run("echo tk_1 | popcue subscribe $SERVER/other --token-file -")
    try remote.order("answer", "429")
    try remote.order("drop")
    try eventually("the refusal") { try remote.box.column("reason", of: "subscriptions")[0].contains("429") }
    let asked = { remote.requests.count { $0.contains("/json") } }
    let before = asked()
    try remote.order("answer", "200")
    try remote.order("drop", on: "other")
    try remote.box.run("sleep 3")
    #expect(asked() == before)
    try eventually("both", within: .seconds(30)) {
      try remote.box.column("state", of: "subscriptions") == ["connected", "connected"]
    }
  }

  @Test func credentialsAreCheckedAndNeverShown() throws {
    let remote = try Remote()
    let box = remote.box
    try remote.order("demand", "Basic YW5uOnNlc2FtZQ==")
    #expect(try box.attempt("popcue subscribe $SERVER/jobs").errors.hasSuffix("Log in with --token-file or --user."))
    #expect(
      try box.attempt("echo no | popcue subscribe $SERVER/jobs --user ann").errors.contains("credentials are wrong"))
    #expect(try box.column("url", of: "subscriptions").isEmpty)
    for line in ["http://ann:sesame@127.0.0.1:1/jobs", "$SERVER/jobs --user ann:sesame", "$SERVER/jobs?auth=sesame"] {
      let outcome = try box.attempt("popcue subscribe \(line)")
      #expect(outcome.status == 2)
      #expect(!outcome.errors.contains("sesame"))
    }
    try box.run("printf 'sesame\\r\\n' | popcue subscribe $SERVER/jobs --user ann")

    try remote.order("demand", "Bearer another")
    try remote.order("drop")
    try remote.expectState("refused")
    try remote.server.popup("No messages can come from \(remote.url)/jobs")
    let shown = try box.run(
      """
      popcue subscriptions --json; popcue doctor; popcue export; popcue history --json; cat \(box.data.log)
      gdbus call -e -d org.popcue.Scheduler1 -o /org/popcue/Scheduler1 -m org.popcue.Scheduler1.ListSubscriptions '{}'
      cat /proc/\(box.transportID ?? 0)/{cmdline,environ}
      """)
    #expect(shown.output.contains("401"))
    #expect(!shown.output.contains("sesame"))
    try box.run("echo another | iconv -t utf-16 >token; popcue subscribe $SERVER/jobs --token-file token")
    try remote.expectState("connected")
  }

  @Test func subscribingAgainKeepsWhatIsNotNamed() throws {
    let remote = try Remote(overTLS: true)
    let box = remote.box
    try box.run("echo tk_1 | popcue subscribe $SERVER/jobs --app alerts --ca-file ca.pem --token-file -")
    try remote.order("demand", "Bearer tk_2")
    try box.run("echo tk_2 | popcue subscribe $SERVER/jobs --token-file -")
    #expect(try box.column("app", of: "subscriptions") == ["alerts"])
    try box.run("popcue subscribe $SERVER/jobs --app other")
    #expect(try box.column("app", of: "subscriptions") == ["other"])
    try remote.expectStreamGoesOn()
    let first = try box.run("popcue register chat --server $SERVER --ca-file ca.pem").output
    #expect(try box.run("echo tk_3 | popcue register chat --token-file -").output == first)
  }

  /// 0.0.0.0 leads to this machine, though nothing in the address says so.
  @Test func credentialsGoToAnotherMachineWithoutTLSOnlyIfAllowed() throws {
    let remote = try Remote()
    let box = remote.box
    box.environment["FAR"] = remote.url.replacing("127.0.0.1", with: "0.0.0.0")
    try box.run("popcue apps set chat push-server=$FAR")
    for command in ["subscribe $FAR/jobs --token-file -", "subscribe $FAR/jobs --user ann", "register chat --user ann"]
    {
      let outcome = try box.attempt("echo secret | popcue \(command)")
      #expect(outcome.status == 2 && outcome.errors.contains("--allow-http"), "\(outcome)")
    }
    #expect(remote.requests.isEmpty)
    try box.run("echo secret | popcue subscribe $FAR/jobs --token-file - --allow-http")
    try box.killService()
    try box.run("popcue subscribe $FAR/jobs --app alerts")
    try remote.expectStreamGoesOn()
  }

  @Test func itSaysWhyItCannotConnect() throws {
    let remote = try Remote()
    let box = remote.box
    let refusals = try [
      "http://127.0.0.1:\(box.freePort())/jobs": "the connection failed", "$SERVER/a/page": "not an ntfy server",
      "$SERVER": "names no topic", "${SERVER#*//}/jobs": "start its address with http://",
      "ftp://127.0.0.1/jobs": "must start with http", "$SERVER/a,b!": "is no topic",
    ]
    for (url, words) in refusals { #expect(try box.attempt("popcue subscribe \(url)").errors.contains(words)) }
    try box.run("rm \(box.bin)/popcue-push")
    let outcome = try box.attempt("popcue subscribe $SERVER/jobs")
    #expect(outcome.status == 5)
    #expect(outcome.errors.contains("popcue-push is not running: it is not installed"))
  }

  @Test func aChangeOfStateIsAnnounced() throws {
    let remote = try Remote.subscribed()
    let listener = try Peer(on: remote.box.connect(), listeningTo: "member='Updated'")
    try remote.order("answer", "503")
    try remote.order("drop")
    try eventually("the signal") { !listener.received("Updated").isEmpty }
  }

  @Test func whatCameDuringAnOutageIsOneSummary() throws {
    let remote = try Remote.subscribed()
    try remote.order("answer", "503")
    try remote.order("drop")
    try remote.expectState("retrying")
    try remote.publish((1...40).map { #"{"title": "\#($0)"}"# }.joined(separator: "\n"))
    // The server's clock counts whole seconds.
    try remote.box.run("sleep 1")
    try remote.order("answer", "200")
    try remote.server.popup("40 notifications came while you were offline")
    #expect(try remote.server.shownCount == 1)
    #expect(try remote.history.count == 41)
  }

  @Test func killingEitherProcessLosesAndRepeatsNothing() throws {
    let remote = try Remote.subscribed()
    for round in 1...6 {
      try remote.publish(#"{"title": "a\#(round)"}"#)
      let transport = try eventually("the transport", find: { remote.box.transportID })
      if round.isMultiple(of: 2) { try remote.box.killService() } else { kill(transport, SIGKILL) }
      try eventually("the transport to end") { remote.box.read("/proc/\(transport)/cmdline")?.isEmpty != false }
      try remote.publish(#"{"title": "b\#(round)"}"#)
      try remote.expectState("connected")
    }
    #expect(Files.resolved("/proc/\(remote.box.transportID ?? 0)/fd/2") == remote.box.data.log)
    // A live message overtakes those that are being replayed, unless a keepalive has ended the replay.
    try remote.order("raw", #"{"event": "keepalive"}"#)
    try remote.expectStreamGoesOn()
    let expected = (1...6).flatMap { ["a\($0)", "b\($0)"] } + ["Afterwards"]
    #expect(
      try remote.box.column("title", of: "history").filter { !$0.contains("offline") }.sorted() == expected.sorted())
  }

  @Test func aStreamThatMissesTwoKeepalivesIsOpenedAgain() throws {
    let remote = try Remote.subscribed()
    let opened = try #require(Int(remote.box.run("date +%s").output))
    for step in 1...2 { try remote.order("raw", #"{"event": "keepalive", "time": \#(opened + step)}"#) }
    try remote.order("hide", #"{"title": "Missed"}"#)
    try remote.server.popup("Missed")
  }

  @Test func aMessageThatIsCachedJustAfterTheReplayIsFound() throws {
    let remote = try Remote.subscribed()
    try remote.order("straggle", #"{"title": "Between"}"#)
    try remote.order("drop")
    try remote.server.popup("Between")
  }

  @Test func theUsersSwitchClosesTheStream() throws {
    let remote = try Remote.subscribed("--app alerts")
    try remote.box.run("popcue apps set alerts push=off")
    try remote.expectState("off")
    try eventually("the transport to leave") { remote.box.transportID == nil }
    #expect(try remote.box.attempt("popcue subscribe $SERVER/more --app alerts").errors.contains("push=on"))
    try remote.box.run("popcue apps set alerts push=on")
    try remote.expectStreamGoesOn()
    try remote.box.run("popcue apps forget alerts")
    #expect(try remote.box.column("url", of: "subscriptions").isEmpty)
  }
}
