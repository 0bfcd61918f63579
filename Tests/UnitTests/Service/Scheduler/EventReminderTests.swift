import PopcueBasics
import PopcueModel
import PopcueScheduler
import PopcueStore
import PopcueTestSupport
import Testing

/// The reminders of calendars' events, from midnight on.
struct EventReminderTests {
  let script: Script
  let plain = CalendarEvent("Dentist", at: .hours(1)) { $0.location = "High Street" }
  let meeting = CalendarEvent("Stand-up", at: .hours(1)) { $0.meeting = "https://meet.jit.si/a" }

  init() throws {
    script = try Script()
  }

  @Test func aTimedEventShowsTenMinutesBeforeWithItsTimeAndPlace() throws {
    try script.lay(plain)
    try script.wait(.minutes(49))
    #expect(script.visible == [])
    try script.wait(.minutes(1))
    #expect(script.sent.map(\.body) == ["01:00–01:30\nHigh Street"])
    #expect(script.sent[0].labels.prefix(3) == ["OK", "Snooze 10m", "Until it starts"])
  }

  @Test func aSnoozeUntilItStartsComesBackThenWithoutThatButton() throws {
    try script.lay(plain)
    try script.wait(.minutes(53))
    try script.click("until-start", on: "Dentist")
    #expect(try script.next == "2027-01-01T01:00:00+00:00")
    try script.wait(.minutes(7))
    #expect(script.sent.last?.body.hasPrefix("Started: 01:00–01:30") == true)
    #expect(script.sent.last?.labels.contains("Until it starts") == false)
  }

  @Test(arguments: ["ok", "snooze", "until-start", nil]) func aMeetingShowsOnceMoreAtItsStart(answer: String?) throws {
    try script.lay(meeting)
    try script.wait(.minutes(52))
    if let answer { try script.click(answer, on: "Stand-up") }
    try script.wait(.minutes(20))
    #expect(script.sent.count == 2)
    #expect(script.visible == ["Stand-up"])
    #expect(try !script.history.contains(where: \.isMissed))
  }

  @Test func aMeetingThatWasJoinedDoesNotShowAgain() throws {
    try script.lay(meeting)
    try script.setCalendar { $0.nag = .minutes(1) }
    try script.lay(meeting)
    try script.wait(.minutes(50))
    try script.click("join", on: "Stand-up")
    #expect(script.effects.contains(.open(target: "https://meet.jit.si/a", app: Key.defaultApp, activationToken: nil)))
    try script.setCalendar { $0.leads = [CalendarSpan(.minutes(2))] }
    try script.lay(meeting)
    try script.wait(.hours(1))
    #expect(script.sent.count == 1)
  }

  @Test func lookingAtALinkTheDayBeforeIsNotJoining() throws {
    try script.lay(
      CalendarEvent("Talk", at: .hours(25)) { event in
        event.meeting = meeting.meeting
        event.ring(before: .days(1))
      })
    try script.wait(.hours(1))
    try script.click("join", on: "Talk")
    #expect(try script.next == "2027-01-02T01:00:00+00:00")
  }

  @Test func onGNOMEAMeetingHasItsThreeButtonsInSight() throws {
    try script.startServer("gnome-shell", vendor: "GNOME", version: "48")
    try script.lay(meeting)
    try script.wait(.minutes(50))
    #expect(script.sent.first?.labels.prefix(3) == ["Join", "Snooze 10m", "Until it starts"])
  }

  @Test func anOpenPopupFollowsARenameAMoveAndARemoval() throws {
    var event = plain
    try script.lay(event)
    try script.wait(.minutes(55))
    event.title = "Doctor"
    try script.lay(event)
    #expect(script.visible == ["Doctor"])
    #expect(script.sent.last?.replaces != nil)
    try script.lay(CalendarEvent("Doctor", at: .hours(2)))
    #expect(script.visible == [])
    try script.wait(.minutes(55))
    #expect(script.visible == ["Doctor"])
    try script.lay()
    #expect(script.visible == [])
  }

  @Test(arguments: [true, false]) func anEventThatVanishesForAMomentComesBackOnlyIfUnanswered(isAnswered: Bool) throws {
    try script.lay(plain)
    try script.wait(.minutes(55))
    if isAnswered { try script.click("ok", on: "Dentist") }
    try script.lay()
    try script.restart()
    try script.lay(plain)
    #expect(script.visible == (isAnswered ? [] : ["Dentist"]))
  }

  @Test func anEventFirstSeenLateShowsOnceUnlessItIsOver() throws {
    try script.wait(.minutes(70))
    try script.lay(
      CalendarEvent("On", at: .hours(1)) { $0.ring(before: .minutes(5), .hours(1)) },
      CalendarEvent("Over", at: .minutes(30)))
    #expect(script.sent.map(\.summary) == ["On"])
    #expect(try script.history.count == 1)
  }

  @Test(arguments: [0, 55]) func anEventThatIsOverIsMissedOnceAndNotShown(minutesAwake: Int) throws {
    try script.lay(meeting)
    try script.setCalendar { $0.nag = .minutes(3) }
    try script.lay(meeting)
    try script.wait(.minutes(minutesAwake))
    try script.sleep(.hours(2))
    try script.wait(.hours(1))
    #expect(script.visible == [])
    #expect(try script.history.filter(\.isMissed).map(\.cause?.code) == [.eventOver])
    #expect(script.scheduler.nextWake == nil)
  }

  @Test func aSnoozeThatOutlastsItsEventIsMissed() throws {
    try script.lay(plain)
    try script.wait(.minutes(85))
    let key = Key(app: Key.defaultApp, id: plain.id)
    #expect(throws: Failure.self) { try script.turn { try $0.snooze(key, .after(.hours(1))) } }
    #expect(script.visible == ["Dentist"])
    try script.click("snooze", on: "Dentist")
    try script.wait(.minutes(20))
    #expect(script.visible == [])
    #expect(try script.history.filter(\.isMissed).map(\.cause?.code) == [.eventOver])
  }

  @Test func aPopupStaysAsLongAsItsEventLasts() throws {
    var event = plain
    try script.lay(event)
    try script.wait(.minutes(80))
    event.times.end = event.times.start + .hours(1)
    try script.lay(event)
    try script.wait(.minutes(39))
    #expect(script.visible == ["Dentist"])
    try script.wait(.minutes(1))
    #expect(script.visible == [])
  }

  @Test func anEventWithNoLengthAndATaskStayUntilAnswered() throws {
    let point = CalendarEvent("Point", at: .hours(1)) { event in
      event.times.end = event.times.start
      event.ring(before: .zero)
    }
    try script.lay(
      point, CalendarEvent("Task", at: .hours(1)) { ($0.times.kind, $0.times.end) = (.task, $0.times.start) })
    try script.wait(.days(3))
    #expect(script.visible.sorted() == ["Point", "Task"])
    #expect(!script.sent.contains { $0.labels.contains("Done") })
  }

  @Test func puttingAReminderAwayInAnotherProgramClosesItsPopup() throws {
    var event = meeting
    try script.lay(event)
    try script.wait(.minutes(52))
    event.acknowledged = script.clock.wall
    try script.lay(event)
    #expect(script.visible == [])
    #expect(try script.next == "2027-01-01T01:00:00+00:00")
  }

  @Test func twoCalendarsGiveOnePopupForAsLongAsEitherHasTheEvent() throws {
    try script.lay(plain, in: "work")
    try script.lay(plain, in: "home")
    try script.wait(.minutes(50))
    try script.lay(in: "work")
    #expect(try script.history.map(\.outcome) == [.shown])
    #expect(script.visible == ["Dentist"])
  }

  @Test func layingOutTheSameEventsAgainWritesNothing() throws {
    try script.lay(plain, CalendarEvent("Other", at: .days(1)))
    let before = script.store.changeCount
    try script.lay(plain, CalendarEvent("Other", at: .days(1)))
    #expect(script.store.changeCount == before)
  }

  @Test func aRepeatLeavesOutHolidaysAndGetsBackADayThatIsNoneAfterAll() throws {
    let holiday = { (day: Int) in
      CalendarEvent("Holiday", at: .days(day)) { ($0.times.isAllDay, $0.times.end) = (true, $0.times.start) }
    }
    try script.add("up", every: "day 7:00") { $0.schedule.exceptedCalendars = ["Work"] }
    try script.lay(holiday(0), holiday(1), CalendarEvent("Lunch", at: .hours(60)))
    #expect(try script.next == "2027-01-03T07:00:00+00:00")
    try script.lay(holiday(0))
    #expect(try script.next == "2027-01-02T07:00:00+00:00")
    try script.turn { try $0.skip(Key(app: Key.defaultApp, id: "up")) }
    try script.lay()
    #expect(try script.next == "2027-01-03T07:00:00+00:00")
  }

  @Test func aRepeatsLastDateIsSkippedOnAHolidayAndHistorySaysWhy() throws {
    try script.lay(
      CalendarEvent("Leave", at: .zero) { ($0.times.isAllDay, $0.times.end) = (true, Script.start + .days(5)) })
    try script.add("up", every: "6h") {
      ($0.schedule.exceptedCalendars, $0.schedule.until) = (["work"], Script.start + .hours(7))
    }
    try script.wait(.days(6))
    #expect(script.sent.isEmpty)
    #expect(try script.history.map(\.cause) == [Cause(.exceptedByCalendar, detail: "Leave")])
  }

  @Test func aRepeatInAnotherZoneKeepsWholeDaysOnItsOwnClock() throws {
    try script.lay(
      CalendarEvent("Holiday", at: .days(1)) { ($0.times.isAllDay, $0.times.end) = (true, $0.times.start) })
    try script.add("up", every: "day 7:00") {
      ($0.schedule.exceptedCalendars, $0.schedule.zone) = (["work"], "Asia/Tokyo")
    }
    #expect(try script.next == "2027-01-02T22:00:00+00:00")
  }

  /// Calendars gain and lose events at random, while the person answers some popups and the service restarts.
  @Test func whateverCalendarsDoNothingIsLostRepeatedOrShownOnceOver() throws {
    for round in 0..<rounds(15, soak: 1000) {
      var random = SeededGenerator(stream: round)
      let script = try Script()
      let all = (0..<8).map { CalendarEvent("E\($0)", at: .minutes(20 + 11 * $0)) }
      var held: [String: [CalendarEvent]] = [:]
      var answered: Set<String> = []
      for _ in 0..<60 {
        let name = random.pick(["work", "home"])
        switch random.number(0..<6) {
        case 0, 1:
          held[name] = all.filter { _ in !random.oneIn(3) }
          try script.lay(held[name] ?? [], in: name)
        case 2:
          guard let title = script.visible.first(where: { $0.hasPrefix("E") }) else { break }
          try script.click("ok", on: title)
          answered.insert(title)
        case 3: try script.restart()
        default: try script.wait(.minutes(random.number(1..<12)))
        }
        let now = script.clock.wall
        let owed = all.filter { event in
          held.values.joined().contains(event) && !answered.contains(event.title) && now < event.times.end
        }
        let (due, ahead) = (
          owed.filter { $0.times.start - .minutes(10) <= now }, owed.filter { $0.times.start - .minutes(10) > now }
        )
        #expect(try script.delivered.filter { $0.text.hasPrefix("E") }.sorted() == due.map(\.id), "round \(round)")
        #expect(try script.pending.map(\.key.id) == ahead.map(\.id), "round \(round)")
      }
    }
  }
}
