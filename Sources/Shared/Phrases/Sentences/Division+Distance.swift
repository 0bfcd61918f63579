internal import PopcueBasics
internal import PopcueModel
internal import PopcueTime

// A title may hold a distance from the time that the sentence names.
extension Division {
  private static let earlierWords =
    ["before", "beforehand", "earlier", "early", "ahead", "ahead of", "prior", "prior to", "in advance"].asWordLists
  private static let laterWords = ["after", "later", "afterwards"].asWordLists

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
      let shift = "\(span.spellingInFull) \(earlier == nil ? "after" : "before") \(spelling)\(isEve ? " evening" : "")"
      throw SentenceDoubt(
        tr("\(words[start..<end].text.quoted) could move the time or belong to the title"),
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
