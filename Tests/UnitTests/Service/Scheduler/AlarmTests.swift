import PopcueBasics
import PopcueModel
import PopcuePhrases
import PopcueRequests
import PopcueScheduler
import PopcueStore
import PopcueTime
import Testing

struct AlarmTests {
  let script: Script

  init() throws {
    script = try Script()
  }

  private func ring(_ id: String = "wake", _ change: (inout Request) -> Void = { _ in }) throws {
    try script.remind(id) {
      $0.content.isAlarm = true
      change(&$0)
    }
  }

  @Test(arguments: ["done", "snooze"]) func itRingsUntilStopOrSnooze(button: String) throws {
    try ring()
    #expect(script.sent.last?.labels == ["Stop", "Snooze 10m", "Open"])
    #expect(script.sent.last?.hint("urgency") == "2")
    #expect(script.sent.last?.hint("suppress-sound") == "true")
    #expect(script.sounds.isEmpty)
    try script.wait(.minutes(9))
    #expect(script.ringing?.name == "alarm-clock-elapsed")
    try script.click(button, on: "wake")
    #expect(script.ringing == nil)
    try script.wait(.minutes(10))
    #expect((script.ringing != nil) == (button == "snooze"))
  }

  @Test(arguments: [false, true]) func eachNagRingsAgainEvenInQuietHours(isDismissed: Bool) throws {
    try script.turn { try $0.setQuiet(.with { $0.until = Script.start + .hours(1) }) }
    try ring { $0.schedule.nag = .minutes(15) }
    if isDismissed { try script.respond("dismiss", to: "wake") }
    try script.wait(.minutes(14))
    #expect(script.ringing == nil)
    try script.wait(.minutes(1))
    #expect(script.ringing != nil)
  }

  @Test func snoozingTheEndOfAStepHoldsUpTheNext() throws {
    try script.add("beans", saying: "Beans 10m soak, 5m boil with an alarm")
    try script.wait(.minutes(10))
    try script.click("snooze", on: "beans")
    #expect(try script.pending.map(\.due) == [20, 25].map { Script.start + .minutes($0) })
  }

  @Test func itHasStopEvenWithButtonsOfItsOwn() throws {
    try ring { $0.actions = [Action(id: "up", title: "Up")] }
    #expect(script.sent.last?.labels == ["Up", "Stop", "Open"])
  }

  @Test func itGetsThroughQuietHoursALockAndAMutedApp() throws {
    try script.configure { ($0.sound, $0.style, $0.lockScreen) = (false, .quiet, false) }
    try script.turn { try $0.setQuiet(.with { $0.until = Script.start + .hours(1) }) }
    try script.turn { try $0.lockChanged(to: true) }
    try ring { $0.content.sound = Sound(named: "bell") }
    #expect(script.ringing?.name == "bell")
    #expect(script.sent.last?.labels.first == "Stop")
  }

  @Test func turningCriticalAlertsOffSilencesIt() throws {
    try ring()
    try script.configure { $0.critical = false }
    #expect(script.ringing == nil)
    #expect(try script.outcomes == ["shown"])
  }

  @Test func itGivesUpAsMissedAndLeavesAPopup() throws {
    try ring()
    try script.wait(.minutes(10))
    #expect(script.ringing == nil)
    #expect(try script.history.map(\.cause?.code) == [.rangOut])
    #expect(try script.history.allSatisfy(\.isMissed))
    #expect(script.screen.values.map(\.body) == ["Missed alarm: it rang at 00:00"])
    #expect(script.sent.last?.hint("urgency") == "1")
    try script.restart()
    #expect(try script.outcomes == ["missed"])
    try script.click("done", on: "wake")
    #expect(try script.outcomes == ["done"])
  }

  @Test func itGoesOnAfterARestartAndEndsOnTime() throws {
    try ring()
    try script.wait(.minutes(6))
    script.forgetEffects()
    try script.restart()
    #expect(script.ringing != nil)
    #expect(script.visible == ["wake"])
    try script.wait(.minutes(4))
    #expect(script.ringing == nil)
  }

  @Test(arguments: [Span.hours(1), .hours(-1)]) func settingTheClockKeepsItsTenMinutes(change: Span) throws {
    try ring()
    try script.setClock(by: change)
    try script.wait(.minutes(9))
    #expect(script.ringing != nil)
    try script.wait(.minutes(1))
    #expect(script.ringing == nil)
  }

  @Test func oneThatIsLongOverdueDoesNotRing() throws {
    try script.add("wake", saying: "wake me up at 7am")
    try script.sleep(.hours(9))
    #expect(script.ringing == nil)
    #expect(script.visible == ["wake"])
  }

  @Test func theSecondIsHeardOnceTheFirstIsStopped() throws {
    try ring("first")
    try ring("second") { $0.content.sound = Sound(named: "bell") }
    #expect(script.ringing?.name == "alarm-clock-elapsed")
    try script.turn { _ = try $0.cancel(own("first")) }
    #expect(script.ringing?.name == "bell")
  }

  @Test func itsEarlyWarningDoesNotRing() throws {
    try script.add("wake", saying: "wake me up at 7am") { $0.schedule.warnings = [CalendarSpan(.hours(1))] }
    try script.wait(.hours(6))
    #expect(script.visible == ["wake"])
    #expect(script.ringing == nil)
    try script.wait(.hours(1))
    #expect(script.ringing != nil)
  }

  @Test func aPushCannotRing() throws {
    try script.add("push") { ($0.schedule.trigger, $0.content.isAlarm) = (.push, true) }
    #expect(script.visible == ["push"])
    #expect(script.ringing == nil)
  }

  @Test(arguments: [("dunst", 1), ("gnome-shell", 0)]) func aStopButtonIsPutInSight(server: String, count: Int) throws {
    try script.startServer(server)
    script.hasWindows = true
    try ring()
    try script.wait(.minutes(1))
    #expect(script.effects.count { if case .openViewIfPopupsAreHidden = $0 { true } else { false } } == count)
  }
}
