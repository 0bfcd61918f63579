internal import PopcueBasics

/// A place in a phrase's tokens. A read that fails consumes nothing.
struct Cursor {
  let tokens: [Token]
  private(set) var position: Int
  private let bounds: Range<Int>

  init(_ tokens: [Token], at position: Int = 0) {
    self.tokens = tokens
    self.position = position
    bounds = tokens.indices
  }

  /// It sees no token outside `bounds`.
  init(_ tokens: [Token], within bounds: Range<Int>) {
    self.tokens = tokens
    self.bounds = bounds
    position = bounds.lowerBound
  }

  var isAtEnd: Bool { position == bounds.upperBound }
  var next: Token? { peek(0) }
  var previous: Token? { peek(-1) }
  var rest: ArraySlice<Token> { tokens[position..<bounds.upperBound] }

  func peek(_ distance: Int) -> Token? {
    bounds.contains(position + distance) ? tokens[position + distance] : nil
  }

  /// The value of the next token, if `meaning` has one for it.
  mutating func take<T>(_ meaning: (Token) -> T?) -> T? {
    guard let value = next.flatMap(meaning) else { return nil }
    position += 1
    return value
  }

  /// Passes tokens that have been looked at.
  mutating func advance(by count: Int = 1) {
    position = min(position + count, bounds.upperBound)
  }

  @discardableResult
  mutating func skip(where matches: (Token) -> Bool) -> Bool {
    take { matches($0) ? true : nil } ?? false
  }

  @discardableResult
  mutating func skip(_ keyword: Keyword) -> Bool {
    skip { $0.keyword == keyword }
  }

  @discardableResult
  mutating func skip(anyOf keywords: Keyword...) -> Bool {
    skip { $0.keyword.map(keywords.contains) ?? false }
  }

  @discardableResult
  mutating func skip(glued keyword: Keyword) -> Bool {
    skip { $0.isGlued && $0.keyword == keyword }
  }

  mutating func skipRangeMark() -> Bool {
    skip(anyOf: .dash, .dots, .to, .through)
  }

  mutating func integer(in range: ClosedRange<Int> = 0...Int.max, digits: ClosedRange<Int>, glued: Bool = false) -> Int?
  {
    take { token in
      guard let value = token.digits, token.isGlued || !glued else { return nil }
      return range.contains(value) && digits.contains(token.text.utf8.count) ? value : nil
    }
  }

  /// Runs `read`, and puts back what it consumed if it returns `nil`.
  mutating func attempt<T>(_ read: (inout Cursor) throws -> T?) rethrows -> T? {
    var copy = self
    guard let result = try read(&copy) else { return nil }
    self = copy
    return result
  }

  /// Runs `read`, and consumes nothing.
  func lookingAhead<T>(_ read: (inout Cursor) throws -> T) rethrows -> T {
    var copy = self
    return try read(&copy)
  }

  func text(since start: Int) -> String {
    tokens[start..<position].text
  }

  /// A refusal of what was read since `start`, with what could stand in its place.
  func refusal(_ kind: Refusal.Kind, since start: Int, _ reason: String, try replacements: [String] = []) -> Refusal {
    Refusal(kind, reason, try: replacements.map { tokens.text(replacing: start..<position, with: $0) })
  }

  /// The refusal of the next token, for which the phrase has no place.
  var stray: Refusal {
    let start = tokens[...min(position, tokens.count - 1)].lastIndex { !$0.isGlued } ?? 0
    let end = tokens.dropFirst(start + 1).firstIndex { !$0.isGlued } ?? tokens.count
    let word = Array(tokens[start..<end])
    let isUnknown = next?.kind == .unknown || next?.isGlued == true
    let isBadClock = word.looksLikeClock && !Cursor(word).seesClock
    let quoted = word.text.quoted
    if isBadClock { return Refusal(.stray(position), tr("\(quoted) is no time of day")) }
    return Refusal(.stray(position), isUnknown ? tr("\(quoted) is not understood") : tr("\(quoted) is left over"))
  }
}

extension [Token] {
  /// `25:00` and `13pm` too, which no phrase takes. Not `1:1`.
  var looksLikeClock: Bool {
    guard first?.digits != nil, count > 1 else { return false }
    let hasMinutes = count > 2 && self[1].keyword == .colon && self[2].digits != nil && self[2].text.utf8.count == 2
    return hasMinutes || contains { $0.keyword == .am || $0.keyword == .pm }
  }

  func text(replacing range: Range<Int>, with replacement: String) -> String {
    func gap(before index: Int) -> String { indices.contains(index) && !self[index].isGlued ? " " : "" }
    let middle = replacement.isEmpty ? "" : gap(before: range.lowerBound) + replacement
    return (self[..<range.lowerBound].text + middle + gap(before: range.upperBound) + self[range.upperBound...].text)
      .trimmed
  }
}
