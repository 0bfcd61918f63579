internal import PopcueModel

/// One way to divide a sentence's words between its title and its time.
struct Division {
  /// What people say to an assistant before the title.
  private static let preambles: [[String]] = [
    ["remind", "me"], ["please", "remind", "me"], ["set", "a", "reminder"],
  ]

  let words: [SentenceWord]
  let ranges: [Range<Int>]
  /// `nil` if the runs do not make one time.
  let time: TimeWords?
  let spelling: String

  init(_ words: [SentenceWord], time ranges: [Range<Int>]) {
    self.words = words
    self.ranges = ranges
    var joined = ""
    for (index, range) in ranges.enumerated() {
      // A comma keeps "jan 15" and "10" apart.
      let gap = index == 0 ? "" : ranges[index - 1].upperBound == range.lowerBound || joined.hasSuffix(",") ? " " : ", "
      joined += gap + words[range].flatMap(\.tokens).text
    }
    spelling = joined.removingSuffix(",") ?? joined
    time = ranges.isEmpty ? nil : try? TimeWords(Tokenizer.tokens(in: spelling))
  }

  var title: String {
    var rest = Self.withoutPreamble(titleIndices.map { words[$0] })
    // "Set alarm for 7am", "Dentist - tomorrow".
    let endsInTime = ranges.last?.upperBound == words.count
    if endsInTime, rest.count > 1, ["for", "-", "–", "—"].contains(rest.last?.text) { rest.removeLast() }
    if ranges.first?.lowerBound == 0, rest.count > 1, ["-", "–", "—"].contains(rest.first?.text) { rest.removeFirst() }
    guard rest.count != 1 || !rest[0].tokens.isEmpty else { return rest[0].unquoted }
    let title = rest.map(\.text).joined(separator: " ")
    return endsInTime ? title.removingSuffix(",") ?? title.removingSuffix(":") ?? title : title
  }

  var quotedTitle: String { "\"\(title.replacingScalars { "\"“”".unicodeScalars.contains($0) ? "" : nil })\"" }

  /// A sentence that can be divided only in this way.
  var sentence: String? { time?.gist == nil || title.isEmpty ? nil : "\(quotedTitle) \(spelling)" }

  /// For a list, such as `mon wed fri 7am`, which is a time only after "every".
  var repeatingSentence: String? { RulePhrase.parses(spelling) ? "\(quotedTitle) every \(spelling)" : nil }

  private static func withoutPreamble(_ words: [SentenceWord]) -> [SentenceWord] {
    let lead = words.prefix(3).map { $0.text.lowercased() }
    guard let preamble = preambles.first(where: lead.starts(with:)) else { return words }
    let rest = words.dropFirst(preamble.count).drop { ["for", "to", "about", "that"].contains($0.text.lowercased()) }
    return rest.isEmpty ? words : Array(rest)
  }

  var titleIndices: [Int] { words.indices.filter { index in !ranges.contains { $0.contains(index) } } }
}
