import PopcueBasics
import PopcueBus
import PopcueTestSupport
import Testing

struct RegistrationTests {
  @Test func aRegistrationIsTheSameOnEveryCallUntilItsServerChanges() throws {
    let remote = try Remote()
    let box = remote.box
    #expect(try box.attempt("popcue register chat").errors.contains("no server is named"))
    let lines = try box.run("for n in 1 2 3; do popcue register chat --server $SERVER >$n & done; wait; cat 1 2 3")
      .lines
    #expect(lines.count == 3)
    #expect(Set(lines).count == 1)
    try box.killService()
    let first = try box.run("popcue register chat --server $SERVER/").json
    #expect(first.json == lines[0])
    #expect(first["endpoint"]?.text?.wholeMatch(of: /http:.*\/up[a-z0-9]{12}\?up=1/) != nil)
    let shown = try box.run("popcue subscriptions --json; popcue doctor; popcue export; popcue apps --json").output
    #expect(!shown.contains(Remote.topic(of: first)))
    #expect(try !shown.contains(#require(first["keys"]?["auth"]?.text)))

    let chosen = try Remote()
    try box.run("popcue unsubscribe --all; popcue apps set chat push-server=\(chosen.url)")
    #expect(try box.column("url", of: "subscriptions") == [remote.url])
    #expect(try box.attempt("echo tk_1 | popcue register chat --server $SERVER --token-file -").status == 2)
    #expect(chosen.requests.isEmpty)
    #expect(try box.run("popcue register chat --server $SERVER").output.contains(chosen.url))
    #expect(try box.column("url", of: "subscriptions") == [chosen.url])
    try box.run("popcue unregister chat")
    #expect(try box.attempt("popcue unregister chat").status == 6)
  }

  @Test func theSwiftCalls() throws {
    let remote = try Remote(with: ["probe"])
    let outcome = try remote.box.run("probe registration $SERVER")
    #expect(outcome.lines == ["false", "same", "true", "false", "different"])
    try remote.box.run("popcue apps set probe push=off")
    #expect(try remote.box.run("probe registration $SERVER").output.contains("notificationsNotAllowed"))
  }

  @Test func theChatExample() throws {
    let (remote, subscription) = try chat()
    let transcript = transcript(in: remote)
    try remote.seal(
      #"{"aps": {"alert": {"title": "Hi"}, "mutable-content": 1}, "room": "hall", "image": "\#(remote.url)/file/a.png"}"#,
      for: subscription)
    let popup = try remote.server.popup("Hi")
    try remote.box.run("cmp \(popup.hints["image-path"]?.string ?? "") $CHECKOUT/Sources/Examples/Coffee/cup.png")
    try remote.server.click("default", on: popup)
    try remote.box.expect(file: transcript, toHold: "Opened hall")

    try eventually("the app to leave") { try remote.box.column("running", of: "apps").allSatisfy { $0 == "false" } }
    try remote.seal(#"{"aps": {"content-available": 1}, "room": "hall"}"#, for: subscription)
    try remote.box.expect(file: transcript, toHold: "Opened hall\nRead elsewhere: hall")
  }

  @Test(arguments: [true, false])
  func aClickStartsAnAppThatHasNeverRun(isSealed: Bool) throws {
    let remote = try installedChat()
    let payload = #"{"aps": {"alert": {"title": "Hi"}}, "room": "hall"}"#
    if isSealed {
      try remote.seal(payload, for: remote.box.run("popcue register popcue-example-chat --server $SERVER").json)
    } else {
      try remote.box.run("echo '\(payload)' | popcue push - --app popcue-example-chat")
    }
    try remote.server.click("default", on: remote.server.popup("Hi"))
    try remote.box.expect(file: transcript(in: remote), toHold: "Opened hall")
  }

  @Test func aTopicOnlyBorrowsAnAppsSettings() throws {
    let remote = try Remote()
    try remote.box.write("[Desktop Entry]\nType=Application\nName=E\nExec=true", to: "editor.desktop")
    try remote.box.run(
      "install -D -t .local/share/applications editor.desktop; popcue subscribe $SERVER/jobs --app editor")
    try remote.publish(#"{"title": "Hi"}"#)
    let popup = try remote.server.popup("Hi")
    #expect(popup.appName == "E")
    try remote.server.click("default", on: popup)
    try eventually("the click") { try remote.box.run("popcue history").output.contains("clicked") }
    #expect(try Set(remote.box.column("waiting-responses", of: "apps")) == ["0"])
  }

  @Test func aSwiftExtensionIsWarnedBeforeItsTimeIsUp() throws {
    let (remote, _) = try chat()
    try remote.box.write(#"{"aps": {"alert": "Hi"}, "image": "\#(remote.url)/file/slow.png"}"#, to: "payload")
    let outcome = try remote.box.run("popcue extensions try popcue-example-chat payload --timeout 5s --json")
    #expect(try outcome.json["content"]?["subtitle"] == .text("The picture is still loading"))
    #expect(outcome.errors.contains("! fetching"))
  }

  private func chat() throws -> (Remote, subscription: Value) {
    let remote = try installedChat()
    return (remote, try remote.box.run("popcue apps allow popcue-example-chat; popcue-example-chat $SERVER").json)
  }

  private func installedChat() throws -> Remote {
    let remote = try Remote(with: ["popcue-example-chat", "popcue-example-chat-service"])
    try remote.box.run(
      """
      install -D -t .local/share/applications $CHECKOUT/Sources/Examples/Chat/*.desktop
      install -D -t .local/share/popcue/extensions $CHECKOUT/Sources/Examples/ChatService/*.extension
      """)
    return remote
  }

  private func transcript(in remote: Remote) -> String {
    remote.box.dataFolder + "/groups/popcue-example-chat/transcript.txt"
  }
}
