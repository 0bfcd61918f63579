internal import PopcueBasics
internal import PopcueTime

extension Cursor {
  /// `90s`, `1h30`, `1,5h`, `two days and 4 hours`, `half an hour`, `PT10M`.
  ///
  /// Without `passingCommas`, it ends at the first comma.
  mutating func length(passingCommas: Bool = true) throws -> Length? {
    if let length = take({ if case .isoLength(let length) = $0.kind { length } else { nil } }) { return length }
    guard var total = try attempt({ try $0.term() }) else { return nil }
    while passingCommas || next?.keyword != .comma, let term = try attempt({ try $0.term(after: total.smallestUnit) }) {
      total = total + term
    }
    return attempt { $0.unitlessTail(after: total.smallestUnit) }.map { total + $0 } ?? total
  }

  /// `01:30:00`, which is a length only where no time of day can stand.
  mutating func stopwatchLength() -> Length? {
    attempt { cursor in
      guard let hours = cursor.integer(digits: 1...6), let minutes = cursor.sixtieth(), let seconds = cursor.sixtieth()
      else { return nil }
      return Length(Double(hours * 3600 + minutes * 60 + seconds) + (cursor.fraction() ?? 0), .second)
    }
  }

  /// `.5` or `,5`, right after a number.
  mutating func fraction() -> Double? {
    attempt { $0.skip(glued: .dot) || $0.skip(glued: .comma) ? $0.decimalPlaces() : nil }
  }

  private mutating func decimalPlaces() -> Double? {
    take { $0.isGlued && $0.digits != nil ? Double("0." + $0.text) : nil }
  }

  private mutating func term(after previous: TimeUnit) throws -> Length? {
    let isListed = peek(1)?.isGlued == false && skip(.comma)
    skip(.and)
    if previous >= .day { try refuseClockWithH() }
    let isTail = next?.isGlued == true && peek(1)?.isGlued == false
    guard let term = try term(), term.workingDays == 0 else { return nil }
    guard term.smallestUnit >= previous else { return term }
    // "25m, 5m" is two lengths, where "an hour and a half hour" is one.
    if isListed || (term.smallestUnit == previous && term.fixedSeconds >= Length(1, previous).fixedSeconds) {
      return nil
    }
    // None of "10m 3 months", "30m 9h-17h" and "13h30 day after tomorrow" is one length.
    return term.varies || next?.keyword == .dash || isTail ? nil : term
  }

  /// The end of `2 days 18h30`.
  private func refuseClockWithH() throws {
    var ahead = self
    guard next?.isGlued == false, peek(1)?.isSpelled("h") == true, peek(2)?.isGlued == true, peek(2)?.digits != nil,
      let clock = try ahead.clock(), ahead.position == position + 3, ahead.next?.unit == nil
    else { return }
    let words = ahead.text(since: position)
    throw ahead.refusal(
      .ambiguous, since: position, tr("\(words.quoted) could be a time of day or more of the length"),
      try: ["at " + Vocabulary.clock(clock.seconds, padded: true), words + "m"])
  }

  private mutating func term() throws -> Length? {
    let start = position
    if let hours = attempt({ $0.quartersOfAnHour() }) { return Length(hours, .hour) }
    guard var amount = amount() else { return nil }
    let number = tokens[start..<position]
    let share = addedFraction()
    skip(glued: .dash)
    guard let unit = take(\.unit) else { return nil }
    amount += share ?? addedFraction() ?? 0
    if let (whole, places) = number.text.splitOnce(at: ","), places.utf8.count == 3, Int(whole) ?? 0 > 0 {
      let unitText = (tokens[number.endIndex].isGlued ? "" : " ") + tokens[number.endIndex..<position].text
      let decimal = String(amount).removingSuffix(".0") ?? String(amount)
      throw refusal(
        .ambiguous, since: start, tr("the comma in \(number.text.quoted) could mark thousands or a fraction"),
        try: [whole + places + unitText, decimal + unitText])
    }
    return Length(amount, unit)
  }

  /// `a quarter of an hour`, `quarter hour`, `three quarters of an hour`.
  private mutating func quartersOfAnHour() -> Double? {
    let count = take(\.cardinal) ?? (skip(.a) ? 1 : nil)
    skip(glued: .dash)
    guard take(\.unit) == .quarter else { return nil }
    skip(anyOf: .of, .dash)
    skip(.a)
    return take(\.unit) == .hour ? Double(count ?? 1) / 4 : nil
  }

  private mutating func amount() -> Double? {
    let hasArticle = skip(.a)
    if skip(.couple) {
      skip(.of)
      return 2
    }
    if let share = skip(.half) ? 0.5 : attempt({ $0.vulgarFraction() }) {
      skip(.of)
      skip(.a)
      return share
    }
    if let count = hasArticle ? 1 : take(\.number) {
      guard skip(.hundred) else { return Double(count) }
      let rest = attempt { cursor in
        cursor.skip(.and)
        return cursor.take(\.number)
      }
      return Double(count * 100 + (rest ?? 0))
    }
    if skip(anyOf: .dot, .comma) { return decimalPlaces() }
    guard let whole = take({ $0.digits == nil ? nil : Double($0.text) }) else { return nil }
    return whole + (fraction() ?? attempt { $0.vulgarFraction() } ?? 0)
  }

  /// Halves to quarters only, since `1/15` is a date.
  private mutating func vulgarFraction() -> Double? {
    guard let top = integer(in: 1...3, digits: 1...1), skip(glued: .slash),
      let bottom = integer(in: top + 1...4, digits: 1...1)
    else { return nil }
    return Double(top) / Double(bottom)
  }

  /// `and a half`, `and three quarters`. After a unit, "and a half hour" is a term of its own.
  mutating func addedFraction() -> Double? {
    let followsUnit = previous?.unit != nil
    return attempt { cursor in
      guard cursor.skip(.and), let count = cursor.skip(.a) ? 1 : cursor.take(\.number), count < 4,
        let share = cursor.skip(.half) ? 0.5 : cursor.take({ $0.unit == .quarter ? 0.25 : nil })
      else { return nil }
      let startsTerm = cursor.next?.unit == .hour || cursor.next?.keyword == .of
      return followsUnit && startsTerm ? nil : Double(count) * share
    }
  }

  /// The minutes of `1h30` and `1 hour 30`, or the seconds of `2m30`.
  private mutating func unitlessTail(after unit: TimeUnit) -> Length? {
    guard unit == .hour || unit == .minute, let count = integer(in: 0...59, digits: 2...2, glued: unit == .minute)
    else { return nil }
    // In "2h 10-18", "2h 10 pm" and "2h 15 jan" the number starts something else.
    let continuations: [Keyword?] = [.colon, .dot, .slash, .to, .until, .through, .dots, .am, .pm, .oclock]
    let startsRange = next?.keyword == .dash && previous?.isGlued == false
    guard !continuations.contains(next?.keyword), next?.month == nil, !startsRange else { return nil }
    return Length(Double(count), unit == .hour ? .minute : .second)
  }
}
