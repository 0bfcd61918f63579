import PopcueBus
import PopcueRequests
import PopcueTestSupport
import PopcueWire
import Testing

/// One user with two sessions, each with a bus and a desktop of its own.
struct SessionTests {
  let box: Session
  let first: ScriptedServer
  let second: ScriptedServer
  /// Goes before a command that runs in the second session.
  let there: String

  init() throws {
    box = try Session()
    first = try box.server
    try box.startBus("second")
    box.environment["DBUS_SECOND_BUS_ADDRESS"] = "unix:path=\(box.folder)/second"
    second = try ScriptedServer(in: box, on: box.connect(to: "SECOND"))
    there = "DBUS_SESSION_BUS_ADDRESS=$DBUS_SECOND_BUS_ADDRESS"
  }

  @Test func popupsGoToTheSessionThatLastMadeARequest() throws {
    try box.run("popcue send A; \(there) popcue send B; popcue list; popcue history; \(there) popcue in 100ms C")
    try second.popup("C")
    try box.run("popcue send D; \(there) popcue list")
    try box.run("env -u DBUS_SESSION_BUS_ADDRESS popcue send Cron")
    try first.popup("Cron")
    #expect(first.shown.map(\.summary).filter { $0 != "C" } == ["A", "D", "Cron"])
    try second.expect(shown: ["B", "C"])
  }

  @Test func anUnansweredPopupMovesWithItsButtons() throws {
    try box.run("popcue send Open --id open --action ok=OK --on ok='echo $DBUS_SESSION_BUS_ADDRESS >bus'")
    try box.run("\(there) popcue send Here")
    try second.click("ok", on: second.popup("Open"))
    try box.expect(file: "bus", toHold: box.environment["DBUS_SECOND_BUS_ADDRESS"] ?? "")
    try first.expect(closed: [first.popup("Open")])
  }

  @Test(arguments: ["session", "second"]) func whenOneEndsTheOtherGetsTheReminders(ending: String) throws {
    let remaining = ending == "session" ? second : first
    let calls = ["popcue in 1h A", "\(there) popcue in 1h B"]
    try box.run(calls.joined(separator: "; "))
    try box.run("\(ending == "session" ? "" : there) popcue in 2s Reminder")
    box.jobs[ending] = nil
    try remaining.popup("Reminder")
  }

  @Test(arguments: ["popcued --replace --detached", "popcued --detached"])
  func aSecondLoginKeepsBothSessions(start: String) throws {
    try box.run("popcue in 1h Anchor")
    box.jobs["service"] = try box.start("\(there) exec \(start)")
    try eventually("a service on the second bus") { try box.connect(to: "SECOND").hasOwner(Interface.endpoint.name) }
    try eventually("a service on the first bus") { box.serviceID != nil }
    try box.run("\(there) popcue in 2s Reminder")
    box.jobs["second"] = nil
    try first.popup("Reminder")
  }

  @Test func unfinishedProgressIsNotLeftBehind() throws {
    try box.run("popcue send Copy --progress 10; \(there) popcue send Here")
    try first.expect(closed: [first.popup("Copy")])
  }

  @Test func aSessionWithNoDesktopTakesNoPopups() throws {
    try box.startBus("ssh")
    try box.run("popcue send Open --action ok=OK; DBUS_SESSION_BUS_ADDRESS=unix:path=\(box.folder)/ssh popcue send T")
    try first.expect(shown: ["Open", "T"])
    #expect(first.closed.isEmpty)
  }
}
