import PopcueBasics
import PopcueModel
import PopcuePhrases
import PopcueRequests
import PopcueScheduler
import PopcueStore
import PopcueTime
import Testing

struct CountdownTests {
  let script: Script

  init() throws {
    script = try Script()
  }

  private var left: Span? {
    get throws { try script.pending.first.flatMap { $0.due.map { $0 - script.clock.wall } ?? $0.timeLeftInPause } }
  }

  @Test func aCountdownIsExtendedAndRestartedWhileRunningOrPaused() throws {
    try script.add("tea", saying: "tea in 4m")
    try script.wait(.minutes(3))
    try script.turn { try $0.extend(own("tea"), by: .minutes(1)) }
    #expect(try left == .minutes(2))
    try script.turn { try $0.pause(own("tea")) }
    try script.wait(.hours(1))
    try script.turn { try $0.extend(own("tea"), by: .minutes(1)) }
    #expect(try left == .minutes(3))
    try script.turn { try $0.restart(own("tea")) }
    try script.wait(.minutes(4))
    #expect(script.visible == ["tea"])
  }

  @Test(arguments: [nil, "dismiss", "snooze"]) func oneThatHasRunOutCanBeRestarted(answer: String?) throws {
    try script.add("tea", saying: "tea in 4m")
    try script.wait(.minutes(5))
    if let answer { try script.respond(answer, to: "tea") }
    try script.turn { try $0.restart(own("tea")) }
    #expect(try script.pending.map(\.slot) == [.main])
    #expect(try left == .minutes(4))
    #expect(script.visible.isEmpty)
  }

  @Test func aDateIsNoTimer() throws {
    try script.add("call", saying: "call at 9am")
    #expect(refusal { try script.turn { try $0.extend(own("call"), by: .minutes(1)) } } == .invalid)
    #expect(refusal { try script.turn { try $0.restart(own("call")) } } == .invalid)
  }

  @Test func aCycleTellsOfEachStepAndMissesNone() throws {
    try script.add("focus", saying: "25 minutes of work and 5 of rest twice")
    #expect(try script.pending.count == 1)
    try script.wait(.hours(1))
    #expect(
      script.sent.map(\.body) == [
        "End of work. Now 5 minutes of rest, in round 1 of 2.", "End of rest. Now 25 minutes of work, in round 2 of 2.",
        "End of work. Now 5 minutes of rest, in round 2 of 2.", "End of rest. That was the last step.",
      ])
    #expect(try script.history.map { $0.listedDate - Script.start } == [25, 30, 55, 60].map(Span.minutes))
    #expect(script.sent.last?.labels == ["OK", "Open"])
    #expect(try script.pending.isEmpty)
    #expect(try !script.history.contains(where: \.includesMissed))
  }

  @Test func aPauseOrAnExtensionPutsOffTheLaterSteps() throws {
    try script.add("focus", saying: "25m work, 5m rest x4")
    try script.wait(.minutes(10))
    try script.turn { try $0.pause(own("focus")) }
    try script.wait(.hours(2))
    try script.turn { try $0.resume(own("focus")) }
    try script.turn { try $0.snooze(own("focus"), .after(.minutes(2))) }
    try script.wait(.minutes(17))
    #expect(script.sent.count == 1)
    #expect(try left == .minutes(5))
  }

  @Test func skippingAStepStartsTheNextAtOnce() throws {
    try script.add("focus", saying: "25m work, 5m rest x4")
    try script.wait(.minutes(10))
    try script.turn { try $0.skip(own("focus")) }
    #expect(try left == .minutes(5))
  }

  @Test func afterSleepACycleTellsOnlyOfWhereItStands() throws {
    try script.add("focus", saying: "25m work, 5m rest x4")
    try script.sleep(.minutes(70))
    #expect(script.sent.map(\.body) == ["End of rest. Now 25 minutes of work, in round 3 of 4.\nWas due 01:00"])
    #expect(try left == .minutes(15))
  }
}
