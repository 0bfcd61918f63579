import PopcueBasics
import PopcueModel
import PopcuePhrases
import PopcueRequests
import PopcueScheduler
import PopcueStore
import PopcueTime
import Testing

/// Pauses that are planned ahead, and orders about one list. The clock starts on Friday 1 January at 00:00.
struct HolidayTests {
  let script: Script

  init() throws {
    script = try Script()
    try script.add("daily", saying: "stretch daily at 9am") { $0.list = "Work" }
  }

  private func day(_ number: Int) -> Instant { Script.start + .days(number - 1) }

  private func plan(_ days: ClosedRange<Int>, list: String? = nil) throws {
    try script.turn {
      try $0.pauseAll(app: Key.defaultApp, list: list, from: day(days.lowerBound), until: day(days.upperBound + 1))
    }
  }

  /// The days of January on which a request has had a popup.
  private func daysShown(_ id: RequestID = "daily") throws -> [Int] {
    try script.history.filter { $0.key.id == id && $0.outcome != .skipped }.map {
      Zone.utc.wallTime(at: $0.listedDate).date.day
    }
  }

  @Test func aCountdownThatTheClockCarriesIntoAHolidayDoesNotFire() throws {
    let script = try Script()
    try script.add("Stretch", every: "90m")
    try script.turn { try $0.pause(own("Stretch"), from: Script.start + .hours(2), until: Script.start + .days(1)) }
    try script.setClock(by: .hours(1))
    try script.wait(.hours(3))
    #expect(script.sent.isEmpty)
  }

  @Test func onlyTheDaysOfEachHolidayAreSkipped() throws {
    try plan(3...4)
    try plan(7...8)
    try script.restart()
    try script.wait(.days(9))
    #expect(try daysShown() == [1, 2, 5, 6, 9])
    #expect(try script.history.filter { $0.outcome == .skipped }.map(\.count) == [2, 2])
    #expect(try script.pending.flatMap(\.holidays).isEmpty)
  }

  @Test func aSingleDateWithinItWaitsForItsEnd() throws {
    try script.add("call", saying: "call jan 3 at 9am")
    try plan(3...4)
    try script.wait(.days(4) - .seconds(1))
    #expect(!script.visible.contains("call"))
    try script.wait(.seconds(1))
    #expect(script.visible.contains("call"))
  }

  @Test func aDateThatIsMovedOutOfItFires() throws {
    try script.add("call", saying: "call jan 3 at 9am")
    try plan(3...4)
    try script.turn { _ = try $0.edit(.with { ($0.key, $0.set) = (own("call"), ["at": day(2).value]) }) }
    try script.wait(.days(1))
    #expect(script.visible.contains("call"))
  }

  @Test func anAbsenceAcrossItsStartOwesOnlyTheDaysBefore() throws {
    try plan(3...6)
    try script.sleep(.days(4))
    #expect(try script.history.map(\.count) == [2])
    #expect(try daysShown() == [2])
  }

  @Test func aNagRestsDuringIt() throws {
    try script.add("pills", saying: "pills daily at 23:00, nag every 30m")
    try plan(2...3)
    try script.wait(.days(1))
    script.forgetEffects()
    try script.wait(.days(2) - .minutes(1))
    #expect(script.sent.isEmpty)
  }

  @Test func resumingEndsOnlyWhatIsUnderWay() throws {
    try plan(2...4)
    try plan(6...7)
    try script.wait(.days(2))
    try script.turn { try $0.resumeAll(app: Key.defaultApp) }
    try script.turn { try $0.pauseAll(app: Key.defaultApp) }
    try script.turn { try $0.resumeAll(app: Key.defaultApp) }
    try script.wait(.days(6))
    #expect(try daysShown() == [1, 3, 4, 5, 8])
  }

  @Test func callingItOffLeavesACountdownAndAPauseAsTheyWere() throws {
    try script.add("timer", saying: "timer in 60 hours")
    try script.turn { try $0.pause(own("daily")) }
    try plan(3...4)
    try script.turn { try $0.resumeAll(app: Key.defaultApp, holidayFrom: day(3)) }
    #expect(try script.pending.map(\.due) == [Script.start + .hours(60), nil])
    #expect(try script.pending.flatMap(\.holidays).isEmpty)
  }

  @Test func ordersAboutAListLeaveTheOthers() throws {
    try script.add("pills", saying: "pills daily at 8am")
    try plan(2...2, list: "work")
    try script.wait(.days(3))
    #expect(try daysShown() == [1, 3])
    #expect(try daysShown("pills") == [1, 2, 3])
    try script.turn { try $0.cancelAll(app: Key.defaultApp, list: "WORK\u{A0}") }
    #expect(try script.pending.map(\.key.id) == ["pills"])
    #expect(try script.delivered == ["pills"])
  }

  @Test func aLaterOrderAboutAListOutlastsALongEarlierOne() throws {
    try script.addReminders(200, in: .hours(1))
    script.finishesBacklog = false
    try script.turn { try $0.pauseAll(app: Key.defaultApp) }
    try script.turn { try $0.resumeAll(app: Key.defaultApp, list: "work") }
    try script.finishBacklog()
    #expect(try script.pending.filter { $0.pausedAt == nil }.map(\.key.id) == ["daily"])
  }

  @Test func aRepeatThatIsAddedBeforeItKeepsItAndADateThatIsNamedDoesNot() throws {
    try plan(3...4)
    try script.add("later", saying: "walk daily at 10am")
    try script.add("flight", saying: "check in jan 3 at 9am")
    try script.wait(.days(2) + .hours(1))
    try script.add("during", saying: "antibiotics daily at 11am")
    try script.wait(.days(3) - .hours(1))
    #expect(try daysShown("later") == [1, 2, 5])
    #expect(try daysShown("flight") == [3])
    #expect(try daysShown("during") == [3, 4, 5])
  }

  @Test func aRepeatTakesTheHolidaysOfTheListThatItIsMovedTo() throws {
    try plan(2...2, list: "work")
    try plan(3...3, list: "home")
    try script.turn { _ = try $0.edit(.with { ($0.key, $0.set) = (own("daily"), ["list": .text("Home")]) }) }
    try script.wait(.days(4))
    #expect(try daysShown() == [1, 2, 4])
  }

  @Test func twoThatStartTogetherAreCalledOffApart() throws {
    try plan(2...5)
    try plan(2...3, list: "work")
    try plan(7...9)
    try plan(7...7, list: "work")
    try script.turn { try $0.resumeAll(app: Key.defaultApp, holidayFrom: day(7)) }
    try script.wait(.days(9))
    #expect(try daysShown() == [1, 6, 8, 9])
  }

  @Test func aDateWaitsThroughOneThatFollowsAtOnce() throws {
    try script.add("call", saying: "call jan 3 at 9am")
    try plan(3...4)
    try plan(5...6)
    try script.wait(.days(6) - .seconds(1))
    #expect(!script.visible.contains("call"))
    try script.wait(.seconds(1))
    #expect(script.visible.contains("call"))
  }

  @Test func theNagOfASingleDateRestsDuringIt() throws {
    try script.add("call", saying: "call today at 23:00, nag every 30m")
    try plan(2...3)
    try script.wait(.days(1))
    script.forgetEffects()
    try script.wait(.days(2) - .minutes(1))
    #expect(script.sent.isEmpty)
    try script.wait(.hours(1))
    #expect(!script.sent.isEmpty)
  }

  @Test func aDateWithinItIsStillWarnedOfAndCanBeDoneAhead() throws {
    try script.add("rent", saying: "rent every month on the 12th at 9am, remind me a week before")
    try plan(10...20)
    try script.wait(.days(5))
    #expect(script.visible.contains("rent"))
    #expect(try script.turn { try $0.markDone(own("rent")) } == day(12) + .hours(9))
    try script.wait(.days(20))
    #expect(!script.visible.contains("rent"))
  }

  @Test func aWarningWithinItComesAtItsEnd() throws {
    try script.add("visa", saying: "visa jan 12 at 9am, remind me a week before")
    try plan(4...8)
    try script.wait(.days(8) - .seconds(1))
    #expect(!script.visible.contains("visa"))
    try script.wait(.seconds(1))
    #expect(script.visible.contains("visa"))
  }

  @Test func itMustEndAfterItStarts() {
    #expect(refusal { try script.turn { try $0.pause(own("daily"), from: day(5), until: day(4)) } } == .invalid)
    #expect(refusal { try script.turn { try $0.pause(own("daily"), from: day(5)) } } == .invalid)
  }
}
