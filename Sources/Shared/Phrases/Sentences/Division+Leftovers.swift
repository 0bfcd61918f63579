internal import PopcueBasics
internal import PopcueTime

// A title must not keep what was probably meant as part of the time.
extension Division {
  /// Before a time, these change its meaning: "not before 3pm", "twice daily".
  private static let leadingModifiers: Set<String> = [
    "before", "after", "until", "till", "except", "every", "other", "next", "last", "past", "half", "quarter",
    "early", "late", "mid", "not", "or", "twice", "thrice", "times", "since", "starting", "from", "between",
  ]
  /// And these after one: "daily except holidays".
  private static let trailingModifiers: Set<String> = [
    "except", "excluding", "until", "till", "every", "or", "unless", "starting", "ago", "am", "pm", "next", "twice",
  ]
  /// tzdata has zones of these names, but after a time they are words.
  private static let noCities: Set<String> = [
    "act", "acre", "casey", "center", "central", "christmas", "continental", "davis", "east", "easter", "factory",
    "general", "jersey", "met", "midway", "mountain", "north", "oral", "reunion", "south", "troll", "turkey",
    "universal", "virgin", "wake", "west", "wet", "yap",
  ]

  /// For a sentence that has no time, unless it is one that is hard to tell from a title.
  func refuseHiddenTime(among rivals: [Range<Int>]) throws {
    try refuseLookalikes()
    for rival in rivals {
      let other = Division(words, time: [rival])
      guard let time = other.time, !time.tokens.mayBeFraction,
        time.isBareWeekday || time.isInDigits || time.tokens[0].isInitial || time.tokens[0].keyword == .on
      else { continue }
      let whole = SentenceDraft(title: title, time: other.spelling)
      throw SentenceDoubt(
        tr("\(words[rival].text.quoted) could belong to the title or be its time"),
        try: [other.draft, time.isBareWeekday ? whole : nil])
    }
  }

  func refuseLeftovers(home: Zone) throws {
    try refuseDistance()
    try refuseCity(home: home)
    try refuseOpenRepeat()
    try refuseMonthAsBound()
    try refuseLookalikes()
  }

  private func refuseLookalikes() throws {
    try refuseHoliday()
    try refuseMonth()
    try refuseBareNumbers()
    try refuseVagueHour()
    try refuseEarlyOrLate()
    try refuseHalfOfDay()
    try refuseMisfits()
  }

  /// The end of "stand-up monday 9am, repeating".
  private func refuseOpenRepeat() throws {
    guard let time, time.grammar == .moment else { return }
    for index in titleIndices where words[index].tokens.first?.keyword == .repeat && titleIndices.first != index {
      guard words.closes(at: index + 1) || isTime(index + 1) else { continue }
      let start = ["and", "on"].contains(words.key(at: index - 1)) ? index - 1 : index
      let namesWeekday = time.tokens.contains { $0.weekday != nil }
      let likeliest = namesWeekday ? "weekly" : time.namesWeekdayOrDate ? "monthly" : "daily"
      let rates =
        [likeliest] + (time.namesWeekdayOrDate ? [] : ["weekly"])
        + (time.tokens.contains { $0.month != nil } ? ["yearly"] : [])
      let draft = { (rate: String) in
        SentenceDraft(title: title(without: start..<index + 1), time: "\(spelling), repeat \(rate)")
      }
      throw SentenceDoubt(
        tr("\(words[index].key.quoted) does not say how often"), try: rates.map(draft) + [self.draft],
        template: draft(Advice.gap))
    }
  }

  /// "3pm Sydney" may be on Sydney's clock.
  private func refuseCity(home: Zone) throws {
    guard let time, time.namesClock, !time.namesZone else { return }
    for range in ranges {
      let isPlace = words.key(at: range.upperBound) == "in"
      let start = range.upperBound + (isPlace ? 1 : 0)
      for end in [start + 3, start + 2, start + 1] where end <= words.count {
        let city = words[start..<end].map(\.key).joined(separator: " ")
        // Where the title goes on, only a capital right after the clock makes a zone likely.
        let isMarked = words[start].isCapitalised && TimeWords(words[range].suffix(2))?.namesDay != true
        guard words.closes(at: end) || isTime(end) || isMarked, !(start..<end).contains(where: isTime),
          !Self.noCities.contains(city), let name = Zone.name(ofCity: city),
          case let title = title(without: range.upperBound..<end), !title.isEmpty,
          !isPlace || (try? Zone(named: name))?.usualOffsets != home.usualOffsets
        else { continue }
        let readings = [SentenceDraft(title: title, time: "\(spelling) \(name)"), draft]
        throw SentenceDoubt(
          tr("\(words[start..<end].text.quoted) could name a time zone or belong to the title"),
          try: words.describesNext(at: end - 1) && !isTime(end) ? readings.reversed() : readings)
      }
    }
  }

  /// The ends of "Tea in 10" and "call Bob tomorrow 1800".
  private func refuseBareNumbers() throws {
    for index in titleIndices {
      guard let number = words[index].tokens.first?.cardinal,
        words[index].key == words[index].tokens[0].text.lowercased(),
        !words.describesNext(at: index) || isTime(index + 1) || isTime(index - 1)
      else { continue }
      let (key, lead) = (words[index].key, words.key(at: index - 1))
      if lead == "in", time == nil, number < 200 {
        let title = title(without: index - 1..<index + 1)
        let units = ["minutes"] + (number <= 12 ? ["hours"] : [])
        throw SentenceDoubt(
          tr("\(key.quoted) has no unit"), try: units.map { SentenceDraft(title: title, time: "in \(key) \($0)") })
      }
      let isAnnounced = ["before", "after", "until", "till", "from", "by"].contains(lead)
      let isPlaced = isAnnounced || isTime(index - 1) || isTime(index + 1) || words.closes(at: index + 1)
      guard time?.lacksTimeOfDay != false, isPlaced, Self.mayBeClock(number, key, after: lead) else { continue }
      let clock = SentenceDraft(
        title: title(without: index - (isAnnounced ? 1 : 0)..<index + 1), time: "\(spelling) at \(key)".trimmed)
      let isCount = lead == "by" || (words.describesNext(at: index) && !isTime(index + 1))
      throw SentenceDoubt(
        tr("\(key.quoted) could be a time of day or belong to the title"),
        try: isCount ? [draft, clock] : [clock, draft])
    }
  }

  /// `1800` and `730`, but not `1984`, `300` or the number of a room.
  private static func mayBeClock(_ number: Int, _ digits: String, after lead: String) -> Bool {
    let labels = ["room", "flight", "number", "no", "gate", "bus", "route", "pay", "transfer", "ticket", "invoice"]
    let minutes = digits.utf8.count == 4 ? [0, 15, 30, 45] : [15, 30, 45]
    return (100..<2400).contains(number) && minutes.contains(number % 100) && !labels.contains(lead)
  }

  private func refuseMisfits() throws {
    for index in titleIndices where !words[index].tokens.isEmpty {
      let word = words[index]
      guard
        word.tokens.looksLikeClock || modifiesTime(index) || hintsAtDay(index) || hintsAtRule(index)
          || qualifiesTime(index)
      else {
        continue
      }
      throw SentenceDoubt(
        tr("\(word.text.quoted) looks like part of the time, and does not fit into it"), try: drafts(forLimitAt: index))
    }
  }

  /// "Before 5pm" and "after friday" are limits, which leave the time itself open.
  private func drafts(forLimitAt index: Int) -> [SentenceDraft] {
    guard isTime(index + 1) else { return [] }
    // "From monday to friday at 7am".
    if case let days = Division(words, time: [index + 1..<ranges[ranges.count - 1].upperBound]), ranges.count > 1,
      words[index].key == "from", RulePhrase.parses(days.spelling)
    {
      return [SentenceDraft(title: days.title(without: index..<index + 1), time: "every " + days.spelling)]
    }
    guard let time, time.grammar == .moment else { return [] }
    let isNegated = words.key(at: index - 1) == "not"
    let title = title(without: (isNegated ? index - 1 : index)..<index + 1)
    let step = time.lacksTimeOfDay ? "1 day" : "1 hour"
    let spellings: [String] =
      switch words[index].key {
      case "before": isNegated ? [spelling] : ["\(step) before \(spelling)", spelling]
      case "after": time.lacksTimeOfDay ? ["\(step) after \(spelling)", spelling] : [spelling]
      case "from", "starting", "until", "till": [spelling]
      default: []
      }
    return spellings.map { SentenceDraft(title: title, time: $0) }
  }

  private func modifiesTime(_ index: Int) -> Bool {
    let key = words[index].key
    if let range = ranges.first(where: { $0.lowerBound == index + 1 }), Self.leadingModifiers.contains(key),
      !words[index].endsClause, words[index].text != "Times"
    {
      // "Leave early tomorrow" is about leaving, and "early evening" about the evening.
      let isManner = ["early", "late", "last", "next", "half"].contains(key)
      let lead = words[range].first?.tokens.first
      if !isManner || lead?.dayPart != nil || lead?.digits != nil { return true }
    }
    guard isTime(index - 1) else { return false }
    // "Call at 3pm Moldova time" names a zone that is not known.
    let isZone = titleIndices.first != index && words.key(at: index + 1) == "time" && index + 2 == words.count
    return isZone || Self.trailingModifiers.contains(key)
  }

  /// Another language has marked it as a word that changes a time in a way that the grammar lacks: "in geraden Wochen".
  private func qualifiesTime(_ index: Int) -> Bool {
    words[index].isGlossed && words[index].key == "unclear" && (index - 2...index + 2).contains(where: isTime)
  }

  /// It names a day in words that the grammar lacks, where the time has none: `in a few days`.
  private func hintsAtDay(_ index: Int) -> Bool {
    guard let time, time.grammar == .moment, !time.namesDay else { return false }
    let token = words[index].tokens[0]
    if token.keyword == .every { return true }
    guard words.key(at: index - 2) == "in" || words.key(at: index - 3) == "in" else { return false }
    let isMisspelt = token.kind == .unknown && words[index - 1].isFigure
    let meant = isMisspelt ? Lexicon.correction(of: token.text).flatMap { Tokenizer.tokens(in: $0).first } : token
    return meant?.unit ?? .hour >= .day
  }

  /// It starts a rule that the grammar lacks: `every odd week`, `every few days`, `semi-monthly`.
  private func hintsAtRule(_ index: Int) -> Bool {
    guard time != nil else { return false }
    if let rest = words[index].key.removingPrefix("semi") ?? words[index].key.removingPrefix("bi") {
      let isRate = Tokenizer.tokens(in: rest).last?.frequency != nil
      return isRate && (!words.describesNext(at: index) || isTime(index + 1))
    }
    guard words[index].tokens[0].keyword == .every else { return false }
    let following = words[(index + 1)...].prefix(3).enumerated()
    return following.contains { distance, word in
      let token = word.tokens.first
      return isTime(index + 1 + distance)
        ? distance == 1 && ["odd", "even"].contains(words[index + 1].key) : token?.unit != nil || token?.weekday != nil
    }
  }
}
