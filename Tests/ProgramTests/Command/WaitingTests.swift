import Glibc
import PopcueBasics
import PopcueBus
import PopcueTestSupport
import Testing

struct WaitingTests {
  let box: Session
  let server: ScriptedServer

  init() throws {
    box = try Session()
    server = try box.server
  }

  @Test(arguments: [("yes", Int32(0)), ("no", 1)]) func askExitsWithTheAnswer(key: String, status: Int32) throws {
    let job = try box.start("popcue ask Q")
    server.click("default", on: try server.popup("Q"))
    server.click(key, on: try server.popup("Q", number: 2))
    let outcome = try job.finish()
    #expect(outcome.status == status)
    #expect(outcome.output == key)
  }

  @Test(arguments: [(UInt32(2), Int32(3), "dismiss"), (1, 4, "")])
  func closingEndsAWait(reason: UInt32, status: Int32, output: String) throws {
    let job = try box.start("popcue send T --wait")
    server.close(try server.popup("T"), reason: reason)
    let outcome = try job.finish()
    #expect(outcome.status == status)
    #expect(outcome.output == output)
  }

  @Test(arguments: ["snooze", "open", "dismiss"]) func puttingAQuestionOffDoesNotAnswerIt(answer: String) throws {
    try box.write("#!/bin/sh", to: box.bin + "/xdg-open", isExecutable: true)
    let job = try box.start(
      "popcue ask Q --id q --snooze 100ms --open Diff=https://example.org \(answer == "dismiss" ? "--nag 1s" : "")")
    try server.popup("Q")
    try box.run("popcue respond q \(answer)")
    try server.popup("Q", number: 2)
    try server.click("no", untilEndOf: job)
    #expect(try job.finish().status == 1)
  }

  @Test func anExpiredQuestionTakesItsDefault() throws {
    #expect(try box.run("popcue ask Q --expire 100ms --timeout 1m --default yes").output == "yes")
  }

  @Test func cancellingEndsAWait() throws {
    let job = try box.start("popcue send T --wait --id t")
    try server.popup("T")
    try box.run("popcue cancel t")
    #expect(try job.finish().status == 3)
  }

  @Test(arguments: [ScriptedServer.Manner.normal, .hangs]) func aTimeoutIsReal(manner: ScriptedServer.Manner) throws {
    server.behave(manner)
    #expect(try box.attempt("popcue list; popcue ask Q --timeout 1s").status == 4)
    #expect(try box.column("outcome", of: "history") == ["cancelled"])
    let outcome = try box.attempt("popcue ask Q --timeout 200ms --default no")
    #expect(outcome.status == 1)
    #expect(outcome.output == "no")
  }

  @Test func aTimeoutOutlivesTheServer() throws {
    let job = try box.start("popcue ask Q --timeout 5s")
    try server.popup("Q")
    try box.stopServer()
    #expect(try job.finish().status == 4)
  }

  @Test func anInterruptWithdrawsThePopup() throws {
    let job = try box.start("exec popcue ask Q")
    let popup = try server.popup("Q")
    job.signal(SIGINT)
    #expect(try job.finish().status == 130)
    try server.expect(closed: [popup])
  }

  @Test func waitPrintsAnAnswerThatWasAlreadyGiven() throws {
    try box.run("popcue send T --id t --reply say=Say")
    #expect(try box.attempt("popcue wait t --timeout 100ms").status == 4)
    #expect(server.closed.isEmpty)
    #expect(try box.run("popcue respond t say --text hello; popcue wait t").lines == ["say", "hello"])
  }

  @Test func aWaitSurvivesTheServiceBeingKilled() throws {
    let job = try box.start("popcue ask Q")
    try eventually("it to be shown") { try box.column("outcome", of: "history") == ["shown"] }
    try box.killService()
    server.click("yes", on: try server.popup("Q", number: 2))
    #expect(try job.finish().output == "yes")
  }

  @Test func watchPrintsEachEvent() throws {
    let job = try box.start("exec popcue watch")
    try eventually("it to be ready") { !job.errors.isEmpty }
    let events = { job.output.pieces(separatedBy: "\n").compactMap { try? Value(json: $0.utf8)["event"]?.text } }
    try box.run("popcue send T --id t")
    try eventually("it to be shown") { events().contains("shown") }
    try box.run("popcue respond t dismiss")
    try eventually("three events in \(job.output)") { events() == ["queued", "shown", "answered"] }
  }

  @Test func onlyTheOwnersSignalsCount() throws {
    try box.run("popcue send T --id t --action ok=OK")
    try eventually("it to be shown") { try box.column("outcome", of: "history") == ["shown"] }
    let stranger = try box.connect()
    let endpoint = Endpoint("org.freedesktop.Notifications", "/org/freedesktop/Notifications")
    for destination in ["", "org.popcue.Scheduler1"] {
      stranger.send(endpoint.signal("ActionInvoked", to: destination, .uint32(1), .string("ok")))
    }
    #expect(stranger.hasOwner(endpoint.name))
    #expect(try box.column("outcome", of: "history") == ["shown"])
  }
}
