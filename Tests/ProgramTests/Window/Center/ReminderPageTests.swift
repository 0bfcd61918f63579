import PopcueBasics
import PopcueBus
import PopcueModel
import PopcueRequests
import PopcueTestSupport
import PopcueTime
import PopcueWindowModel
import PopcueWire
import Testing

/// What the centre and the full view do to keep a reminder from being lost.
@MainActor struct ReminderPageTests {
  private func fullView(of title: String, in viewer: Viewer) throws -> FullView {
    try viewer.box.server.popup(title)
    let showing = try viewer.box.call(Interface.listDelivered, Query()).items[0]
    let notice = Notice(showing, category: nil, app: nil, time: viewer.center.actions.time)
    return FullView(notice, extensions: [], service: viewer.service)
  }

  @Test func aClosedReminderIsBroughtBackWithItsFiles() throws {
    let viewer = try Viewer(at: .today, "echo bill >bill.png; popcue in 1s Tax --attach bill.png; rm bill.png")
    let server = try viewer.box.server
    server.close(try server.popup("Tax"), reason: 2)
    try eventually("the dismissal") { try viewer.box.column("action", of: "history") == ["dismiss"] }
    try viewer.run("test \"$(popcue export | grep -c Tax)\" = 0")
    #expect(viewer.titles == ["# Closed Today", "Tax"])
    try viewer.choose("Bring Back", on: "Tax")
    #expect(viewer.titles == ["# Needs an Answer", "Tax"])
    #expect(try viewer.box.read(server.popup("Tax", number: 2).hints["image-path"]?.string ?? "") == "bill")
  }

  @Test func todaySaysThatItIsQuietAndRowsWhatIsHeldBack() throws {
    let viewer = try Viewer(at: .today, "popcue quiet 3h; popcue in 1h Tea; popcue in 4h Bus; popcue in 1s Pills")
    try eventually("it to be held") { try viewer.box.column("title", of: "list --delivered") == ["Pills"] }
    try viewer.run("true")
    let quiet = viewer.titles[1]
    #expect(quiet.hasPrefix("Quiet until "))
    #expect(try viewer.look("Pills").detail.hasSuffix("Held back by quiet hours"))
    #expect(try viewer.look("Tea").detail.contains("Quiet hours hold it back until "))
    #expect(try !viewer.look("Bus").detail.contains("Quiet"))
    try viewer.choose("End Now", on: quiet)
    #expect(viewer.titles.first == "# Needs an Answer")
  }

  @Test func settingQuietHoursNamesWhatTheyHoldBack() throws {
    let viewer = try Viewer(at: .settings, "popcue every 'day 8:00,23:00' Pills; popcue every 'day 12:00' Lunch")
    viewer.center.preferences.setDailyHours("22:00 to 7:00")
    viewer.settle()
    #expect(viewer.messages == ["Quiet hours will hold back “Pills”"])
  }

  @Test func aPauseShowsWhatItSkipsBeforeAndAfter() throws {
    let viewer = try Viewer(at: .upcoming, "popcue every 'month on the 1st' Rent --from 2036-12-20")
    try viewer.choose("Pause Until…", on: "Rent")
    let time = viewer.center.actions.time
    #expect(
      viewer.prompt?.preview("2037-01-10", at: time).then
        == "It skips Thu, Jan 1, 2037, 09:00, which shows as overdue when the pause ends.")
    viewer.prompt?.submit("2037-01-10", at: time)
    viewer.settle()
    #expect(try viewer.look("Rent").detail.hasSuffix("Skips Thu, Jan 1, 2037, 09:00"))
  }

  @Test func theDefaultsCanBeSetAndANewReminderShowsThem() throws {
    let viewer = try Viewer(at: .settings, "true")
    viewer.center.preferences.snoozeLength = .minutes(30)
    viewer.center.preferences.defaultSound = "bell"
    viewer.settle()
    #expect(try viewer.box.run("popcue apps").output.contains("default-sound=bell snooze=30m"))
    let actions = viewer.center.actions
    let request = ReminderDraft("Tea in 4m", time: actions.time, settings: actions.ownSettings).request
    #expect(request?.actions.map(\.label) == ["Done", "Snooze 30m"])
    #expect(request?.content.sound == Sound())
  }

  @Test(arguments: [
    (9, ["In an Hour", "This Evening, 18:00", "Tomorrow, 09:00"]),
    (18, ["In an Hour", "This Evening, 20:00", "Tomorrow, 09:00"]), (23, ["In an Hour", "Tomorrow, 09:00"]),
  ])
  func theFullViewOffersLaterTimes(hour: Int, titles: [String]) throws {
    let viewer = try Viewer(at: .history, "popcue in 1s Tax")
    let view = try fullView(of: "Tax", in: viewer)
    let newYear = Instant(unixSeconds: 2_114_380_800)  // 2037-01-01 00:00 UTC
    let times = view.laterTimes(at: LocalTime(TimeContext(now: newYear + .hours(hour), zone: .utc), cycle: .twentyFour))
    #expect(times.map(\.title) == titles)
    view.choose(try #require(times.last))
    viewer.settle()
    #expect(view.isClosed)
    #expect(try viewer.box.column("next", of: "list") == ["2037-01-02T09:00:00+00:00"])
  }

  @Test func theFullViewTakesATimeInWordsAndCanAlwaysEndAReminder() throws {
    let viewer = try Viewer(at: .history, "popcue in 1s Tax --no-done")
    let view = try fullView(of: "Tax", in: viewer)
    #expect(view.choices.map(\.title) == ["Snooze 10m", "Dismiss"])
    view.snoozePrompt.submit("march 3 2037 5pm", at: viewer.center.actions.time)
    viewer.settle()
    #expect(try viewer.box.column("next", of: "list") == ["2037-03-03T17:00:00+00:00"])
  }
}
