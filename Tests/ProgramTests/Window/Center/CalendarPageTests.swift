import PopcueBasics
import PopcueModel
import PopcueSystem
import PopcueTestSupport
import PopcueWindowModel
import Testing

/// Calendars in the centre, without its widgets.
@MainActor struct CalendarPageTests {
  @Test func todayHasTheDaysEventsAmongItsReminders() throws {
    let viewer = try Viewer(at: .today, "popcue apps quiet popcue; popcue in 3d Tea")
    let meeting = ICS.event("Stand-up", in: .minutes(-1), "CONFERENCE:https://meet.jit.si/a")
    try viewer.box.write(
      ICS.calendar(meeting, ICS.event("Over", in: .hours(-1)), ICS.event("Trip", in: .days(5))), to: "work.ics")
    try viewer.run("popcue calendar add work.ics")
    #expect(viewer.titles.drop { $0 != "# Next" } == ["# Next", "Stand-up", "Tea", "Trip"])
    try #require(viewer.looks.last { $0.title == "Stand-up" }?.accessory).run()
    viewer.settle()
    #expect(viewer.messages == ["open https://meet.jit.si/a"])
    #expect(viewer.titles == ["# Next", "Stand-up", "Tea", "Trip"])
    #expect(try viewer.look("Trip").menu?().joined().contains { $0.title == "Edit…" } == false)
    try viewer.choose("Do Not Remind Me", on: "Trip")
    viewer.letOfferPass()
    #expect(try viewer.box.column("title", of: "list") == ["Tea"])
  }

  @Test func settingsChangeHowACalendarReminds() throws {
    let viewer = try Viewer(at: .settings, "true")
    let calendars = viewer.center.preferences.calendars
    try viewer.box.write(ICS.calendar(ICS.event("Trip", in: .days(5))), to: "invite.ics")
    calendars.submit(CalendarForm(offering: viewer.box.home + "/invite.ics")) { #expect($0 == nil) }
    viewer.settle()
    calendars.setReminding(.before([CalendarSpan(.minutes(30))]), of: "invite")
    calendars.setOwnAddresses("a@example.org; b@example.org", of: "invite")
    calendars.switchCalendar("invite", on: false)
    viewer.settle()
    #expect(try viewer.box.column("title", of: "list") == [])
    // An invitation that was opened from a mail is soon deleted.
    calendars.switchCalendar("invite", on: true)
    viewer.settle()
    try viewer.run("rm invite.ics; popcue calendar refresh")
    #expect(try viewer.box.column("title", of: "list") == ["Trip"])
    #expect(calendars.sources.map(\.settings.leads) == [[CalendarSpan(.minutes(30))]])
    #expect(calendars.sources.map(\.settings.ownAddresses) == [["a@example.org", "b@example.org"]])
    #expect(calendars.sources.map(calendars.stateInWords) == ["1 event · invite.ics"])
  }
}
