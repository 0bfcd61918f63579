import PopcueBasics
import PopcueModel
import PopcuePhrases
import PopcueTime
import Testing

/// Sentences that are cycles or count from Done, and sentences that only look like that.
struct CycleTests {
  @Test(arguments: [
    ("Pomodoro 25 minutes of work and 5 of rest four times", "Pomodoro", "25m work, 5m rest x4"),
    ("25m work, 5m rest x4", "Work and rest", "25m work, 5m rest x4"),
    ("25m work, 5 rest 4x Thesis", "Thesis", "25m work, 5m rest x4"),
    ("Focus: work 25m, rest 5m, 4 times", "Focus", "25m work, 5m rest x4"),
    ("\"Chapter 3\" 50 min study / 10 min break × 3", "Chapter 3", "50m study, 10m break x3"),
    ("4 rounds of 30s sprint and 90s walk", "Sprint and walk", "30s sprint, 1m30s walk x4"),
    ("work for 1 hour and 30 minutes then rest for 10 minutes twice", "Work and rest", "1h30m work, 10m rest x2"),
    ("5m warm up, 20m run, 5m cool down.", "Warm up, run and cool down", "5m warm up, 20m run, 5m cool down"),
  ]) func aCycleIsOneLine(text: String, title: String, spelling: String) throws {
    let sentence = try #require(try Sentence(text, home: .utc))
    #expect(sentence.isCycle)
    #expect([sentence.title, sentence.spelling] == [title, spelling])
    #expect(try Cycle(spelling: spelling).spelling == spelling)
  }

  @Test(arguments: [
    "10 min tea and 2 biscuits", "in 1 hour and 30 minutes tea", "tea in 4 min and coffee in 5 min",
    "30 minutes of yoga and 10 minutes of meditation every day at 7am", "read 20 minutes and walk 30 minutes tomorrow",
    "bake 20 min at 200 and 10 min at 180", "meeting ran 5 min late, remind me in 10 min", "take 2 pills 3 times a day",
    "This weekend: mow lawn 30 min, weed 20 min", "walk 20 min and stretch 5 min 3 times this weekend",
  ]) func otherSentencesAreNoCycles(text: String) {
    #expect((try? Sentence(text, home: .utc))?.isCycle != true)
  }

  @Test(arguments: ["25m work 5m rest ×4", "work 25 min rest 5 min 4 times", "(25m work, 5m rest) x4"])
  func stepsNeedNoCommas(spelling: String) throws {
    #expect(try Cycle(spelling: spelling).spelling == "25m work, 5m rest x4")
  }

  @Test(arguments: [
    "", "25m", "25m, 5m x4", "work, rest", "x4", "1 month work", "25m work, 5m rest x0", "1ms blink", "1m a x1001",
    "25m work, 5m rest forever",
  ])
  func aBadCycleIsRefused(spelling: String) {
    #expect(throws: Failure.self) {
      try Schedule.with { $0.trigger = .cycle(try Cycle(spelling: spelling)) }.validate()
    }
  }

  @Test(
    arguments: [
      ("water the plants five days after the last Done", "water the plants"),
      ("haircut 6 weeks after I did it", "haircut"),
      ("every 3 months after completion change the filter", "change the filter"),
      ("call Bob after completion tomorrow", nil),
      ("haircut every 6 weeks after completed", "haircut"), ("plants After Done every 5 days", "plants"),
      ("plants every 5 days after done upstairs", "plants upstairs"),
      ("stretch every day after completing my run", nil), ("tidy up every day after done with work", nil),
      ("read every day after completion of homework", nil), ("plants every 5 days after done at 9am", "plants"),
      ("every friday send the invoice after completion", nil),
    ] as [(String, String?)]) func aPeriodMayCountFromDone(text: String, title: String?) throws
  {
    let sentence = try #require(try Sentence(text, home: .utc))
    #expect((sentence.extras.countsFromDone ? sentence.title : nil) == title)
  }
}
