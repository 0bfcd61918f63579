import Glibc
import PopcueBasics
import PopcueBus
import PopcueCalendars
import PopcueSystem
import PopcueTestSupport
import Testing

/// The real evolution-data-server, which the private bus starts.
struct DesktopSourceTests {
  let box: Session
  let bus: Connection

  init() throws {
    box = try Session(with: ["popcue-calendar"])
    bus = try box.connect()
  }

  private func installEvolution() throws {
    box.environment["GSETTINGS_BACKEND"] = "keyfile"
    try box.run(
      "cp /usr/share/dbus-1/services/org.gnome.evolution.dataserver.{Sources5,Calendar8}.service \(box.folder)/services"
    )
    try bus.call(Endpoint.bus.call("ReloadConfig"))
  }

  private func open(_ kind: Evolution.Kind, _ uid: String) throws -> Endpoint {
    let calendar = Evolution.calendar(in: try bus.call(Evolution.opening(Evolution.key(of: kind, uid: uid))))
    try bus.call(calendar.call("Open"))
    return calendar
  }

  private func create(_ member: String, in calendar: Endpoint) throws {
    try bus.call(calendar.call("CreateObjects", .strings([member + "\r\n"]), .uint32(0)))
  }

  @Test func itsAbsenceIsNamed() throws {
    #expect(try box.attempt("popcue calendar add desktop").errors.contains("evolution-data-server"))
  }

  @Test func eventsFollowAtOnceAlsoAfterItsRestart() throws {
    try installEvolution()
    let personal = try open(.calendar, "system-calendar")
    try create(ICS.event("First", in: .hours(2)), in: personal)
    let said = try box.run("popcue calendar add desktop").errors
    #expect(said.contains("notify-enable-display false"))
    #expect(
      try box.run("gsettings get org.gnome.evolution-data-server.calendar notify-enable-display").output == "true")
    #expect(try box.column("calendar", of: "list") == ["desktop/Personal"])
    try create(ICS.event("Second", in: .hours(3)), in: personal)
    try box.expect(pending: ["First", "Second"])

    let owner = Endpoint.bus.call("GetConnectionUnixProcessID", .string(Evolution.factory.name))
    kill(Int32(try #require(try bus.call(owner).first?.integer)), SIGTERM)
    try eventually("the factory to leave") { !bus.hasOwner(Evolution.factory.name) }
    try create(ICS.event("Third", in: .hours(4)), in: open(.calendar, "system-calendar"))
    try box.expect(pending: ["First", "Second", "Third"])
  }

  @Test func aZoneThatOnlyItKnowsIsAskedFor() throws {
    try installEvolution()
    let personal = try open(.calendar, "system-calendar")
    let offsets = ICS.component("STANDARD", ["DTSTART:19700101T000000", "TZOFFSETFROM:+0317", "TZOFFSETTO:+0317"])
    try bus.call(
      personal.call("AddTimezone", .string(ICS.component("VTIMEZONE", ["TZID:Odd zone", offsets]) + "\r\n")))
    try create(ICS.component("VEVENT", ["UID:z", "SUMMARY:Z", "DTSTART;TZID=Odd zone:20300101T120000"]), in: personal)
    #expect(try box.column("start", of: "agenda desktop --from 2030-01-01 --tz UTC") == ["2030-01-01T08:43:00+00:00"])
  }

  @Test func doneCompletesATask() throws {
    try installEvolution()
    let tasks = try open(.tasks, "system-task-list")
    for title in ["Call", "Other"] { try create(ICS.task(title, at: SystemClock.now - .minutes(1)), in: tasks) }
    try box.run("popcue calendar add desktop")
    try box.server.click("done", on: box.server.popup("Call"))
    let isCompleted = { (uid: String) in
      try bus.call(tasks.call("GetObject", .string(uid), .string(""))).first?.string?.contains("STATUS:COMPLETED")
    }
    try eventually("the task to be completed") { try isCompleted("Call") == true }
    #expect(try isCompleted("Other") == false)
  }
}
