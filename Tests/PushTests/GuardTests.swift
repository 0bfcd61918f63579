import PopcueBasics
import PopcueFiles
import PopcueSystem
import PopcueTestSupport
import Testing

/// What a hostile server or publisher can try. History names each refusal, memory stays low, and the stream goes on.
struct GuardTests {
  @Test func onlyLinksForTheWebAndForMailAreOpened() throws {
    let remote = try Remote.subscribed()
    try remote.publish(
      """
      {"title": "T", "click": "file:///etc/hostname", "icon": "/etc/hostname", "on": {"default": "touch owned"}, \
      "attachment": {"name": "a.png", "url": "file:///etc/hostname"}, \
      "actions": [{"action": "view", "label": "V", "url": "javascript:alert(1)"}, \
      {"action": "http", "label": "H", "url": "file:///etc/hostname"}]}
      """)
    let popup = try remote.server.popup("T")
    #expect(popup.actions == ["default", "Open"])
    #expect(popup.icon.isEmpty)
    for words in ["'click': 'file:///etc/hostname' was refused", "'javascript:alert(1)' was refused", "'H': "] {
      try remote.refusal(words)
    }
    try remote.server.click("default", on: popup)
    try remote.expectStreamGoesOn()
    #expect(remote.box.read("opened") == nil)
    #expect(remote.box.read("owned") == nil)
  }

  @Test func credentialsFollowNoRedirectToAnotherOrigin() throws {
    let remote = try Remote()
    let other = try Remote()
    try remote.box.run("echo tk_1 | popcue subscribe $SERVER/jobs --token-file -")
    try remote.publish(
      #"{"title": "File", "attachment": {"name": "a.png", "url": "$SERVER/file/away.png"}}"#,
      """
      {"title": "Button", "actions": [{"action": "http", "label": "Go", "url": "$SERVER/status/307?to=\(other.url)/x", \
      "headers": {"Authorization": "Key k"}}]}
      """)
    try remote.refusal("'a.png': a redirect to another origin, http://localhost")
    try remote.server.click("go", on: remote.server.popup("Button"))
    try remote.server.popup("“Go (127.0.0.1)” failed")

    try remote.order("answer", "302 /moved/json")
    try remote.order("drop")
    try eventually("a redirect within the origin") { remote.requests.contains("GET /moved/json Bearer tk_1 ''") }
    try remote.order("answer", "302 \(other.url)/jobs/json", on: "moved")
    try remote.order("drop", on: "moved")
    try remote.expectState("refused")
    #expect(try remote.refusal("origin, \(other.url), was refused")["outcome"] == .text("failed"))
    #expect(other.requests.isEmpty)
    #expect(!remote.requests.contains { $0.contains("/elsewhere") })
  }

  @Test func aFileOnAnotherHostIsALink() throws {
    let remote = try Remote.subscribed()
    let other = try Remote()
    let url = other.url + "/file/a.png"
    try remote.publish(#"{"title": "T", "attachment": {"name": "a.png", "url": "\#(url)"}, "icon": "\#(url)"}"#)
    try remote.refusal("'a.png': not fetched, since it is on another host")
    try remote.server.click("attachment", on: remote.server.popup("T"))
    try remote.box.expect(file: "opened", toHold: url)
    #expect(other.requests.isEmpty)
  }

  @Test func aDownloadThatIsTooLargeOrTooSlowHoldsUpNothingElse() throws {
    let remote = try Remote.subscribed()
    try remote.publish(
      #"{"title": "Slow", "attachment": {"name": "slow.png", "url": "$SERVER/file/slow.png"}}"#,
      #"{"title": "Big", "attachment": {"name": "big.png", "url": "$SERVER/file/big.png"}}"#,
      #"{"title": "Said", "attachment": {"name": "said.png", "url": "$SERVER/file/said.png", "size": 99999999}}"#)
    try remote.expectStreamGoesOn()
    try remote.refusal("'big.png': not fetched, since it is too large")
    try remote.refusal("'said.png': not fetched, since it is too large")
    try remote.refusal("'slow.png': the server was too slow")
    for title in ["Slow", "Big", "Said"] { #expect(try remote.server.popup(title).actions.contains("attachment")) }
    #expect(!remote.requests.contains { $0.hasPrefix("GET /file/said") })
    try eventually("the pieces to go") { Files.names(in: remote.box.data.scratch).isEmpty }
  }

  @Test func aLineThatIsEndlessOrNonsenseIsPassedOver() throws {
    let remote = try Remote.subscribed()
    try remote.order("raw", "nonsense\n" + #"{"id": "x", "event": "message", "title": 5}"#)
    try remote.order("raw", String(repeating: "[", count: 100_000))
    try remote.order("hide", #"{"message": "\#(String(repeating: "x", count: 2 << 20))"}"#)
    try remote.order("hide", #"{"title": "Behind it"}"#)
    try remote.order("endless")
    for words in ["not valid JSON", "'title': expected text", "levels of nesting", "a line over the limit"] {
      try remote.refusal(words)
    }
    try remote.server.popup("Behind it")
    try remote.expectStreamGoesOn()
  }

  @Test func aCertificateHasToBeTrusted() throws {
    let remote = try Remote(overTLS: true)
    let box = remote.box
    #expect(try box.attempt("popcue subscribe $SERVER/jobs").errors.contains("certificate is not trusted"))
    try remote.refusal("certificate is not trusted")
    let misnamed = remote.url.replacing("127.0.0.1", with: "localhost")
    #expect(try box.attempt("popcue subscribe \(misnamed)/jobs --ca-file ca.pem").errors.contains("not trusted"))
    #expect(try box.attempt("popcue subscribe $SERVER/jobs --ca-file key.pem").errors.contains("no certificate"))
    #expect(remote.requests.isEmpty)
    try box.run("popcue subscribe $SERVER/jobs --ca-file ca.pem")
    try remote.publish(#"{"title": "T", "actions": [{"action": "http", "label": "Go", "url": "$SERVER/status/200"}]}"#)
    try remote.server.click("go", on: remote.server.popup("T"))
    try eventually("the request") { try box.column("command", of: "history").contains("succeeded") }
    try remote.expectStreamGoesOn()
  }

  @Test func anAppGetsOnlyWhatItsOwnKeysOpen() throws {
    let remote = try Remote.subscribed()
    let own = try remote.box.run("popcue register chat --server $SERVER").json
    let other = try remote.box.run("popcue register other --server $SERVER").json
    let payload = #"{"aps": {"alert": {"title": "Sealed"}}, "Simulator Target Bundle": "other"}"#
    try remote.seal(payload, for: own, keys: other["keys"])
    try remote.seal(payload, for: own, cutTo: -1)
    try remote.seal(payload, for: own, cutTo: 50)
    try remote.publish(Value.object(["title": "Clear", "message": payload]).json, to: Remote.topic(of: own))
    try remote.seal("no JSON", for: own)
    try remote.seal(payload, for: own)
    try remote.server.popup("Sealed")
    #expect(try remote.server.shownCount == 1)
    let reasons = try remote.box.column("reason", of: "history --app chat")
    #expect(reasons.count { $0.contains("another key, or is cut short") } == 2)
    #expect(reasons.count { $0.contains("cut short, or was never encrypted") } == 2)
    #expect(reasons.count { $0.contains("cannot be read") } == 1)
    #expect(try remote.box.column("id", of: "history --app other").isEmpty)
    try remote.expectStreamGoesOn()
  }

  @Test func aFloodIsCountedAndItsLastMessageArrives() throws {
    let remote = try Remote.subscribed()
    try remote.order("flood", "12000")
    try remote.box.run("popcue in 1s Reminder")
    try remote.server.popup("Reminder")
    try eventually("the last message", within: .minutes(3)) {
      try remote.box.column("last-title", of: "subscriptions") == ["Flood 11999"]
    }
    let dropped = try remote.refusal("a flood")["reason"]?.text?.filter(\.isNumber)
    let taken = try remote.box.column("messages", of: "subscriptions")[0]
    #expect((dropped.flatMap { Int($0) } ?? 0) + (Int(taken) ?? 0) == 12000)
    #expect(Int(taken) ?? .max < 4000)
    try remote.expectStreamGoesOn()
  }
}
