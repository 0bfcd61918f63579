import PopcueBasics
import PopcueModel
import PopcueTestSupport
import PopcueTime
import PopcueWindowModel
import Testing

/// Checks, timers, lists, selections and holidays in the centre.
@MainActor struct DailyPageTests {
  private static let fourReminders = """
    popcue at '2037-01-01 9:00' One --list Work; popcue at '2037-01-01 10:00' Two --list Work
    popcue every 'day 11:00' Daily --from 2037-01-01; popcue at '2037-01-01 12:00' Four
    """

  private func check(_ titles: String..., in viewer: Viewer) throws {
    for title in titles { try #require(viewer.look(title).check).action.run() }
    viewer.settle()
  }

  private func select(_ titles: String..., in viewer: Viewer) throws {
    viewer.center.selection.setActive(true)
    for title in titles { try #require(viewer.look(title).open).run() }
  }

  private func dates(_ viewer: Viewer) throws -> [String] {
    try zip(viewer.box.column("title", of: "list"), viewer.box.column("next", of: "list")).map {
      "\($0) \($1.dropFirst(5).prefix(11))".trimmed
    }
  }

  @Test func threeRemindersShowNoListsAndNoSelection() throws {
    let viewer = try Viewer(at: .upcoming, "for n in 1 2 3; do popcue at 2037-01-0$n R$n; done")
    #expect(viewer.center.listNames.isEmpty && !viewer.center.selection.isOffered)
    try viewer.run("popcue at 2037-01-04 R4 --list Work")
    #expect(viewer.center.listNames == ["Work"] && viewer.center.selection.isOffered)
    var place = viewer.center.place
    place.list = "Work"
    viewer.center.go(to: place)
    viewer.settle()
    #expect(viewer.titles.dropFirst() == ["R4"])
    let actions = viewer.center.actions
    #expect(ReminderDraft("Tea in 4m", in: actions.currentList, time: actions.time).request?.list == "Work")
  }

  @Test func aCheckCompletesItsDateAndCanBeUndone() throws {
    let viewer = try Viewer(at: .upcoming, Self.fourReminders)
    try check("Two", "Daily", "One", in: viewer)
    #expect(viewer.offer == "Marked “One” as done")
    viewer.center.undo.undo()
    #expect(viewer.titles.filter { !$0.hasPrefix("#") } == ["One", "Four", "Daily"])
    viewer.letOfferPass()
    #expect(try dates(viewer) == ["One 01-01T09:00", "Four 01-01T12:00", "Daily 01-02T11:00"])
    #expect(try viewer.box.column("early", of: "history") == ["true", "true"])
  }

  @Test func aRingingAlarmStopsAtOnce() throws {
    let viewer = try Viewer(at: .today, "popcue in 1s Wake --alarm")
    try viewer.box.server.popup("Wake")
    try viewer.run("true")
    #expect(try viewer.look("Wake").buttons.map(\.title) == ["Stop", "Snooze 10m"])
    try check("Wake", in: viewer)
    #expect(try viewer.box.column("action", of: "history") == ["done"])
  }

  @Test func aMissedRowSaysSoOnceAndIsDoneOrCleared() throws {
    let viewer = try Viewer(at: .today, "true")
    try viewer.run(
      #"for id in A B; do echo '{"title": "'$id'", "in": "1h", "next": "@'$(($(date +%s) - 99))'", "late": "1m"}'; done | popcue import -"#
    )
    #expect(viewer.titles == ["# Missed", "B", "A"])
    #expect(try !viewer.look("A").spoken.lowercased().contains("missed"))
    try check("A", in: viewer)
    try viewer.choose("Clear", on: "B")
    #expect(viewer.titles.isEmpty)
    viewer.letOfferPass()
    #expect(viewer.titles.isEmpty)
    viewer.center.go(to: Place(.history))
    viewer.settle()
    #expect(try viewer.look("B").spoken.lowercased().split(separator: "missed").count == 2)
    #expect(try viewer.look("A").body.hasPrefix("Done at "))
  }

  @Test func aTimerStaysOnTodayWhileItIsPaused() throws {
    let viewer = try Viewer(at: .today, "popcue in 1h Bread; for n in $(seq 40); do popcue at 2037-01-01 R$n; done")
    #expect(try viewer.look("Bread").countdownEnd != nil)
    try viewer.choose("Pause", on: "Bread")
    try viewer.choose("+1 Min", on: "Bread")
    let paused = try viewer.look("Bread")
    #expect(paused.countdownEnd == nil && paused.time.hasPrefix("1:0"), "\(paused.time)")
    #expect(paused.buttons.map(\.title) == ["Resume", "+1 Min", "Restart"])
    try viewer.choose("Restart", on: "Bread")
    #expect(try viewer.look("Bread").countdownEnd != nil)
  }

  @Test func aPausedRowKeepsItsDate() throws {
    let viewer = try Viewer(at: .upcoming, Self.fourReminders + "; popcue pause --all")
    for (title, time) in [("One", "09:00"), ("Daily", "11:00")] {
      #expect(try viewer.look(title).time == time)
      #expect(try viewer.look(title).detail.hasPrefix("Thu, Jan 1, 2037"))
    }
  }

  @Test func selectedRowsMoveTogether() throws {
    let viewer = try Viewer(at: .upcoming, Self.fourReminders)
    try select("One", "Daily", in: viewer)
    viewer.center.selection.move()
    let (prompt, time) = (try #require(viewer.prompt), viewer.center.actions.time)
    #expect(prompt.preview("2036-12-31", at: time).refusal.contains("“Daily” repeats"))
    prompt.submit("2037-01-05", at: time)
    let held = viewer.titles
    #expect(!viewer.center.selection.isActive)
    viewer.letOfferPass()
    #expect(viewer.titles == held)
    #expect(
      try dates(viewer) == [
        "Two 01-01T10:00", "Four 01-01T12:00", "Daily 01-02T11:00", "One 01-05T09:00", "Daily 01-05T11:00",
      ])
  }

  @Test(arguments: [
    ("Done", ["Four", "Daily"], ["Four", "Daily"]), ("Pause", ["Four", "One", "Two", "Daily"], ["Four"]),
    ("Delete", ["Four"], ["Four"]),
  ])
  func oneUndoTakesBackAWholeSelection(command: String, titles: [String], running: [String]) throws {
    let viewer = try Viewer(at: .upcoming, Self.fourReminders)
    let (selection, before) = (viewer.center.selection, viewer.titles)
    for undoes in [true, false] {
      try select("One", "Two", "Daily", in: viewer)
      #expect(selection.summary == "3 selected")
      ["Done": selection.markDone, "Pause": selection.pause, "Delete": selection.delete][command]?()
      #expect(viewer.titles.filter { !$0.hasPrefix("#") } == titles)
      if undoes { viewer.center.undo.undo() }
      viewer.letOfferPass()
      #expect((viewer.titles == before) == undoes)
    }
    #expect(try dates(viewer).filter { $0.contains(":") }.map { $0.pieces(separatedBy: " ")[0] } == running)
  }

  @Test func dismissingAnAlarmStopsItWithoutWaitingForUndo() throws {
    let viewer = try Viewer(at: .today, "popcue in 1s Wake --alarm --id wake; sleep 2")
    try #require(viewer.look("Wake").remove).run()
    viewer.settle()
    #expect(try viewer.box.column("ringing", of: "list --delivered").isEmpty)
  }

  @Test func oneReminderCanKeepOnDuringAHoliday() throws {
    let viewer = try Viewer(
      at: .upcoming, Self.fourReminders + "; popcue pause --all --from 2037-01-01 --until 2037-01-07")
    try viewer.choose("Keep On During the Holiday", on: "Daily")
    #expect(try dates(viewer).filter { $0.contains(":") } == ["Daily 01-01T11:00"])
  }

  @Test func aHolidayShowsWhatItSkipsAndIsCalledOffFromToday() throws {
    let viewer = try Viewer(at: .today, Self.fourReminders)
    let plan = viewer.center.planHoliday()
    plan.firstDay = CivilDate(year: 2037, month: 1, day: 1)
    plan.lastDay = CivilDate(year: 2037, month: 1, day: 7)
    viewer.settle()
    #expect(plan.consequences.map(\.title) == ["One", "Two", "Daily", "Four"])
    #expect(plan.consequences[2].detail.hasPrefix("Skips 7 dates, from Thu, Jan 1, 2037, 11:00"))
    plan.list = "Work"
    viewer.settle()
    #expect(plan.consequences.map(\.title) == ["One", "Two"])
    plan.save { #expect($0 == nil) }
    viewer.settle()
    let days = "Thu, Jan 1, 2037 to Wed, Jan 7, 2037"
    #expect(viewer.titles == ["# Next", "Daily", "Four", "# Holidays", days])
    try viewer.choose("Call Off", on: days)
    #expect(viewer.titles == ["# Next", "One", "Two", "Daily", "Four"])
  }
}
