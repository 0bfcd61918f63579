import PopcueBasics
import PopcueModel
import PopcueRemote
import PopcueScheduler
import PopcueStore
import Testing

/// What goes to the phone, and when. A script starts on Friday 1 January at midnight.
struct PhoneSendingTests {
  @Test func whatIsUnansweredGoesAfterTheWaitAndAnAnswerAtTheDeskClearsIt() throws {
    let script = try Script.paired()
    try script.ask("late")
    try script.ask("prompt")
    try script.add("unmarked") { $0.offer("ok") }
    try script.wait(.seconds(119))
    try script.click("yes", on: "prompt")
    #expect(script.onPhone == [])
    try script.wait(.seconds(1))
    #expect(script.onPhone == ["late"])
    try script.click("no", on: "late")
    #expect(script.onPhone == [])
    #expect(script.phone.rung.map(\.title) == ["late"])
    #expect(!script.phone.requests.contains { $0.body.contains("unmarked") })
    #expect(try script.phoneStates == [])
    try script.wait(.seconds(15))
    #expect(!script.followsTaps)
  }

  @Test func aLockedScreenSendsItAtOnce() throws {
    let script = try Script.paired()
    try script.ask("before")
    try script.wait(.seconds(5))
    try script.turn { try $0.lockChanged(to: true) }
    try script.ask("after")
    #expect(script.onPhone == ["before", "after"])
    try script.wait(.minutes(5))
    #expect(script.phone.rung.count == 2)
  }

  @Test func aDateIsOnTimeIfTheMachineSleepsAndWaitsIfSomebodyMayBeAtTheDesk() throws {
    let script = try Script.paired()
    try script.addMarked("Pills", "every day 8:00")
    #expect(script.leftWithServer == ["01 08:00", "02 08:00", "03 08:00"])
    try script.wait(.hours(8))
    #expect(script.leftWithServer.prefix(3) == ["01 08:02", "02 08:00", "03 08:00"])
    try script.click("done", on: "Pills")
    try script.wait(.hours(1))
    #expect(script.leftWithServer == ["02 08:00", "03 08:00", "04 08:00"])
    #expect(script.phone.rung.isEmpty)
    script.doze(.hours(23))
    #expect(script.onPhone == ["Pills"])
    try script.wait(.hours(1))
    #expect(script.phone.rung.map(\.body) == ["Due 08:00"])
  }

  @Test func everyChangeToADateReachesTheServer() throws {
    let script = try Script.paired()
    try script.addMarked("Pills", "every day 8:00")
    func change(_ event: (borrowing Events) throws -> Void) throws -> [String] {
      try script.turn(event)
      try script.wait(.seconds(5))
      return script.leftWithServer
    }
    let key = own("Pills")
    #expect(try change { try $0.skip(key) } == ["02 08:00", "03 08:00"])
    #expect(try change { try $0.markDone(key) } == ["03 08:00"])
    #expect(try change { try $0.snooze(key, .after(.hours(1))) } == ["03 09:00"])
    _ = try change { _ = try $0.edit(.with { ($0.key, $0.set) = (key, ["title": .text("Drops")]) }) }
    #expect(script.phone.scheduled.map(\.title) == ["Drops"])
    #expect(try change { try $0.pause(key) } == [])
    #expect(try change { try $0.resume(key) } == ["03 09:00"])
    #expect(try change { _ = try $0.edit(.with { ($0.key, $0.unset) = (key, ["phone"]) }) } == [])
    #expect(try change { _ = try $0.edit(.with { ($0.key, $0.set) = (key, ["phone": .bool(true)]) }) } == ["03 09:00"])
    #expect(try change { _ = try $0.cancelAll(app: nil) } == [])
  }

  @Test func theDatesAfterAPauseOrAHolidayAreLeftAndThoseWithinAreNot() throws {
    let script = try Script.paired()
    try script.addMarked("Pills", "every day 8:00")
    try script.turn { try $0.pause(own("Pills"), from: Script.start + .days(1), until: Script.start + .days(2)) }
    try script.wait(.seconds(5))
    #expect(script.leftWithServer == ["01 08:00", "03 08:00"])
    try script.turn { try $0.pause(own("Pills"), until: Script.start + .hours(9)) }
    try script.wait(.seconds(5))
    #expect(script.leftWithServer == ["03 08:00"])
  }

  @Test func anEarlyWarningIsLeftEvenIfItsDateIsOutOfReach() throws {
    let script = try Script.paired()
    try script.addMarked("Birthday", "on 9 jan at 9:00") { $0.schedule.warnings = [CalendarSpan(.days(7))] }
    #expect(script.leftWithServer == ["02 09:00"])
    try script.wait(.days(2))
    #expect(script.phone.rung.map(\.buttons.count) == [0])
    #expect(script.phone.rung.first?.body.hasPrefix("In 7 days") == true)
  }

  @Test func quietHoursHoldItBackUnlessItWouldBreakThroughAtTheDesk() throws {
    let script = try Script.paired()
    try script.addMarked("Water", "every hour") { $0.schedule.times = 8 }
    try script.addMarked("Flight", "at 4:30") { $0.content.isAlarm = true }
    try script.turn { try $0.setQuiet(.with { $0.ranges = [RestAuditor.night] }) }
    try script.wait(.seconds(5))
    #expect(script.leftWithServer == ["01 04:30", "01 07:00", "01 08:00"])
    try script.ask("Deploy")
    try script.wait(.hours(6))
    #expect(script.phone.rung.map(\.title) == ["Deploy", "Flight"])
    #expect(script.phone.rung.map(\.priority) == [4, 5])
  }

  @Test func onlyTheWordsAndThreeButtonsThatCanBeTappedLeaveTheMachine() throws {
    let script = try Script.paired { $0.wait = .zero }
    try script.add("T") { request in
      request.offer("pay", "reply", "a", "b", "c", "d")
      (request.actions[0].requiresUnlock, request.actions[1].takesText) = (true, true)
      request.actions[2].target = "https://example.org/secret-link"
      request.commands = ["b": "secret-command"]
      request.content.userInfo = #"{"key": "secret-info"}"#
      request.content.attachments = [.with { $0.path = "/secret-file.png" }]
      (request.content.body, request.content.isMarkup) = ("<b>Fish</b> &amp; chips", true)
      (request.key.id, request.goesToPhone) = ("secret-id", true)
    }
    #expect(script.phone.rung.map(\.body) == ["Fish & chips"])
    #expect(script.phone.rung.first?.buttons.map(\.label) == ["A", "B", "C"])
    #expect(!script.phone.requests.contains { $0.value.json.contains("secret") })
  }

  @Test func hiddenPreviewsSendThePlaceholderAlsoInPlaceOfWhatWasLeft() throws {
    let script = try Script.paired()
    try script.addMarked("Pills", "in 1h") { $0.actions.insert(Action(id: "x", title: "Took the pills"), at: 0) }
    try script.configure { $0.previews = .never }
    try script.wait(.hours(2))
    #expect(
      script.phone.rung.map { [$0.title, $0.body] + $0.buttons.map(\.label) } == [
        ["Popcue", "Notification", "Done", "Snooze 10m"]
      ])
  }

  @Test func markingAnAppSendsWhatComesFromThenOn() throws {
    let script = try Script.paired()
    try script.add("old") { $0.key.app = "chat" }
    try script.configure("chat") { $0.phone = true }
    try script.add("read") { $0.key.app = "chat" }
    try script.add("new") { $0.key.app = "chat" }
    try script.add("date", saying: "date in 1h") { $0.key.app = "chat" }
    try script.click("default", on: "read")
    try script.wait(.minutes(3))
    #expect(script.onPhone == ["new"])
    #expect(script.phone.requests.count == 2)
    try script.configure("chat") { $0.phone = false }
    #expect(script.onPhone + script.leftWithServer == [])
  }

  @Test func progressGoesOnlyOnceItIsComplete() throws {
    let script = try Script.paired { $0.wait = .zero }
    for value in [10, 50, 100] {
      try script.add("Copy") { ($0.content.progress, $0.content.body, $0.goesToPhone) = (value, "\(value)", true) }
    }
    #expect(script.phone.rung.map(\.body) == ["100"])
  }

  @Test(arguments: ["every 1m", "in 1m, nag every 1m"])
  func whatComesMoreOftenThanTheWaitStillGoesAndLeavesTheDaysAllowanceToOthers(time: String) throws {
    let script = try Script.paired()
    try script.addMarked("Often", time == "every 1m" ? time : "in 1m") {
      if time != "every 1m" { $0.schedule.nag = .minutes(1) }
    }
    try script.wait(.minutes(5))
    #expect(script.onPhone == ["Often"])
    try script.wait(.hours(6))
    #expect(script.phone.rung.count > 10)
    #expect(script.phone.requests.count < Limits.usualPhoneMessagesPerDay / 4)
    try script.addMarked("Pills", "in 10m")
    try script.wait(.minutes(13))
    #expect(script.onPhone.contains("Pills"))
  }

  @Test(arguments: [Span.seconds(1), .seconds(30), .minutes(3)])
  func theLastStateOfWhatKeepsChangingArrives(gap: Span) throws {
    let script = try Script.paired { $0.wait = .zero }
    for body in (1...40).map({ "step \($0)" }) + ["failed"] {
      try script.add("Build") { ($0.content.body, $0.goesToPhone) = (body, true) }
      try script.wait(gap)
    }
    try script.wait(gap + .seconds(5))
    #expect(script.phone.onPhone.map(\.body) == ["failed"])
    #expect(script.phone.requests.count < 40)
  }

  @Test func whatTheServerForgetsIsLeftWithItAgain() throws {
    let script = try Script.paired()
    try script.turn { try $0.lockChanged(to: true) }
    try script.addMarked("Pills", "in 5h")
    let dates = script.leftWithServer
    script.phone.forgetScheduled()
    try script.wait(.minutes(61))
    #expect(script.leftWithServer == dates && dates.count == 1)
    script.phone.forgetScheduled()
    try script.turn { try $0.pair(SimulatedPhone.pairing) }
    try script.wait(.seconds(5))
    #expect(script.leftWithServer == dates)
    try script.wait(.minutes(237))
    script.phone.forgetScheduled()
    try script.wait(.minutes(2))
    #expect(script.phone.rung.map(\.title) == ["Pills"])
  }

  @Test func aQuestionWithNoButtonForThePhoneSaysWhereToAnswer() throws {
    let script = try Script.paired { $0.wait = .zero }
    try script.ask("Name") { $0.actions = [.with { ($0.id, $0.title, $0.requiresUnlock) = ("go", "Go", true) }] }
    #expect(script.phone.onPhone.map(\.body) == ["Answer at the computer."])
  }

  @Test func endingThePairingListsEveryMessageAsNotWithdrawn() throws {
    let script = try Script.paired { $0.wait = .zero }
    try script.addMarked("Pills", "in 1h")
    try script.ask("Deploy")
    try script.setReachable(false)
    let status = try script.turn { events in
      try events.turnPhoneOff()
      return try events.phoneStatus()
    }
    #expect(status.items.map(\.state) == [.unwithdrawn, .unwithdrawn])
  }

  @Test func manyDatesGoSoonestFirstAndWithinThePaceOfTheServer() throws {
    let script = try Script.paired { $0.dailyLimit = 10_000 }
    try script.setReachable(false)
    for number in (1...150).reversed() { try script.addMarked("R\(number)", "in \(number * 10)m") }
    try script.setReachable(true)
    try script.wait(.minutes(1))
    #expect((40...60).contains(script.phone.requests.count))
    try script.wait(.minutes(8))
    #expect(script.phone.scheduled.map(\.title) == (1...Limits.phoneMessages).map { "R\($0)" })
  }

  @Test func aFloodLeavesRoomForAQuestion() throws {
    let script = try Script.paired { $0.wait = .zero }
    try script.configure("chat") { $0.phone = true }
    for number in 0..<150 {
      try script.add("\(number)") { $0.key.app = "chat" }
      try script.wait(.seconds(30))
    }
    #expect(script.phone.requests.count < Limits.usualPhoneMessagesPerDay * 9 / 10)
    try script.ask("Deploy")
    #expect(script.onPhone.last == "Deploy")
  }

  @Test func whatCannotBeSentOrWithdrawnIsNamedAndOutlivesARestart() throws {
    let script = try Script.paired()
    try script.addMarked("Gone", "in 1h")
    try script.wait(.seconds(5))
    try script.setReachable(false)
    try script.turn { _ = try $0.cancel(own("Gone")) }
    try script.addMarked("New", "in 2h")
    try script.wait(.minutes(10))
    try script.restart(bootID: "next")
    #expect(
      try script.turn { try $0.phoneStatus() }.items.map { "\($0.title) \($0.state) \($0.reason)" } == [
        "Gone unwithdrawn the connection failed", "New unsent the connection failed",
      ])
    try script.setReachable(true)
    try script.wait(.seconds(5))
    #expect(script.phone.scheduled.map(\.title) == ["New"])
  }

  @Test func aRefusedLoginIsToldOnceAndTriedSeldom() throws {
    let script = try Script.paired()
    script.phone.refusal = Cause(.httpStatus, number: 401)
    try script.addMarked("Pills", "in 2h")
    try script.wait(.hours(1))
    #expect(script.sent.map(\.summary) == ["Nothing can go to your phone"])
    #expect(script.phone.requests.count < 20)
    script.phone.refusal = nil
    try script.turn { try $0.pair(SimulatedPhone.pairing) }
    #expect(script.leftWithServer == ["01 02:00"])
    #expect(script.visible == [])
  }

  @Test func aMessageThatTheServerWillNotKeepIsSentWhenItsTimeComes() throws {
    let script = try Script.paired()
    script.phone.refusal = Cause(.httpStatus, number: 400)
    try script.addMarked("Refused", "in 10m")
    script.phone.refusal = nil
    try script.addMarked("Kept", "in 20m")
    #expect(try script.phoneStates == ["unsent", "scheduled"])
    try script.wait(.minutes(12))
    #expect(script.onPhone == ["Refused"])
  }

  @Test func turningOffWithdrawsEverythingEvenIfThatHasToWait() throws {
    let script = try Script.paired { $0.wait = .zero }
    try script.addMarked("Pills", "every day 8:00")
    try script.ask("Deploy")
    let token = try script.token("YES", on: "Deploy")
    try script.setReachable(false)
    try script.turn { try $0.turnPhoneOff() }
    try script.restart()
    try script.turn { try $0.tapped([.with { $0.text = token }]) }
    try script.setReachable(true)
    try script.wait(.minutes(5))
    #expect(script.onPhone + script.leftWithServer == [])
    #expect(try script.store.phones().isEmpty)
    #expect(try script.delivered == ["Deploy"])
  }

  @Test func aServerThatCannotWithdrawIsLeftNothing() throws {
    let script = try Script.paired { ($0.canWithdraw, $0.horizon) = (false, .zero) }
    try script.addMarked("Pills", "in 1h")
    try script.wait(.minutes(61))
    #expect(script.phone.requests.isEmpty)
    try script.wait(.minutes(1))
    try script.tap("Done", on: "Pills")
    #expect(try script.outcomes == ["done"])
    #expect(script.phone.requests.count == 1)
  }

  @Test func settingTheClockMovesDatesOnTheServerAndNotCountdowns() throws {
    let script = try Script.paired()
    try script.addMarked("Date", "at 8:00")
    try script.addMarked("Countdown", "in 3h")
    try script.wait(.minutes(1))
    try script.setClock(by: .hours(1))
    #expect(script.leftWithServer == ["01 04:00", "01 08:00"])

  }

  @Test func whatIsOnThePhoneRingsNoSecondTimeForAFailedPutOffOrAnotherZoneOrClock() throws {
    let script = try Script.paired()
    try script.addMarked("Pills", "in 1h") { $0.schedule.nag = .hours(5) }
    try script.setReachable(false)
    try script.wait(.minutes(65))
    try script.setReachable(true)
    try script.move(to: "Asia/Tokyo")
    try script.setClock(by: .zero - .hours(1))
    try script.wait(.minutes(30))
    #expect(script.phone.rung.map(\.title) == ["Pills"])
  }

  @Test func aMarkOutlastsAPopupThatLeavesNoTraceAndKeepsTheServiceUp() throws {
    let script = try Script.paired()
    try script.add("Brief") { ($0.content.isTransient, $0.goesToPhone) = (true, true) }
    try script.signal(.closed(reason: 1), on: "Brief")
    #expect(try !script.scheduler.isIdle(at: script.clock.wall))
    try script.wait(.minutes(2))
    #expect(script.onPhone == ["Brief"])
    #expect(try script.scheduler.isIdle(at: script.clock.wall))
  }

  @Test func whatQuietHoursWouldMakeTooLateIsNotSent() throws {
    let script = try Script.paired { $0.wait = .hours(1) }
    try script.turn { try $0.setQuiet(.with { $0.ranges = [RestAuditor.night] }) }
    try script.addMarked("Bins", "at 6:15am") { $0.schedule.lateLimit = .minutes(10) }
    script.doze(.hours(9))
    #expect(script.onPhone == [])
  }

  @Test func whatStaysUnansweredLeavesThePhoneAfterAWeek() throws {
    let script = try Script.paired { $0.wait = .zero }
    try script.ask("Old")
    try script.wait(Limits.phoneAge + .hours(2))
    #expect(script.onPhone == [])
    #expect(script.phone.rung.count == 1)
  }

  @Test func withNoPhoneAMarkCostsNothing() throws {
    let script = try Script()
    try script.addMarked("Pills", "in 1h")
    #expect(script.scheduler.nextWake == Script.start + .hours(1))
    try script.wait(.hours(2))
    #expect(!script.effects.contains(.followTaps(nil)))
    #expect(try script.store.phoneMessages().isEmpty)
  }
}
