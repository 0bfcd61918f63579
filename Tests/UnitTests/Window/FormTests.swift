import PopcueBasics
import PopcueModel
import PopcueRequests
import PopcueTime
import PopcueWindowModel
import Testing

struct FormTests {
  let time = LocalTime.start()

  /// A stored reminder with much that the editor has no control for.
  private func stored(_ timing: Timing = .every("day 8:00"), _ given: [(Option, String)] = []) throws -> Pending {
    var options = Options()
    options.given =
      [(.action, "ok=Taken"), (.on, "ok=true"), (.open, "Guide=https://a.example"), (.snooze, "7m"), (.thread, "t")]
      + given
    var pending = Pending()
    pending.request.key.id = "pills"
    pending.request.content.title = "Pills"
    pending.request.content.body = "<b>Two</b>"
    pending.request.content.isMarkup = true
    pending.request.content.attachments = [.with { $0.path = "/a.png" }]
    try pending.request.apply(options)
    try time.context.pinned(by: options).plan(&pending.request.schedule, timing, options)
    pending.due = time.context.dates(of: pending.request.schedule, from: time.now, count: 1).first
    return pending
  }

  private func edited(_ pending: Pending, _ edit: (inout ReminderFields) -> Void) throws -> Request {
    var form = ReminderForm(editing: pending, time: time)
    form.change(edit)
    return try form.request(at: time)
  }

  private func changedKeys(_ edit: (inout ReminderFields) -> Void) throws -> Set<String> {
    let old = try stored()
    let change = RequestEdit(from: old.request, to: try edited(old, edit))
    return Set(change.set.keys).union(change.unset)
  }

  @Test func aLinksButtonComesFirstAndCanBeNamed() throws {
    var form = ReminderForm(title: "Call", time: time)
    form.change { ($0.link, $0.linkLabel) = ("meet.example/x", "Join = now") }
    #expect(try form.request(at: time).actions.map(\.label) == ["Join = now", "Done", "Snooze 10m"])
    #expect(
      try edited(stored()) { $0.linkLabel = "Leaflet" }.actions.map(\.label) == ["Taken", "Leaflet", "Snooze 7m"])
  }

  private func dates(of request: Request) -> [String] {
    time.context.dates(of: request.schedule, from: time.now, count: 3).map { time.zone.readable($0, now: time.now) }
  }

  @Test func onlyWhatIsChangedChanges() throws {
    #expect(try changedKeys { _ in } == [])
    #expect(try changedKeys { $0.title = "Tablets" } == ["title"])
    #expect(try changedKeys { $0.notes = "<3" } == ["body", "markup"])
    #expect(try changedKeys { $0.when.clock = "7pm" } == ["calendar", "from"])
    #expect(try changedKeys { $0.end.kind = .afterTimes } == ["times"])
    #expect(try changedKeys { $0.warnings.other = "45 min" } == ["before"])
    #expect(try changedKeys { $0.nag[.minutes(5)] = true } == ["nag"])
    #expect(try changedKeys { $0.hasDone = true } == ["actions"])
    #expect(try changedKeys { $0.sound = Sound() } == ["sound"])
    #expect(try changedKeys { $0.level = .critical } == ["level"])
  }

  @Test func buttonsKeepTheirPlacesAndCommands() throws {
    let request = try edited(stored()) { fields in
      fields.link = "b.example:8080/x"
      fields.snoozes[.hours(1)] = true
      fields.hasDone = true
    }
    #expect(request.actions.map(\.title) == ["Taken", "Guide", "Snooze 7m", "Done", "Snooze 1h"])
    #expect(request.actions[1].target == "https://b.example:8080/x")
    #expect(request.commands == ["ok": "true"])
    #expect(try edited(stored()) { $0.link = " " }.actions.map(\.title) == ["Taken", "Snooze 7m"])
  }

  @Test func itSaysWhatItKeepsAndWhoOwnsIt() throws {
    var pending = try stored()
    pending.request.origin = .with { $0.file = "/home/a/reminders" }
    #expect(
      ReminderForm(editing: pending, time: time).remarks == [
        "It comes from /home/a/reminders, and goes back to that when its line changes.",
        "It keeps its 1 command, 1 attachment, 1 other button.",
      ])
  }

  @Test(arguments: [
    (RepeatPlan.Frequency.never, 1, ["Sun 31 Jan 17:30"]),
    (.hourly, 5, ["Sun 31 Jan 17:30", "Sun 31 Jan 22:30", "Mon 1 Feb 03:30"]),
    (.daily, 1, ["Sun 31 Jan 17:30", "Mon 1 Feb 17:30", "Tue 2 Feb 17:30"]),
    (.daily, 3, ["Sun 31 Jan 17:30", "Wed 3 Feb 17:30", "Sat 6 Feb 17:30"]),
    (.weekly, 1, ["Sun 31 Jan 17:30", "Sun 7 Feb 17:30", "Sun 14 Feb 17:30"]),
    (.weekly, 2, ["Sun 31 Jan 17:30", "Sun 14 Feb 17:30", "Sun 28 Feb 17:30"]),
    (.monthly, 1, ["Sun 31 Jan 17:30", "Sun 28 Feb 17:30", "Wed 31 Mar 17:30"]),
    (.monthly, 3, ["Sun 31 Jan 17:30", "Fri 30 Apr 17:30", "Sat 31 Jul 17:30"]),
    (.monthly, 5, ["Sun 31 Jan 17:30", "Wed 30 Jun 17:30", "Tue 30 Nov 17:30"]),
    (.yearly, 1, ["Sun 31 Jan 17:30", "Mon 31 Jan 2028 17:30", "Wed 31 Jan 2029 17:30"]),
    (.yearly, 2, ["Sun 31 Jan 17:30", "Wed 31 Jan 2029 17:30", "Fri 31 Jan 2031 17:30"]),
  ])
  func theControlsMakeARuleAndReadItBack(frequency: RepeatPlan.Frequency, interval: Int, expected: [String]) throws {
    var form = ReminderForm(title: "Rent", time: time)
    form.change { fields in
      fields.when.date = CivilDate(year: 2027, month: 1, day: 31)
      fields.when.clock = "5.30 PM"
      fields.when.repeats.frequency = frequency
      fields.when.repeats.interval = interval
    }
    var pending = Pending()
    pending.request = try form.request(at: time)
    #expect(dates(of: pending.request) == expected)
    pending.due = time.context.dates(of: pending.request.schedule, from: time.now, count: 1).first
    let reopened = ReminderForm(editing: pending, time: time).fields.when
    #expect(reopened.repeats == form.fields.when.repeats)
    #expect(reopened.date == form.fields.when.date)
    #expect(reopened.clock == "17:30")
  }

  @Test(
    arguments: [
      "2nd and 4th friday 18:00", "2nd friday 8:00,20:00", "20m", "last day of the month 9:00",
      "30m 9:00-17:00 mon-fri",
      "day 9:00 except sun", "month on the 1st in jan,feb 9:00", "2h 22:00-6:00 fri", "*/5 9-17 * * 1-5",
    ], [HourCycle.twelve, .twentyFour])
  func whatTheControlsCannotSayIsInWordsThatReadBack(rule: String, cycle: HourCycle) throws {
    let old = try stored(.every(rule))
    var form = ReminderForm(editing: old, time: .start(cycle))
    form.change { $0.when.repeats.words += " " }
    #expect(form.fields.when.repeats.frequency == .inWords || rule.contains("except"))
    #expect(try form.request(at: time).schedule.trigger == old.request.schedule.trigger)
  }

  @Test func twiceADayIsADailyRepeatWithTwoTimes() throws {
    let old = try stored(.every("day 8:00,20:00"))
    var form = ReminderForm(editing: old, time: .start(.twelve))
    #expect(form.fields.when.repeats.frequency == .daily)
    #expect(form.fields.when.clock == "8:00am, 8:00pm")
    form.change { $0.when.clock = "7am and 3:30" }
    #expect(form.preview(at: time).question?.answers.map(\.spelling).first == "7am, 3:30pm")
    #expect(
      dates(of: try edited(old) { $0.when.clock = "7am, 9pm" }).prefix(2) == ["Fri 1 Jan 07:00", "Fri 1 Jan 21:00"])
  }

  @Test func anAlarmAlwaysHasASound() throws {
    var form = ReminderForm(editing: try stored(.every("5 days 9:00")), time: time)
    form.change { $0.sound = nil }
    form.change { ($0.isAlarm, $0.countsFromDone, $0.list) = (true, true, " Home ") }
    let request = try form.request(at: time)
    #expect(request.content.isAlarm && request.content.sound == Sound())
    #expect(request.schedule.countsFromDone && request.list == "Home")
    form.change { $0.sound = nil }
    #expect(!form.fields.isAlarm)
  }

  @Test func aNewHourOrWeekdayCountsFromToday() throws {
    let weekly = try stored(.every("monday 8:00"))
    #expect(dates(of: try edited(weekly) { $0.when.repeats[weekday: 6] = true }).first == "Sat 2 Jan 08:00")
    #expect(dates(of: try edited(weekly) { $0.when.repeats.frequency = .never }) == ["Mon 4 Jan 08:00"])
    var skipped = try stored()
    skipped.due = skipped.due.map { $0 + .days(1) }
    #expect(dates(of: try edited(skipped) { $0.when.clock = "9" }).first == "Sat 2 Jan 09:00")
    let later = try stored(.every("day 8:00"), [(.from, "2027-03-01")])
    #expect(dates(of: try edited(later) { $0.when.clock = "9" }).first == "Mon 1 Mar 09:00")
  }

  @Test(arguments: ["mar 5 9:00", "3 weeks mon,fri 9:00", "5 months on the 9th 9:00", "4 days 9:00"])
  func turningToWordsKeepsTheDates(rule: String) throws {
    let old = try stored(.every(rule), [(.from, "2027-02-10")])
    #expect(dates(of: try edited(old) { $0.when.repeats.frequency = .inWords }) == dates(of: old.request))
  }

  @Test func aButtonThatStaysIsTheSameButton() throws {
    let old = try stored(.every("day"), [(.on, "snooze=true"), (.done, "Given"), (.needsUnlock, "done")])
    let new = try edited(old) { fields in
      fields.snoozes[.minutes(5)] = true
      fields.doneLabel = "Swallowed"
    }
    #expect(
      new.actions.suffix(3).map { "\($0.id)=\($0.title)" } == [
        "snooze=Snooze 7m", "done=Swallowed", "snooze2=Snooze 5m",
      ])
    #expect(new.actions.map(\.requiresUnlock) == [false, false, false, true, false])
    let swapped = try edited(old) { fields in
      fields.snoozes[.minutes(7)] = false
      fields.snoozes[.minutes(5)] = true
    }
    #expect(swapped.commands == ["ok": "true"])
  }

  @Test func anEditKeepsTheWebRequestThatItCannotSee() throws {
    var old = try stored().request
    old.actions[0].webRequest = .with { $0.url = "https://a.example/x" }
    var listed = Pending.with { $0.request = old }
    listed.request.removeSecrets()
    let edit = RequestEdit(from: listed.request, to: try edited(listed) { $0.hasDone = true })
    #expect(try edit.applied(to: old).actions[0] == old.actions[0])
  }

  @Test func aNewReminderIsOnTheViewersClock() throws {
    var context = TimeContext(now: time.now, zone: try Zone(named: "Asia/Tokyo"))
    context.pinnedZone = "Asia/Tokyo"
    let request = try ReminderForm(title: "Tea", time: LocalTime(context)).request(at: LocalTime(context))
    #expect(dates(of: request) == ["Fri 1 Jan 01:00"])
  }

  @Test func theEditorGoesOnFromATimeAlone() {
    let fields = ReminderDraft("tomorrow 9am", time: time).form(time: time).fields
    #expect([fields.title, fields.when.date.iso, fields.when.clock] == ["", "2027-01-02", "09:00"])
  }

  @Test func aShortMonthDoesNotMoveTheDay() throws {
    let old = try stored(.every("month on the 31st 9:00"), [(.from, "2027-02-01")])
    #expect(ReminderForm(editing: old, time: time).fields.when.repeats.words == "month on the 31st at 9:00")
  }

  @Test func aPinnedReminderIsEditedOnItsOwnClock() throws {
    let old = try stored(.every("day 8:00"), [(.zone, "Asia/Tokyo")])
    #expect(ReminderForm(editing: old, time: time).fields.when.clock == "08:00")
    #expect(dates(of: try edited(old) { $0.when.clock = "10:00" }).first == "Fri 1 Jan 01:00")
  }

  @Test func oneEndTakesThePlaceOfAnother() throws {
    var old = try stored(.every("day 8:00"), [(.times, "5")])
    old.firedCount = 2
    #expect(ReminderForm(editing: old, time: time).fields.end.times == 3)
    #expect(try edited(old) { $0.end.times = 4 }.schedule.times == 6)
    #expect(try edited(old) { $0.when.clock = "9" }.schedule.times == 5)
    #expect(try edited(old) { $0.end.kind = .never }.schedule.times == nil)
    let dated = try edited(old) { fields in
      fields.end.kind = .onDate
      fields.end.date = CivilDate(year: 2027, month: 1, day: 2)
    }
    #expect(dated.schedule.times == nil)
    #expect(dates(of: dated) == ["Fri 1 Jan 08:00", "Sat 2 Jan 08:00"])
  }

  @Test func whatIsRefusedIsSaidWithoutOptions() throws {
    let faults: [(String, (inout ReminderFields) -> Void)] = [
      ("not a time of day", { $0.when.clock = "25:00" }), ("neither an address", { $0.link = "see above" }),
      ("'soon'", { $0.warnings.other = "soon" }), ("at least 1 s", { $0.nag.other = "0s" }),
      ("at least one day", { ($0.when.repeats.frequency, $0.when.repeats.weekdays) = (.weekly, []) }),
      ("has passed", { ($0.when.repeats.frequency, $0.when.date.year) = (.never, 2020) }),
      ("has passed", { ($0.end.kind, $0.end.date.year) = (.onDate, 2020) }),
      ("no date before its end", { ($0.end.kind, $0.when.date.year) = (.onDate, 2030) }),
    ]
    for (words, edit) in faults {
      var form = ReminderForm(editing: try stored(), time: time)
      form.change(edit)
      let refusal = form.preview(at: time).refusal
      #expect(refusal.contains(words))
      #expect(!refusal.contains("--"), "\(refusal)")
    }
  }
}
