internal import PopcueModel

/// One way to divide a sentence's words between its title and its time.
struct Division {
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
  /// What people say to an assistant before the title.
  private static let preambles: [[String]] = [
    ["remind", "me"], ["please", "remind", "me"], ["set", "a", "reminder"],
  ]

  private let words: [SentenceWord]
  private let ranges: [Range<Int>]
  /// `nil` if the runs do not make one time.
  let time: TimeWords?
  let spelling: String

  init(_ words: [SentenceWord], time ranges: [Range<Int>]) {
    self.words = words
    self.ranges = ranges
    var joined = ""
    for (index, range) in ranges.enumerated() {
      // A comma keeps "jan 15" and "10" apart.
      let gap = index == 0 ? "" : ranges[index - 1].upperBound == range.lowerBound || joined.hasSuffix(",") ? " " : ", "
      joined += gap + words[range].flatMap(\.tokens).text
    }
    spelling = joined.removingSuffix(",") ?? joined
    time = ranges.isEmpty ? nil : try? TimeWords(Tokenizer.tokens(in: spelling))
  }

  var title: String {
    var rest = Self.withoutPreamble(titleIndices.map { words[$0] })
    // "Set alarm for 7am", "Dentist - tomorrow".
    let endsInTime = ranges.last?.upperBound == words.count
    if endsInTime, rest.count > 1, ["for", "-", "–", "—"].contains(rest.last?.text) { rest.removeLast() }
    if ranges.first?.lowerBound == 0, rest.count > 1, ["-", "–", "—"].contains(rest.first?.text) { rest.removeFirst() }
    guard rest.count != 1 || !rest[0].tokens.isEmpty else { return rest[0].unquoted }
    let title = rest.map(\.text).joined(separator: " ")
    return endsInTime ? title.removingSuffix(",") ?? title.removingSuffix(":") ?? title : title
  }

  var quotedTitle: String { "\"\(title.replacingScalars { "\"“”".unicodeScalars.contains($0) ? "" : nil })\"" }

  /// A sentence that can be divided only in this way.
  var sentence: String? { time?.gist == nil || title.isEmpty ? nil : "\(quotedTitle) \(spelling)" }

  /// Refuses a title that holds what was probably meant as part of the time.
  func refuseLeftovers() throws {
    for index in titleIndices where !words[index].tokens.isEmpty {
      let word = words[index]
      if let day = word.misspeltDay {
        let corrected = words.indices.map { $0 == index ? day : words[$0].text }.joined(separator: " ")
        throw Refusal(
          .invalid, "\(word.text.quoted) is not understood", try: [corrected] + [sentence].compactMap { $0 })
      }
      guard word.tokens.looksLikeClock || modifiesTime(index) else { continue }
      throw Refusal(
        .invalid,
        "\(word.text.quoted) looks like part of the time, and does not fit into it. Text in double quotes is the title")
    }
  }

  private static func withoutPreamble(_ words: [SentenceWord]) -> [SentenceWord] {
    let lead = words.prefix(3).map { $0.text.lowercased() }
    guard let preamble = preambles.first(where: lead.starts(with:)) else { return words }
    let rest = words.dropFirst(preamble.count).drop { ["for", "to", "about", "that"].contains($0.text.lowercased()) }
    return rest.isEmpty ? words : Array(rest)
  }

  private var titleIndices: [Int] { words.indices.filter { index in !ranges.contains { $0.contains(index) } } }

  private func modifiesTime(_ index: Int) -> Bool {
    let word = words[index].tokens.text.lowercased()
    let after = words.dropFirst(index + 1).first?.tokens.first
    if let range = ranges.first(where: { $0.lowerBound == index + 1 }) {
      // "Leave early tomorrow" is about leaving, and "early evening" about the evening.
      let isManner = ["early", "late", "last", "next", "half"].contains(word)
      let lead = words[range].first?.tokens.first
      if Self.leadingModifiers.contains(word), !isManner || lead?.dayPart != nil || lead?.digits != nil { return true }
    }
    guard let time else { return false }
    // "Call at 3pm every payday", "Dentist in March at 3pm".
    let followsIn = index > 0 && words[index - 1].tokens.last?.keyword == .in
    let saysDay = word == "every" || (followsIn && words[index].tokens[0].month != nil)
    if saysDay, time.grammar == .moment, !time.namesDay { return true }
    // "Call tomorrow after lunch".
    let followsPreposition = index > 0 && [.at, .after, .before].contains(words[index - 1].tokens.last?.keyword)
    let saysHour = Self.vagueTimes.contains(word) || (followsPreposition && Self.dailyEvents.contains(word))
    if saysHour, time.lacksTimeOfDay { return true }
    guard ranges.contains(where: { $0.upperBound == index }) else { return false }
    // "Call at 3pm Moldova time" names a zone that is not known.
    let isZone = ranges[0].lowerBound > 0 && after?.keyword == .time && index + 2 == words.count
    return isZone || Self.trailingModifiers.contains(word)
  }

}
