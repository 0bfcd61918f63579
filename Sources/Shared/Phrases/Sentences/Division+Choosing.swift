internal import PopcueBasics
internal import PopcueModel
internal import PopcueTime

// Which of the runs that read as times make up a sentence's time.
extension Division {
  /// After these, a time is what the title speaks of: "ask Bob about friday".
  static let topicWords: Set<String> = ["about", "for", "of", "re", "regarding"]
  /// So it may be after these, where another time has gone before: "at 5pm, move the meeting to friday".
  private static let objectWords: Set<String> = ["to", "plan", "prepare", "prep", "schedule", "book", "confirm"]
  /// They show that a title is a statement, with a time of its own: "tell Bob the shop closes at 5pm".
  private static let clauseWords: Set<String> = [
    "that", "if", "whether", "is", "are", "was", "will", "it's", "i'm", "i'll", "we're", "we'll", "due", "opens",
    "closes",
    "starts", "begins", "ends", "expires", "leaves", "arrives",
  ]
  /// A weekday after one of these is no adjective: "first thing monday call the bank".
  private static let vagueHours: Set<String> = ["thing", "eod", "cob", "lunchtime"]
  static let startsAndEnds: Set<String> = ["starting", "beginning", "until", "till", "til", "through"]

  /// `nil` if it has no time in it. Throws a ``SentenceDoubt`` if it could be divided in another way.
  init?(dividing words: [SentenceWord], home: Zone) throws {
    // After a quoted title, every word is meant as a time.
    if words.count > 1, words[0].isQuoted, words.dropFirst().allSatisfy({ !$0.tokens.isEmpty }) {
      self.init(words, time: [1..<words.count])
      if time != nil { return }
    }
    guard words.count(where: \.mayNameTime) <= Limits.timeWordsPerSentence else {
      throw SentenceDoubt(tr("it has more than \(Limits.timeWordsPerSentence) numbers, days and other words of a time"))
    }
    try Self.refuseOpenLength(in: words)
    let rivals: [Range<Int>]
    (self, rivals) = Self.likeliest(of: words)
    try refuseTypos()
    guard !ranges.isEmpty else {
      try refuseHiddenTime(among: rivals)
      return nil
    }
    try refuseLeftovers(home: home)
    try refuseAlternatives(rivals: rivals)
  }

  /// With the runs that it leaves in the title, though they may belong to the time.
  static func likeliest(of words: [SentenceWord]) -> (division: Division, rivals: [Range<Int>]) {
    var runs = SentenceScan(words).runs
    takeInBounds(among: &runs, in: words)
    setAsideWeekdays(among: &runs, in: words)
    let doubtful = runs.filter(\.isDoubtful).map(\.range)
    var chosen = runs.filter { !$0.isDoubtful }.map(\.range)
    if chosen.isEmpty { chosen = soleTime(among: doubtful, in: words).map { [$0] } ?? [] }
    return (Division(words, time: chosen), doubtful.filter { !chosen.contains($0) })
  }

  /// The weekday of "Friday report" is the title's if the day is named elsewhere, and may be so even if it is not.
  private static func setAsideWeekdays(among runs: inout [SentenceScan.Run], in words: [SentenceWord]) {
    let sure = runs.filter { !$0.isDoubtful }
    runs = runs.compactMap { run in
      let range = run.range
      guard range.count <= 2, TimeWords(words[range])?.isBareWeekday == true else { return run }
      let others = sure.filter { $0.range != range && !topicWords.contains(words.key(at: $0.range.lowerBound - 1)) }
      let rules = others.filter { $0.time.grammar == .rule && !$0.time.isBareWeekday }
      if rules.contains(where: \.time.settlesDays) { return nil }
      let describesNext =
        words.describesNext(at: range.upperBound - 1)
        && !runs.contains { $0.range.lowerBound == range.upperBound && !$0.isDoubtful }
      let isTopic = topicWords.contains(words.key(at: range.lowerBound - 1))
      if describesNext || isTopic, others.contains(where: { $0.time.settlesDays && !$0.time.isBareWeekday }) {
        return nil
      }
      let standsApart = rules.contains {
        $0.range.lowerBound != range.upperBound && $0.range.upperBound != range.lowerBound
      }
      var run = run
      let leads = words.opens(at: range.lowerBound) || vagueHours.contains(words.key(at: range.lowerBound - 1))
      if standsApart || (describesNext && (!leads || words.startsNameWithWeekday(at: range.upperBound - 1))) {
        run.isDoubtful = true
      }
      return run
    }
  }

  /// The start or the end of a rule may stand apart from it: "every day take pills until friday".
  private static func takeInBounds(among runs: inout [SentenceScan.Run], in words: [SentenceWord]) {
    guard runs.contains(where: { $0.time.grammar == .rule }) else { return }
    for index in runs.indices where runs[index].time.grammar != .rule {
      let range = runs[index].range
      let lead = words.key(at: range.lowerBound - 1)
      let isLength = runs[index].time.grammar == .delay
      guard isLength ? lead == "for" : startsAndEnds.contains(lead) || lead == "from" else { continue }
      runs[index].range = range.lowerBound - 1..<range.upperBound
      runs[index].isDoubtful = !startsAndEnds.contains(lead)
    }
  }

  /// With nothing surer, the end of "Gym sat" and either end of "Tea 4m" is the time. That of "Movie night" is not.
  private static func soleTime(among ranges: [Range<Int>], in words: [SentenceWord]) -> Range<Int>? {
    ranges.last { range in
      guard let time = TimeWords(words[range]), !time.mayBeYear, !time.tokens[0].isInitial else { return false }
      let isName = time.tokens[0].dayPart != nil || time.tokens[0].number != nil
      guard !words.closes(at: range.upperBound) else { return !isName && time.tokens[0].keyword != .by }
      let isFirst = words.opens(at: range.lowerBound)
      let startsTitle = range.count > 1 && range.lowerBound == 0 || time.tokens.mayBeFraction
      return time.tokens[0].keyword == .at || (isFirst && !startsTitle && (time.grammar == .delay || time.isInDigits))
    }
  }

  // MARK: Other divisions

  /// Whether runs that stand apart make one time. They do not if two of them name a day, or two an hour.
  private var goesTogether: Bool {
    guard let time, ranges.count > 1 else { return time != nil }
    let runs = ranges.compactMap { TimeWords(words[$0]) }
    let days = runs.count { time.grammar == .rule ? $0.namesWeekdayOrDate : $0.gist != nil && $0.namesDay }
    guard days < 2, runs.count(where: \.namesClock) < 2 else { return false }
    // A run that is faulty by itself has a better message than this.
    return time.gist != nil || runs.count == 1 || runs.contains { $0.gist == nil }
  }

  private func refuseAlternatives(rivals: [Range<Int>]) throws {
    guard let time, goesTogether else {
      throw SentenceDoubt(tr("it has several times that do not go together"), try: draftsOfEachTime)
    }
    if time.grammar == .delay, time.isDoubtful, (try? MomentPhrase.parse(time.tokens)) != nil {
      throw SentenceDoubt(
        tr("\(spelling.quoted) could be a length or a time of day"),
        try: ["in", "at"].map { SentenceDraft(title: title, time: "\($0) \(spelling)") })
    }
    if let topic = ranges.dropFirst().last(where: mayBeTopic) {
      let shorter = Division(words, time: ranges.filter { $0 != topic })
      if shorter.time?.gist != time.gist {
        throw SentenceDoubt(
          tr("\(words[topic].text.quoted) could belong to the title or to the time"), try: [shorter.draft, draft])
      }
    }
    for rival in rivals {
      let other = Division(words, time: ranges + [rival])
      let describesNext = words.describesNext(at: rival.upperBound - 1) && !isTime(rival.upperBound)
      guard let longer = other.time, longer.gist != time.gist, longer.gist != nil, time.gist != nil else { continue }
      // "Review monthly budget tomorrow" names one day, and so does not repeat.
      if describesNext, RepeatedMoment.ruleSpelling(of: longer.tokens) != nil { continue }
      let last = words[rival.upperBound - 1]
      let isNoun = last.tokens[0].dayPart != nil && rival.count == 1 && isTime(rival.upperBound) && rival.lowerBound > 0
      let leansToTitle = last.tokens[0].isInitial || last.key == "start" || (last.isCapitalised && rival.count > 1)
      throw SentenceDoubt(
        tr("\(words[rival].text.quoted) could belong to the title or to the time"),
        try: (describesNext || isNoun || leansToTitle ? [self, other] : [other, self]).map(\.draft))
    }
  }

  /// In "at 8pm, pack for tomorrow", the time has been given before the title comes to speak of another.
  private func mayBeTopic(_ range: Range<Int>) -> Bool {
    let lead = words.key(at: range.lowerBound - 1)
    guard !isTime(range.lowerBound - 1), let time = TimeWords(words[range]), time.grammar == .moment else {
      return false
    }
    let between = words[ranges[0].upperBound..<range.lowerBound]
    let followsTitle = between.count { !$0.isGap && !LeadIn.connectors.contains($0.key) } > 0
    let isObject = followsTitle && (Self.topicWords.contains(lead) || Self.objectWords.contains(lead))
    return isObject || isSpokenOf(range) || time.isBarePeriod || between.contains { Self.clauseWords.contains($0.key) }
  }

  /// Each run with the others that it goes with, but for the runs that the title seems to speak of.
  private var draftsOfEachTime: [SentenceDraft?] {
    let wholes = [words.count, ranges[ranges.count - 1].upperBound].map {
      Division(words, time: [ranges[0].lowerBound..<$0])
    }
    let once = wholes[1].timesOfOneDay
    // A list, such as `mon wed fri 7am`, is a time only after "every".
    if let whole = wholes.first(where: {
      $0.words[$0.ranges[0]].allSatisfy(\.isKnown) && RulePhrase.parses($0.spelling)
    }) {
      let isRule = whole.time?.grammar == .rule
      return [once, SentenceDraft(title: whole.title, time: (isRule ? "" : "every ") + whole.spelling)]
    }
    if once != nil { return [once] }
    let plain = ranges.filter { !isSpokenOf($0) }
    let followsLeadIn = { (range: Range<Int>) in range.lowerBound > 1 && words[range.lowerBound - 1].isGap }
    let ranked = (plain.isEmpty ? ranges : plain).prefix(4).sorted {
      (followsLeadIn($0) ? 1 : 0, $0.count) > (followsLeadIn($1) ? 1 : 0, $1.count)
    }
    let drafts = ranked.map { first in
      ranked.filter { $0 != first }.reduce(Division(words, time: [first])) { division, range in
        let longer = Division(words, time: division.ranges + [range])
        return longer.goesTogether && longer.time?.gist != nil ? longer : division
      }.draft
    }
    // A rule can take in all of them.
    return drafts + [plain == ranges && time?.grammar == .rule && time?.gist != nil ? draft : nil]
  }

  /// `tomorrow at 9am and 5pm`, as a rule that lasts for that day.
  private var timesOfOneDay: SentenceDraft? {
    let tokens = Tokenizer.tokens(in: spelling)
    let days = tokens.indices.filter { (tokens[$0].nearDay ?? tokens[$0].weekday) != nil }
    guard days.count == 1, !tokens.contains(where: \.recurs) else { return nil }
    let day = tokens[days[0]].text
    let rule = "every day \(tokens.text(replacing: days[0]..<days[0] + 1, with: "")) starting \(day) until \(day)"
    return RulePhrase.parses(rule) ? SentenceDraft(title: title, time: rule) : nil
  }

  /// "About the 3pm meeting", "the 6pm news", "TGI Fridays".
  private func isSpokenOf(_ range: Range<Int>) -> Bool {
    let lead = words[max(0, range.lowerBound - 1)...range.lowerBound]
    let isNamed = lead.contains(where: \.isDeterminer) && words.describesNext(at: range.upperBound - 1)
    let isName = range.count == 1 && words[range.lowerBound].tokens[0].isPlural
    return isNamed || isName || lead.contains { $0.key == "about" }
  }
}

extension [SentenceWord] {
  /// Nothing but a lead-in comes before the word.
  func opens(at index: Int) -> Bool { index == 0 || (index == 1 && self[0].isGap) }

  /// Nothing but a lead-in or a courtesy comes from this word on.
  func closes(at index: Int) -> Bool {
    self[index...].allSatisfy { $0.isGap || ["please", "pls", "thanks"].contains($0.key) }
  }

  /// "Friday report" and "SAT prep" are names, where "Friday dentist" and "Friday call Bob" say when.
  func startsNameWithWeekday(at index: Int) -> Bool {
    let things = ["report", "review", "digest", "newsletter", "update", "paper", "roast", "slides", "notes", "agenda"]
    guard self[index].isWeekday, describesNext(at: index) else { return false }
    return things.contains(key(at: index + 1)) || (self[index].text == "SAT" && !self[index + 1].isCapitalised)
  }

  /// The word may describe the one after it, as the first of "Friday report" does.
  func describesNext(at index: Int) -> Bool {
    index + 1 < count && !self[index].endsClause && self[index + 1].mayBeDescribed
  }
}

extension [Token] {
  /// `1/2`, `3/4`.
  var mayBeFraction: Bool {
    count == 3 && self[1].keyword == .slash && self[0].digits ?? 9 < self[2].digits ?? 0 && self[2].digits ?? 9 <= 8
  }
}
