internal import PopcueModel

/// Finds the runs of a sentence's words that are times, longest first from the left.
struct SentenceScan {
  struct Run {
    let range: Range<Int>
    /// It may as well be part of the title.
    var isDoubtful: Bool
  }

  /// No time is spelled in more words.
  private static let longestRun = 40
  private static let determiners: Set<String> = ["the", "a", "an", "my", "our", "your", "his", "her", "their"]

  private let words: [SentenceWord]
  private(set) var runs: [Run] = []

  init(_ words: [SentenceWord]) {
    self.words = words
    var start = 0
    while start < words.count {
      guard let (range, time) = longestRun(from: start) else {
        start += 1
        continue
      }
      add(range, time)
      start = range.upperBound
    }
  }

  private func longestRun(from start: Int) -> (Range<Int>, TimeWords)? {
    guard words[start].isKnown else { return nil }
    let limit = min(words.count, start + Self.longestRun)
    var end = (start..<limit).first { !words[$0].isKnown && !mayNameCity(at: $0) } ?? limit
    while end > start {
      var stray: Int?
      if let time = TimeWords(words[start..<end], strayAt: &stray) { return (start..<end, time) }
      end -= 1
      // Nothing much longer than the part that was understood can parse.
      if let stray { end = min(end, wordIndex(ofToken: stray, from: start) + 2) }
    }
    return nil
  }

  /// The words of "New York time".
  private func mayNameCity(at index: Int) -> Bool {
    !words[index].tokens.isEmpty && words.dropFirst(index + 1).prefix(3).contains { $0.tokens.first?.keyword == .time }
  }

  private func wordIndex(ofToken token: Int, from start: Int) -> Int {
    var count = 0
    return words[start...].firstIndex { word in
      count += word.tokens.count
      return count > token
    } ?? words.count
  }

  /// Takes off the words at its edges that the title has as good a claim to.
  private mutating func add(_ range: Range<Int>, _ time: TimeWords) {
    let first = range.lowerBound
    let last = range.upperBound - 1
    let isAtEnd = range.upperBound == words.count
    if let rest = TimeWords(words[range].dropFirst()), !rest.isDoubtful {
      // "Movie night friday 8pm".
      let lead = words[first].tokens[0]
      if rest.gist == time.gist, lead.dayPart != nil, !lead.isPlural { return add(first + 1..<last + 1, rest) }
      if words[first].isFigure, rest.tokens[0].unit == nil {
        runs.append(Run(range: first..<first + 1, isDoubtful: true))
        return add(first + 1..<last + 1, rest)
      }
    }
    if !isAtEnd, let rest = TimeWords(words[range].dropLast()), !rest.isDoubtful {
      // "Saturday 8am morning run".
      let tail = words[last].tokens[0]
      let isNoun = words[last - 1].tokens.last?.keyword?.isFiller == true || words[last].tokens.count > 1
      if rest.gist == time.gist, tail.dayPart != nil, !isNoun { return add(first..<last, rest) }
      if words[last].isFigure || (tail.isZone && words[last].text.utf8.count == 2) {
        add(first..<last, rest)
        return runs.append(Run(range: last..<last + 1, isDoubtful: true))
      }
    }
    guard time.isDoubtful else { return runs.append(Run(range: range, isDoubtful: false)) }
    addDoubtful(range, time)
  }

  private mutating func addDoubtful(_ range: Range<Int>, _ time: TimeWords) {
    let first = range.lowerBound
    let isAtEnd = range.upperBound == words.count
    let isAnnounced = [.at, .atSign, .on, .by, .around].contains(time.tokens[0].keyword)
    let isAtEdge = isAtEnd || first == 0
    if !isAnnounced, !isAtEnd {
      // Amid a title, "12.50" is a price, "2nd" a rank, and the "weekly" of "the weekly report" a part of a name.
      let isNumber = time.tokens.contains { ($0.cardinal ?? $0.ordinal) != nil }
      let mayBeDate = time.tokens.contains { $0.keyword == .slash } || (first == 0 && time.tokens[0].digits != nil)
      let isName = words[max(0, first - 1)...first].contains { Self.determiners.contains($0.text.lowercased()) }
      if isNumber ? !mayBeDate : isName { return }
    }
    let isSure = isAnnounced ? isAtEdge : isAtEnd && time.tokens[0].frequency != nil
    runs.append(Run(range: range, isDoubtful: !isSure))
  }
}
