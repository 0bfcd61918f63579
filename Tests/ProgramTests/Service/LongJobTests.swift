import PopcueBasics
import PopcueBus
import PopcueFiles
import PopcueModel
import PopcueSystem
import PopcueTestSupport
import PopcueWire
import Testing

/// Jobs that take many turns, as callers see them.
struct LongJobTests {
  let box: Session

  init() throws {
    box = try Session()
  }

  func fill(_ count: Int) throws {
    try box.run(
      #"for n in $(seq \#(count)); do echo "{\"id\": \"r$n\", \"title\": \"T\", \"in\": \"1d\"}"; done | popcue import -"#
    )
  }

  @Test func aCallerSeesItsOwnCancelFinishedWhileOthersAreServed() throws {
    try fill(2000)
    let bus = try box.connect()
    var order: [String] = []
    bus.call(Interface.cancel.message(.with { $0.isAll = true })) { reply in
      order.append("cancelled \((try? Tally(arguments: reply.get(), strict: false).count) ?? 0)")
    }
    bus.call(Endpoint(Interface.endpoint.name, "/", interface: "org.freedesktop.DBus.Peer").call("Ping")) { _ in
      order.append("ping")
    }
    let page = try Page<Pending>(arguments: bus.call(Interface.listPending.message(Query())), strict: false)
    try eventually("the replies") {
      bus.pump()
      return order.count == 2
    }
    #expect(page.items.isEmpty)
    #expect(order == ["ping", "cancelled 2000"])
  }

  @Test func cancellingAllIsFinishedAfterACrash() throws {
    try fill(5000)
    let bus = try box.connect()
    bus.send(Interface.cancel.message(.with { $0.isAll = true }))
    try eventually("it to begin") { try box.call(Interface.status, Nothing()).pendingCount < 5000 }
    try box.killService()
    try box.run("popcue in 1h After")
    try eventually("it to end") { try box.call(Interface.status, Nothing()).pendingCount == 1 }
    #expect(try box.column("title", of: "list") == ["After"])
  }

  @Test func popupsThatALeavingServiceTakesDownComeBack() throws {
    try fill(3000)
    try box.run("popcue send Open --action ok=OK")
    let popup = try box.server.popup("Open")
    let bus = try box.connect()
    // The long job keeps the service there to hear the server's signal.
    bus.send(
      Interface.cancel.message(
        .with { selection in
          selection.isAll = true
          selection.includesDelivered = false
        }))
    try bus.call(Endpoint.bus.call("GetId"))
    try box.call(Interface.quit, Nothing())
    try box.server.expect(closed: [popup])
    try box.server.close(popup, reason: 3)
    try eventually("the service to give up its name") { box.serviceID == nil }
    try box.run("popcue list")
    try box.server.popup("Open", number: 2)
  }

  @Test func theServiceLeavesWithItsBusThoughCallsAreQueued() throws {
    try box.stopServer()
    let service = try box.start("exec popcued")
    try eventually("the service") { box.serviceID != nil }
    let bus = try box.connect()
    var request = Request()
    request.content.title = "T"
    request.schedule.trigger = .interval(.hours(1))
    for _ in 0..<1000 { bus.send(Interface.add.message(request)) }
    try bus.call(Endpoint.bus.call("GetId"))
    try eventually("the first to be stored") { try box.call(Interface.status, Nothing()).pendingCount > 0 }
    box.jobs["session"] = nil
    #expect(try service.finish().status == 0)
  }

  @Test func manyIDsAreCancelledAndTheUnknownOnesNamed() throws {
    try fill(300)
    let outcome = try box.attempt("popcue cancel --json $(seq -f r%g 301) r1")
    #expect(try outcome.json == .fields(["cancelled": .integer(300), "unknown": .list([.text("r301")])]))
  }

  @Test func aLargeInboxIsTakenInOnceAndInOrder() throws {
    try box.run("for n in $(seq 120); do env -u DBUS_SESSION_BUS_ADDRESS popcue in 1h T$n --id $((n % 60)); done")
    try box.run("popcue list")
    try eventually("the inbox") { box.data.inboxFiles.isEmpty }
    #expect(try box.column("title", of: "list").sorted() == (61...120).map { "T\($0)" }.sorted())
    #expect(try box.column("outcome", of: "history").count == 60)
  }

  @Test func appsAreListedInPages() throws {
    try box.run(#"for n in $(seq 300); do echo "{\"kind\": \"app\", \"app\": \"a$n\"}"; done | popcue import -"#)
    #expect(try box.call(Interface.listApps, Query()).items.count == 250)
    #expect(try box.column("app", of: "apps") == (1...300).map { "a\($0)" }.sorted())
  }

  @Test func aCommandsErrorsAreKeptOnlyAtTheirEnd() throws {
    let command = "head -c 20M /dev/zero >&2; stat -Lc %F /dev/fd/2 >kind; echo >&2; echo last words >&2; exit 3"
    try box.run("popcue send T --id t --on default='\(command)'; popcue respond t default")
    #expect(try box.server.popup("The command for “T” failed").body == "It ended with status 3: last words")
    #expect(box.read("kind") == "fifo")
    #expect(try box.column("reason", of: "history t") == ["its command ended with status 3: last words"])
    let stored = try box.run(
      "sqlite3 \(box.dataFolder)/store.sqlite \"SELECT hex(record) FROM history WHERE id = 't'\"")
    #expect(try !stored.output.contains(box.run("printf 'ended with' | basenc --base16").output))
  }

  @Test func aCommandCanStillWriteErrorsOnceTheServiceHasGone() throws {
    let command = "touch started; until [ -e go ]; do sleep 0.05; done; echo oops >&2 && echo fine >result"
    try box.run("popcue send T --id t --on default='\(command)'; popcue respond t default")
    try box.expect(file: "started", toHold: "")
    try box.killService()
    try box.write("", to: "go")
    try box.expect(file: "result", toHold: "fine")
  }

  @Test func filesThatAnAppWasToldOfLastUntilItLeaves() throws {
    try box.run("echo pixels >a.png; popcue in 1h T --id t --attach a.png")
    let app = try box.connect()
    try app.call(Interface.attach.message(.with { $0.app = Key.defaultApp }))
    let listed = try Page<Pending>(arguments: app.call(Interface.listPending.message(Query())), strict: false)
    let request = try #require(listed.items.first?.request)
    try app.call(Interface.cancel.message(.with { $0.ids = ["t"] }))
    // Once this one's copy has gone, the first would have too.
    try box.run("popcue in 1h Other --id other --attach a.png; popcue cancel other; rm a.png")
    try eventually("the other copy to go") { Files.names(in: box.dataFolder + "/files").count < 2 }
    try app.call(Interface.add.message(request))
    app.close()
    try eventually("the first copy to go") { !Files.exists(request.content.attachments[0].path) }
    let path = try box.run("popcue list --json").json.list?.first?["attachments"]?.list?.first?.text
    #expect(path.flatMap(box.read) == "pixels")
  }
}
