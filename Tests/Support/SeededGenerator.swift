import PopcueSystem

/// SplitMix64, so that a failing run can be repeated from its seed.
package struct SeededGenerator: RandomNumberGenerator {
  /// `POPCUE_SEED`, or 1.
  package static let seed: UInt64 = Environment["POPCUE_SEED"].flatMap { UInt64($0) } ?? 1

  private var state: UInt64

  package init(stream: Int = 0) {
    state = Self.seed &* 1_000_003 &+ UInt64(stream)
  }

  package mutating func next() -> UInt64 {
    state &+= 0x9E37_79B9_7F4A_7C15
    var mixed = (state ^ state >> 30) &* 0xBF58_476D_1CE4_E5B9
    mixed = (mixed ^ mixed >> 27) &* 0x94D0_49BB_1331_11EB
    return mixed ^ mixed >> 31
  }

  package mutating func number(_ range: Range<Int>) -> Int { .random(in: range, using: &self) }
  package mutating func oneIn(_ count: Int) -> Bool { number(0..<count) == 0 }
  package mutating func pick<T>(_ items: [T]) -> T { items[number(items.indices)] }
}

/// How much of a long test to run: all of it under `make soak`, else a slice.
package func rounds(_ slice: Int, soak: Int) -> Int {
  Environment["POPCUE_SOAK"] == nil ? slice : soak
}

/// Prints a long test's counts under `make soak`.
package func report(_ name: String, _ counts: String) {
  if Environment["POPCUE_SOAK"] != nil { printError("soak: \(name) (seed \(SeededGenerator.seed)): \(counts)") }
}
