internal import PopcueBasics
internal import PopcueTime

/// One of a language's rules, written as `PATTERN -> RESULT`: `<weekday> next -> next $1`.
///
/// A pattern has a test for each piece, with `|` between alternatives and a `?` after one that may be left out:
///
/// - A word is the piece's English, or if the table has none, the folded word itself. `_` stands for a space.
/// - `=word` is the word just as it was typed.
/// - `<kind>` is one of ``Kind``.
/// - A `+` before a test says that no space comes before the piece.
///
/// A result has a word for each piece. `$1` is the first piece of the pattern, `#1` is its number as an ordinal, and
/// `_` joins words into one piece. `@1` is the time of day that the piece names, and `@1+30` and `@1-$2` move that by
/// minutes. A rule with no result only confirms the pieces that it finds.
struct Rewrite: Sendable, ExpressibleByStringLiteral {
  enum Kind: String, Sendable {
    /// A whole number, and one that may have a fraction.
    case n, amount
    /// A number from 0 to 24, but not an article such as "un".
    case hour
    /// A number that can be the minutes after an hour.
    case mm
    case nth, unit, length, month, part, clock
    /// A time from 12:00 to 12:59.
    case twelve
    /// `18.30`.
    case dotted
    /// A day with its month.
    case date
    /// A weekday, and one whose spelling is so short that it may be another word.
    case weekday, short
    /// A weekday, or a day such as "tomorrow".
    case day
  }

  private enum Alternative: Sendable {
    case text(String)
    case typed(String)
    case kind(Kind)
  }

  private struct Test: Sendable {
    let alternatives: [Alternative]
    let isOptional: Bool
    let needsGlue: Bool
  }

  private let tests: [Test]
  private let result: [String]

  init(stringLiteral rule: String) {
    let words = rule.pieces(separatedBy: " ")
    let pattern = words.prefix { $0 != "->" }
    tests = pattern.map { word in
      let test = word.removingSuffix("?") ?? word
      let alternatives = (test.removingPrefix("+") ?? test).pieces(separatedBy: "|").map { text -> Alternative in
        if let kind = text.removingPrefix("<")?.removingSuffix(">").flatMap(Kind.init) { return .kind(kind) }
        return text.removingPrefix("=").map(Alternative.typed) ?? .text(text.replacing("_", with: " "))
      }
      return Test(alternatives: alternatives, isOptional: test != word, needsGlue: test.hasPrefix("+"))
    }
    result =
      pattern.count < words.count ? Array(words.dropFirst(pattern.count + 1)) : tests.indices.map { "$\($0 + 1)" }
  }

  /// Rewrites every place that fits, from the left.
  func apply(to pieces: inout [Piece]) {
    var start = 0
    while start < pieces.count {
      guard let found = match(pieces[start...]), let made = replacement(for: found) else {
        start += 1
        continue
      }
      let count = found.count { $0 != nil }
      pieces.replaceSubrange(start..<start + count, with: made)
      // What has become fewer pieces may fit again, as the terms of a length do.
      if made.count >= count { start += 1 }
    }
  }

  /// The piece for each test, or `nil` for an optional one that is left out.
  private func match(_ pieces: ArraySlice<Piece>) -> [Piece?]? {
    var rest = pieces
    var found: [Piece?] = []
    for test in tests {
      let fits = rest.first.map { piece in
        (piece.isGlued || !test.needsGlue) && test.alternatives.contains { Self.piece(piece, fits: $0) }
      }
      guard fits == true || test.isOptional else { return nil }
      found.append(fits == true ? rest.popFirst() : nil)
    }
    return found
  }

  private func replacement(for found: [Piece?]) -> [Piece]? {
    // The pieces at either end that stay as they are keep their own words, so that a title can still have them.
    let kept = { (word: String, number: Int) in word == "$\(number)" }
    let head = zip(result, 1...).prefix(while: kept).count
    let tail = zip(result.dropFirst(head).reversed(), (head..<found.count).reversed().map { $0 + 1 }).prefix(
      while: kept
    ).count
    let confirmed = found.map { piece in
      var piece = piece
      if piece?.standing == .pending { piece?.standing = .english }
      return piece
    }
    let changed = confirmed.dropFirst(head).dropLast(tail).compactMap { $0 }
    var made = confirmed.prefix(head).compactMap { $0 }
    var rest = confirmed.suffix(tail).compactMap { $0 }
    let words = result.dropFirst(head).dropLast(tail)
    guard let first = changed.first, let last = changed.last else { return made + rest }
    let range = first.words.lowerBound..<last.words.upperBound
    // Pieces that are replaced one for one keep their own words too.
    let isInPlace = words.count == found.count - head - tail && words.count == changed.count
    for (index, word) in words.enumerated() {
      let source = word.removingPrefix("$").flatMap { Int($0) }.map { confirmed[$0 - 1] }
      if case .some(nil) = source { continue }
      var piece = (source ?? nil) ?? (isInPlace ? changed[index] : first)
      if source == nil, !Self.fill(&piece, as: word, from: confirmed) { return nil }
      (piece.isGlued, piece.words) =
        isInPlace ? (changed[index].isGlued, changed[index].words) : (first.isGlued && index == 0, range)
      made.append(piece)
    }
    // What is dropped goes with the piece beside it.
    if words.isEmpty, let before = made.last {
      made[made.count - 1].words = before.words.lowerBound..<range.upperBound
    } else if words.isEmpty, let after = rest.first {
      (rest[0].isGlued, rest[0].words) = (first.isGlued, range.lowerBound..<after.words.upperBound)
    }
    return made + rest
  }

  /// Returns `false` for a time of day whose hour is none.
  private static func fill(_ piece: inout Piece, as word: String, from found: [Piece?]) -> Bool {
    func source(_ reference: some StringProtocol) -> Piece? {
      reference.dropFirst().first?.wholeNumberValue.flatMap { found[$0 - 1] }
    }
    guard word.hasPrefix("@") else {
      let parts = word.pieces(separatedBy: "_").compactMap { part -> String? in
        if part.hasPrefix("#") { return source(part).flatMap { Int($0.text) }.map(Vocabulary.ordinal) }
        return part.hasPrefix("$") ? source(part).map { $0.text + part.dropFirst(2) } : part
      }
      piece.mean(parts.joined(separator: " "))
      return true
    }
    guard var clock = source(word).flatMap(Piece.Clock.init) else { return false }
    let move = word.dropFirst(3)
    guard let minutes = move.hasPrefix("$") ? Int(source(move)?.text ?? "0") : Int(move) ?? 0, minutes < 60 else {
      return false
    }
    let isEarlier = word.dropFirst(2).hasPrefix("-")
    clock.minutes += isEarlier ? -minutes : minutes
    clock.isSpoken = !clock.isPadded && (clock.isSpoken || isEarlier || Int(move) != nil)
    piece.mean(clock)
    return true
  }

  private static func piece(_ piece: Piece, fits alternative: Alternative) -> Bool {
    switch alternative {
    case .text(let text): piece.text == text
    case .typed(let typed): piece.typed == typed
    case .kind(let kind): piece.isOf(kind)
    }
  }
}

extension Piece {
  fileprivate func isOf(_ kind: Rewrite.Kind) -> Bool {
    guard let last = tokens.last else { return false }
    let only = tokens.count == 1 ? last : nil
    return switch kind {
    case .n: only?.digits != nil
    case .amount:
      only?.digits != nil || (tokens.count == 3 && last.digits != nil && [.dot, .comma].contains(tokens[1].keyword))
    case .hour: only?.digits ?? 25 <= 24 && (text != "1" || isInDigits || typed.folded == "eins")
    case .mm: (isInDigits ? (text.utf8.count == 2 ? 0 : 5) : 5)...59 ~= only?.digits ?? -1
    case .nth: only?.ordinal != nil
    case .unit: only?.unit != nil
    case .length:
      (2...20).contains(tokens.count) && clock == nil && tokens[0].digits != nil && (try? Length(whole: tokens)) != nil
    case .month: only?.month != nil
    case .part: only?.dayPart != nil && standing == .english
    case .clock: clock != nil
    case .twelve: clock.map { $0.hour == 12 && $0.minutes >= 0 } == true
    case .dotted: tokens.count == 3 && tokens[1].keyword == .dot
    case .date:
      tokens.count > 1
        && (last.month != nil || tokens.count { [.dot, .slash].contains($0.keyword) } == 2
          || tokens[1].keyword == .slash)
    case .weekday: only?.weekday != nil && standing == .english
    case .short: only?.weekday != nil && standing == .pending
    case .day: (last.weekday ?? last.nearDay) != nil && standing == .english
    }
  }
}
