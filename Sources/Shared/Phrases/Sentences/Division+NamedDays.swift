internal import PopcueBasics
internal import PopcueTime

// A title may name a day or a month that the grammar has no word for, while the rest of the time names none.
extension Division {
  static let fixedHolidays: [String: String] = [
    "christmas": "dec 25", "christmas day": "dec 25", "christmas eve": "dec 24", "xmas": "dec 25", "xmas day": "dec 25",
    "xmas eve": "dec 24", "boxing day": "dec 26", "new years eve": "dec 31", "nye": "dec 31", "new years": "jan 1",
    "new years day": "jan 1", "valentines": "feb 14", "valentines day": "feb 14", "halloween": "oct 31",
  ]
  /// Their dates differ between years, countries or people.
  private static let movingHolidays: Set<String> = [
    "easter", "thanksgiving", "payday", "mothers day", "fathers day", "labor day", "labour day", "memorial day",
    "independence day", "my birthday",
  ]

  /// `on Christmas`, `new year's eve 11pm`.
  func refuseHoliday() throws {
    guard time.map({ $0.grammar == .moment && !$0.namesDay }) != false else { return }
    for index in titleIndices {
      guard let (name, end) = holiday(at: index) else { continue }
      let isAnnounced = words.key(at: index - 1) == "on"
      let standsAlone = !words.describesNext(at: end - 1) || isTime(end)
      let isByTime = (isTime(index - 1) || isTime(end)) && !Self.topicWords.contains(words.key(at: index - 1))
      guard standsAlone, isAnnounced || (isByTime && name != "my birthday") else { continue }
      let quoted = words[index..<end].text.quoted
      guard let date = Self.fixedHolidays[name] else { throw SentenceDoubt(tr("\(quoted) does not say on which date")) }
      let title = title(without: index - (isAnnounced ? 1 : 0)..<end).nonEmpty ?? title
      throw SentenceDoubt(
        tr("\(quoted) could be the day or belong to the title"),
        try: [SentenceDraft(title: title, time: "\(date) \(spelling)".trimmed), draft])
    }
  }

  private func holiday(at index: Int) -> (name: String, end: Int)? {
    for end in [index + 3, index + 2, index + 1] where end <= words.count {
      let name = words[index..<end].map(\.key).joined(separator: " ").filter { $0 != "'" }
      if Self.fixedHolidays[name] != nil || Self.movingHolidays.contains(name) { return (name, end) }
    }
    return nil
  }

  /// The end of "every day take vitamins until march".
  func refuseMonthAsBound() throws {
    guard time?.grammar == .rule else { return }
    for index in titleIndices where words[index].tokens.first?.month != nil && !words.describesNext(at: index) {
      guard Self.startsAndEnds.contains(words.key(at: index - 1)) else { continue }
      let bound = index - 1..<index + 1
      throw SentenceDoubt(
        tr("\(words[bound].text.quoted) does not say on which day"),
        try: [SentenceDraft(title: title(without: bound), time: "\(spelling) \(words[bound].text)")])
    }
  }

  /// `in June`, `mid March` and `March 2028`, beside nothing more than an hour or a day of the month.
  func refuseMonth() throws {
    let dayTokens = time?.tokens.filter { ($0.nearDay ?? $0.weekday ?? $0.month) != nil || $0.unit != nil } ?? []
    guard time == nil || time?.grammar == .moment, dayTokens.isEmpty, time?.namesToday != true else { return }
    for index in titleIndices where words[index].tokens.first?.month != nil && words[index].isKnown {
      let lead = words.key(at: index - 1)
      let year = Int(words.key(at: index + 1)).flatMap { (2020..<2100).contains($0) ? $0 : nil }
      let day = ["in": 1, "early": 1, "mid": 15, "late": 25][lead]
      let end = index + (year == nil ? 1 : 2)
      guard day != nil || (year != nil && !Self.topicWords.contains(lead)),
        !words.describesNext(at: end - 1) || isTime(end)
      else { continue }
      let start = index - (day == nil ? 0 : lead != "in" && words.key(at: index - 2) == "in" ? 2 : 1)
      let month = words[index..<end].map(\.key).joined(separator: " ")
      let date = time?.namesDay == true ? month : "\(Vocabulary.ordinal(day ?? 1)) of \(month)"
      throw SentenceDoubt(
        tr("\(words[start..<end].text.quoted) could say when or belong to the title"),
        try: [SentenceDraft(title: title(without: start..<end), time: "\(date) \(spelling)".trimmed), draft])
    }
  }
}
