internal import PopcueBasics

/// One way to divide a sentence's words between its title and its time.
struct Division {
  private static let dashes: Set<String> = ["-", "–", "—"]
  private static let courtesies: Set<String> = ["please", "pls", "plz", "thanks", "thx"]
  /// Their full stop is no end of a sentence.
  private static let abbreviations: Set<String> = [
    "etc", "inc", "ltd", "co", "corp", "jr", "sr", "dr", "st", "ave", "rd",
  ]

  let words: [SentenceWord]
  let ranges: [Range<Int>]
  /// `nil` if the runs do not make one time.
  let time: TimeWords?
  let spelling: String

  init(_ words: [SentenceWord], time ranges: [Range<Int>]) {
    self.words = words
    self.ranges = ranges.sorted { $0.lowerBound < $1.lowerBound }
    var joined = ""
    var end: Int?
    for range in self.ranges {
      // A comma keeps "jan 15" and "10" apart.
      let gap = end == nil ? "" : end == range.lowerBound || joined.hasSuffix(",") ? " " : ", "
      var tokens = words[range].flatMap(\.tokens)
      // The last dot of "24.12." is a part of the date.
      if tokens.last?.keyword == .dot, tokens.dropLast(2).last?.keyword != .dot { tokens.removeLast() }
      joined += gap + tokens.text
      end = range.upperBound
    }
    spelling = joined.removingSuffix(",") ?? joined
    time = ranges.isEmpty ? nil : try? TimeWords(Tokenizer.tokens(in: spelling))
  }

  var titleIndices: [Int] { words.indices.filter { !isTime($0) && !words[$0].isGap } }

  func isTime(_ index: Int) -> Bool { ranges.contains { $0.contains(index) } }

  var title: String { title(without: 0..<0) }

  /// The title, if the words in `range` were part of the time too.
  func title(without range: Range<Int>) -> String {
    let isTaken = { isTime($0) || range.contains($0) }
    var rest = titleIndices.filter { !range.contains($0) }[...]
    let hasLeadIn = words.contains(where: \.isGap)
    if let last = rest.last, Self.courtesies.contains(words[last].key), last > 0, rest.count > 1 || hasLeadIn,
      isTaken(last - 1) || words[last - 1].endsClause || (hasLeadIn && words[last - 1].key != "say")
    {
      rest.removeLast()
    }
    // "Remind me tomorrow to call", "Thursday 9:15 - physio".
    if let first = rest.first, isTaken(first - 1), rest.count > 1,
      (hasLeadIn ? LeadIn.connectors : Self.dashes).contains(words[first].key)
    {
      rest.removeFirst()
    }
    if let last = rest.last, isTaken(last + 1), rest.count > 1, leadsToTime(last) { rest.removeLast() }
    guard let last = rest.last.map({ words[$0] }) else { return "" }
    let title = rest.map { words[$0] }.text
    if rest.count == 1, last.tokens.isEmpty { return SentenceWord.words(in: Self.unpunctuated(title))[0].unquoted }
    let isAbbreviated = Self.abbreviations.contains(last.key) || last.text.dropLast().contains(".")
    let isAsked = hasLeadIn && rest.last == words.count - 1
    let marks = ",:;" + (isAbbreviated ? "" : ".") + (isAsked ? "?" : "")
    return title.count > 1 && title.last.map(marks.contains) == true ? String(title.dropLast()) : title
  }

  /// "Book a table for 7pm", "Dentist - tomorrow", "water the fern and repeat weekly", "la réunion de demain".
  private func leadsToTime(_ index: Int) -> Bool {
    let key = words[index].key
    guard key != "and" else { return words[index + 1].tokens.first?.keyword == .repeat }
    return Self.dashes.contains(key) || key == "for" || key == (words[index].isGlossed ? "of" : "sometime")
  }

  /// For what may follow a closing quote.
  private static func unpunctuated(_ text: String) -> String {
    text.count > 1 && text.last.map(",:;.?!".contains) == true ? String(text.dropLast()) : text
  }

  /// This division as a draft, if it has a title and a time.
  var draft: SentenceDraft? { time == nil || title.isEmpty ? nil : SentenceDraft(title: title, time: spelling) }
}

/// A title and a time that a sentence may have meant.
struct SentenceDraft {
  var title: String
  var time: String
  /// The spelling of an early warning that goes with them.
  var warning: String?
}

/// Why a sentence was not divided, and how it may have been meant.
struct SentenceDoubt: Error {
  let reason: String
  /// The likeliest comes first.
  let drafts: [SentenceDraft]
  /// One whose time has a gap, as ``Advice/template``.
  var template: SentenceDraft?

  init(_ reason: String, try drafts: [SentenceDraft?] = [], template: SentenceDraft? = nil) {
    self.reason = reason
    self.drafts = drafts.compactMap { $0 }
    self.template = template
  }
}
