import Glibc
import PopcueBasics
import PopcueBus
import PopcueSystem
import PopcueTestSupport
import Testing

/// Against the real ntfy and pywebpush. `make test-push` runs these, and `make test` does not.
@Suite(.serialized) struct NtfyTests {
  private static let keepPopupsUp = "xfconf-query -c xfce4-notifyd -p /expire-timeout -n -t int -s 120"
  private static let guide = "docs/guide/other-machines.md"
  private static let exampleServer = "https://ntfy.example.org"

  @Test func theGuideWorksAsPrinted() throws {
    let box = try Session(with: ["popcue-push"])
    let ntfy = try Ntfy(in: box)
    try Walkthrough(in: box, replacing: [Self.exampleServer: ntfy.url]).follow(Self.guide)
    #expect(try box.column("url", of: "subscriptions") == [])
  }

  @Test func aMessageFromCurlIsARealPopupWhoseButtonsWork() throws {
    let box = try Desktop("xfce", with: ["popcue-push"])
    let ntfy = try Ntfy(in: box)
    box.environment["SERVER"] = ntfy.url
    try box.write("#!/bin/sh\necho \"$1\" >~/opened", to: box.bin + "/xdg-open", isExecutable: true)
    try box.run(Self.keepPopupsUp)
    let publishing = try Checkout.example(in: Self.guide, startingWith: "curl")
    try box.run("popcue subscribe $SERVER/jobs; " + publishing.replacing(Self.exampleServer, with: ntfy.url))
    try box.popup("Backup")
    try box.screenshot("push-subscription")
    try box.click("Log", on: "Backup")
    try box.expect(file: "opened", toHold: "https://example.org/log")

    try box.run("curl -H 'Title: Login' -H 'Actions: copy, Copy code, 4711' -d 'Your code' $SERVER/jobs")
    try box.click("Copy code", on: "Login")
    try eventually("the clipboard") { try box.attempt("xclip -o -selection clipboard").output == "4711" }
  }

  @Test func theChatExampleGetsAPictureAClickAndASilentPush() throws {
    let box = try Desktop("xfce", with: ["popcue-push", "popcue-example-chat", "popcue-example-chat-service"])
    let ntfy = try Ntfy(in: box)
    try box.run(
      """
      install -D -t $XDG_DATA_HOME/applications $CHECKOUT/Sources/Examples/Chat/*.desktop
      install -D -t $XDG_DATA_HOME/popcue/extensions $CHECKOUT/Sources/Examples/ChatService/*.extension
      \(Self.keepPopupsUp)
      """)
    let registering = try box.start("popcue-example-chat \(ntfy.url) >subscription.json")
    try box.click("Allow", on: "“Chat” would like")
    try registering.finish()
    let upload = try box.run("curl -T $CHECKOUT/Sources/Examples/Coffee/cup.png \(ntfy.url)/pictures").json
    let send = "\(Ntfy.python) $CHECKOUT/Sources/Examples/Chat/send.py subscription.json"
    try box.run("\(send) 'Coffee is ready' \(upload["attachment"]?["url"]?.text ?? "")")
    try box.popup("Kitchen")
    try box.screenshot("push-chat")
    #expect(try box.column("attachments", of: "list --delivered").first?.contains(".png") == true)

    let transcript = try box.run("echo $XDG_DATA_HOME").output + "/popcue/groups/popcue-example-chat/transcript.txt"
    try box.click("Open", on: "Kitchen")
    try box.expect(file: transcript, toHold: "Opened kitchen")
    try eventually("the app to leave") { try !box.column("running", of: "apps").contains("true") }
    try box.run(send)
    try box.expect(file: transcript, toHold: "Opened kitchen\nRead elsewhere: kitchen")

    try box.run("\(send) \(String(repeating: "x", count: 4000))")
    try eventually("the cut") { try box.column("reason", of: "history").contains { $0.contains("over 3993 bytes") } }
  }

  @Test func filesUpdatesWithdrawalsAndCredentials() throws {
    let box = try Session(with: ["popcue-push"])
    let ntfy = try Ntfy(in: box, flags: "--auth-default-access deny-all")
    box.environment["TOPIC"] = ntfy.url + "/jobs"
    try box.run(
      """
      NTFY_PASSWORD=sesame \(Ntfy.program) user -c ntfy/empty.yml --auth-file ntfy/auth.db add --role admin ann
      \(Ntfy.program) token -c ntfy/empty.yml --auth-file ntfy/auth.db add ann 2>&1 | grep -o 'tk_[a-z0-9]*' >token
      """)
    #expect(try box.attempt("popcue subscribe $TOPIC").errors.contains("403"))
    #expect(try box.attempt("echo no | popcue subscribe $TOPIC --user ann").errors.contains("401"))
    try box.run("echo sesame | popcue subscribe $TOPIC --user ann; popcue subscribe $TOPIC --token-file token")

    let curl = "curl -fsS -u ann:sesame"
    try box.run("\(curl) -H 'Title: Cup' -H 'Filename: cup.png' -T $CHECKOUT/Sources/Examples/Coffee/cup.png $TOPIC")
    #expect(try box.server.popup("Cup").hints["image-path"]?.string?.lastPathPiece == "cup.png")
    try box.run("\(curl) -H 'Title: Half' -d 50 $TOPIC/copy")
    let first = try box.server.popup("Half")
    try box.run("\(curl) -H 'Title: Whole' -H 'Markdown: yes' -d '**100**' $TOPIC/copy")
    #expect(try box.server.popup("Whole").replaces == first.id)
    #expect(try box.server.popup("Whole").body == "100")
    try box.run("\(curl) -X PUT $TOPIC/copy/clear")
    try eventually("the withdrawal") { try box.server.closed.contains(first.id) }
  }

  /// Each connection has a process of its own, so that killing those drops them and leaves the server alone.
  private static func proxy(from port: Int, to ntfy: Ntfy) -> String {
    "exec socat TCP-LISTEN:\(port),bind=127.0.0.1,fork,reuseaddr TCP:127.0.0.1:\(ntfy.port)"
  }

  @Test func aHundredTopicsAndAFlappingNetworkEarnNoRefusal() throws {
    let box = try Session(with: ["popcue-push"])
    let ntfy = try Ntfy(in: box)
    let port = try box.freePort()
    let proxy = try box.start(Self.proxy(from: port, to: ntfy))
    let url = "http://127.0.0.1:\(port)"
    try eventually("the proxy") { try box.attempt("popcue subscribe \(url)/t1").status == 0 }
    try box.run("for n in {2..32}; do popcue subscribe \(url)/t$n; done", within: .minutes(2))
    try box.run("popcue subscribe \(url)/$(seq -s, -f t%g 33 100)")
    for round in 1...3 {
      try box.run("pkill -KILL -P \(proxy.id); for n in {1..100}; do \(Ntfy.publisher) -d x \(ntfy.url)/t$n; done")
      try eventually("every message") {
        try box.column("messages", of: "subscriptions") == Array(repeating: "\(round)", count: 100)
      }
    }
    #expect(ntfy.refusalCount == 0)
    // The limit is in force, and a refusal would have been seen.
    try box.attempt("for n in {1..61}; do curl -s \(ntfy.url)/t1/json?poll=1; done")
    #expect(ntfy.refusalCount > 0)
  }

  @Test func moreFilesThanTheLimitAllowsEarnOneRefusalAndLoseNoMessage() throws {
    let box = try Session(with: ["popcue-push"])
    let ntfy = try Ntfy(in: box)
    try box.run("popcue subscribe \(ntfy.url)/jobs")
    try box.stopService()
    let upload = "\(Ntfy.publisher) -H 'Filename: cup.png' -T $CHECKOUT/Sources/Examples/Coffee/cup.png"
    try box.run("for n in {1..80}; do \(upload) \(ntfy.url)/jobs; done; sleep 1")
    let rows = try eventually(
      "every message", within: .minutes(1),
      find: {
        let rows = try box.run("popcue list --delivered --json").json.list ?? []
        return rows.count { $0["state"] == .text("listed") } == 80 ? rows : nil
      })
    #expect((50..<80).contains(rows.count { $0["attachments"] != nil }))
    #expect(ntfy.refusalCount == 1)
  }

  @Test func ofALongBacklogTheNewestAreKeptAndEachSequenceEndsOnItsLast() throws {
    let box = try Session(with: ["popcue-push"])
    let ntfy = try Ntfy(in: box)
    try box.run("popcue subscribe \(ntfy.url)/flood,copy")
    try box.stopService()
    try box.run(
      """
      \(Ntfy.publisher) '\(ntfy.url)/flood/publish?title=[1-3300]' >/dev/null
      for n in {1..60}; do \(Ntfy.publisher) '\(ntfy.url)/{copy,flood}/publish?sid=a&title=Step'$n >/dev/null; done
      sleep 1
      """, within: .minutes(3))
    try eventually("the backlog", within: .minutes(2)) {
      try box.column("messages", of: "subscriptions") == ["60", "3000"]
    }
    #expect(try box.column("title", of: "list --delivered copy/a") == ["Step60"])
    let history = try box.run("popcue history --json").json.list ?? []
    #expect(history.compactMap { $0["title"]?.text.flatMap { Int($0) } }.sorted() == Array(361...3300))
    #expect(
      history.compactMap { $0["reason"]?.text }.filter { $0.contains("flood") }.map { $0.filter(\.isNumber) } == ["360"]
    )
  }

  @Test func aThousandMessagesOutliveAHundredKills() throws {
    let box = try Session(with: ["popcue-push"])
    let ntfy = try Ntfy(in: box)
    // A hundred restarts in a minute are over any limit, so here Popcue comes from the publisher's address.
    let port = try box.freePort()
    let proxy = try box.start(Self.proxy(from: port, to: ntfy) + ",bind=127.0.0.2")
    try eventually("the proxy") { try box.attempt("popcue subscribe http://127.0.0.1:\(port)/jobs").status == 0 }

    var random = SeededGenerator()
    var drops = 0
    for round in 0..<100 {
      try eventually("the stream") { try box.column("state", of: "subscriptions") == ["connected"] }
      let transport = try eventually("the transport", find: { box.transportID })
      let publishing = try box.start(
        "for n in {0..9}; do \(Ntfy.publisher) -H 'Title: \(round)-'$n -d x \(ntfy.url)/jobs; done")
      SystemClock.pause(.milliseconds(random.number(0..<60)))
      if random.oneIn(3), try box.attempt("pkill -KILL -P \(proxy.id)").status == 0 {
        drops += 1
        SystemClock.pause(.milliseconds(random.number(0..<600)))
      }
      if random.oneIn(2) { try box.killService() } else { kill(transport, SIGKILL) }
      try eventually("the transport to end") { box.transportID != transport }
      #expect(try publishing.finish().lines.count == 10)
    }
    try eventually("every message") { try box.column("messages", of: "subscriptions") == ["1000"] }
    let titles = try box.run("popcue history --json").json.list?.compactMap { entry in
      entry["id"]?.text?.hasPrefix("jobs/") == true ? entry["title"]?.text : nil
    }
    #expect(titles?.sorted() == (0..<1000).map { "\($0 / 10)-\($0 % 10)" }.sorted())
    #expect(drops > 10)
  }
}
