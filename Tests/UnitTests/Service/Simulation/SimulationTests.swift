import PopcueBasics
import PopcueTestSupport
import Testing

struct SimulationTests {
  @Test func thePromisesHoldAfterEveryRandomEvent() throws {
    let lives = rounds(12, soak: 1000)
    let length = 1000
    var counts: [String: Int] = [:]
    for life in 0..<lives {
      let simulation = try Simulation(stream: life)
      let name = "seed \(SeededGenerator.seed), life \(life)"
      let failure = Failure.catching {
        for step in 0..<length { try Failure.naming("\(name), event \(step)", simulation.step) }
        try Failure.naming("\(name), at its end", simulation.calmDown)
      }
      #expect(failure == nil)
      counts.merge(simulation.counts, uniquingKeysWith: +)
      counts.merge(simulation.auditor.counts, uniquingKeysWith: +)
      counts.merge(simulation.rests.counts, uniquingKeysWith: +)
    }
    report(
      "simulation", "\(lives * length) events: " + counts.sorted(by: <).map { "\($1) \($0)" }.joined(separator: ", "))
    // A check that never has anything to check cannot fail.
    let expected = [
      "answers", "crashes", "failed commits", "withdrawals", "urgent popups", "summaries", "overflows", "hushed",
      "quiet summaries", "warnings", "pauses", "edits", "pins", "reopenings", "returns of lines",
      "edits that a line undid", "holidays", "marks as done", "missed alarms", "answers from the phone",
      "messages left with the server",
    ]
    for name in expected { #expect(counts[name, default: 0] > 0, "\(name)") }
  }
}
