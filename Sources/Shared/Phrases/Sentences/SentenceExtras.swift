internal import PopcueBasics
internal import PopcueModel
internal import PopcueTime

/// What a sentence asks for besides its title and its time: links, "remind me a week before", "nag every 5m",
/// "after done" and "with an alarm".
package struct SentenceExtras: Sendable {
  private static let joints: Set<String> = ["and", "also", "but", "then", "please", "-", "–", "—"]
  private static let warningLeads =
    (["remind", "warn", "alert", "notify", "tell", "ping"].flatMap { [$0, $0 + " me", $0 + " me again"] }
    + ["reminder", "warning", "with a reminder", "with a warning", "set a reminder", "set a reminder for"]).asWordLists
  private static let warningEnds =
    ["before", "beforehand", "earlier", "early", "ahead", "ahead of time", "prior", "in advance"].flatMap { end in
      ["", " too", " as well", " it", " that"].map { end + $0 }
    }.asWordLists
  private static let warningNouns: Set<String> = ["warning", "reminder", "alert", "notice", "heads-up"]
  private static let nagLeads = [
    "nag", "nag me", "nagging", "bug me", "pester me", "keep nagging", "keep nagging me", "keep reminding me",
  ].asWordLists
  /// With one of ``nagEnds``, these mean a nag too.
  private static let repeatLeads = ["remind me", "remind me again", "repeat"].asWordLists
  private static let nagEnds = [
    "until done", "till done", "until it's done", "until i'm done", "until i do it", "until i do", "until i answer",
  ].asWordLists

  private static let alarmEnds = ["with an alarm", "with alarm", "as an alarm"].asWordLists
  private static let doneEnds =
    (["", "the last ", "last ", "each ", "every "].flatMap { [$0 + "done", $0 + "completion"] }
    + [
      "completed", "completing it", "its done", "i'm done", "doing it", "it's done", "it is done", "it was done",
      "it was last done",
      "i do it", "i did it", "i last did it",
    ])
    .map { "after " + $0 }.asWordLists

  package private(set) var links: [String] = []
  /// Spellings of lengths.
  package private(set) var warnings: [String] = []
  package private(set) var nag: String?
  package private(set) var countsFromDone: Bool = false
  package private(set) var isAlarm: Bool = false

  /// Takes its words out of the sentence.
  init(takingFrom sentence: inout [SentenceWord]) throws {
    let words = sentence
    sentence = []
    var index = 0
    while index < words.count {
      if let link = Self.link(in: words[index]) {
        links.append(link)
        if sentence.count > 1, ["at", "on", "via", "link", "-"].contains(words.key(at: index - 1)) {
          sentence.removeLast()
        }
        index += 1
      } else if let end = words.end(ofAny: Self.doneEnds, at: index), Self.endsPhrase(words, at: end),
        Self.makeRepeat(endingWith: &sentence) || words[end...].first?.tokens.contains(where: \.recurs) == true
      {
        countsFromDone = true
        index = end
      } else if index > 0, let end = words.end(ofAny: Self.alarmEnds, at: index),
        end == words.count || words[end - 1].endsClause || words[end].isKnown
      {
        isAlarm = true
        index = end
      } else if let end = try readNag(in: words, at: index) ?? readWarnings(in: words, at: index)
        ?? readNamedWarning(in: words, at: index)
      {
        while sentence.last.map({ Self.joints.contains($0.key) }) == true { sentence.removeLast() }
        index = end
      } else {
        sentence.append(words[index])
        index += 1
      }
    }
  }

  /// Words that read back as these extras, to follow a title and a time.
  var spelling: String {
    let clauses = warnings.map { ", remind me \($0) before" } + (nag.map { [", nag every \($0)"] } ?? [])
    return (countsFromDone ? " after done" : "") + (isAlarm ? " with an alarm" : "") + clauses.joined()
      + links.map { " " + $0 }.joined()
  }

  /// A rule such as `5 days after done` without the words that have it count from its last Done, or `nil` if it has
  /// none.
  package static func withoutAfterDone(rule: String) -> String? {
    // Most rules lack the word, and an import reads thousands of them.
    guard rule.utf8.count <= Limits.titleBytes, rule.lowercased().contains("after") else { return nil }
    let words = SentenceWord.words(in: rule)
    return words.indices.lazy.compactMap { start in
      words.end(ofAny: doneEnds, at: start).map { (words[..<start] + words[$0...]).text }
    }.first
  }

  /// Whether "after done" ends at this index, unlike in "after done with work".
  private static func endsPhrase(_ words: [SentenceWord], at end: Int) -> Bool {
    words[end - 1].endsClause || !["of", "with"].contains(words.key(at: end))
  }

  /// Returns whether the words end with a repeat. A length at their end becomes one, as in "5 days after done".
  private static func makeRepeat(endingWith words: inout [SentenceWord]) -> Bool {
    guard words.last?.isKnown == true else { return false }
    guard !words.contains(where: { $0.tokens.contains(where: \.recurs) }) else { return true }
    guard let start = words.indices.suffix(4).first(where: { length(in: words[$0...]) != nil }) else { return false }
    words.insert(SentenceWord("every"), at: start)
    return true
  }

  /// The same, with one more early warning.
  func warning(_ length: String) -> SentenceExtras {
    var extras = self
    extras.warnings.append(length)
    return extras
  }

  private static func link(in word: SentenceWord) -> String? {
    var text = word.text.drop { "(<[".contains($0) }
    // A bracket that the address opened is a part of it.
    while let last = text.last, ".,;:!?>]".contains(last) || (last == ")" && !text.contains("(")) { text.removeLast() }
    if text.lowercased().hasPrefix("www."), text.dropFirst(4).contains(".") { return "https://" + text }
    guard let (scheme, rest) = String(text).splitOnce(at: ":"), rest.hasPrefix("//"), rest.utf8.count > 2,
      !scheme.isEmpty, scheme.utf8.allSatisfy(\.isLetter)
    else { return nil }
    return String(text)
  }

  /// These return the index after what they have read.
  private mutating func readNag(in words: [SentenceWord], at start: Int) throws -> Int? {
    let plainLead = words.end(ofAny: Self.nagLeads, at: start)
    if let plainLead, start > 0, let end = words.end(ofAny: Self.nagEnds, at: plainLead) {
      let spelling = { (pause: String) in "\(words[..<start].text) nag every \(pause) \(words[end...].text)".trimmed }
      throw Refusal(
        .invalid, tr("\(words[start..<end].text.quoted) does not say how often"),
        try: ["5m", "15m", "1h"].map(spelling),
        template: spelling(Advice.gap))
    }
    guard nag == nil, let every = plainLead ?? words.end(ofAny: Self.repeatLeads, at: start),
      ["every", "each"].contains(words.key(at: every))
    else { return nil }
    for end in (every + 1..<min(every + 7, words.count)).reversed().map({ $0 + 1 }) {
      guard let span = Self.length(in: words[every + 1..<end]), span.months == 0 else { continue }
      let closed = words.end(ofAny: Self.nagEnds, at: end)
      // "Nag me every hour to drink" is a rule with a lead-in.
      let isLeadIn = start == 0 && LeadIn.connectors.contains(words.key(at: closed ?? end))
      guard plainLead != nil || closed != nil, !isLeadIn else { return nil }
      nag = span.spelling()
      return closed ?? end
    }
    return nil
  }

  private mutating func readWarnings(in words: [SentenceWord], at start: Int) throws -> Int? {
    guard start > 0, var index = words.end(ofAny: Self.warningLeads, at: start) else { return nil }
    var found: [String] = []
    var end: Int?
    while let (lengths, next) = try Self.warning(in: words, at: index) {
      found += lengths
      end = next
      index = words.key(at: next) == "and" ? next + 1 : next
    }
    // In "remind me a week before the wedding", the length counts from something else.
    guard let end,
      end == words.count || words[end - 1].endsClause || Self.joints.contains(words[end].key)
        || words.end(ofAny: Self.nagLeads + Self.warningLeads, at: end) != nil || Self.link(in: words[end]) != nil
    else { return nil }
    warnings += found
    return end
  }

  /// `with a 15 minute warning`, and after a comma, `10 minute reminder`.
  private mutating func readNamedWarning(in words: [SentenceWord], at start: Int) -> Int? {
    let hasWith = words[start].key == "with"
    guard start > 0, hasWith || words[start - 1].endsClause else { return nil }
    let afterWith = start + (hasWith ? 1 : 0)
    let first =
      afterWith + (words.key(at: afterWith) == "a" && words.key(at: afterWith + 1).first?.isNumber == true ? 1 : 0)
    guard let noun = (first + 1...first + 3).first(where: { Self.warningNouns.contains(words.key(at: $0)) }),
      noun + 1 == words.count || words[noun].endsClause || Self.joints.contains(words[noun + 1].key),
      let span = Self.length(of: words[first..<noun].flatMap(\.tokens).filter { $0.keyword != .dash })
    else { return nil }
    warnings.append(span.spelling())
    return noun + 1
  }

  /// `a week before`, `the day before`, `1d, 1h and 5m before`.
  private static func warning(in words: [SentenceWord], at start: Int) throws -> (lengths: [String], end: Int)? {
    let limit = min(start + 12, words.count)
    guard start < limit, let last = (start..<limit).first(where: { words.end(ofAny: warningEnds, at: $0) != nil }),
      let end = words.end(ofAny: warningEnds, at: last)
    else { return nil }
    let tokens = words[start..<last].flatMap(\.tokens)
    let pieces = tokens.split { $0.keyword == .and || $0.keyword == .comma }.map { length(of: Array($0))?.spelling() }
    let listed = pieces.compactMap { $0 }
    let whole = length(of: tokens)?.spelling()
    guard listed.count > 1, listed.count == pieces.count else { return whole.map { ([$0], end) } }
    guard let whole else { return (listed, end) }
    let readings = [listed.joined(separator: " before and "), whole].map {
      [words[..<start].text, $0, words[last...].text]
    }
    throw Refusal(
      .ambiguous, tr("\(tokens.text.quoted) could be several warnings or one"),
      try: readings.map { $0.joined(separator: " ") })
  }

  /// `5m`, `a week`, and as one of its unit, `hour` and `the day`.
  static func length(in words: ArraySlice<SentenceWord>) -> CalendarSpan? {
    words.allSatisfy(\.isKnown) ? length(of: words.flatMap(\.tokens)) : nil
  }

  private static func length(of written: [Token]) -> CalendarSpan? {
    var tokens = Array(written.drop { $0.keyword == .the })
    if tokens.last?.keyword == .comma || tokens.last?.keyword == .dot { tokens.removeLast() }
    if tokens.count == 1, let unit = tokens[0].unit, tokens[0].isSpelled(unit.name), unit != .workingDay {
      return Length(1, unit).onCalendar
    }
    return tokens.first?.keyword == .in ? nil : try? CalendarSpanPhrase(tokens).span
  }
}
