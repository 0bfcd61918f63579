internal import PopcueBasics
internal import PopcueModel
internal import PopcueTime

/// A date that may leave out its year.
struct WrittenDate: Equatable, Sendable {
  var year: Int?
  var month: Int
  var day: Int

  /// A leap year stands in for one that is left out.
  var civil: CivilDate { CivilDate(year: year ?? 2000, month: month, day: day) }

  /// A spelling with one reading: `mar 4`, `mar 4 2027`.
  var words: String { "\(Vocabulary.short(month: month)) \(day)" + (year.map { " \($0.padded(4))" } ?? "") }
}

/// Which day of a month. A negative number counts from the month's end.
enum DayOfMonth: Equatable, Sendable {
  case day(Int)
  case weekday(Int, ordinal: Int)
  case workingDay(Int)

  var ordinal: Int {
    switch self {
    case .day(let ordinal), .weekday(_, let ordinal), .workingDay(let ordinal): ordinal
    }
  }

  func validate() throws {
    let place = DayNames.rank(ordinal)
    switch self {
    case .day:
      try refuse(unless: (1...31).contains(abs(ordinal)), tr("no month has a \(place) day"))
    case .weekday(let weekday, _):
      let name = DayNames.weekday(weekday)
      try refuse(unless: (1...5).contains(abs(ordinal)), tr("no month has a \(place) \(name)"))
    case .workingDay:
      try refuse(unless: (1...23).contains(abs(ordinal)), tr("no month has a \(place) working day"))
    }
  }
}

extension CalendarRule {
  init(_ day: DayOfMonth) {
    self.init()
    switch day {
    case .day(let day): days = [day]
    case .workingDay(let ordinal): workingDayOrdinal = ordinal
    case .weekday(let weekday, let ordinal):
      weekdays = [weekday]
      weekdayOrdinal = ordinal
    }
  }
}

extension Cursor {
  /// A date in digits, or with its month's name. It exists, in some year if it names none.
  mutating func date() throws -> WrittenDate? {
    let start = position
    let found =
      try attempt { $0.dateFromYear() } ?? attempt { try $0.dateInDigits() } ?? attempt { $0.dateWithMonthName() }
    guard let date = found else { return nil }
    guard (1...12).contains(date.month) else {
      let swapped = WrittenDate(year: date.year, month: date.day, day: date.month)
      throw refusal(.invalid, since: start, tr("there is no month \(date.month)"), try: Self.words(of: [swapped]))
    }
    try refuse(unless: date.year != 0, tr("there is no year 0"))
    guard date.civil.exists else {
      let last = WrittenDate(year: date.year, month: date.month, day: date.civil.daysInMonth)
      let month = Vocabulary.months[date.month - 1]
      let lastDay = date.year == nil ? "last day of \(month)" : last.words
      throw refusal(
        .invalid, since: start, tr("\(DayNames.month(date.month)) has no day \(date.day)"),
        try: date.day > 28 ? [lastDay] : [])
    }
    return date
  }

  /// As at `11 jan`, but not at `11 jan 15`, where the first number is an hour.
  var seesDate: Bool {
    lookingAhead { cursor in
      (try? cursor.date()) != nil && (cursor.previous?.month == nil || cursor.dayNumber() == nil)
    }
  }

  /// `2028`, `'28` or `twenty twenty-eight`. After "at", they are times.
  mutating func year() -> Int? {
    guard previous?.keyword != .at, previous?.keyword != .atSign else { return nil }
    if previous != nil, next?.number == 20, let rest = peek(1)?.number, rest >= 20 {
      advance(by: 2)
      return 2000 + rest
    }
    guard !seesClock else { return nil }
    return integer(in: 1900...9999, digits: 4...4) ?? attempt { $0.skip(.apostrophe) ? $0.shortYear() : nil }
  }

  /// Two digits, of which 69 to 99 are in the last century, as in POSIX.
  mutating func shortYear(from lowest: Int = 0) -> Int? {
    attempt { cursor in
      guard let year = cursor.integer(in: lowest...99, digits: 2...2), cursor.next?.keyword != .colon,
        cursor.next?.unit == nil || cursor.seesClock
      else { return nil }
      return year + (year < 69 ? 2000 : 1900)
    }
  }

  /// `15th`, `last` or `2nd to last`.
  mutating func ordinal() -> Int? {
    if skip(.last) { return -1 }
    guard let ordinal = take(\.ordinal) else { return nil }
    let isFromEnd = attempt { cursor -> Bool? in
      cursor.skip(glued: .dash)
      cursor.skip(anyOf: .to, .from)
      cursor.skip(glued: .dash)
      return ordinal > 1 && cursor.skip(.last) ? true : nil
    }
    return isFromEnd == nil ? ordinal : -ordinal
  }

  /// A day of the month that is not the start of a clock time: `15`, `15th`, `fifteen`.
  mutating func dayNumber() -> Int? {
    guard !seesClock, peek(1)?.unit == nil || peek(1)?.isGlued == false else { return nil }
    return integer(digits: 1...2) ?? take { $0.ordinal ?? $0.number }
  }

  private static func words(of dates: [WrittenDate]) -> [String] {
    dates.filter(\.civil.exists).map(\.words)
  }

  /// `2027-02-01`, `2027/2/1`, `2027-feb-01`, `20270201`.
  private mutating func dateFromYear() -> WrittenDate? {
    if let packed = integer(in: 19_700_101...29_991_231, digits: 8...8) {
      return WrittenDate(year: packed / 10_000, month: packed / 100 % 100, day: packed % 100)
    }
    guard let year = integer(digits: 4...4), skipDateMark(), let month = integer(digits: 1...2) ?? take(\.month),
      skipDateMark(), let day = integer(digits: 1...2)
    else { return nil }
    return WrittenDate(year: year, month: month, day: day)
  }

  private mutating func skipDateMark() -> Bool {
    skip(glued: .dash) || skip(glued: .slash) || skip(glued: .dot)
  }

  /// With dots the day comes first. With slashes and dashes, only one order may give a date.
  private mutating func dateInDigits() throws -> WrittenDate? {
    let start = position
    guard let first = integer(digits: 1...2), skipDateMark(), let mark = previous?.keyword,
      let second = integer(digits: 1...2)
    else { return nil }
    let isSpaced = previous?.isGlued == false
    let hasSecondMark = skip(glued: mark)
    let year = hasSecondMark && next?.isGlued == true ? integer(digits: 4...4) ?? shortYear() : nil
    // The end of "1.2.3" is no hour.
    guard next?.isGlued != true || next?.digits == nil else { return nil }
    let dayFirst = WrittenDate(year: year, month: second, day: first)
    if mark == .dot {
      // "17.30." is a time at the end of a sentence, and "17.05" may be one anywhere.
      let isDate = hasSecondMark ? year != nil || (1...12).contains(second) : !isSpaced && first > 23 && second > 0
      return isDate ? dayFirst : nil
    }
    guard !isSpaced, year != nil || (mark == .slash && !hasSecondMark), next?.keyword != .colon else { return nil }
    let monthFirst = WrittenDate(year: year, month: first, day: second)
    guard first <= 12, second <= 12, first != second, min(first, second) > 0 else {
      return first > 12 ? dayFirst : monthFirst
    }
    throw refusal(
      .ambiguous, since: start, tr("\(text(since: start).quoted) is read differently around the world"),
      try: Self.words(of: DateStyle.current.order == .dayFirst ? [dayFirst, monthFirst] : [monthFirst, dayFirst]))
  }

  /// `jul 31`, `july the 31st`, `31st of July 2027`, `31-jul-27`.
  private mutating func dateWithMonthName() -> WrittenDate? {
    let followsAt = previous?.keyword == .at
    let leadingDay = dayNumber()
    if leadingDay != nil {
      if previous?.ordinal != nil { skip { $0.unit == .day } }
      _ = skipDateMark() || skip(.of)
    }
    guard let month = take(\.month) else { return nil }
    let trailingDay = lookingAhead { $0.dayAfterMonth() }
    // The number in "at 9 jan 15" is the hour.
    if followsAt, leadingDay ?? 24 < 24, peek(-2)?.digits != nil, trailingDay != nil { return nil }
    guard let day = leadingDay ?? dayAfterMonth() else { return nil }
    let year = attempt { cursor -> Int? in
      if cursor.skipDateMark() {
        return cursor.integer(digits: 4...4) ?? (leadingDay == nil || cursor.seesClock ? nil : cursor.shortYear())
      }
      cursor.skip(.comma)
      // Smaller numbers are hours.
      return cursor.year() ?? (cursor.seesClock ? nil : cursor.shortYear(from: 24))
    }
    return WrittenDate(year: year, month: month, day: day)
  }

  private mutating func dayAfterMonth() -> Int? {
    attempt { cursor in
      _ = cursor.skipDateMark() || cursor.skip(.the)
      // The month needs the number of "jan 12 noon" more than the clock does.
      let precedesName = [.noon, .midnight].contains(cursor.peek(1)?.keyword)
      return precedesName ? cursor.integer(digits: 1...2) ?? cursor.dayNumber() : cursor.dayNumber()
    }
  }
}
