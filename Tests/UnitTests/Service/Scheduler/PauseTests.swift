import PopcueBasics
import PopcueModel
import PopcueScheduler
import PopcueStore
import Testing

struct PauseTests {
  let key = Key(app: Key.defaultApp, id: "pills")
  let script: Script

  init() throws {
    script = try Script()
    try script.add("pills", every: "day 8:00")
  }

  @Test func itEndsByItselfAndSaysWhenTheNextDateIs() throws {
    let receipt = try script.turn { events in
      try events.pause(key, until: Script.start + .days(3))
      return try events.receipt(for: key)
    }
    #expect(receipt.due == Script.start + .days(3) + .hours(8))
    #expect(try script.pending.map(\.due) == [nil])
    try script.restart(bootID: "another")
    try script.wait(.days(3) + .hours(7))
    #expect(script.visible.isEmpty)
    try script.wait(.hours(1))
    #expect(script.visible == ["pills"])
    #expect(try script.history.map(\.count) == [3, 1])
  }

  @Test func whatCameDueAfterItsEndIsOverdueNotSkipped() throws {
    try script.turn { try $0.pause(key, until: Script.start + .days(2)) }
    try script.sleep(.days(2) + .hours(9))
    try script.wait(.zero)
    #expect(script.sent.map(\.body) == ["Was due 08:00"])
  }

  @Test func itsEndIsADateOnTheClock() throws {
    try script.turn { try $0.pause(key, until: Script.start + .days(2)) }
    try script.setClock(by: .days(2))
    #expect(try script.next == "2027-01-03T08:00:00+00:00")
  }

  @Test func aPlainPauseTakesTheEndAway() throws {
    try script.turn { try $0.pause(key, until: Script.start + .days(1)) }
    try script.turn { try $0.pause(key) }
    try script.wait(.days(5))
    #expect(script.sent.isEmpty)
    #expect(refusal { try script.turn { try $0.pause(key, until: Script.start) } } == .invalid)
  }

  @Test func cancellingLeavesNothingBehind() throws {
    try script.turn { try $0.pause(key, until: Script.start + .days(1)) }
    try script.turn { try $0.cancel(key) }
    #expect(try !script.store.hasPending())
  }

  @Test func pausingAllCountsAtOnceGoesInSlicesAndSurvivesACrash() throws {
    try script.addReminders(1000, in: .minutes(1))
    try script.add("other", every: "day 8:00") { $0.key.app = "other" }
    script.finishesBacklog = false
    script.largestTurn = 0
    try script.turn { try $0.pauseAll(app: key.app, until: Script.start + .days(1)) }
    try script.turn { try $0.resume(key) }
    try script.add("later", every: "day 9:00")
    try script.restart()
    try script.sleep(.minutes(2))
    try script.finishBacklog()
    script.finishesBacklog = true
    #expect(script.largestTurn < 500)
    try script.wait(.hours(10))
    #expect(script.visible.sorted() == ["later", "other", "pills"])
    #expect(script.endedOrders.map(\.count) == [1001])
  }

  @Test func resumingAllOvertakesPausingAll() throws {
    try script.addReminders(300, in: .hours(1))
    script.finishesBacklog = false
    try script.turn { try $0.pauseAll(app: key.app) }
    try script.turn { try $0.continueBacklog() }
    try script.turn { try $0.resumeAll(app: key.app) }
    try script.finishBacklog()
    #expect(try script.store.pending(dueAfter: nil, through: .latest, limit: .max).count == 301)
    #expect(script.endedOrders.map(\.change) == [.pause, .resume])
  }

  @Test func aSnoozeToAMomentIsADateOnTheClock() throws {
    try script.wait(.hours(8))
    try script.turn { try $0.snooze(key, .at(Script.start + .hours(15))) }
    try script.setClock(by: .hours(1))
    #expect(try script.next == "2027-01-01T15:00:00+00:00")
  }

  @Test func aPausedCountdownKeepsItsLengthWhenTheClockJumpsOverTheEndOfItsPause() throws {
    let script = try Script()
    try script.add("tea") { $0.schedule.trigger = .interval(.minutes(10)) }
    try script.turn { try $0.pause(Key(app: Key.defaultApp, id: "tea"), until: Script.start + .minutes(1)) }
    try script.setClock(by: .hours(1))
    try script.wait(.minutes(9))
    #expect(script.sent.isEmpty)
    try script.wait(.minutes(1))
    #expect(script.visible == ["tea"])
  }
}
