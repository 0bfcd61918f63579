extension String {
  /// `" Did you mean 'x'?"` if one of the candidates is within a typo or two, else an empty string.
  package func suggestion(from candidates: some Sequence<String>) -> String {
    nearest(among: candidates).map { " " + tr("Did you mean \($0.quoted)?") } ?? ""
  }

  /// The candidate nearest to this text, if it is within a typo or two.
  package func nearest(among candidates: some Sequence<String>) -> String? {
    let typed = Array(lowercased().unicodeScalars.prefix(64))
    let scored = candidates.map { candidate in
      let distance = editDistance(typed, Array(candidate.lowercased().unicodeScalars.prefix(64)))
      return (typed.count >= 3 && candidate.hasPrefix(self) ? Swift.min(1, distance) : distance, candidate)
    }
    guard let (distance, nearest) = scored.min(by: <), distance <= (typed.count < 5 ? 1 : 2) else { return nil }
    return nearest
  }

  /// How many typos it takes to turn this word into `other`.
  package func slips(from other: String) -> Int {
    editDistance(Array(unicodeScalars.prefix(64)), Array(other.unicodeScalars.prefix(64)))
  }
}

/// The fewest insertions, deletions, substitutions and swaps of neighbours that turn `a` into `b`.
private func editDistance(_ a: [Unicode.Scalar], _ b: [Unicode.Scalar]) -> Int {
  var rows = [Array(0...b.count)]
  for i in a.indices {
    var row = [i + 1]
    for j in b.indices {
      var best = min(rows[i][j] + (a[i] == b[j] ? 0 : 1), rows[i][j + 1] + 1, row[j] + 1)
      if i > 0, j > 0, a[i] == b[j - 1], a[i - 1] == b[j] { best = min(best, rows[i - 1][j - 1] + 1) }
      row.append(best)
    }
    rows.append(row)
  }
  return rows[a.count][b.count]
}
