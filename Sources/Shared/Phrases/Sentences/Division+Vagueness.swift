internal import PopcueBasics
internal import PopcueTime

// A sentence may give its time only roughly. The choices are then the usual meanings of its words.
extension Division {
  /// The hours that are offered for each.
  static let dailyEvents: [String: [Int]] = [
    "breakfast": [8, 9], "lunch": [12, 13], "dinner": [18, 19], "supper": [18, 19], "bed": [22, 23], "work": [8, 18],
    "school": [8, 16], "dawn": [6, 7], "sunrise": [6, 7], "dusk": [18, 20], "sunset": [18, 20],
  ]
  private static let vagueTimes: [String: [Int]] = [
    "lunchtime": [12, 13], "lunch time": [12, 13], "dinnertime": [18, 19], "dinner time": [18, 19],
    "teatime": [16, 17],
    "bedtime": [22, 23], "bed time": [22, 23], "eod": [17, 18], "cob": [17, 18], "first thing": [8, 9],
  ]
  private static let earlyHours: [DayPart: [Int]] = [.morning: [7, 6], .afternoon: [13, 14], .evening: [17, 18]]
  private static let lateHours: [DayPart: [Int]] = [
    .morning: [11, 10], .afternoon: [16, 17], .evening: [21, 22], .night: [23, 22],
  ]

  /// `in 2 or 3 days`, `in a few minutes`.
  static func refuseOpenLength(in words: [SentenceWord]) throws {
    for lead in words.indices where ["in", "within", "every"].contains(words[lead].key) {
      guard
        let unit = words.indices.dropFirst(lead + 2).prefix(3).first(where: { words[$0].tokens.first?.unit != nil }),
        let counts = counts(in: words[lead + 1..<unit])
      else { continue }
      throw SentenceDoubt(
        tr("\(words[lead + 1...unit].text.quoted) is not one length"),
        try: counts.map { likeliest(of: words[...lead] + [SentenceWord(String($0))] + words[unit...]).division.draft })
    }
  }

  private static func counts(in words: ArraySlice<SentenceWord>) -> [Int]? {
    if ["a few", "few", "several"].contains(words.map(\.key).joined(separator: " ")) { return [3, 5] }
    let counts = words.compactMap { $0.tokens.first?.cardinal }
    return words.count == 3 && counts.count == 2 && words[words.startIndex + 1].key == "or" ? counts : nil
  }

  /// "Lunchtime" and "after dinner" differ from one person to the next.
  func refuseVagueHour() throws {
    let lacksHour = ranges.isEmpty || time?.lacksTimeOfDay == true
    let isMorning = time?.namesClock == false && time?.tokens.contains { $0.dayPart == .morning } == true
    for index in titleIndices where lacksHour || (isMorning && words[index].key == "first") {
      guard let (range, hours) = vagueHour(at: index) else { continue }
      throw doubt(about: words[range].text, offering: hours, title: title(without: range).nonEmpty ?? title)
    }
  }

  private func vagueHour(at index: Int) -> (range: Range<Int>, hours: [Int])? {
    let (key, lead) = (words[index].key, words.key(at: index - 1))
    let hasLead = ["at", "by", "after", "before", "around"].contains(lead)
    let start = hasLead ? index - 1 : index
    if let hours = Self.vagueTimes["\(key) \(words.key(at: index + 1))"] { return (start..<index + 2, hours) }
    // "Read a bedtime story" and "see Bob at work" name no hour.
    let isNoun = !words.describesNext(at: index) || isTime(index + 1)
    let isPlain = isNoun && (!ranges.isEmpty || key == "eod") && (index == 0 || !words[index - 1].isDeterminer)
    if let hours = Self.vagueTimes[key], isPlain || hasLead { return (start..<index + 1, hours) }
    let isPlace = ["work", "school"].contains(key)
    guard hasLead, let hours = Self.dailyEvents[key], !isPlace || lead == "before" || lead == "after" else {
      return nil
    }
    return (
      start..<index + 1,
      lead == "after" ? (isPlace ? [hours[1]] : [hours[1], hours[1] + 1]) : isPlace ? [hours[0]] : hours
    )
  }

  /// `late afternoon`, `early tomorrow morning`.
  func refuseEarlyOrLate() throws {
    guard ranges.isEmpty || (time?.namesClock == false && time?.grammar != .delay) else { return }
    for index in titleIndices {
      guard let table = ["early": Self.earlyHours, "late": Self.lateHours][words[index].key], index + 1 < words.count
      else { continue }
      let isInTime = isTime(index + 1)
      let part = (isInTime ? time?.tokens ?? [] : words[index + 1].tokens).lazy.compactMap(\.dayPart).first
      guard let hours = part.flatMap({ table[$0] }), isInTime || !words.describesNext(at: index + 1) else { continue }
      let start = words.key(at: index - 2) == "in" && words.key(at: index - 1) == "the" ? index - 2 : index
      let title = title(without: start..<index + (isInTime ? 1 : 2))
      throw doubt(about: words[index].key, offering: hours, title: title, else: isInTime ? draft : nil)
    }
  }

  /// The question at what time, which also takes an hour that is not offered.
  private func doubt(about vague: String, offering hours: [Int], title: String, else last: SentenceDraft? = nil)
    -> SentenceDoubt
  {
    let draft = { (hour: String) in SentenceDraft(title: title, time: "\(spelling) at \(hour)".trimmed) }
    return SentenceDoubt(
      tr("\(vague.quoted) does not say at what time"),
      try: hours.map { draft(Vocabulary.shortClock($0 * 3600)) } + [last],
      template: draft(Advice.gap))
  }

  /// The end of "tomorrow AM".
  func refuseHalfOfDay() throws {
    guard time?.lacksTimeOfDay == true else { return }
    for index in titleIndices where isTime(index - 1) {
      guard let parts = ["am": ["morning"], "pm": ["afternoon", "evening"]][words[index].key] else { continue }
      let draft = { SentenceDraft(title: title(without: index..<index + 1), time: "\(spelling) " + $0) }
      throw SentenceDoubt(
        tr("\(words[index].text.quoted) does not say at what time"), try: parts.map(draft),
        template: draft("at " + Advice.gap))
    }
  }
}
