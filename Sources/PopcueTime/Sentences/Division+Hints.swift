internal import PopcueModel

// A title may say when in words that only its writer can turn into a time.
extension Division {
  /// The hours that are offered for each.
  private static let dailyEvents: [String: [Int]] = [
    "breakfast": [8, 9], "lunch": [12, 13], "dinner": [18, 19], "supper": [18, 19], "bed": [22, 23], "work": [8, 18],
    "school": [8, 16], "dawn": [6, 7], "sunrise": [6, 7], "dusk": [18, 20], "sunset": [18, 20],
  ]
  private static let vagueTimes: [String: [Int]] = [
    "lunchtime": [12, 13], "lunch time": [12, 13], "dinnertime": [18, 19], "dinner time": [18, 19],
    "teatime": [16, 17],
    "bedtime": [22, 23], "bed time": [22, 23], "eod": [17, 18], "cob": [17, 18], "first thing": [8, 9],
  ]
  private static let earlierWords =
    ["before", "beforehand", "earlier", "early", "ahead", "ahead of", "prior", "prior to", "in advance"].asWordLists
  private static let laterWords = ["after", "later", "afterwards"].asWordLists

  /// "Lunchtime" and "after dinner" differ from one person to the next.
  func refuseVagueHour() throws {
    let lacksHour = ranges.isEmpty || time?.lacksTimeOfDay == true
    let isMorning = time?.namesClock == false && time?.tokens.contains { $0.dayPart == .morning } == true
    for index in titleIndices where lacksHour || (isMorning && words[index].key == "first") {
      guard let (range, hours) = vagueHour(at: index) else { continue }
      let title = title(without: range).nonEmpty ?? title
      let draft = { (hour: String) in SentenceDraft(title: title, time: "\(spelling) at \(hour)".trimmed) }
      throw SentenceDoubt(
        "\(words[range].text.quoted) does not say at what time",
        try: hours.map { draft(Vocabulary.shortClock($0 * 3600)) }, template: draft(Advice.gap))
    }
  }

  private func vagueHour(at index: Int) -> (range: Range<Int>, hours: [Int])? {
    let (key, lead) = (words[index].key, words.key(at: index - 1))
    let hasLead = ["at", "by", "after", "before", "around"].contains(lead)
    let start = hasLead ? index - 1 : index
    if let hours = Self.vagueTimes["\(key) \(words.key(at: index + 1))"] { return (start..<index + 2, hours) }
    // "Read a bedtime story" and "see Bob at work" name no hour.
    let isNoun = !words.describesNext(at: index) || isTime(index + 1)
    if let hours = Self.vagueTimes[key], (isNoun && !ranges.isEmpty) || hasLead { return (start..<index + 1, hours) }
    let isPlace = ["work", "school"].contains(key)
    guard hasLead, let hours = Self.dailyEvents[key], !isPlace || lead == "before" || lead == "after" else {
      return nil
    }
    return (
      start..<index + 1,
      lead == "after" ? (isPlace ? [hours[1]] : [hours[1], hours[1] + 1]) : isPlace ? [hours[0]] : hours
    )
  }

  /// In "leave an hour before my 2pm haircut", the time that is given may not be the one that is wanted.
  func refuseDistance() throws {
    guard let time else { return }
    for index in titleIndices {
      let earlier = words.end(ofAny: Self.earlierWords, at: index)
      guard let end = earlier ?? words.end(ofAny: Self.laterWords, at: index),
        let (start, span) = distance(before: index)
      else { continue }
      // "Pill 30 minutes before breakfast every day 7:00" says how to take it.
      let isMeal =
        Self.dailyEvents[words.key(at: end)] != nil || ["food", "meals", "eating"].contains(words.key(at: end))
      guard !isMeal || time.grammar != .rule || titleIndices.first == start else { continue }
      let isAtEdge = titleIndices.first == start || titleIndices.last ?? 0 < end
      let rest = isAtEdge ? title(without: start..<end).nonEmpty ?? title : title
      let isEve = words[index - 1].tokens.last?.dayPart != nil && time.lacksTimeOfDay
      let shift = "\(span.inWords) \(earlier == nil ? "after" : "before") \(spelling)\(isEve ? " evening" : "")"
      throw SentenceDoubt(
        "\(words[start..<end].text.quoted) could move the time or belong to the title",
        try: [
          time.grammar == .rule ? nil : SentenceDraft(title: rest, time: shift),
          earlier == nil ? nil : SentenceDraft(title: rest, time: spelling, warning: span.spelling()), draft,
        ])
    }
  }

  /// The longest length in the title that ends at `end`. "The night" counts as a day.
  private func distance(before end: Int) -> (start: Int, span: CalendarSpan)? {
    if words.key(at: end - 2) == "the", ["night", "evening"].contains(words[end - 1].key), !isTime(end - 1) {
      return (end - 2, CalendarSpan(days: 1))
    }
    for start in max(0, end - 6)..<end where !(start..<end).contains(where: isTime) {
      if let span = SentenceExtras.length(in: words[start..<end]) { return (start, span) }
    }
    return nil
  }
}
