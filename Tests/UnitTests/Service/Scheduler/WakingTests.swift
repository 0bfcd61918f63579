import PopcueBasics
import PopcueModel
import PopcueScheduler
import PopcueTime
import Testing

/// A script starts on Friday 1 January at midnight.
struct WakingTests {
  @Test func theMachineWakesJustBeforeTheSoonestDateThatAsksForIt() throws {
    let script = try Script()
    try script.add("Plain", saying: "x at 5:00")
    #expect(script.wakeTime == nil)
    try script.add("Wake", saying: "x at 7:00") {
      ($0.schedule.wakes, $0.schedule.warnings) = (true, [CalendarSpan(.hours(1))])
    }
    #expect(script.wakeTime == "01T06:59:40")
    try script.add("Alarm", saying: "x at 6:30") { $0.content.isAlarm = true }
    #expect(script.wakeTime == "01T06:29:40")
    try script.turn { try $0.pause(own("Alarm")) }
    #expect(script.wakeTime == "01T06:59:40")
    try script.turn { _ = try $0.cancel(own("Wake")) }
    #expect(script.wakeTime == nil)
    #expect(!script.keepsAwake)
  }

  @Test func theEndOfAPauseWakesNothingAndTheDateAfterItDoes() throws {
    let script = try Script()
    try script.add("Alarm", saying: "x every day 7:00") { $0.content.isAlarm = true }
    try script.turn { try $0.pause(own("Alarm"), from: Script.start, until: Script.start + .days(3)) }
    #expect(script.wakeTime == "04T06:59:40")
  }

  @Test func aSnoozeWakesItAndANagDoesNot() throws {
    let script = try Script()
    try script.remind("Pills") { ($0.schedule.wakes, $0.schedule.nag) = (true, .minutes(5)) }
    #expect(script.wakeTime == nil)
    try script.click("snooze", on: "Pills")
    #expect(script.wakeTime == "01T00:09:41")
  }

  @Test(arguments: [true, false]) func sleepIsHeldOffUntilItHasBeenShownOrThatIsGivenUp(hasServer: Bool) throws {
    let script = try Script(server: hasServer ? "Plain" : nil)
    try script.add("Wake", saying: "x in 1h") { $0.schedule.wakes = true }
    try script.sleep(.hours(1) - .seconds(20))
    #expect(script.keepsAwake)
    #expect(script.wakeTime == "01T01:00:00")
    try script.wait(.seconds(hasServer ? 29 : 79))
    #expect(script.keepsAwake)
    try script.wait(.seconds(1))
    #expect(!script.keepsAwake)
  }

  @Test func sleepIsHeldOffWhileAnAlarmRings() throws {
    let script = try Script()
    try script.remind("Alarm") { $0.content.isAlarm = true }
    try script.wait(Limits.ringTime - .seconds(1))
    #expect(script.keepsAwake)
    try script.wait(.seconds(1))
    #expect(!script.keepsAwake)
  }
}

extension Script {
  fileprivate var wakeTime: String? {
    let dates = effects.compactMap { if case .wakeMachine(let date) = $0 { Optional(date) } else { nil } }
    return dates.last?.map { String(zone.rfc3339($0).dropFirst(8).prefix(11)) }
  }

  fileprivate var keepsAwake: Bool {
    effects.last { $0 == .keepAwake(true) || $0 == .keepAwake(false) } == .keepAwake(true)
  }
}
