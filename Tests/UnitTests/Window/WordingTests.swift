import PopcueBasics
import PopcueModel
import PopcueRequests
import PopcueTestSupport
import PopcueTime
import PopcueWindowModel
import Testing

extension LocalTime {
  /// Friday 1 January 2027, 00:00.
  static func start(_ cycle: HourCycle = .twentyFour) -> LocalTime {
    LocalTime(TimeContext(now: Script.start, zone: .utc), cycle: cycle)
  }
}

struct WordingTests {
  @Test(arguments: [
    "Tea in 4m": ["Tea", "Today, 00:04 (in 4 min)", ""],
    "tomorrow 9am Dentist": ["Dentist", "Tomorrow, 09:00 (in 33 h)", ""],
    "  Call\u{A0}Ann at 17:00 ": ["Call Ann", "Today, 17:00 (in 17 h)", ""],
    "5pm -- Friday slides": ["Friday slides", "Today, 17:00 (in 17 h)", ""],
    "Stand-up every mon-fri 9:30": [
      "Stand-up", "Today, 09:30 (in 10 h)", "Every weekday\nThen Mon, Jan 4, 09:30 and Tue, Jan 5, 09:30",
    ],
    "Pills every day 8:00, 2 times": ["Pills", "Today, 08:00 (in 8 h)", "Every day, 2 times\nThen Tomorrow, 08:00"],
  ])
  func aDraftShowsWhatItUnderstood(text: String, expected: [String]) {
    let draft = ReminderDraft(text, time: .start())
    #expect([draft.preview.title, draft.preview.when, draft.preview.then] == expected)
    #expect(draft.request?.content.title == expected[0])
  }

  @Test(arguments: [
    "": "Add a time", "Buy 2 eggs": "Add a time", "in 4m": "Add a title",
    "Party 2020-01-01": "that was Wed, Jan 1, 2020, 09:00", "Party at 25:00": "Cannot read",
    "Tea in 4m --nag 5m": "'--nag' is for the command line",
  ])
  func aDraftThatAddsNothingSaysWhy(text: String, words: String) {
    let draft = ReminderDraft(text, time: .start())
    #expect(draft.request == nil)
    let said = draft.preview.question?.text ?? draft.preview.refusal + draft.preview.hint
    #expect(said.contains(words))
  }

  @Test(arguments: [
    "Ana's call tomorrow 3:30": ["Ana's call", "Ana's call"], "Evening walk tomorrow": ["Evening walk", "walk"],
    "tomorrow at 4 -- Read 1984": ["Read 1984", "Read 1984"],
  ])
  func aDraftWithTwoReadingsAsks(text: String, titles: [String]) throws {
    let draft = ReminderDraft(text, time: .start())
    #expect(draft.request == nil)
    let question = try #require(draft.preview.question)
    let answered = question.answers.map { ReminderDraft($0.spelling, time: .start()) }
    #expect(answered.map(\.request?.content.title) == titles)
    for (answer, draft) in zip(question.answers, answered) {
      let clock = try #require(draft.preview.when.splitOnce(at: ",")?.tail)
      #expect(answer.label.hasPrefix("Sat, Jan 2," + clock))
    }
    #expect(!(question.text + question.answers.map(\.label).joined()).contains(/\\|"|Try/))
  }

  @Test func aDraftIsSetForTheTimeThatItsTitleSpeaksOf() {
    var time = LocalTime.start()
    time.now = time.now + .hours(12)
    #expect(ReminderDraft("dinner today at 7", time: time).preview.when.hasPrefix("Today, 19:00"))
  }

  @Test(arguments: ReminderDraft.examples) func theExamplesWork(text: String) {
    #expect(ReminderDraft(text, time: .start()).request != nil)
  }

  @Test func theTwelveHourClockReachesRulesToo() {
    let preview = ReminderDraft("Pills every day 12:00 and 20:30", time: .start(.twelve)).preview
    #expect(preview.when == "Today, 12:00 PM (in 12 h)")
    #expect(preview.then.hasPrefix("Every day at 12:00 PM and 8:30 PM\nThen Today, 8:30 PM"))
    #expect(LocalTime.start(.twelve).clock(0) == "12:00 AM")
  }

  @Test func anEarlyWarningNamesItsDate() {
    var showing = Showing()
    showing.request = Request().warning(of: Instant(unixSeconds: 2_130_000_000))
    #expect(Notice(showing, category: nil, app: nil, time: .start()).content.subtitle == "Due Tue, Jun 30, 2037, 18:40")
  }

  @Test func onlyWhatOpensSomethingHasOpen() {
    func titles(_ launcher: AppStatus.Launcher = .none, _ fill: (inout Request) -> Void) -> [String] {
      let showing = Showing.with { fill(&$0.request) }
      return Notice(showing, category: nil, app: .with { $0.launcher = launcher }, time: .start()).choices.map(\.title)
    }
    #expect(titles { _ in } == [])
    #expect(titles(.desktopEntry) { _ in } == [])
    #expect(titles { $0.needsAuthorization = true } == [])
    #expect(titles(.desktopEntry) { $0.needsAuthorization = true } == ["Open"])
    #expect(titles { $0.link = "https://example.org" } == ["Open"])
    #expect(titles { $0.commands["default"] = "true" } == ["Open"])
    #expect(titles { $0.content.defaultActionTitle = "Show" } == ["Show"])
  }

  @Test func splicesTurnOneListIntoTheOtherAndTouchLittle() {
    var random = SeededGenerator()
    for _ in 0..<2000 {
      let lists = (0..<2).map { _ in Array((0..<8).shuffled(using: &random).prefix(random.number(0..<9))) }
      var rows = lists[0]
      for splice in lists[1].splices(from: rows) {
        let start = splice.position
        rows.replaceSubrange(start..<start + splice.removed, with: lists[1][start..<start + splice.added])
      }
      #expect(rows == lists[1])
    }
    let old = Array(0..<10_000)
    #expect((old.dropFirst() + [0]).splices(from: old).map(\.removed) == [1, 0])
    #expect(([9999] + old.dropLast()).splices(from: old).map(\.added) == [1, 0])
  }
}
