/// What a rule holds anywhere, which settles the meaning of its numbers.
struct RuleOutline {
  /// The index of the first token that is about days.
  let firstDayToken: Int?
  let hasWindow: Bool
  /// It has a period of a month or more.
  let countsMonths: Bool
  let speaksOfMonths: Bool
  let hasOrdinal: Bool

  init(_ start: Cursor) {
    let tokens = start.rest
    firstDayToken = tokens.firstIndex { token in
      (token.weekday ?? token.ordinal ?? token.month) != nil || token.keyword == .weekend
        || token.unit ?? token.frequency ?? .hour >= .workingDay
    }
    countsMonths = tokens.indices.contains { index in
      // Not the first word of "quarter past 9".
      tokens[index].unit ?? tokens[index].frequency ?? .day >= .month && !Cursor(start.tokens, at: index).seesClock
    }
    speaksOfMonths = countsMonths || tokens.contains { $0.month != nil }
    hasOrdinal = tokens.contains { $0.ordinal != nil || $0.keyword == .last || $0.month != nil }
    hasWindow = Self.findsWindow(from: start)
  }

  private static func findsWindow(from start: Cursor) -> Bool {
    var cursor = start
    while !cursor.isAtEnd {
      if (try? cursor.date()) != nil { continue }
      if (try? cursor.clockRange()) != nil { return true }
      cursor.advance()
    }
    return false
  }
}
