internal import PopcueModel

/// A title and a time in one line, in any order: `call mum tomorrow 9am`, `Tomorrow call Bob at 3pm`.
///
/// Text in double quotes is never a time.
package struct Sentence: Sendable {
  /// It may be empty.
  package let title: String
  package let grammar: Grammar
  package let spelling: String

  /// `nil` if it has no time in it. Throws if it could be divided in two ways.
  package init?(_ text: String) throws {
    try Limits.check(text, "sentence", bytes: Limits.titleBytes)
    do {
      guard let division = try Self.division(of: text) else { return nil }
      title = division.title
      grammar = division.time?.grammar ?? .moment
      spelling = division.spelling
    } catch var refusal as Refusal {
      refusal.suggestions.removeAll { (try? Self.division(of: $0))?.sentence == nil }
      throw Failure(.invalid, refusal.message).at("cannot read \(text.quoted)")
    }
  }

  private static func division(of text: String) throws -> Division? {
    let words = SentenceWord.words(in: text)
    // After a quoted title, every word is meant as a time.
    if words.count > 1, words[0].isQuoted, words.dropFirst().allSatisfy({ !$0.isQuoted }) {
      let division = Division(words, time: [1..<words.count])
      if division.time?.gist != nil { return division }
    }
    let runs = SentenceScan(words).runs
    let doubtful = runs.filter(\.isDoubtful).map(\.range)
    var chosen = runs.filter { !$0.isDoubtful }.map(\.range)
    if chosen.isEmpty { chosen = soleTime(among: doubtful, in: words).map { [$0] } ?? [] }
    let division = Division(words, time: chosen)
    try division.refuseLeftovers()
    guard !chosen.isEmpty else { return nil }
    try refuseAlternatives(to: division, rivals: doubtful.filter { !chosen.contains($0) })
    return division
  }

  /// With nothing surer, the end of "Gym sat" and either end of "Tea 4m" is the time. That of "Movie night" is not.
  private static func soleTime(among ranges: [Range<Int>], in words: [SentenceWord]) -> Range<Int>? {
    ranges.last { range in
      guard let time = TimeWords(words[range]) else { return false }
      let isAtEnd = range.upperBound == words.count
      let isName = time.tokens[0].dayPart != nil || time.tokens[0].number != nil
      return isAtEnd ? !isName : (range == 0..<1 && time.grammar == .delay) || time.tokens[0].keyword == .at
    }
  }

  private static func goTogether(_ runs: [TimeWords], as whole: TimeWords) -> Bool {
    // Days that stand apart do not combine: "prepare friday slides tomorrow".
    let days = runs.count { $0.gist != nil && $0.namesDay }
    guard whole.grammar == .rule || days < 2 else { return false }
    // A run that is faulty by itself has a better message than this.
    return whole.gist != nil || runs.count == 1 || runs.contains { $0.gist == nil }
  }

  private static func refuseAlternatives(to division: Division, rivals: [Range<Int>]) throws {
    let words = division.words
    let time = division.ranges
    guard let whole = division.time, goTogether(time.compactMap { TimeWords(words[$0]) }, as: whole) else {
      let rule = Division(words, time: [time[0].lowerBound..<time[time.count - 1].upperBound]).repeatingSentence
      let readings = rule.map { [$0] } ?? time.prefix(3).compactMap { Division(words, time: [$0]).sentence }
      throw Refusal(.ambiguous, "it has several times that do not go together", try: readings)
    }
    if whole.grammar == .delay, whole.isDoubtful, (try? MomentPhrase.parse(whole.tokens)) != nil {
      let readings = ["in", "at"].map { "\(division.quotedTitle) \($0) \(division.spelling)" }
      throw Refusal(.ambiguous, "\(division.spelling.quoted) could be a length or a time of day", try: readings)
    }
    guard whole.gist != nil else { return }
    for rival in rivals {
      let other = Division(words, time: (time + [rival]).sorted { $0.lowerBound < $1.lowerBound })
      guard let longer = other.time, longer.gist != whole.gist, longer.gist != nil else { continue }
      throw Refusal(
        .ambiguous,
        "\(words[rival].map(\.text).joined(separator: " ").quoted) could belong to the title or to the time",
        try: [division, other].compactMap(\.sentence))
    }
  }
}
