internal import PopcueBasics
package import PopcueModel

extension Cycle {
  /// Reads `25m work, 5m rest x4`, `work 25 min and rest 5 min, 4 times` and the like.
  package init(spelling: String) throws {
    try Limits.check(spelling, tr("the cycle"), bytes: Limits.titleBytes)
    let words = SentenceWord.words(in: spelling.filter { !"()".contains($0) })
    try require(
      !words.contains { $0.key == "forever" }, tr("a cycle needs a count of rounds, as in '25m work, 5m rest x8'"))
    guard let found = CycleSentence(words, isAlone: true), found.title.isEmpty else {
      throw Failure(
        .invalid,
        tr(
          "cannot read \(spelling.quoted) as a cycle. Give each step a length and a name, as in '25m work, 5m rest x4'."
        ))
    }
    self = found.cycle
  }
}

/// A cycle with any title before or after it: `Focus 25 minutes of work and 5 of rest four times`.
struct CycleSentence {
  private typealias Words = ArraySlice<SentenceWord>

  private static let joints: Set<String> = ["", "and", "then", "/", "+", "-"]
  private static let roundWords: Set<String> = ["x", "×", "times", "rounds", "sets", "cycles"]
  private static let longestLength = 5
  /// In a sentence, these say that a length is part of another kind of time.
  private static let timeKeywords: Set<Keyword> = [
    .in, .at, .by, .for, .every, .after, .before, .ago, .later, .from, .until, .now, .tonight, .noon, .midnight,
    .weekend, .nightly,
  ]

  let title: String
  let cycle: Cycle

  /// Unless the words are known to be a cycle `isAlone`, they need two steps and no other word about time.
  init?(_ sentence: [SentenceWord], isAlone: Bool = false) {
    var steps = sentence[...]
    var title: [SentenceWord] = []
    if !isAlone, let end = steps.firstIndex(where: { $0.isQuoted || $0.text.hasSuffix(":") }),
      !steps[...end].contains(where: Self.namesTime)
    {
      (title, steps) = (Array(steps[...end]), steps[(end + 1)...])
    }
    let rounds = steps.indices.lazy.compactMap { [steps] in Self.rounds(in: steps, at: $0) }.first
    if let (_, range) = rounds {
      let (before, after) = (steps[..<range.lowerBound], steps[range.upperBound...])
      let comesLast = before.contains { $0.tokens.contains { $0.unit != nil } }
      steps = comesLast ? before : after
      title += comesLast ? after : before
    }
    let clauses = Self.clauses(in: steps).flatMap { isAlone ? Self.steps(runTogetherIn: $0) : [$0] }
    guard clauses.count >= (isAlone ? 1 : 2),
      let (lead, found) = Self.lengthsFirst(clauses, hasRounds: rounds != nil || isAlone) ?? Self.namesFirst(clauses)
    else { return nil }
    title += lead
    let names = found.flatMap(\.name)
    let isPlain =
      !(title + names).contains(where: Self.namesTime) && !(names + lead.suffix(1)).contains(where: Self.joinsTime)
    guard isAlone || isPlain else { return nil }
    cycle = .with { cycle in
      cycle.steps = found.map { Cycle.Step(Self.text(of: $0.name), lasting: $0.length) }
      cycle.rounds = rounds?.count ?? 1
    }
    self.title = Self.text(of: title[...])
  }

  /// `x4`, `4x`, `four times`, `repeated twice`, `4 rounds of`.
  private static func rounds(in words: Words, at start: Int) -> (count: Int, range: Range<Int>)? {
    let index = start + (["repeat", "repeated", "for"].contains(words[start].key) ? 1 : 0)
    let (key, next) = (words.key(at: index), words.key(at: index + 1))
    let number = { (index: Int) in
      words.indices.contains(index) && words[index].tokens.count { $0.keyword != .comma && $0.keyword != .dot } == 1
        ? words[index].tokens[0].cardinal : nil
    }
    let glued = ["x", "×"].flatMap { [key.removingPrefix($0), key.removingSuffix($0)] }.compactMap {
      $0.flatMap { Int($0) }
    }.first
    let single = glued ?? ["twice": 2, "thrice": 3][key]
    let pair = roundWords.contains(next) ? number(index) : ["x", "×"].contains(key) ? number(index + 1) : nil
    guard let count = single ?? pair else { return nil }
    let end = index + (single == nil ? 2 : 1)
    return (count, start..<end + (words.key(at: end) == "of" ? 1 : 0))
  }

  private static func clauses(in words: Words) -> [Words] {
    var clauses: [Words] = []
    var start = words.startIndex
    for index in words.indices {
      let word = words[index]
      // The "and" of "1 hour and 30 minutes" joins one length.
      let isInLength =
        word.key == "and" && index > start && index + 1 < words.endIndex
        && length(in: words[max(start, index - 2)..<index]) != nil && words[index + 1].tokens.first?.cardinal != nil
      let isJoint = joints.contains(word.key) && !word.isQuoted && !isInLength
      guard isJoint || word.text.hasSuffix(",") || word.text.hasSuffix(";") else { continue }
      clauses.append(words[start..<index + (isJoint ? 0 : 1)])
      start = index + 1
    }
    return (clauses + [words[start...]]).filter { !$0.isEmpty }
  }

  /// Divides `25m work 5m rest` before each length, and `work 25m rest 5m` after each.
  private static func steps(runTogetherIn clause: Words) -> [Words] {
    let lengthsLead = leadingLength(in: clause) != nil
    var steps: [Words] = []
    var (start, index) = (clause.startIndex, clause.startIndex)
    while index < clause.endIndex {
      guard let end = leadingLength(in: clause[index...])?.end else {
        index += 1
        continue
      }
      let cut = lengthsLead ? index : end
      if cut > start, cut < clause.endIndex {
        steps.append(clause[start..<cut])
        start = cut
      }
      index = end
    }
    return steps + [clause[start...]]
  }

  /// `25m work`, `25 minutes of work`. A later step may leave out the unit. Returns the words before the first length
  /// too.
  private static func lengthsFirst(_ clauses: [Words], hasRounds: Bool) -> (
    lead: Words, steps: [(name: Words, length: Span)]
  )? {
    guard let first = clauses[0].indices.first(where: { leadingLength(in: clauses[0][$0...]) != nil }) else {
      return nil
    }
    var steps: [(name: Words, length: Span)] = []
    var unit: Token?
    for clause in [clauses[0][first...]] + clauses.dropFirst() {
      var found = leadingLength(in: clause)
      let second = clause.startIndex + 1
      // Without "of" or rounds, "10 min tea and 2 biscuits" counts something else.
      if found == nil, let unit, hasRounds || clause.key(at: second) == "of" {
        found = length(in: [clause[second - 1], SentenceWord(unit.text)][...]).map { ($0, second) }
      }
      guard let (length, end) = found else { return nil }
      unit = clause[..<end].flatMap(\.tokens).last { $0.unit != nil } ?? unit
      let name = clause[end...].drop { $0.key == "of" }
      guard !name.isEmpty else { return nil }
      steps.append((name, length))
    }
    return (clauses[0][..<first], steps)
  }

  /// `work 25m`, `work for 25 minutes`.
  private static func namesFirst(_ clauses: [Words]) -> (lead: Words, steps: [(name: Words, length: Span)])? {
    let steps = clauses.compactMap { clause in
      clause.indices.dropFirst().suffix(longestLength).lazy.compactMap { start in
        length(in: clause[start...]).map {
          (name: clause[..<(clause[start - 1].key == "for" ? start - 1 : start)], length: $0)
        }
      }.first
    }
    return steps.count == clauses.count && !steps.contains(where: \.name.isEmpty) ? ([], steps) : nil
  }

  private static func leadingLength(in words: Words) -> (length: Span, end: Int)? {
    words.indices.prefix(longestLength).reversed().lazy.compactMap { last in
      length(in: words[...last]).map { ($0, last + 1) }
    }.first
  }

  private static func length(in words: Words) -> Span? {
    // A unit alone, as in "happy hour", is a name.
    guard words.first?.tokens.first?.unit == nil, words.first?.key != "in", let span = SentenceExtras.length(in: words)
    else { return nil }
    return span.months == 0 ? span.roughly : nil
  }

  private static func joinsTime(_ word: SentenceWord) -> Bool {
    !timeKeywords.isDisjoint(with: word.tokens.compactMap(\.keyword))
  }

  private static func namesTime(_ word: SentenceWord) -> Bool {
    word.isKnown
      && word.tokens.contains {
        $0.keyword == nil || $0.recurs || [.now, .tonight, .noon, .midnight, .weekend, .later].contains($0.keyword)
      }
  }

  /// The words without their quotes, and without the mark that ends their clause.
  private static func text(of words: Words) -> String {
    var text = words.map(\.unquoted).joined(separator: " ")
    while text.last.map(",;:.".contains) == true { text.removeLast() }
    return text
  }
}
