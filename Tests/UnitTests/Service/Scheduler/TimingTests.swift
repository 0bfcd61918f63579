import PopcueBasics
import PopcueModel
import PopcueScheduler
import PopcueTime
import Testing

struct TimingTests {
  let script: Script

  init() throws {
    script = try Script()
  }

  @Test func neverEarly() throws {
    try script.add("tea") { $0.schedule.trigger = .interval(.seconds(2)) }
    try script.wait(.seconds(2) - Span(microseconds: 1))
    #expect(script.visible.isEmpty)
    try script.wait(Span(microseconds: 1))
    #expect(script.visible == ["tea"])
    #expect(script.scheduler.nextWake == nil)
  }

  @Test func aRepeatShowsOnceAfterSleepAndKeepsItsRhythm() throws {
    try script.add("water", every: "10m")
    try script.sleep(.hours(8) + .minutes(3))
    #expect(script.sent.map(\.body) == ["Was due 08:00, and 47 times before"])
    #expect(try script.history.map(\.count) == [48])
    #expect(try script.next == "2027-01-01T08:10:00+00:00")
  }

  @Test func sleepCountsTowardsAnInterval() throws {
    let due = try script.add("long") { $0.schedule.trigger = .interval(.minutes(500)) }.due
    try script.sleep(.hours(1))
    #expect(script.scheduler.nextWake == due)
  }

  @Test(arguments: [-3, 3]) func settingTheClockLeavesAnIntervalItsLength(hours: Int) throws {
    try script.add("tea") { $0.schedule.trigger = .interval(.minutes(4)) }
    try script.setClock(by: .hours(hours))
    #expect(script.visible.isEmpty)
    #expect(script.scheduler.nextWake == script.clock.wall + .minutes(4))
  }

  @Test func afterARebootTheWallDateRules() throws {
    let due = try script.add("tea") { $0.schedule.trigger = .interval(.hours(2)) }.due
    script.clock = ClockReading(wall: script.clock.wall + .hours(1), uptime: .seconds(5))
    try script.restart(bootID: "next")
    #expect(script.scheduler.nextWake == due)
  }

  @Test func settingTheClockBackRepeatsNothing() throws {
    try script.add("wake", every: "day 7:00")
    try script.wait(.hours(8))
    try script.setClock(by: .hours(-2))
    try script.wait(.hours(3))
    #expect(script.sent.count == 1)
  }

  @Test func aRuleFollowsTheZoneUnlessPinned() throws {
    try script.add("local", every: "day 17:00")
    try script.add("pinned", every: "day 17:00") { $0.schedule.zone = "UTC" }
    try script.move(to: "Asia/Tokyo")
    #expect(
      try script.pending.compactMap(\.due).map(script.zone.rfc3339) == [
        "2027-01-01T17:00:00+09:00", "2027-01-02T02:00:00+09:00",
      ])
  }

  @Test func flyingWestDoesNotBringTheSameMorningAgain() throws {
    try script.add("pills", every: "day 7:00")
    try script.wait(.hours(8))
    try script.move(to: "America/New_York")
    #expect(try script.next == "2027-01-02T07:00:00-05:00")
  }

  @Test(arguments: ["1m", "* * * * *"]) func noGapInTheRepeatedAutumnHour(rule: String) throws {
    let script = try Script(at: Instant(unixSeconds: 1_825_563_600))  // 2027-11-07 01:00 EDT
    try script.move(to: "America/New_York")
    try script.add("tick", every: rule)
    try script.wait(.hours(3))
    #expect(script.sent.count == 180)
  }

  @Test func tooLateIsMissedWithItsReason() throws {
    try script.add("stand-up", every: "mon-fri 9:30") { $0.schedule.lateLimit = .minutes(15) }
    try script.sleep(.hours(16))
    #expect(script.sent.isEmpty)
    #expect(try script.outcomes == ["missed"])
    #expect(try script.history[0].cause?.limit == .minutes(15))
    #expect(try script.next == "2027-01-04T09:30:00+00:00")
  }

  @Test(arguments: [(5, 5), (6, 1)]) func aCrowdOfOverdueOnesBecomesASummary(count: Int, popups: Int) throws {
    for number in 0..<count { try script.add("\(number)") { $0.schedule.trigger = .interval(.minutes(1)) } }
    try script.sleep(.hours(1))
    #expect(script.visible.count == popups)
    #expect(try Set(script.delivered).isSuperset(of: (0..<count).map { RequestID("\($0)") }))
  }

  @Test func aSnoozeKeepsItsButtonsAndLeavesTheRhythmAlone() throws {
    try script.add("stand-up", every: "day 9:30") {
      $0.actions = [
        .with {
          $0.id = "snooze"
          $0.title = "Snooze"
          $0.snooze = .minutes(5)
        }
      ]
    }
    try script.wait(.minutes(572))
    try script.click("snooze", on: "stand-up")
    try script.restart()
    #expect(try script.next == "2027-01-01T09:37:00+00:00")
    try script.wait(.minutes(5))
    #expect(script.screen.values.map(\.labels) == [["Snooze", "Open"]])
    #expect(try script.next == "2027-01-02T09:30:00+00:00")
  }

  @Test func aNagOutlastsADismissalAndEndsWithAClick() throws {
    try script.add("pills", every: "day 8:00,20:00") { request in
      request.schedule.nag = .minutes(5)
      request.offer("ok")
    }
    try script.wait(.hours(8) + .minutes(11))
    #expect(script.sent.count == 3)
    #expect(script.visible == ["pills"])
    try script.signal(.closed(reason: 2), on: "pills")
    try script.wait(.minutes(5))
    try script.click("ok", on: "pills")
    try script.wait(.hours(1))
    #expect(script.sent.count == 4)
    #expect(try script.pending.count == 1)
    #expect(try script.next == "2027-01-01T20:00:00+00:00")
  }

  @Test func skipPauseAndResume() throws {
    let key = Key(app: Key.defaultApp, id: "daily")
    try script.add("daily", every: "day 9:00")
    try script.turn { try $0.skip(key) }
    #expect(try script.next == "2027-01-02T09:00:00+00:00")
    try script.turn { try $0.pause(key) }
    try script.wait(.days(3))
    try script.turn { try $0.resume(key) }
    #expect(try script.next == "2027-01-04T09:00:00+00:00")
    #expect(script.sent.isEmpty)
    #expect(try script.history.map(\.count) == [1, 2])
  }

  @Test func aRepeatSupersedesItsPredecessorAndStopsAtItsCount() throws {
    try script.add("thrice", every: "1m") { $0.schedule.times = 3 }
    try script.wait(.hours(1))
    #expect(try script.outcomes == ["replaced", "replaced", "shown"])
    #expect(try script.pending.isEmpty)
    #expect(script.visible == ["thrice"])
  }

  @Test func withNoServerItWaits() throws {
    try script.stopServer()
    try script.add("later")
    try script.wait(.hours(1))
    #expect(try script.outcomes == ["queued"])
    try script.startServer()
    #expect(script.visible == ["later"])
  }

  @Test func historyKeepsNinetyDays() throws {
    try script.add("old")
    try script.click("default", on: "old")
    try script.wait(.days(90) - .hours(2))
    #expect(try script.history.count == 1)
    try script.wait(.hours(3))
    #expect(try script.history.isEmpty)
  }

  @Test func aRegionFiresOnCrossingAndDoesNotFlap() throws {
    try script.add("milk") {
      $0.schedule.trigger = .region(Region())
      $0.schedule.repeats = true
    }
    func walk(_ distances: Double...) throws {
      for metres in distances {
        try script.turn { try $0.located(at: Position(latitude: metres / 111_195, longitude: 0, accuracy: 10)) }
      }
    }
    try walk(100)
    #expect(script.sent.isEmpty)
    try walk(500, 195, 205, 195, 210, 190)
    #expect(script.sent.count == 1)
    try walk(400, 0)
    #expect(script.sent.count == 2)
  }
}
