internal import PopcueBasics
internal import PopcueTime

/// One point in time: a day, a time of day, a zone and a shift, each given at most once and in any order.
struct MomentPhrase: Phrase, Sendable {
  static let lead: String = "at"
  static let spellingLabel: String = tr("the spelling of a time")
  static let examples: String = tr("Times look like '14:00', 'friday 5pm' or '2027-02-01 14:00'.")

  static func cannotRead(_ text: String) -> String { tr("cannot read \(text.quoted) as a time") }

  let tokens: [Token]
  /// From `@1800000000`.
  private(set) var instant: Instant?
  private(set) var day: DayPhrase = DayPhrase()
  private(set) var time: TimePhrase = TimePhrase()
  private(set) var shift: Shift?
  /// `now` or `this time`.
  private(set) var saysNow: Bool = false

  init(_ tokens: [Token]) throws {
    try self.init(tokens, followsIn: false)
  }

  /// For tokens that are `length` and nothing else.
  init(_ tokens: [Token], after length: Length) {
    self.tokens = tokens
    shift = Shift(length: length, origin: .now, tokens: tokens.indices)
  }

  init(_ tokens: [Token], followsIn: Bool) throws {
    self.tokens = tokens
    guard !tokens.isEmpty else { throw Refusal(.incomplete, tr("it is empty")) }
    var cursor = Cursor(tokens)
    instant = try cursor.attempt(Self.unixTime)
    guard instant == nil else { return }
    try Self.refuseBareNumbers(tokens)
    try tokens.refuseRangeOfLengths(startsWithLength: false)
    if followsIn { shift = try cursor.shift(followsIn: true) }
    while skipFiller(&cursor) {
      guard try readPart(&cursor) else { throw complaint(at: cursor) }
    }
    if saysNow, shift == nil, let length = day.takePeriodAsDistance() { shift = Shift(length: length, origin: .now) }
    try settleShift()
    try day.settle(in: tokens)
    try time.settle()
    if saysNow, !time.isEmpty, shift == nil { throw Refusal(.incomplete, tr("it names two times")) }
    guard saysNow || shift != nil || !day.isEmpty || !time.isEmpty else {
      throw Refusal(.incomplete, tr("it names no day or time"))
    }
  }

  /// It keeps the present time of day.
  var isAtThisTime: Bool { time.isEmpty && (saysNow || day.isEmpty) }

  private static func unixTime(_ cursor: inout Cursor) throws -> Instant? {
    guard cursor.skip(.atSign), let whole = cursor.take({ $0.isGlued ? $0.digits : nil }) else { return nil }
    let seconds = Double(whole) + (cursor.fraction() ?? 0)
    // "@3pm" is a time of day.
    guard cursor.isAtEnd else { return nil }
    guard let span = Span(seconds: seconds), .epoch + span <= .latest else {
      throw Refusal(.invalid, tr("after '@' come seconds since 1970, up to the year 9999"))
    }
    return .epoch + span
  }

  private static func refuseBareNumbers(_ tokens: [Token]) throws {
    if tokens.count == 1, let number = tokens[0].digits, tokens[0].text.utf8.count != 8 {
      let spellings =
        number < 24
        ? ["\(number):00", "\(number)pm"]
        : number < 32 ? ["the \(Vocabulary.ordinal(number))"] : ["\(number / 100):\((number % 100).padded(2))"]
      let isUnixTime = tokens[0].text.utf8.count == 10
      throw Refusal(
        .incomplete, tr("a bare number is unclear"),
        try: isUnixTime ? ["@\(number)"] : (32..<100).contains(number) ? [] : spellings)
    }
    if tokens.count == 3, let first = tokens[0].digits, tokens[1].keyword == .dash,
      let second = tokens[2].digits, tokens[2].text.utf8.count <= 2
    {
      let dates = [(first, second), (second, first)].filter { (1...12).contains($0.0) }
      throw Refusal(
        .incomplete, tr("it could be a date or a range of hours"),
        try: ["\(first):00"] + dates.map { WrittenDate(month: $0, day: $1).words })
    }
  }

  /// `false` at the end of the phrase.
  private func skipFiller(_ cursor: inout Cursor) -> Bool {
    while let token = cursor.next {
      let after = cursor.peek(1)
      let isFiller =
        switch token.keyword {
        case .in:
          [.the, .weekNumber].contains(after?.keyword) || after?.month != nil || after?.dayPart != nil
            || after?.unit == .week || Self.seesYear(after: cursor)
        case .colon: time.isEmpty && day.year != nil
        case .t: cursor.previous?.digits != nil && after?.digits != nil
        case .dot: after?.isGlued != true && cursor.position > 0
        case .dash: isSeparator(dashAt: cursor)
        default: token.keyword?.isFiller == true
        }
      guard isFiller else { return true }
      cursor.advance()
    }
    return false
  }

  /// As in `in 2028`, but not in `in 1000 days`.
  private static func seesYear(after cursor: Cursor) -> Bool {
    var ahead = cursor
    ahead.advance()
    return ahead.year() != nil && ahead.next?.unit == nil
  }

  /// A dash between a day and its time: `jan 15 - 10:00`, `3pm - friday`.
  private func isSeparator(dashAt cursor: Cursor) -> Bool {
    var cursor = cursor
    cursor.skip(.dash)
    guard time.isEmpty else {
      return day.isEmpty && (cursor.next?.weekday ?? cursor.next?.nearDay != nil || cursor.seesDate)
    }
    return !day.isEmpty && cursor.seesClock && cursor.peek(1)?.unit == nil
  }

  private mutating func readPart(_ cursor: inout Cursor) throws -> Bool {
    if let found = try cursor.attempt({ try $0.shift().flatMap(adding) }) {
      shift = found
      return true
    }
    if !saysNow, cursor.skip(anyOf: .now, .sameTime) {
      saysNow = true
      return true
    }
    if try readDottedDate(&cursor) || readDayWithPart(&cursor) || readWorkingDay(&cursor) { return true }
    return try readWeekLater(&cursor) || day.read(&cursor) || time.read(&cursor)
  }

  /// Only `+` and `-` may follow another shift.
  private func adding(_ other: Shift) -> Shift? {
    guard var sum = shift else { return other }
    guard other.origin == .namedOrNow else { return nil }
    sum.length = sum.length + other.length
    return sum
  }

  /// `10.11` is a time after "at", a date after "on", and otherwise whichever the rest of the phrase lacks.
  private func readDottedDate(_ cursor: inout Cursor) throws -> Bool {
    var ahead = cursor
    guard cursor.previous?.keyword != .at, let first = ahead.integer(in: 1...23, digits: 1...2),
      ahead.skip(glued: .dot),
      let second = ahead.integer(in: 1...12, digits: 1...2, glued: true),
      ahead.next?.isGlued != true || ahead.next?.keyword == .comma,
      ![.am, .pm, .dash, .to].contains(ahead.next?.keyword)
    else { return false }
    let date = WrittenDate(month: second, day: first).words
    let clock = ahead.text(since: cursor.position).replacingScalars { $0 == "." ? ":" : nil }
    let words = ahead.text(since: cursor.position).quoted
    if cursor.previous?.keyword == .on {
      throw ahead.refusal(.ambiguous, since: cursor.position, tr("\(words) is a date"), try: [date])
    }
    guard ahead.previous?.text.utf8.count == 2 else {
      throw ahead.refusal(
        .invalid, since: cursor.position, tr("\(words) is neither a time nor a whole date"), try: [date])
    }
    throw ahead.refusal(
      .ambiguous, since: cursor.position, tr("\(words) could be a time or a date"), try: [clock, date])
  }

  /// `tonight`, `this morning`, `last night`.
  private mutating func readDayWithPart(_ cursor: inout Cursor) -> Bool {
    var ahead = cursor
    let daysAhead = ahead.skip(.last) ? -1 : 0
    let isTonight = daysAhead == 0 && ahead.skip(.tonight)
    guard isTonight || daysAhead < 0 || ahead.skip(.this), let part = isTonight ? .night : ahead.take(\.dayPart),
      day.set(daysAhead: daysAhead), time.set(part)
    else { return false }
    cursor = ahead
    return true
  }

  /// `next working day`.
  private mutating func readWorkingDay(_ cursor: inout Cursor) -> Bool {
    var ahead = cursor
    guard shift == nil, ahead.skip(.next), ahead.take(\.unit) == .workingDay, day.set(daysAhead: 0) else {
      return false
    }
    shift = Shift(length: Length(1, .workingDay), origin: .named)
    cursor = ahead
    return true
  }

  /// The `week` of `tomorrow week` and `friday week`, but not of `friday week after next`.
  private mutating func readWeekLater(_ cursor: inout Cursor) -> Bool {
    let goesOn = cursor.peek(1)?.keyword == .after || cursor.peek(1)?.keyword == .of
    let isNumbered = cursor.peek(1)?.digits != nil && !Cursor(tokens, at: cursor.position + 1).seesClock
    guard shift == nil, cursor.previous?.nearDay ?? cursor.previous?.weekday != nil, !goesOn, !isNumbered,
      let unit = cursor.take({ $0.isSpelled("week") || $0.isSpelled("fortnight") ? $0.unit : nil })
    else { return false }
    shift = Shift(length: Length(1, unit), origin: .named)
    return true
  }

  private mutating func settleShift() throws {
    guard var shift else { return }
    try shift.length.validate()
    let words = tokens[shift.tokens].text.quoted
    let isLeftOver = Refusal(.incomplete, tr("\(words) does not go with the rest"))
    if shift.origin == .named, day.isEmpty, time.isEmpty, !saysNow {
      throw Refusal(.incomplete, tr("\(words) needs a day or a time to count from"))
    }
    if shift.origin == .now, !shift.length.isWholeDays, day.daysAhead == 0, time.isEmpty { saysNow = true }
    guard shift.length.isWholeDays || (shift.origin != .now && !time.isEmpty) || isAtThisTime else { throw isLeftOver }
    guard shift.origin == .now, !day.isEmpty, day.daysAhead != 0 else { return }
    if day.daysAhead != nil || (!day.namesDay && shift.length.smallestUnit < .week) {
      // "Tomorrow in a week" counts from tomorrow, and a weekday only confirms "in 3 days".
      let fits = day.daysAhead == nil ? day.set(daysAhead: 0) : shift.length.smallestUnit >= .week
      guard shift.length.isWholeDays, fits else { throw isLeftOver }
      shift.origin = .named
      self.shift = shift
    } else {
      guard day.set(periodAfter: shift.length, at: shift.tokens) else { throw isLeftOver }
      self.shift = nil
    }
  }

  private func complaint(at cursor: Cursor) -> Refusal {
    var ahead = cursor
    if ahead.skip(.every) {
      return Refusal(.stray(cursor.position), tr("it repeats, which makes it a rule for 'every'"))
    }
    if ahead.skip(anyOf: .in, .plus), ahead.next?.cardinal != nil, shift == nil {
      return ahead.missingUnit()
    }
    ahead = cursor
    if cursor.position == 0, (try? ahead.length()) != nil, ahead.isAtEnd {
      return Refusal(.incomplete, tr("it is a length of time"), try: ["in " + tokens.text])
    }
    // A word that is not known says more than the "in" before it.
    let unknown = tokens[cursor.position...].firstIndex { $0.kind == .unknown }
    return Cursor(tokens, at: unknown ?? cursor.position).stray
  }
}
