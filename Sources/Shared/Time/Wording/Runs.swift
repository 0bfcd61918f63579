extension [Int] {
  /// These ascending numbers as stretches without gaps.
  package var runs: [ClosedRange<Int>] {
    reduce(into: []) { runs, number in
      if let last = runs.last, last.upperBound + 1 == number {
        runs[runs.count - 1] = last.lowerBound...number
      } else {
        runs.append(number...number)
      }
    }
  }

  /// `Mon–Wed` and `Fri`: the names of these ascending numbers, with a range in place of three or more in a row.
  func ranges(dash: String, name: (Int) -> String) -> [String] {
    runs.flatMap { $0.count > 2 ? [name($0.lowerBound) + dash + name($0.upperBound)] : $0.map(name) }
  }
}
