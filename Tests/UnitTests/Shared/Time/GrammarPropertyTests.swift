import PopcueBasics
import PopcueModel
import PopcuePhrases
import PopcueTestSupport
import Testing

@testable import PopcueTime

struct GrammarPropertyTests {
  private let count = rounds(1000, soak: 50_000)

  @Test func aPrintedRuleParsesBackToTheSameDates() throws {
    var random = SeededGenerator()
    let zone = try Zone(named: "Europe/Berlin")
    func dates(_ trigger: Trigger) -> [Instant] {
      var schedule = Schedule()
      schedule.trigger = trigger
      schedule.repeats = true
      return schedule.dates(from: Understanding.now, count: 8, in: zone)
    }
    for _ in 0..<count {
      let spelling = random.rule()
      let trigger = try Trigger(rule: spelling, start: Understanding.now, zone: zone)
      let printed = try #require(trigger.ruleSpelling)
      let again = try Trigger(rule: printed, start: Understanding.now + .days(random.number(0..<90)), zone: zone)
      #expect(dates(again) == dates(trigger), "\(spelling) became \(printed)")
    }
  }

  /// The dates of its one reading, or of each that is offered.
  private static func readings(_ command: String, _ phrase: String) throws -> [[String]] {
    let offered = Understanding.suggestions(command, phrase)
    return try (offered.isEmpty ? [phrase] : offered).map { try Understanding(command, $0).dates }
  }

  @Test func orderCaseAndSpacingChangeNothing() throws {
    var random = SeededGenerator()
    for _ in 0..<count {
      let (command, days, times) = random.pieces()
      let expected = try Self.readings(command, "\(days) \(times)")
      let words = (random.oneIn(2) ? "\(times) \(days)" : "\(days) \(times)").pieces(separatedBy: " ")
      let retyped = words.map { random.pick([$0, $0.uppercased()]) + random.pick([" ", "  ", "\t", "\u{A0}"]) }.joined()
      #expect((try? Self.readings(command, " " + retyped)) == expected, "\(retyped)")
    }
  }

  /// The question has to offer that title with that time.
  @Test func anyTitleWithAnyTimeGivesBothOrAQuestion() throws {
    var random = SeededGenerator()
    var asked = 0
    for _ in 0..<count / 2 {
      let (command, phrase) = random.plainTime()
      let title = random.title()
      let time = ["every": "every ", "in": "in "][command, default: ""] + phrase
      // Nobody could tell "call April the 17th" from a date.
      let makesDate = time.hasPrefix("the ") && ["Jan", "May", "April"].contains(where: title.hasSuffix)
      let sentence = random.oneIn(2) && !makesDate ? "\(title) \(time)" : "\(time) \(title)"
      let offered = Understanding.suggestions("add", sentence)
      let found = (offered.isEmpty ? [sentence] : offered).compactMap { try? Understanding("add", $0) }
      let dates = try Understanding(command, phrase).dates
      #expect(found.contains { $0.title == title && $0.dates == dates }, "\(sentence) gives \(found.map(\.summary))")
      if !offered.isEmpty { asked += 1 }
    }
    #expect(asked < count / 10)
  }

  @Test func whatIsPrintedIsNoQuestion() throws {
    var random = SeededGenerator()
    let zone = try Zone(named: "Europe/Berlin")
    for _ in 0..<count / 4 {
      let trigger = try Trigger(rule: random.rule(), start: Understanding.now, zone: zone)
      let styles = [RuleStyle(), RuleStyle(proseFor: .twelve), RuleStyle(proseFor: .twentyFour)]
      for printed in styles.compactMap(trigger.spelling(in:)) {
        #expect(try Trigger(rule: printed, start: Understanding.now, zone: zone) == trigger, "\(printed)")
        #expect(try RulePhrase(spelling: printed).doubt(in: .sentence(.pm)) == nil, "\(printed)")
      }
      let date = Understanding.now + .minutes(random.number(5..<random.pick([1500, 600_000])))
      for printed in [zone.readable(date, now: Understanding.now), zone.rfc3339(date)] {
        #expect(refusal { try Understanding("add", "Dinner " + printed) } == nil, "\(printed)")
      }
    }
  }

  @Test func aStrayWordIsNeverIgnored() {
    var random = SeededGenerator()
    for _ in 0..<count {
      let (command, days, times) = random.pieces()
      var words = "\(days) \(times)".pieces(separatedBy: " ")
      let stray = random.pick(["banana", "not", "early", "x", "é", "?", "#42", "ago", "25:00"])
      words.insert(stray, at: random.number(0..<words.count + 1))
      let phrase = words.joined(separator: " ")
      #expect(refusal { try Understanding(command, phrase) } != nil, "\(phrase)")
    }
  }

  /// Phrases are spoiled at random, to reach refusals that no table lists.
  @Test func everySuggestionWorks() throws {
    var random = SeededGenerator()
    let rows = try Checkout.cases("phrases") + Checkout.cases("questions")
    var suggested = 0
    for _ in 0..<count * 2 {
      let row = random.pick(rows)
      var words = row[1].pieces(separatedBy: " ")
      words[random.number(words.indices)] = random.pick(random.pick(rows)[1].pieces(separatedBy: " ") + [""])
      let phrase = words.joined(separator: " ")
      for suggestion in Understanding.suggestions(row[0], phrase) {
        suggested += 1
        #expect(refusal { try Understanding(row[0], suggestion) } == nil, "\(row[0]) \(phrase) suggests \(suggestion)")
      }
    }
    #expect(suggested > count / 10)
  }
}
