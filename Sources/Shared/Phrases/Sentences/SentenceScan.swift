/// Finds the runs of a sentence's words that are times, longest first from the left.
struct SentenceScan {
  struct Run {
    var range: Range<Int>
    let time: TimeWords
    /// It may as well be part of the title.
    var isDoubtful: Bool
  }

  /// No time is spelled in more words.
  private static let longestRun = 40
  /// After these, "by 1000" is an amount.
  private static let verbsOfAmount: Set<String> = [
    "increase", "decrease", "raise", "lower", "reduce", "cut", "multiply", "divide", "extend", "bump", "grow",
  ]
  /// A figure after these is the title's: "read chapter 5 tonight".
  private static let labels: Set<String> = [
    "chapter", "chapters", "page", "pages", "episode", "season", "part", "lesson", "unit", "level", "step", "room",
    "gate",
    "number", "version", "exercise", "exercises", "problems", "section",
  ]
  /// After these, "by" makes a visit of the verb.
  private static let verbsOfVisit: Set<String> = ["stop", "drop", "swing", "come", "pop", "pass", "go"]

  private let words: [SentenceWord]
  private(set) var runs: [Run] = []

  init(_ words: [SentenceWord]) {
    self.words = words
    var start = 0
    while start < words.count {
      guard let (range, time) = Self.longestRun(in: words, from: start), !startsWithName(range) else {
        start += 1
        continue
      }
      add(range, time)
      start = range.upperBound
    }
  }

  /// Whether the words from `start` are a time that a title would not start with.
  static func startsTime(_ words: [SentenceWord], at start: Int) -> Bool {
    guard let (_, time) = longestRun(in: words, from: start) else { return false }
    return !time.isDoubtful || time.grammar == .delay || time.tokens[0].keyword == .at || time.isInDigits
  }

  private static func longestRun(in words: [SentenceWord], from start: Int) -> (Range<Int>, TimeWords)? {
    guard words[start].isKnown else { return nil }
    let limit = min(words.count, start + longestRun)
    var end = (start..<limit).first { !words[$0].isKnown && !mayNameCity(words[$0...]) } ?? limit
    while end > start {
      var stray: Int?
      if let time = TimeWords(words[start..<end], strayAt: &stray) { return (start..<end, time) }
      end -= 1
      // Nothing much longer than the part that was understood can parse.
      if let stray { end = min(end, index(ofToken: stray, in: words[start...]) + 2) }
    }
    return nil
  }

  /// The words of "New York time".
  private static func mayNameCity(_ words: ArraySlice<SentenceWord>) -> Bool {
    words.first?.tokens.isEmpty == false && words.dropFirst().prefix(3).contains { $0.tokens.first?.keyword == .time }
  }

  private static func index(ofToken token: Int, in words: ArraySlice<SentenceWord>) -> Int {
    var count = 0
    return words.firstIndex { word in
      count += word.tokens.count
      return count > token
    } ?? words.endIndex
  }

  /// The month of "Call Jan 5 march" takes a number that the time after it needs, and "Read 1984 march 5" has no year.
  private func startsWithName(_ range: Range<Int>) -> Bool {
    let head = words[range.lowerBound].tokens
    guard range.count > 1, head.count == 1 else { return false }
    let next = words[range.lowerBound + 1].tokens[0]
    if (1000..<2020).contains(head[0].digits ?? 0), next.month != nil || next.isSpelled("day") { return true }
    guard head[0].month != nil || head[0].dayPart != nil,
      let (later, time) = Self.longestRun(in: words, from: range.lowerBound + 1)
    else { return false }
    return later.upperBound > range.upperBound && time.gist != nil && !time.isDoubtful
  }

  /// Takes off the words at its edges that the title has as good a claim to.
  private mutating func add(_ range: Range<Int>, _ time: TimeWords) {
    guard !splitHead(of: range, time), !splitTail(of: range, time) else { return }
    // "Saturday Night Live".
    let isName =
      range.count == 2 && words.describesNext(at: range.upperBound - 1)
      && words[range.lowerBound...range.upperBound].allSatisfy(\.isCapitalised)
    guard time.isDoubtful else { return runs.append(Run(range: range, time: time, isDoubtful: isName)) }
    addDoubtful(range, time)
  }

  private mutating func splitHead(of range: Range<Int>, _ time: TimeWords) -> Bool {
    let first = range.lowerBound
    if let start = endOfDuration(startingRule: range), let rule = TimeWords(words[start..<range.upperBound]) {
      add(start..<range.upperBound, rule)
      return true
    }
    // "28 Days Later".
    let isName = range.count > 3 && words[first + 1].isCapitalised && words[first + 2].text == "Later"
    let count = isName ? 3 : isAmount(at: first) ? 2 : 1
    guard let rest = TimeWords(words[range].dropFirst(count)), rest.standsAlone else { return false }
    let head = words[first]
    let lead = head.tokens[0]
    let isDayPart = lead.dayPart != nil && !lead.isPlural
    let isLabelled = head.isFigure && Self.labels.contains(words.key(at: first - 1))
    // "Movie night friday", "coffee morning friday 9am", "stop by tomorrow".
    let isTitles =
      (isDayPart && (rest.gist == time.gist || lead.dayPart == .night))
      || (head.key == "by" && Self.verbsOfVisit.contains(words.key(at: first - 1))) || isLabelled
    // "Parents evening thursday".
    let mayBeNoun = isDayPart && !isTitles && !words.opens(at: first) && words.describesNext(at: first - 1)
    // "Tickets for Saturday tomorrow", "Black Friday every monday".
    let startsAnew = rest.tokens[0].nearDay != nil || (rest.tokens[0].keyword == .every && rest.namesWeekdayOrDate)
    if head.isWeekday, startsAnew, let weekday = TimeWords([head]) {
      runs.append(Run(range: first..<first + 1, time: weekday, isDoubtful: false))
    } else if count > 1 || mayBeNoun || (head.isFigure && !isLabelled && rest.tokens[0].unit == nil)
      || mayBeInitialism(head)
    {
      runs.append(Run(range: first..<first + count, time: time, isDoubtful: true))
    } else if !isTitles {
      return false
    }
    add(first + count..<range.upperBound, rest)
    return true
  }

  /// Where the rule starts in "meditate for 10 minutes every day".
  private func endOfDuration(startingRule range: Range<Int>) -> Int? {
    guard
      let start = range.first(where: { words[$0].tokens[0].keyword == .every || words[$0].tokens[0].frequency != nil }),
      SentenceExtras.length(in: words[range.lowerBound..<start]) != nil
    else { return nil }
    return start
  }

  private mutating func splitTail(of range: Range<Int>, _ time: TimeWords) -> Bool {
    let last = range.upperBound - 1
    guard !words.closes(at: range.upperBound), range.count > 1 else { return false }
    let word = words[last]
    let tail = word.tokens[0]
    let describesNext = words.describesNext(at: last)
    // "In 2 hours 20 minute meditation".
    let isAdjective =
      describesNext && tail.unit.map { tail.isSpelled($0.name) } == true && words[last - 1].isFigure
      && TimeWords(words[range].dropLast(2)) != nil
    let count = isAdjective ? 2 : 1
    guard let rest = TimeWords(words[range].dropLast(count)), rest.standsAlone else { return false }
    let before = words[last - 1]
    let isNoun = before.tokens.last?.keyword?.isFiller == true || word.tokens.count > 1
    let mayDescribe = describesNext && !isNoun
    // "Saturday 8am morning run", "every monday day care".
    let addsNothing =
      time.gist != nil && rest.gist == time.gist && !isNoun && !word.isGlossed
      && (tail.dayPart != nil || (describesNext && (word.isWeekday || tail.unit == .day)))
    // "Tomorrow Morning run", "in 10m Time sheet".
    let startsTitle =
      mayDescribe && word.isCapitalised && (!before.isCapitalised || before.tokens[0].belongsToZone)
      && (tail.dayPart != nil || tail.unit != nil || tail.keyword == .time || tail.keyword == .last)
    // "Every day Friday report", "monday tuesday meeting".
    let isSecondDay =
      mayDescribe && word.isWeekday && rest.gist != nil
      && (before.isWeekday ? word.key.hasSuffix("day") : rest.settlesDays && before.tokens.last?.unit != nil)
    let isRank = describesNext && tail.ordinal != nil && before.tokens.last?.month == nil
    // "In two weeks start the course".
    let isVerb = tail.keyword == .start && !word.endsClause
    let isFigure = word.isFigure && before.tokens.last?.month == nil
    let isShortZone = tail.isZone && word.text.utf8.count == 2
    let mayBeTitles =
      isAdjective || startsTitle || (mayDescribe && words.startsNameWithWeekday(at: last)) || isSecondDay || isRank
      || isVerb || isFigure || isShortZone || mayBeInitialism(word)
    guard addsNothing || mayBeTitles else { return false }
    add(range.lowerBound..<range.upperBound - count, rest)
    if !addsNothing {
      runs.append(Run(range: range.upperBound - count..<range.upperBound, time: time, isDoubtful: true))
    }
    return true
  }

  private mutating func addDoubtful(_ range: Range<Int>, _ time: TimeWords) {
    let first = range.lowerBound
    let isAtEnd = words.closes(at: range.upperBound)
    let isAnnounced =
      [.at, .atSign, .on, .by, .around, .in].contains(time.tokens[0].keyword) && !time.mayBeYear && !isAmount(at: first)
    // "Remind me daily to", "set a 10 minute timer".
    let isLedIn =
      first > 0 && words[first - 1].isGap
      && (isAtEnd || words[range.upperBound].isGap || LeadIn.connectors.contains(words[range.upperBound].key))
    if !isAnnounced, !isAtEnd, !isLedIn {
      // Amid a title, "12.50" is a price, "2nd" a rank, and the "weekly" of "the weekly report" a part of a name.
      let isNumber = time.tokens.contains { ($0.cardinal ?? $0.ordinal) != nil }
      let mayBeTime = time.isInDigits || (words.opens(at: first) && time.tokens[0].digits != nil)
      let isName = words[max(0, first - 1)...first].contains(where: \.isDeterminer)
      if isNumber ? !mayBeTime && !(time.grammar == .delay && words.key(at: first - 1) == "for") : isName { return }
    }
    // "On the 12th about the lease" is a date, where "on the 12th floor" is none.
    let isDate =
      time.tokens[0].keyword == .on && time.tokens.last?.ordinal != nil
      && !words.describesNext(at: range.upperBound - 1)
    let isAtEdge = isAtEnd || words.opens(at: first)
    // At the start of a sentence in another language, "daily" is an adverb, and describes no noun.
    let isAdverb = words[first].isGlossed && words.opens(at: first) && time.tokens[0].isRate
    let isSure = isLedIn || isAdverb || (isAnnounced ? isAtEdge || isDate : isAtEnd && time.tokens[0].isRate)
    runs.append(Run(range: range, time: time, isDoubtful: !isSure))
  }

  private func isAmount(at index: Int) -> Bool {
    words[index].key == "by" && Int(words.key(at: index + 1)) != nil
      && words[..<index].suffix(8).contains { Self.verbsOfAmount.contains($0.key) }
  }

  private func mayBeInitialism(_ word: SentenceWord) -> Bool {
    word.tokens[0].isInitial && !WeekdayInitials.arePlain(word.tokens)
  }
}
