import PopcueBasics
import PopcueModel
import PopcueScheduler
import PopcueTime
import Testing

/// What a tap on the phone does. A script starts on Friday 1 January at midnight.
struct TapTests {
  @Test func aTapIsTheResponseOnceAndEndsTheNag() throws {
    let script = try Script.paired()
    try script.addMarked("Pills", "in 1m") { $0.schedule.nag = .minutes(5) }
    try script.wait(.minutes(4))
    let (done, snooze) = try (script.token("Done", on: "Pills"), script.token("Snooze 10m", on: "Pills"))
    for token in ["", "done", String(done.dropLast()), done, done, snooze] { try script.post(token) }
    try script.restart()
    try script.wait(.hours(1))
    #expect(try script.outcomes == ["done"])
    #expect(try script.history.map(\.isFromPhone) == [true])
    #expect(script.commands.count == 1)
    #expect(script.visible + script.onPhone == [])
    #expect(try script.pending.isEmpty)
  }

  @Test func aTapAfterAClickDoesNothingEvenBeforeTheServerHasHeardOfTheClick() throws {
    let script = try Script.paired { $0.wait = .zero }
    try script.ask("Deploy")
    let token = try script.token("YES", on: "Deploy")
    script.finishesBacklog = false
    try script.click("no", on: "Deploy")
    try script.ask("Deploy")
    try script.post(token)
    #expect(try script.outcomes == ["no", "shown"])
  }

  @Test func aTokenDiesWithTheWordsThatItWasSentWith() throws {
    let script = try Script.paired { $0.wait = .zero }
    try script.ask("Deploy") { $0.content.body = "to test" }
    let old = try script.token("YES", on: "Deploy")
    try script.ask("Deploy") { $0.content.body = "to production" }
    try script.post(old)
    #expect(try script.outcomes == ["shown"])
    #expect(script.phone.onPhone.map(\.body) == ["to production"])
    try script.tap("YES", on: "Deploy")
    #expect(try script.outcomes == ["yes"])
  }

  @Test func aTokenDiesWithItsWordsAlsoWhileTapsAreAwaited() throws {
    let script = try Script.paired { $0.wait = .zero }
    try script.addMarked("Pills", "in 1m")
    try script.wait(.minutes(2))
    script.doze(.minutes(1))
    try script.tap("Done", on: "Pills")
    script.phone.isReachable = false
    try script.restart()
    try script.add("Pills") { $0.content.title = "Updated in place" }
    try script.add("Pills", saying: "x in 1s")
    try script.wait(.minutes(1))
    try script.setReachable(true)
    #expect(try script.outcomes == ["replaced", "shown"])
    #expect(script.commands.isEmpty)
  }

  @Test func aTokenStaysDeadWhenAnotherRequestTakesItsID() throws {
    let script = try Script.paired()
    try script.addMarked("Pills", "in 1h")
    script.doze(.hours(2))
    try script.tap("Done", on: "Pills")
    script.phone.isReachable = false
    try script.sleep(.minutes(1))
    try script.turn { _ = try $0.cancel(own("Pills")) }
    try script.add("Pills") { $0.content.title = "Other" }
    try script.wait(.minutes(1))
    try script.setReachable(true)
    #expect(try script.outcomes == ["cancelled", "shown"])
    #expect(script.commands.isEmpty)
  }

  @Test func aLinkLeavesTheQuestionToBeAnswered() throws {
    let script = try Script.paired { $0.wait = .zero }
    try script.ask("Deploy") { request in
      request.offer("log")
      request.actions[2].target = "https://example.org"
    }
    let (link, yes) = try (script.token("LOG", on: "Deploy"), script.token("YES", on: "Deploy"))
    for token in [link, link, yes] { try script.post(token) }
    #expect(script.effects.count { if case .open = $0 { true } else { false } } == 1)
    #expect(try script.outcomes == ["yes"])
  }

  @Test(arguments: [true, false]) func tapsDuringSleepAreReadBeforeAnythingIsOverdue(isRebooted: Bool) throws {
    let script = try Script.paired()
    try script.addMarked("Pills", "every 4h") { $0.schedule.lateLimit = .minutes(30) }
    try script.addMarked("Plants", "in 3h")
    script.doze(.minutes(4 * 60 + 5))
    let first = try script.token("Done", on: "Pills")
    script.doze(.hours(4))
    try script.tap("Done", on: "Pills")
    try script.post(first)
    script.doze(.hours(1))
    try isRebooted ? script.restart(bootID: "next") : script.sleep(.zero)
    #expect(script.sent.map(\.summary) == ["Plants"])
    #expect(script.commands.count == 2)
    let answered = try script.history.filter(\.isFromPhone)
    #expect(
      answered.map { $0.outcomeInWords(in: script.zone).prefix(26) } == [
        "Done on the phone at 08:05", "Done on the phone at 08:05",
      ])
    #expect(try script.history.count == 3)
    #expect(script.onPhone == ["Plants"])
  }

  @Test func withNoNetworkWhatIsOverdueWaitsBrieflyAndTapsStillCountLater() throws {
    let script = try Script.paired()
    try script.addMarked("Pills", "every 4h")
    try script.addMarked("Bins", "in 1h") { $0.schedule.lateLimit = .minutes(30) }
    try script.add("On time", saying: "x in 9h 2s")
    for (hours, title) in [(1, "Bins"), (3, "Pills"), (4, "Pills")] {
      script.doze(.hours(hours))
      try script.tap("Done", on: title)
    }
    script.phone.isReachable = false
    try script.sleep(.hours(1))
    try script.wait(Limits.tapWait - .seconds(1))
    #expect(script.visible == ["On time"])
    try script.wait(.seconds(1))
    #expect(script.visible == ["On time", "Pills"])
    try script.wait(.minutes(1))
    try script.setReachable(true)
    #expect(script.visible == ["On time"])
    #expect(script.commands.count == 3)
    #expect(try !script.history.contains(where: \.includesMissed))
  }

  @Test func aSnoozeAndAnAfterDoneCountFromTheTap() throws {
    let script = try Script.paired()
    try script.addMarked("Tea", "in 1h")
    try script.addMarked("Filter", "every 30m") { $0.schedule.countsFromDone = true }
    script.doze(.minutes(45))
    try script.tap("Done", on: "Filter")
    script.doze(.minutes(17))
    try script.tap("Snooze 10m", on: "Tea")
    try script.sleep(.minutes(3))
    #expect(try script.pending.compactMap(\.due) == [Script.start + .minutes(72), Script.start + .minutes(75)])
    #expect(script.sent.isEmpty)
  }

  @Test func aSnoozeThatWasTappedInTimeComesBackAfterTheLateLimit() throws {
    let script = try Script.paired()
    try script.addMarked("Bins", "in 1h") { $0.schedule.lateLimit = .minutes(30) }
    script.doze(.minutes(85))
    try script.tap("Snooze 10m", on: "Bins")
    try script.sleep(.minutes(7))
    try script.wait(.minutes(3))
    #expect(script.visible == ["Bins"])
  }

  @Test func aTapCountsEvenIfAnEarlierTapHasMovedItsDate() throws {
    let script = try Script.paired()
    try script.addMarked("Pills", "every 8h") { $0.schedule.countsFromDone = true }
    for minutes in [8 * 60 + 10, 8 * 60 - 5] {
      script.doze(.minutes(minutes))
      try script.tap("Done", on: "Pills")
    }
    try script.sleep(.hours(1))
    #expect(try script.outcomes == ["done", "done"])
    #expect(try script.next == "2027-01-02T00:05:00+00:00")
    #expect(script.sent.isEmpty)
  }

  @Test func aPopupIsNotRestoredOrNaggedOfIfItWasTappedWhileTheServiceWasDown() throws {
    let script = try Script.paired { $0.wait = .zero }
    try script.addMarked("Pills", "in 1m") { $0.schedule.nag = .minutes(5) }
    try script.wait(.minutes(2))
    script.doze(.minutes(10))
    try script.tap("Done", on: "Pills")
    script.phone.isReachable = false
    script.forgetEffects()
    try script.restart()
    try script.wait(.seconds(3))
    try script.setReachable(true)
    #expect(script.sent.isEmpty)
    #expect(try script.outcomes == ["done"])
  }

  @Test func aTapOnWhatWasCancelledOrDoneAtTheDeskDoesNothing() throws {
    let script = try Script.paired()
    for id in ["Cancelled", "Done"] { try script.addMarked(id, "in 1h") }
    try script.setReachable(false)
    try script.turn { _ = try $0.cancel(own("Cancelled")) }
    try script.turn { try $0.markDone(own("Done")) }
    script.doze(.hours(2))
    for id in ["Cancelled", "Done"] { try script.tap("Done", on: id) }
    script.phone.isReachable = true
    try script.wait(.minutes(10))
    #expect(try script.outcomes == ["cancelled", "done"])
    #expect(script.commands.count == 1)
    #expect(script.onPhone == [])
  }

  @Test func aMissedDateThatIsDoneAtTheDeskTakesNoTapThatIsReadLater() throws {
    let script = try Script.paired()
    try script.addMarked("Bins", "every day 8:00") { $0.schedule.lateLimit = .minutes(30) }
    for _ in 0..<25 where script.onPhone.isEmpty { script.doze(.hours(1)) }
    try script.tap("Done", on: "Bins")
    script.phone.isReachable = false
    try script.sleep(.hours(1))
    try script.wait(.minutes(1))
    try script.turn { try $0.markDone(own("Bins")) }
    try script.setReachable(true)
    try script.wait(.minutes(1))
    #expect(script.commands.count == 1)
    #expect(try script.history.map(\.isFromPhone) == [false])
  }

  @Test func aClockThatIsBehindTheServersLosesNoTap() throws {
    let script = try Script.paired { $0.wait = .zero }
    try script.addMarked("Pills", "every day 8:00")
    try script.wait(.hours(8) - .seconds(5))
    script.phone.pass(.seconds(5))
    try script.tap("Done", on: "Pills")
    try script.wait(.minutes(1))
    #expect(try script.outcomes == ["done"])
    #expect(script.sent.isEmpty)
  }
}
