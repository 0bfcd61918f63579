import PopcueBasics
import PopcueSystem
import PopcueTestSupport
import Testing

/// An account on the real Radicale.
struct CalDAVTests {
  let box: Session
  let server: Radicale

  init() throws {
    box = try Session(with: ["popcue-calendar"])
    server = try Radicale(in: box)
    for title in ["Team", "To dö"] { try server.makeCalendar(title) }
    try server.put(ICS.event("Review", in: .hours(2)), at: "Team/a b@c.ics")
  }

  @Test(arguments: ["", "/me/", "/.well-known/caldav", "/.web/"]) func theCalendarsAreFoundFromAnyDoor(path: String)
    throws
  {
    #expect(try box.run(server.adding(path)).errors.contains("1 event in Team and To dö"))
    #expect(try box.column("calendar", of: "list") == ["dav/Team"])
  }

  @Test func theAddressOfOneCalendarGivesOnlyThat() throws {
    try box.run(server.adding("/me/Team"))
    #expect(try box.column("kind", of: "calendar list") == ["caldav"])
    #expect(try box.column("calendar", of: "list") == ["dav"])
    try server.request("DELETE", "Team/")
    #expect(try box.attempt("popcue calendar refresh").errors.contains("no longer at its address"))
    #expect(try box.column("calendar", of: "list") == ["dav"])
  }

  @Test func changesFollowAndOnlyTheyAreFetched() throws {
    try box.run(server.adding())
    let before = server.requests.count
    try box.run("popcue calendar refresh")
    #expect(server.requests.dropFirst(before).count { $0 == "REPORT" } == 0)
    try server.put(
      ICS.event("Review", in: .hours(5)).replacing("SUMMARY:Review", with: "SUMMARY:Moved"), at: "Team/a b@c.ics")
    try server.makeCalendar("New")
    try server.put(ICS.event("Added", in: .hours(3)), at: "New/n.ics")
    try box.run("popcue calendar refresh")
    #expect(try box.column("title", of: "list") == ["Added", "Moved"])
    try server.request("DELETE", "Team/a b@c.ics")
    try server.request("DELETE", "New/")
    try box.run("popcue calendar refresh")
    #expect(try box.column("title", of: "list") == [])
  }

  @Test func doneCompletesATaskOverAnotherProgramsChange() throws {
    let due = SystemClock.now - .minutes(1)
    try server.put(ICS.task("Pay", at: due), at: "To dö/t.ics")
    try box.run(server.adding())
    let popup = try box.server.popup("Pay")
    try server.put(ICS.task("Pay", at: due, "X-ADDED:since"), at: "To dö/t.ics")
    try box.server.click("done", on: popup)
    try eventually("the task to be completed") { try server.request("GET", "To dö/t.ics").contains("STATUS:COMPLETED") }
    #expect(try server.request("GET", "To dö/t.ics").contains("X-ADDED:since"))
  }

  @Test func aRepeatingTaskMovesOnToItsNextDate() throws {
    let due = SystemClock.now - .minutes(1)
    try server.put(ICS.task("Water", at: due, "RRULE:FREQ=WEEKLY;COUNT=2"), at: "To dö/t.ics")
    try box.run(server.adding())
    try box.server.click("done", on: box.server.popup("Water"))
    try eventually("the task to move on") {
      try server.request("GET", "To dö/t.ics").contains("DUE:" + ICS.utc(due + .days(7)))
    }
    try eventually("the popup to be gone") { try box.column("title", of: "list --delivered") == [] }
    #expect(try box.column("title", of: "list") == ["Review", "Water"])
  }

  @Test func aDoneThatCannotReachTheServerComesBack() throws {
    try server.put(ICS.task("Pay", at: SystemClock.now - .minutes(1)), at: "To dö/t.ics")
    try box.run(server.adding())
    try server.stop()
    try box.server.click("done", on: box.server.popup("Pay"))
    #expect(try box.server.popup("“Done” failed").body.contains("the connection failed"))
    try server.start()
    try box.server.click("done", on: box.server.popup("Pay", number: 2))
    try eventually("the task to be completed") { try server.request("GET", "To dö/t.ics").contains("STATUS:COMPLETED") }
  }

  @Test func aRefusedLoginRemovesNothingAndCanBeRenewed() throws {
    let wrong = try box.attempt("echo wrong | popcue calendar add \(server.url) --user me")
    #expect(wrong.errors.contains("status 401 (the credentials are wrong)"))
    try box.run(server.adding())
    try server.setPassword("changed")
    #expect(try box.attempt("popcue calendar refresh").errors.contains("401"))
    #expect(try box.column("title", of: "list") == ["Review"])
    #expect(try box.column("fix", of: "doctor").contains("log in again, with 'popcue calendar set dav --user NAME'"))
    #expect(try box.attempt("echo wrong | popcue calendar set dav --user me").status == 5)
    try box.run("echo changed | popcue calendar set dav --user me; popcue calendar refresh")
    #expect(try !box.run("popcue calendar list --json").output.contains("changed"))
  }

  @Test func anEventInAnAccountAndInAFileGetsOnePopup() throws {
    let both = ICS.event("Both", in: .minutes(5))
    try server.put(both, at: "Team/b.ics")
    try box.write(ICS.calendar(both), to: "own.ics")
    try box.run(server.adding() + "; popcue calendar add own.ics; popcue calendar remove dav")
    try box.server.popup("Both")
    #expect(try box.column("outcome", of: "history").filter { $0 != "cancelled" } == ["shown"])
  }
}
