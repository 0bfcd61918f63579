import PopcueModel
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

  @Test func orderCaseAndSpacingChangeNothing() throws {
    var random = SeededGenerator()
    for _ in 0..<count {
      let (command, days, times) = random.pieces()
      let expected = try Understanding(command, "\(days) \(times)").dates
      let words = (random.oneIn(2) ? "\(times) \(days)" : "\(days) \(times)").pieces(separatedBy: " ")
      let retyped = words.map { random.pick([$0, $0.uppercased()]) + random.pick([" ", "  ", "\t", "\u{A0}"]) }.joined()
      #expect((try? Understanding(command, " " + retyped))?.dates == expected, "\(retyped)")
    }
  }

  @Test func aSentenceHasTheTimeOfItsPhraseWhereverThatStands() throws {
    var random = SeededGenerator()
    for _ in 0..<count {
      let (command, days, times) = random.pieces()
      let phrase = (command == "every" ? "every " : "") + "\(days) \(times)"
      let title = random.pick(["Dentist", "call Bob", "Buy 2 tickets", "May's birthday", "Fix #42"])
      let sentence = random.oneIn(2) ? "\(title) \(phrase)" : "\(phrase) \(title)"
      let understanding = try? Understanding("add", sentence)
      #expect(understanding?.title == title, "\(sentence)")
      #expect(try understanding?.dates == Understanding(command, phrase).dates, "\(sentence)")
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

  /// Phrases are spoiled at random, to reach refusals and warnings that no table lists.
  @Test func everySuggestionParses() throws {
    var random = SeededGenerator()
    let rows = try Checkout.cases("phrases")
    var suggested = 0
    for _ in 0..<count * 3 {
      let row = random.pick(rows)
      var words = row[1].pieces(separatedBy: " ")
      words[random.number(words.indices)] = random.pick(random.pick(rows)[1].pieces(separatedBy: " ") + [""])
      let phrase = words.joined(separator: " ")
      for suggestion in Understanding.suggestions(row[0], phrase) {
        suggested += 1
        #expect(parses(suggestion, after: row[0]), "\(row[0]) \(phrase) suggests \(suggestion)")
      }
    }
    #expect(suggested > count / 10)
  }

  /// A message about the time in a sentence, or about a rule's start, offers spellings of that alone.
  private func parses(_ text: String, after command: String) -> Bool {
    func parses(as grammar: Grammar) -> Bool { (try? grammar.gist(of: Tokenizer.tokens(in: text))) != nil }
    switch command {
    case "in": return parses(as: .delay)
    case "at": return parses(as: .moment)
    case "every": return parses(as: .rule) || parses(as: .moment)
    default: return (try? Sentence(text)) != nil || [.delay, .moment, .rule].contains(where: parses(as:))
    }
  }
}
