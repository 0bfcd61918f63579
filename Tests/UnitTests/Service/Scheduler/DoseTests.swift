import PopcueBasics
import PopcueModel
import PopcuePhrases
import PopcueStore
import PopcueTime
import Testing

/// A nag that one button ends, and a history that says which dose was taken.
struct DoseTests {
  let script: Script

  init() throws {
    script = try Script()
    try script.add("pills", every: "day 23:50") { request in
      request.offer("ok", "info", "later")
      request.actions[0].title = "Taken"
      request.actions[0].isDone = true
      request.actions[2].snooze = .minutes(20)
      request.schedule.nag = .minutes(5)
    }
    try script.wait(.hours(23) + .minutes(50))
  }

  /// Oldest first.
  private func rows(_ query: Query = Query()) throws -> [String] {
    try script.store.historyPage(query).items.reversed().map {
      "\(script.zone.readable($0.listedDate, now: Script.start)) \($0.outcomeInWords(in: script.zone))"
    }
  }

  @Test(arguments: ["default", "dismiss", "info"]) func onlyTheDoneButtonEndsTheNag(answer: String) throws {
    try script.respond(answer, to: "pills")
    #expect(script.visible.isEmpty)
    try script.wait(.minutes(5))
    #expect(script.visible == ["pills"])
    try script.click("ok", on: "pills")
    try script.wait(.hours(1))
    #expect(script.visible.isEmpty)
    #expect(try rows().last == "Fri 1 Jan 23:50 Taken at 23:55")
  }

  @Test func itCanBeConfirmedBetweenTwoNags() throws {
    try script.respond("dismiss", to: "pills")
    try script.wait(.minutes(1))
    try script.respond("ok", to: "pills")
    try script.wait(.hours(1))
    #expect(script.visible.isEmpty)
    #expect(try rows() == ["Fri 1 Jan 23:50 dismissed at 23:50", "Fri 1 Jan 23:50 Taken at 23:51"])
  }

  @Test func aDoseThatIsSnoozedPastMidnightKeepsItsDay() throws {
    try script.click("later", on: "pills")
    try script.wait(.minutes(21))
    try script.click("ok", on: "pills")
    #expect(try rows() == ["Fri 1 Jan 23:50 LATER at 23:50", "Fri 1 Jan 23:50 Taken at Sat 2 Jan 00:11"])
  }

  @Test func aMissedDoseIsListedAtItsOwnTime() throws {
    try script.wait(.days(1))
    try script.click("ok", on: "pills")
    #expect(try rows() == ["Fri 1 Jan 23:50 missed: no answer before the next", "Sat 2 Jan 23:50 Taken at 23:50"])
    #expect(try rows(.with { $0.onlyMissed = true }) == ["Fri 1 Jan 23:50 missed: no answer before the next"])
    #expect(try rows(.with { $0.since = Script.start + .days(1) }) == ["Sat 2 Jan 23:50 Taken at 23:50"])
  }

  @Test func aDoseThatIsDismissedJustBeforeTheNextIsMissed() throws {
    try script.wait(.days(1) - .minutes(2))
    try script.respond("dismiss", to: "pills")
    try script.wait(.minutes(2))
    #expect(
      try rows(.with { $0.onlyMissed = true }) == [
        "Fri 1 Jan 23:50 missed: still unconfirmed when the next one was due"
      ])
  }

  @Test func dosesThatFellInAnAbsenceAreMissed() throws {
    try script.click("ok", on: "pills")
    try script.sleep(.days(3))
    try script.click("ok", on: "pills")
    #expect(
      try rows(.with { $0.onlyMissed = true }) == [
        "Mon 4 Jan 23:50 Taken at 23:50; 2 before it missed, from Sat 2 Jan 23:50"
      ])
  }

  @Test(arguments: [
    ("tuesday", "2026-12-29T00:00"), ("friday", "2027-01-01T00:00"), ("yesterday", "2026-12-31T00:00"),
    ("9:00", "2027-01-01T09:00"), ("15:00", "2026-12-31T15:00"), ("dec 20", "2026-12-20T00:00"),
    ("3d", "2026-12-29T12:00"), ("2 hours ago", "2027-01-01T10:00"), ("today", "2027-01-01T00:00"),
    ("last friday", "2026-12-25T00:00"), ("2026-06-01", "2026-06-01T00:00"), ("tomorrow", nil), ("2030-01-01", nil),
  ]) func sinceLooksBack(spelling: String, date: String?) {
    let found = try? Instant(past: spelling, now: Script.start + .hours(12), zone: .utc)
    #expect(found.map(Zone.utc.rfc3339) == date.map { $0 + ":00+00:00" })
  }
}
