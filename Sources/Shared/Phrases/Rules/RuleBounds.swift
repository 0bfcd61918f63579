package import PopcueBasics
package import PopcueTime

/// What a rule says in words that the options `--from`, `--until`, `--times` and `--tz` also can.
package struct RuleBounds: Equatable, Sendable {
  /// No bound is spelled in more tokens.
  private static let longest = 24

  /// Spellings of moments.
  package private(set) var from: String?
  package private(set) var until: String?
  package private(set) var times: Int?
  /// From `for 10 days`.
  private var length: Length?
  private(set) var zone: WrittenZone?
  /// From `from 2027-01-04`, as rules are printed.
  private var firstDay: Int?

  package var hasStart: Bool { from != nil || firstDay != nil }
  package var hasEnd: Bool { until != nil || times != nil || length != nil }

  /// The last moment of a rule that says for how long it runs.
  package func end(from start: Instant, in zone: Zone) -> Instant? {
    guard let length else { return nil }
    let wall = zone.wallTime(at: start)
    guard length.isWholeDays || length.varies else { return start + length.fixedSpan }
    return zone.instants(at: WallTime(day: length.day(after: wall.day), time: wall.time)).first + length.rest
  }

  var isEmpty: Bool { self == RuleBounds() }

  /// Makes `from 2027-01-04` a part of the rule itself, and no longer a bound.
  mutating func takeFirstDay() -> Int? {
    defer { firstDay = nil }
    if firstDay != nil { from = nil }
    return firstDay
  }

  /// A clock time after a bound's day is the rule's own, unless `mayHaveClock`.
  mutating func read(_ cursor: inout Cursor, mayHaveClock: Bool, hasInterval: Bool) throws -> Bool {
    var ahead = cursor
    if from == nil, ahead.skip(anyOf: .from, .starting, .start) {
      let isPlain = cursor.next?.keyword == .from
      ahead.skip(.from)
      guard let phrase = try Self.moment(&ahead, mayHaveClock: mayHaveClock) else { return false }
      ahead.skip(.onwards)
      from = phrase.tokens.text
      firstDay = isPlain ? Self.day(inDigits: phrase.tokens) : nil
    } else if until == nil, length == nil, ahead.skip(anyOf: .until, .through) || (from != nil && ahead.skip(.to)) {
      guard let phrase = try Self.moment(&ahead, mayHaveClock: mayHaveClock) else { return false }
      until = phrase.tokens.text
    } else if !hasStart, !hasEnd, let (first, last) = ahead.attempt(Self.period) {
      (from, until) = (first, last)
    } else if times == nil, let count = ahead.attempt(Self.count) {
      times = count
    } else if until == nil, length == nil, ahead.skip(.for) {
      ahead.skip(.the)
      ahead.skip(.next)
      // In "mondays 6pm for an hour" it is the event that lasts an hour.
      guard let found = try ahead.length(), found.isWholeDays || hasInterval else { return false }
      try found.validate()
      length = found
    } else {
      guard zone == nil, let found = try ahead.zone() else { return false }
      zone = found
    }
    cursor = ahead
    return true
  }

  /// The ends of `this week` and `next month`. The present period has begun, so it has no start.
  private static func period(_ cursor: inout Cursor) -> (first: String?, last: String)? {
    guard cursor.skip(anyOf: .this, .next), let isNext = cursor.previous.map({ $0.keyword == .next }),
      let unit = cursor.take(\.unit), [.week, .month, .year].contains(unit)
    else { return nil }
    let name = "\(isNext ? "next" : "this") \(unit.name)"
    return (isNext ? "start of \(name)" : nil, "\(unit == .week ? "sunday" : "end") of \(name)")
  }

  private static func count(_ cursor: inout Cursor) -> Int? {
    cursor.skip(.for)
    guard let count = cursor.take(\.cardinal), cursor.skip(.times) else { return nil }
    return count
  }

  private static func day(inDigits tokens: [Token]) -> Int? {
    var cursor = Cursor(tokens)
    guard tokens.count == 5, !tokens.contains(where: { $0.month != nil }), let date = try? cursor.date() else {
      return nil
    }
    return date.year == nil ? nil : date.civil.dayNumber
  }

  /// The longest run of tokens from here that is a moment, and leaves the rule its own days and hours.
  private static func moment(_ cursor: inout Cursor, mayHaveClock: Bool) throws -> MomentPhrase? {
    let rest = Array(cursor.rest.prefix(longest))
    for count in rest.indices.reversed().map({ $0 + 1 }) {
      let tokens = Array(rest.prefix(count))
      let after = cursor.peek(count)
      guard tokens.last?.keyword?.isFiller != true,
        after?.isGlued != true || after?.keyword == .comma,
        !tokens.contains(where: \.recurs)
      else { continue }
      do {
        let phrase = try MomentPhrase.parse(tokens)
        let takesWeekday = tokens.last?.weekday != nil && phrase.day.dayOfMonth != nil
        guard phrase.time.range == nil, !phrase.day.isRange, phrase.time.isEmpty || mayHaveClock, !takesWeekday else {
          continue
        }
        cursor.advance(by: count)
        return phrase
      } catch let refusal as Refusal where refusal.concernsTime {
        let range = cursor.position..<cursor.position + count
        throw Refusal(
          .invalid, refusal.reason, try: refusal.suggestions.map { cursor.tokens.text(replacing: range, with: $0) })
      } catch is Refusal {
        continue
      }
    }
    let start = cursor.position
    guard cursor.previous?.keyword == .until || cursor.previous?.keyword == .starting, let month = cursor.take(\.month)
    else { return nil }
    let name = Vocabulary.short(month: month)
    throw cursor.refusal(.invalid, since: start, tr("the month needs a day"), try: ["\(name) 1", "end of \(name)"])
  }
}
