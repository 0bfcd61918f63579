import PopcueBasics
import PopcueModel
import PopcueTestSupport
import PopcueWindowModel
import Testing

@MainActor struct PageTests {
  private static let missed = """
    echo '{"title": "Car", "at": "@1", "next": "@'$(($(date +%s) - 700))'", "late": "1m"}' | popcue import -
    """

  @Test func todayHasWhatNeedsAnAnswerWhatWasMissedAndWhatIsNext() throws {
    let viewer = try Viewer(at: .today, "true")
    #expect(viewer.center.isLoaded)
    #expect(viewer.titles == [])
    try viewer.run(
      """
      \(Self.missed); popcue send Pills --id pills --done Taken --nag 1h; popcue send Plain; popcue in 2h Tea
      popcue in 30h Resting --id rest; popcue pause rest
      """)
    #expect(viewer.titles == ["# Needs an Answer", "Pills", "# Missed", "Car", "# Next", "Tea"])
    #expect(try viewer.look("Car").isMissed == false, "Its heading says so.")
    try viewer.choose("Taken", on: "Pills")
    #expect(try viewer.box.run("popcue wait pills").output == "done")
    #expect(viewer.titles == ["# Missed", "Car", "# Next", "Tea"])
  }

  @Test func aPlainPopupThatExpiresStaysOffToday() throws {
    let viewer = try Viewer(at: .today, "popcue send Plain")
    let server = try viewer.box.server
    server.close(try server.popup("Plain"), reason: 1)
    try eventually("it to expire") { try viewer.box.column("title", of: "history --missed") == ["Plain"] }
    try viewer.run("popcue in 2h Tea")
    #expect(viewer.titles == ["# Next", "Tea"])
  }

  @Test func upcomingGoesByDayAndActsOnTheRowThatIsChosen() throws {
    let viewer = try Viewer(
      at: .upcoming,
      "popcue every 'day 8:00' Pills --id pills --from 2037-01-01; popcue at '2037-01-02 7:00' Bus --id bus")
    #expect(viewer.titles == ["# Thursday, January 1, 2037", "Pills", "# Friday, January 2, 2037", "Bus"])
    try viewer.choose("Snooze 3 hours", on: "Bus")
    #expect(try viewer.look("Bus").time == "10:00")
    try viewer.choose("Snooze Until…", on: "Bus")
    let time = viewer.center.actions.time
    #expect(
      viewer.prompt?.preview("2037-01-02 9:00", at: time).refusal == "It has to be later than Fri, Jan 2, 2037, 10:00")
    #expect(viewer.prompt?.preview("5pm", at: time).when.hasPrefix("Until Fri, Jan 2, 2037, 17:00") == true)
    viewer.prompt?.submit("2037-01-05 5pm", at: time)
    try viewer.choose("Pause", on: "Pills")
    #expect(viewer.titles == ["# Monday, January 5, 2037", "Bus", "# Paused", "Pills"])
    try viewer.choose("Resume", on: "Pills")
    #expect(try viewer.box.column("next", of: "list") == ["2037-01-01T08:00:00+00:00", "2037-01-05T17:00:00+00:00"])
  }

  @Test func aSnoozeTakesNoDateButTheOneThatWasMeant() throws {
    let viewer = try Viewer(
      at: .upcoming, "popcue every 'day 8:00' Pills --id pills --from 2037-01-01; popcue snooze pills 1h")
    let dates = try viewer.box.column("next", of: "list")
    viewer.looks.last?.menu?().joined().first { $0.title == "Snooze 1 hour" }?.run()
    viewer.settle()
    #expect(viewer.messages == ["Another date of 'pills' is snoozed already, and only one can be"])
    #expect(try viewer.box.column("next", of: "list") == dates)

    try viewer.run("popcue cancel pills; popcue every 1h Water --id water --from \"$(date -Is -d '5 sec')\"")
    try viewer.box.server.popup("Water")
    viewer.center.go(to: Place(.delivered))
    try viewer.run("true")
    try viewer.box.run("popcue respond water dismiss")
    try viewer.choose("Snooze 1 hour", on: "Water")
    #expect(try viewer.box.run("popcue list").output.contains("snoozed") == false)
  }

  @Test func closingWaitsForEveryCallAndSaysHowTheyWent() throws {
    let viewer = try Viewer(at: .upcoming, "popcue at 2037-01-01 Bus --id bus")
    var outcomes: [Bool] = []
    let request = try #require(ReminderDraft("Tea in 1h", time: viewer.center.actions.time).request)
    viewer.center.actions.add(request) { _ in }
    viewer.center.finish { outcomes.append($0 && viewer.calls.contains("Add")) }
    viewer.settle()
    try viewer.choose("Delete", on: "Bus")
    try viewer.box.killService()
    viewer.center.finish { outcomes.append($0) }
    viewer.settle()
    #expect(outcomes == [true, false])
  }

  @Test func anEditKeepsWhatItCannotShowAndWhatChangedMeanwhile() throws {
    let viewer = try Viewer(
      at: .upcoming,
      "popcue in 2h Tea --id tea --action ok=OK --on ok=true --attach $CHECKOUT/Sources/Examples/Coffee/cup.png")
    try viewer.choose("Edit…", on: "Tea")
    var form = try #require(viewer.form)
    form.change { $0.title = "Coffee" }
    try viewer.box.run("popcue edit tea --urgency critical; popcue export | sed s/Tea/Coffee/ | jq -S . >expected")
    viewer.center.actions.save(form) { #expect($0 == nil) }
    viewer.settle()
    #expect(try viewer.box.attempt("popcue export | jq -S . | diff - expected").status == 0)
    #expect(viewer.titles.last == "Coffee")
  }

  @Test func deliveredGoesByAppAndThreadAndABusyAppHidesNoOther() throws {
    let viewer = try Viewer(
      at: .delivered,
      """
      popcue apps quiet Chat Busy; popcue category set reply --app Chat --reply reply=Reply
      popcue send One --app Chat --thread Dinner --category reply; popcue send Two --app Chat
      popcue send Three --app Chat --thread Dinner; for n in $(seq 14); do popcue send $n --app Busy; done
      """)
    let busy = (5...14).reversed().map(String.init)
    #expect(viewer.titles == ["# Busy"] + busy + ["Show More", "# Chat", "Two", "## Dinner", "Three", "One"])
    #expect(try viewer.look("Busy").time == "14")
    viewer.settle()
    #expect(try viewer.look("One").buttons.map(\.title) == ["Reply…"])
    #expect(try viewer.look("Two").buttons.isEmpty)
    try viewer.choose("Show More", on: "Show More")
    #expect(viewer.titles.prefix(16).suffix(3) == ["2", "1", "# Chat"])
  }

  @Test func appsThatDifferOnlyInNormalisationStayApart() throws {
    let viewer = try Viewer(at: .delivered, "popcue send A --app caf\u{E9}; popcue send B --app cafe\u{301}")
    #expect(viewer.looks.filter { $0.kind == .item }.map(\.title) == ["B", "A"])
    #expect(viewer.looks.count == 4)
  }

  @Test func historyIsInWordsForEverythingOrForOne() throws {
    let viewer = try Viewer(
      at: .history,
      """
      \(Self.missed); popcue send Pills --id pills --done Taken; popcue respond pills done
      popcue every 'day 8:00' Walk --id walk --from 2037-01-01; popcue skip walk; popcue cancel walk
      """)
    let items = { viewer.looks.filter { $0.kind == .item } }
    #expect(items().map(\.body).prefix(2) == ["Deleted before it was due", "Skipped for Thu, Jan 1, 2037, 08:00"])
    #expect(try viewer.look("Pills").body.hasPrefix("Taken at "))
    #expect(items().filter(\.isMissed).map(\.title) == ["Car"])
    try viewer.choose("Show History", on: "Walk")
    #expect(items().map(\.title) == ["Walk", "Walk"])
    var missed = Place(.history)
    missed.onlyMissed = true
    viewer.center.go(to: missed)
    viewer.settle()
    #expect(items().map(\.title) == ["Car"])
  }

  @Test func longListsAreReadOnlyAsFarAsTheyAreLookedAt() throws {
    let viewer = try Viewer(
      at: .upcoming,
      #"seq 2500 | jq -c '{title: "Row \(.)", at: "@\(2114380800 + .)"}' | popcue import -; popcue send 'Row 2499 came'"#
    )
    #expect(viewer.titles.last == "Row 30")
    viewer.center.loadMore()
    viewer.settle()
    try viewer.run("popcue at @2114380800 First")
    #expect(Array(viewer.titles.dropFirst()) == ["First"] + (1...59).map { "Row \($0)" })

    var place = viewer.center.place
    place.search = "2499 ROW"
    viewer.center.go(to: place)
    viewer.settle()
    #expect(viewer.titles == ["# Upcoming", "Row 2499", "# Delivered", "Row 2499 came", "# History", "Row 2499 came"])
  }

  @Test func aServiceThatCannotBeReadIsNamedAndTriedAgain() throws {
    let viewer = try Viewer(at: .upcoming, "popcue at 2037-01-01 Tea")
    try viewer.box.killService()
    try viewer.run("true")
    #expect(viewer.center.problem?.hasPrefix("Cannot reach the service") == true)
    #expect(viewer.titles.last == "Tea")
    try viewer.box.run("popcue at 2037-01-02 Coffee")
    viewer.settle(within: .seconds(5))
    #expect(viewer.center.problem == nil)
    #expect(viewer.titles.last == "Coffee")
  }

  @Test func dailyHoursAndASingleSpellLeaveEachOtherAlone() throws {
    let viewer = try Viewer(at: .settings, "popcue quiet 2037-01-01")
    let preferences = viewer.center.preferences
    preferences.setDailyHours("11pm to 6:30am")
    preferences.setDailyHours("at night")
    viewer.settle()
    #expect(preferences.dailyHours == "23:00 to 06:30")
    #expect(viewer.messages.first?.hasPrefix("Expected two times of day") == true)
    let draft = ReminderDraft("Tea 2038-01-01 1am", time: viewer.center.actions.time)
    #expect(draft.preview.warnings.first?.hasPrefix("It is quiet then, until 06:30") == true)
    preferences.setDailyHours(nil)
    viewer.settle()
    #expect(preferences.quietInWords == "Quiet until Thu, Jan 1, 2037, 09:00")
    preferences.setDailyHours("01:00-02:00")
    viewer.settle()
    preferences.spellCommand.run()
    viewer.settle()
    #expect(preferences.quiet.until == nil)
    #expect(try viewer.box.run("popcue quiet --json").json["daily"] == .text("01:00-02:00"))
  }
}
