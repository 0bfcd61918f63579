internal import PopcueBasics
internal import PopcueModel
internal import PopcueTime

extension [QuietHours.Daily] {
  /// Reads `22:00-7:00`, `10pm to 7am`, `mon-fri 22:00-7:00, sat-sun 23:00-10:00`, `weekends all day` and the like.
  /// `nil` if the text is no such thing.
  package init?(spelling: String) throws {
    guard spelling.utf8.count <= Limits.phraseBytes else { return nil }
    let tokens = Tokenizer.tokens(typed: spelling, after: "at") { tokens in
      Result.of { try Self(tokens, spelling: spelling) } != .success(nil)
    }
    try self.init(tokens, spelling: spelling)
  }

  private init?(_ tokens: [Token], spelling: String) throws {
    var cursor = Cursor(tokens)
    var ranges: [(hours: QuietHours.Daily, days: [Int]?)] = []
    var daysTrail = false
    repeat {
      let leading = cursor.quietDays()
      // "Sundays" are whole days, where "sunday" is the end of a single spell.
      let isWholeDays = leading != nil && cursor.isAtEnd && cursor.tokens.contains(where: \.recurs)
      guard let hours = try isWholeDays ? QuietHours.Daily() : cursor.quietRange(of: spelling) else { return nil }
      let trailing = leading == nil ? cursor.quietDays() : nil
      daysTrail = daysTrail || trailing != nil
      ranges.append((hours, leading ?? trailing))
      while cursor.skip(anyOf: .comma, .semicolon, .and) {}
    } while !cursor.isAtEnd
    // A range with no days shares those of its neighbour. With no such neighbour, it is for the days that nothing
    // names.
    let named = ranges.flatMap { $0.days ?? [] }
    var days = (1...7).filter { !named.contains($0) }
    self = []
    for (hours, own) in daysTrail ? ranges.reversed() : ranges {
      days = own ?? days
      var range = hours
      range.weekdays = days.count == 7 ? [] : days
      insert(range, at: daysTrail ? 0 : count)
    }
  }
}

extension Cursor {
  /// `mon-fri`, `on saturday and sunday`, `weekends`, `every day`.
  fileprivate mutating func quietDays() -> [Int]? {
    var days: Set<Int> = []
    while let more = attempt({ cursor -> [Int]? in
      while cursor.skip(anyOf: .on, .every) || (!days.isEmpty && cursor.skip(anyOf: .comma, .and, .slash)) {}
      let isEveryDay =
        cursor.skip { $0.frequency == .day } || (cursor.previous?.keyword == .every && cursor.skip { $0.unit == .day })
      return isEveryDay ? Array(1...7) : cursor.weekdays()
    }) {
      days.formUnion(more)
    }
    guard !days.isEmpty else { return nil }
    skip(.colon)
    return days.sorted()
  }

  fileprivate mutating func quietRange(of spelling: String) throws -> QuietHours.Daily? {
    var hours = QuietHours.Daily()
    if attempt({ $0.skip { $0.isSpelled("all") } && $0.skip { $0.unit == .day } ? true : nil }) != nil { return hours }
    let first = position
    guard let written = try? clockRange() else { return nil }
    // Elsewhere "11:00-07:00" is a working day. Digits here are as they stand, since quiet hours are mostly at night.
    let range = written.start.half == nil && written.end.half == nil ? written : written.settled
    hours.start = range.start.seconds % secondsPerDay
    hours.end = range.end.seconds % secondsPerDay
    guard written.start.isOpen, written.end.isOpen, written.start.readings != written.end.readings,
      written.start.isUnclear(in: .alone) || written.end.isUnclear(in: .alone) || hours.end < hours.start
    else { return hours }
    let doubt = Self.doubt(about: written).respelled { tokens.text(replacing: first..<position, with: $0) }
    throw Failure(doubt, about: spelling)
  }

  /// `11-7` is one of two spells that are twelve hours apart. A long one is likelier a night, and a short one a nap.
  private static func doubt(about range: ClockRange) -> Advice {
    let length = (range.end.readings[0] - range.start.readings[0]).flooredRemainder(secondsPerDay / 2)
    func takesInNight(_ start: Int) -> Bool { (3 * 3600 - start).flooredRemainder(secondsPerDay) <= length }
    let starts = range.start.readings
    let spells = (takesInNight(starts[0]) == (length >= 4 * 3600) ? starts : starts.reversed()).map { start in
      [start, (start + length) % secondsPerDay].map(Vocabulary.shortClock).joined(separator: "-")
    }
    return Advice(tr("it could be by day or by night"), try: spells)
  }
}
