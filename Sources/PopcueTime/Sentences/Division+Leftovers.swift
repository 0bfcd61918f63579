internal import PopcueModel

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
  /// These stand for a time of day that differs from one person to the next.
  private static let vagueTimes: Set<String> = ["lunchtime", "dinnertime", "teatime", "bedtime", "eod", "cob"]
  private static let dailyEvents: Set<String> = [
    "breakfast", "lunch", "dinner", "supper", "bed", "dawn", "sunrise", "dusk", "sunset",
  ]
  private static let holidays: Set<String> = ["christmas", "xmas", "easter", "halloween", "thanksgiving", "payday"]

  /// Refuses a title that holds what was probably meant as part of the time.
  func refuseLeftovers() throws {
    for index in titleIndices where !words[index].tokens.isEmpty {
      let word = words[index]
      if let day = word.misspeltDay {
        let corrected = words.indices.map { $0 == index ? day : words[$0].text }.joined(separator: " ")
        throw Refusal(
          .invalid, "\(word.text.quoted) is not understood", try: [corrected] + [sentence].compactMap { $0 })
      }
      guard word.tokens.looksLikeClock || modifiesTime(index) || suppliesMissingPart(index) else { continue }
      throw Refusal(
        .invalid,
        "\(word.text.quoted) looks like part of the time, and does not fit into it. Text in double quotes is the title")
    }
  }

  private func word(at index: Int) -> String {
    words.indices.contains(index) ? words[index].tokens.text.lowercased() : ""
  }

  private func modifiesTime(_ index: Int) -> Bool {
    if let range = ranges.first(where: { $0.lowerBound == index + 1 }), Self.leadingModifiers.contains(word(at: index))
    {
      // "Leave early tomorrow" is about leaving, and "early evening" about the evening.
      let isManner = ["early", "late", "last", "next", "half"].contains(word(at: index))
      let lead = words[range].first?.tokens.first
      if !isManner || lead?.dayPart != nil || lead?.digits != nil { return true }
    }
    guard ranges.contains(where: { $0.upperBound == index }) else { return false }
    // "Call at 3pm Moldova time" names a zone that is not known.
    let isZone = ranges[0].lowerBound > 0 && word(at: index + 1) == "time" && index + 2 == words.count
    return isZone || Self.trailingModifiers.contains(word(at: index))
  }

  /// It names a day or an hour, in words that the grammar lacks, where the time has none.
  private func suppliesMissingPart(_ index: Int) -> Bool {
    guard let time else { return false }
    return (time.grammar == .moment && !time.namesDay && hintsAtDay(index))
      || (time.lacksTimeOfDay && hintsAtHour(index))
  }

  /// `every payday`, `on Christmas`, `mid March`, `in a few days`, `in 3 wekes`.
  private func hintsAtDay(_ index: Int) -> Bool {
    let token = words[index].tokens[0]
    let before = word(at: index - 1)
    if token.keyword == .every || (before == "on" && Self.holidays.contains(word(at: index))) { return true }
    if token.month != nil { return ["in", "mid", "early", "late"].contains(before) }
    guard word(at: index - 2) == "in" || word(at: index - 3) == "in" else { return false }
    let isMisspelt = token.kind == .unknown && words[index - 1].isFigure
    let meant = isMisspelt ? Lexicon.correction(of: token.text).flatMap { Tokenizer.tokens(in: $0).first } : token
    return meant?.unit ?? .hour >= .day
  }

  /// `lunchtime`, `after lunch`.
  private func hintsAtHour(_ index: Int) -> Bool {
    let followsPreposition = ["at", "after", "before"].contains(word(at: index - 1))
    return Self.vagueTimes.contains(word(at: index))
      || (followsPreposition && Self.dailyEvents.contains(word(at: index)))
  }
}
