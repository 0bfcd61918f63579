import PopcueBasics
import PopcueModel
import PopcuePhrases
import PopcueRequests
import PopcueScheduler
import PopcueStore
import PopcueTime
import Testing

/// Done without a click on the popup, and repeats that count from it. The clock starts on Friday 1 January at 00:00.
struct DoneTests {
  let script: Script

  init() throws {
    script = try Script()
  }

  private func done(_ id: RequestID, serial: Int? = nil) throws {
    try script.turn { try $0.markDone(own(id), serial: serial) }
  }

  @Test func pillsTakenEarlyDoNotRemind() throws {
    try script.add("pills", saying: "pills every day at 8:00 and 20:00") { $0.commands["done"] = "log" }
    try script.wait(.minutes(470))
    try done("pills")
    #expect(try script.history.map { $0.outcomeInWords(in: Zone.utc) } == ["Done early, at 07:50: command running"])
    #expect(script.commands.map(\.script) == ["log"])
    try script.wait(.hours(1))
    #expect(script.sent.isEmpty)
    #expect(try script.next == "2027-01-01T20:00:00+00:00")
  }

  @Test(arguments: [nil, "snooze", "dismiss"]) func whatIsOpenGoesBeforeTheNextDate(answer: String?) throws {
    try script.add("pills", saying: "pills every day at 8:00, nag every 5m")
    try script.wait(.hours(8))
    if let answer { try script.respond(answer, to: "pills") }
    try done("pills")
    #expect(try script.pending.map(\.slot) == [.main])
    #expect(try script.next == "2027-01-02T08:00:00+00:00")
    #expect(try script.history.last.map { ($0.answer?.id, $0.isDoneEarly) == ("done", false) } == true)
    #expect(script.visible.isEmpty)
  }

  @Test(arguments: [(5, 2), (23 * 60 - 480, 3)]) func aClosedPopupIsMeantWhileItIsNearerThanTheNextDate(
    minutes: Int, next: Int
  ) throws {
    try script.add("pills", saying: "pills every day at 8:00")
    try script.wait(.hours(8))
    try script.respond("dismiss", to: "pills")
    try script.wait(.minutes(minutes))
    try done("pills")
    #expect(try script.next == "2027-01-0\(next)T08:00:00+00:00")
  }

  @Test func aDateThatWasJustMissedIsMeantBeforeTheNext() throws {
    try script.add("pills", saying: "pills every day at 8:00") { $0.schedule.lateLimit = .minutes(5) }
    try script.sleep(.hours(9))
    try done("pills")
    #expect(try script.next == "2027-01-02T08:00:00+00:00")
    #expect(try script.history.last?.answer?.id == "done")
  }

  @Test func aDateAWholePeriodFromDoneIsNotTheOneThatWasDone() throws {
    try script.wait(.hours(10))
    try script.add("walk", saying: "walk every day at 9am after done")
    #expect(try script.turn { try $0.markDone(own("walk")) } == Script.start + .hours(10))
    #expect(try script.next == "2027-01-02T09:00:00+00:00")
  }

  @Test func aLaterDateLeavesTheNagOfAnEarlierOne() throws {
    try script.add("pills", saying: "pills every day at 8:00, nag every 5m")
    try script.wait(.hours(8))
    try script.turn { try $0.markDone(own("pills"), due: Script.start + .hours(32)) }
    #expect(try script.pending.map(\.slot) == [.nag, .main])
    #expect(script.visible == ["pills"])
  }

  @Test func anEarlyWarningStandsForItsDate() throws {
    try script.add("call", saying: "call at 9am, remind me an hour before")
    try script.wait(.hours(8))
    try done("call", serial: 1)
    #expect(try script.pending.isEmpty)
    #expect(script.visible.isEmpty)
  }

  @Test func aSingleDateCanBeDoneWhilePausedOrClosed() throws {
    try script.add("paused", saying: "call at 9am")
    try script.turn { try $0.pause(own("paused")) }
    try done("paused")
    try script.remind("closed")
    try script.respond("dismiss", to: "closed")
    try done("closed")
    #expect(try script.outcomes == ["done", "dismiss", "done"])
    #expect(try script.pending.isEmpty && script.closed.isEmpty)
  }

  @Test func aQuestionTakesOnlyItsOwnAnswers() throws {
    try script.add("deploy") {
      $0.isQuestion = true
      $0.offer("yes", "no")
    }
    #expect(refusal { try done("deploy") } == .invalid)
    #expect(refusal { try done("nothing") } == .unknownID)
  }

  @Test func whatWasMissedCanBeDoneOrCleared() throws {
    try script.add("pills", saying: "pills every day at 8:00")
    try script.wait(.hours(56))
    let missed = { try script.store.historyPage(.with { $0.onlyMissed = true }).items.map(\.serial) }
    #expect(try missed() == [2, 1])
    try done("pills", serial: 1)
    try script.turn { try $0.clearMissed(own("pills"), serial: 2) }
    #expect(try missed().isEmpty)
    #expect(
      try script.history.map { $0.outcomeInWords(in: Zone.utc) } == [
        "Done at Sun 3 Jan 08:00", "missed: no answer before the next, cleared", "shown",
      ])
    #expect(refusal { try done("pills", serial: 1) } == .unknownID)
  }

  @Test(arguments: [
    ("every 5 days at 9am", "01-13T09:00", "01-18T09:00"), ("every day at 9am", "01-09T09:00", "01-10T09:00"),
    ("every monday at 9am", "01-15T09:00", "01-22T09:00"),
    ("every month on the 2nd at 9am", "02-08T09:00", "03-08T09:00"),
    ("every 3 months on the 2nd at 9am", "04-08T09:00", "07-08T09:00"),
    ("every 5 months on the 2nd at 9am", "06-08T09:00", "11-08T09:00"), ("every 7 hours", "01-08T14:00", "01-08T21:00"),
  ]) func aRepeatCountsFromItsLastDone(rule: String, next: String, later: String) throws {
    try script.add("plants", saying: "plants \(rule) after done")
    try script.sleep(.days(7) + .hours(7))
    try script.click("done", on: "plants")
    #expect(try script.next == "2027-\(next):00+00:00")
    try script.restart()
    try script.move(to: "Europe/Lisbon")
    try script.move(to: "UTC")
    #expect(try script.next == "2027-\(next):00+00:00")
    try script.turn { try $0.skip(own("plants")) }
    #expect(try script.next == "2027-\(later):00+00:00")
  }

  @Test func onlyDoneStartsThePeriodAgain() throws {
    try script.add("plants", saying: "plants every 5 days at 9am after done")
    try script.wait(.days(2))
    try script.click("snooze", on: "plants")
    try script.wait(.minutes(10))
    try script.respond("dismiss", to: "plants")
    #expect(try script.next == "2027-01-06T09:00:00+00:00")
    try done("plants")
    #expect(try script.next == "2027-01-08T09:00:00+00:00")
  }

  @Test(arguments: ["weekday at 9am", "day at 8:00 and 20:00", "2nd friday at 9am", "day at 9am except sunday"])
  func aRuleWithNoEvenPeriodIsRefused(rule: String) {
    #expect(refusal { try script.add("x", every: rule) { $0.schedule.countsFromDone = true } } == .invalid)
  }
}
