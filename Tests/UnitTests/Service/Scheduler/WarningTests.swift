import PopcueBasics
import PopcueModel
import PopcuePhrases
import PopcueScheduler
import PopcueTime
import Testing

struct WarningTests {
  let key = Key(app: Key.defaultApp, id: "dentist")
  let script: Script

  init() throws {
    script = try Script()
    try script.add("dentist", every: "monday 14:00") { request in
      request.offer("ok", "map")
      request.actions[1].target = "https://map.example"
      request.commands = ["default": "true"]
      request.schedule.warnings = [CalendarSpan(days: 1), CalendarSpan(.minutes(30))]
    }
  }

  private func wait(untilDay day: Int, hour: Double) throws {
    try script.wait(Script.start + .days(day - 1) + .minutes(Int(hour * 60)) - script.clock.wall)
  }

  @Test func eachSaysHowLongIsLeftAndGivesWayToTheNext() throws {
    #expect(try script.pending.count == 1)
    try wait(untilDay: 4, hour: 14)
    #expect(script.sent.map(\.body) == ["In 1 day, on Mon 4 Jan 14:00", "In 30 minutes, at 14:00", ""])
    #expect(script.visible == ["dentist"])
    #expect(try script.history.map(\.isMissed) == [false, false, false])
    try wait(untilDay: 10, hour: 14)
    #expect(script.sent.last?.body == "In 1 day, on Mon 11 Jan 14:00")
  }

  /// Berlin's clocks go forward on 28 March.
  @Test(arguments: [
    ("2d", "03-27T14:00"), ("48h", "03-27T13:00"), ("1w", "03-22T14:00"), ("1d2h", "03-28T12:00"),
    ("1 month", "02-28T14:00"), ("2 months 1 day", "01-28T14:00"),
  ])
  func daysAndMonthsKeepTheTimeOnTheClock(length: String, shown: String) throws {
    let script = try Script()
    let berlin = try Zone(named: "Europe/Berlin")
    try script.move(to: "Europe/Berlin")
    try script.add("flight") { request in
      request.schedule.trigger = try Moment(spelling: "2027-03-29 14:00", now: Script.start, zone: berlin).trigger
      request.schedule.warnings = [try CalendarSpan(spelling: length)]
    }
    try script.restart()
    let date = try Moment(spelling: "2027-" + shown, now: Script.start, zone: berlin).instant(in: berlin)
    try script.wait(date - .seconds(1) - script.clock.wall)
    #expect(script.sent.isEmpty)
    try script.wait(.seconds(1))
    #expect(script.sent.map(\.summary) == ["flight"])
  }

  @Test func itOpensLinksButAnswersNothing() throws {
    try wait(untilDay: 3, hour: 14)
    #expect(script.sent.last?.labels == ["MAP", "Open"])
    try script.click("default", on: "dentist")
    #expect(script.commands.isEmpty)
    #expect(try script.scheduler.awaitsAnswer(to: key, after: .start))
    #expect(try script.turn { try $0.awaitAnswer(to: key, after: nil) }.entry == nil)
  }

  @Test func afterSleepOneSaysWhatIsReallyLeft() throws {
    try script.sleep(.days(3) + .hours(13) + .minutes(50))
    try script.restart(bootID: "another")
    #expect(Set(script.sent.map(\.body)) == ["In 10 minutes, at 14:00"])
    #expect(try script.history.count == 1)
  }

  @Test func noneComesAfterItsDate() throws {
    try script.sleep(.days(3) + .hours(15))
    #expect(script.sent.map(\.body) == ["Was due 14:00"])
  }

  @Test(arguments: ["skip", "pause", "cancel", "move", "remove"]) func itGoesWithItsRequest(change: String) throws {
    try wait(untilDay: 3, hour: 14)
    var edit = RequestEdit.with { $0.key = key }
    if change == "move" { edit.set["at"] = (Script.start + .days(30)).value } else { edit.unset = ["before"] }
    try script.turn { events in
      switch change {
      case "skip": try events.skip(key)
      case "pause": try events.pause(key)
      case "cancel": _ = try events.cancel(key, delivered: false)
      default: _ = try events.edit(edit)
      }
    }
    #expect(script.visible.isEmpty == (change != "remove"))
    script.forgetEffects()
    try wait(untilDay: 4, hour: 13.9)
    #expect(script.sent.isEmpty)
  }

  @Test func snoozingOneLeavesTheDateAlone() throws {
    try wait(untilDay: 3, hour: 14)
    try script.turn { try $0.snooze(key, .after(.hours(4))) }
    try wait(untilDay: 4, hour: 13.5)
    #expect(script.sent.map(\.body).suffix(2) == ["In 20 hours, on Mon 4 Jan 14:00", "In 30 minutes, at 14:00"])
  }

  @Test func aDateThatIsPutOffIsStillWarnedOf() throws {
    for _ in 0..<2 { try script.turn { try $0.snooze(key, .after(.minutes(15))) } }
    try wait(untilDay: 4, hour: 14.5)
    #expect(script.sent.map(\.body) == ["In 1 day, on Mon 4 Jan 14:30", "In 30 minutes, at 14:30", ""])
    try wait(untilDay: 10, hour: 14)
    #expect(script.sent.last?.body == "In 1 day, on Mon 11 Jan 14:00")
  }

  @Test func itFollowsTheZoneOfARuleAndTheLengthOfACountdown() throws {
    try script.add("tea") { request in
      request.schedule.trigger = .interval(.minutes(10))
      request.schedule.warnings = [CalendarSpan(.minutes(1))]
    }
    try script.setClock(by: .hours(1))
    try script.wait(.minutes(9))
    #expect(script.sent.map(\.body) == ["In 1 minute, at 01:10"])
    try script.move(to: "Asia/Tokyo")
    try wait(untilDay: 3, hour: 5)
    #expect(script.sent.last?.body == "In 1 day, on Mon 4 Jan 14:00")
  }

  @Test func itDoesNotEndTheNagOfTheLastOccurrence() throws {
    try script.add("pills", every: "day 8:00,20:00") { request in
      request.schedule.nag = .hours(1)
      request.schedule.warnings = [CalendarSpan(.minutes(30))]
    }
    try wait(untilDay: 1, hour: 19.6)
    #expect(script.sent.last?.body == "")
    #expect(try script.history.last?.cause?.code == .stillNagging)
  }
}
