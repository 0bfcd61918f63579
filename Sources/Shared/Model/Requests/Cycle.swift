package import PopcueBasics

/// Named lengths of time that follow each other for some rounds, such as 25 minutes of work and 5 of rest, four times.
///
/// A request with a cycle fires at the end of each step. A step's position counts from 0, through all the rounds.
package struct Cycle: Record {
  package struct Step: Record {
    package var name: String = ""
    package var length: Span = .zero

    package init() {}

    package init(_ name: String, lasting length: Span) {
      self.name = name
      self.length = length
    }

    package mutating func map(_ field: inout FieldMap) {
      field.always("name", &name)
      field.always("length", &length)
    }
  }

  /// The steps of one round.
  package var steps: [Step] = []
  package var rounds: Int = 1

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field.always("steps", &steps)
    field("rounds", &rounds, default: 1)
  }

  /// `nil` once the last round is over.
  package func step(at position: Int) -> Step? {
    guard !steps.isEmpty, position >= 0, position / steps.count < rounds else { return nil }
    return steps[position % steps.count]
  }

  /// The round that a position is in, counted from 1.
  package func round(at position: Int) -> Int { position / max(1, steps.count) + 1 }

  func validate() throws {
    try require(!steps.isEmpty, tr("a cycle needs a step"))
    try Limits.check(count: steps.count, tr("too many steps in the cycle"), atMost: Limits.cycleSteps)
    try require(rounds > 0, tr("a cycle needs at least 1 round"))
    try Limits.check(count: rounds, tr("too many rounds of the cycle"), atMost: Limits.cycleRounds)
    for step in steps {
      try Limits.check(identifier: step.name, tr("the name of a step"))
      try require(step.length >= Limits.shortestRepeat, tr("a step must last at least 1 s"))
    }
  }
}
