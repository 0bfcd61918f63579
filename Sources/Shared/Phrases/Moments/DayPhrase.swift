internal import PopcueBasics
internal import PopcueTime

/// What a phrase says of its day. Each part may be given once, in any order.
struct DayPhrase: Equatable, Sendable {
  enum WeekdayChoice: Sendable {
    case soonest, afterToday, beforeToday
    /// `monday after next`.
    case afterNext
    /// Counted from the day that the rest of the phrase names.
    case afterDay, beforeDay
  }

  /// `next week`, `this month`, or with no distance, `the month`.
  struct Period: Equatable, Sendable {
    var unit: TimeUnit
    var distance: Int?
    var tokens: Range<Int>
    /// In place of a distance, for `week 12`.
    var week: NumberedWeek?

    var isNamed: Bool { distance != nil || week != nil }

    func leftOver(in phrase: [Token]) -> Refusal {
      Refusal(.incomplete, tr("\(phrase[tokens].text.quoted) is left over"))
    }
  }

  private(set) var daysAhead: Int?
  private(set) var weekday: Int?
  private(set) var weekdayChoice: WeekdayChoice = .soonest
  private(set) var dayOfMonth: DayOfMonth?
  private(set) var month: Int?
  private(set) var year: Int?
  private(set) var period: Period?
  /// Its date is the first of several.
  private(set) var isRange: Bool = false
  /// Where the weekday, the date and a month on its own stand in the phrase.
  private(set) var weekdayTokens: Range<Int> = 0..<0
  private(set) var dateTokens: Range<Int> = 0..<0
  private var monthTokens: Range<Int> = 0..<0

  var isEmpty: Bool { weekday == nil && !namesDay }

  var countsFromDay: Bool { weekdayChoice == .afterDay || weekdayChoice == .beforeDay }

  /// A weekday beside this only confirms it, unless it counts from it.
  var namesDay: Bool { daysAhead != nil || dayOfMonth != nil || month != nil || year != nil || period != nil }

  /// `false` if the day is already named.
  mutating func set(daysAhead: Int) -> Bool {
    guard !namesDay || self.daysAhead == daysAhead else { return false }
    self.daysAhead = daysAhead
    return true
  }

  /// Takes the "in 2 weeks" of "friday in 2 weeks" as naming the week, and likewise for months and years.
  mutating func set(periodAfter length: Length, at tokens: Range<Int>) -> Bool {
    guard period == nil, daysAhead == nil, year == nil else { return false }
    if length.months == 0, length.smallestUnit >= .week, length.days == length.days.rounded() {
      period = Period(unit: .week, distance: Int(length.days) / 7, tokens: tokens)
      return Int(length.days).isMultiple(of: 7)
    }
    guard length.smallestUnit >= .month else { return false }
    let isYears = length.smallestUnit == .year && Int(length.months).isMultiple(of: 12)
    period = Period(unit: isYears ? .year : .month, distance: Int(length.months) / (isYears ? 12 : 1), tokens: tokens)
    return true
  }

  /// The "next week" of "this time next week", if it says nothing else.
  mutating func takePeriodAsDistance() -> Length? {
    guard weekday == nil, dayOfMonth == nil, month == nil, let period, let distance = period.distance else {
      return nil
    }
    self.period = nil
    return Length(Double(distance), period.unit)
  }

  mutating func read(_ cursor: inout Cursor) throws -> Bool {
    let start = cursor.position
    if isEmpty, let (found, choice) = cursor.attempt(Self.weekdayBesideDay) {
      weekday = found
      weekdayChoice = choice
    } else if period == nil, daysAhead == nil, let (week, day) = try cursor.attempt({ try $0.numberedWeek() }) {
      period = Period(unit: .week, tokens: start..<cursor.position, week: week)
      weekday = day ?? weekday
    } else if daysAhead == nil, try readDate(&cursor) {
      dateTokens = start..<cursor.position
    } else if daysAhead == nil, month == nil, let found = cursor.take(\.month) {
      month = found
      monthTokens = start..<cursor.position
    } else if daysAhead == nil, year == nil, let found = cursor.attempt(loneYear) {
      year = found
    } else if !namesDay, let days = cursor.take(\.nearDay) {
      daysAhead = days
    } else if weekday == nil, let (found, choice) = cursor.attempt(Self.weekday) {
      weekday = found
      weekdayChoice = choice
      weekdayTokens = start..<cursor.position
    } else if period == nil, daysAhead == nil, let found = try cursor.attempt(namedPeriod) {
      period = found
    } else {
      return false
    }
    return true
  }

  private mutating func readDate(_ cursor: inout Cursor) throws -> Bool {
    guard dayOfMonth == nil else { return false }
    if month == nil,
      let (date, isRange) = try cursor.attempt({
        try $0.firstOfDates().flatMap { year == nil || $0.date.year == nil ? $0 : nil }
      })
    {
      dayOfMonth = .day(date.day)
      month = date.month
      year = date.year ?? year
      self.isRange = isRange
      return true
    }
    dayOfMonth = cursor.attempt(Self.dayOfMonth)
    try dayOfMonth?.validate()
    return dayOfMonth != nil
  }

  private static func dayOfMonth(_ cursor: inout Cursor) -> DayOfMonth? {
    if cursor.skip(.start) { return .day(1) }
    if cursor.skip(.end) { return .day(-1) }
    let isAnnounced = [.the, .on].contains(cursor.previous?.keyword) || cursor.peek(1)?.keyword == .of
    if isAnnounced, cursor.next?.digits != nil { return cursor.dayNumber().map { .day($0) } }
    guard let ordinal = cursor.ordinal() else { return nil }
    if cursor.skip(where: { $0.unit == .workingDay }) { return .workingDay(ordinal) }
    if abs(ordinal) <= 5, let weekday = cursor.take(\.weekday) {
      // "Last friday" alone is in the past.
      let namesMonth = [.of, .in, .this, .next].contains(cursor.next?.keyword) || cursor.next?.month != nil
      return ordinal != -1 || namesMonth ? .weekday(weekday, ordinal: ordinal) : nil
    }
    let saysDay = cursor.skip { $0.unit == .day }
    return ordinal > 0 || saysDay || cursor.next?.keyword == .of ? .day(ordinal) : nil
  }

  private func loneYear(_ cursor: inout Cursor) -> Int? {
    guard let year = cursor.year() else { return nil }
    let followsEdge = dayOfMonth != nil && [.of, .in].contains(cursor.peek(-2)?.keyword)
    return month != nil || cursor.next?.month != nil || followsEdge ? year : nil
  }

  private static func weekday(_ cursor: inout Cursor) -> (Int, WeekdayChoice)? {
    let choice: WeekdayChoice =
      cursor.skip(anyOf: .next, .coming) ? .afterToday : cursor.skip(.last) ? .beforeToday : .soonest
    if choice == .soonest { cursor.skip(.this) }
    guard let weekday = cursor.take(\.weekday) else { return nil }
    let following = cursor.peek(2)
    if choice == .soonest, cursor.next?.keyword == .after, cursor.peek(1)?.keyword == .next, following?.unit == nil {
      cursor.advance(by: following?.weekday == weekday ? 3 : 2)
      return (weekday, .afterNext)
    }
    let isComing = cursor.skip(.coming)
    return (weekday, isComing ? .afterToday : choice)
  }

  /// The start of `friday before march 1` and `first monday after the 18th`.
  private static func weekdayBesideDay(_ cursor: inout Cursor) -> (Int, WeekdayChoice)? {
    cursor.skip { $0.ordinal == 1 }
    guard let weekday = cursor.take(\.weekday), cursor.skip(anyOf: .after, .before) else { return nil }
    let choice: WeekdayChoice = cursor.previous?.keyword == .after ? .afterDay : .beforeDay
    cursor.skip(.the)
    return cursor.seesDate || cursor.next?.ordinal ?? cursor.next?.nearDay != nil ? (weekday, choice) : nil
  }

  private func namedPeriod(_ cursor: inout Cursor) throws -> Period? {
    let start = cursor.position
    var distance = cursor.skip(.this) ? 0 : cursor.skip(anyOf: .next, .coming) ? 1 : cursor.skip(.last) ? -1 : nil
    if cursor.skip(.weekend) {
      let week = distance == 1 ? " of next week" : ""
      throw cursor.refusal(
        .invalid, since: start, tr("a weekend has two days"),
        try: distance == -1 ? [] : ["saturday" + week, "sunday" + week])
    }
    guard !cursor.seesClock, let unit = cursor.take(\.unit) else { return nil }
    if unit == .day, dayOfMonth == .day(-1) {
      throw cursor.refusal(
        .invalid, since: dateTokens.lowerBound, tr("a day may end with work or at midnight"), try: ["17:00", "23:59"])
    }
    guard [.week, .month, .quarter, .year].contains(unit) else { return nil }
    if distance == nil, cursor.next?.keyword == .after, cursor.peek(1)?.keyword == .next {
      cursor.advance(by: 2)
      distance = 2
    }
    return Period(unit: unit, distance: distance, tokens: start..<cursor.position)
  }

  /// Refuses parts that name too little, or that do not go together.
  mutating func settle(in phrase: [Token]) throws {
    if let period, period.unit == .week { return try settleWeek(period, in: phrase) }
    if weekdayChoice == .afterNext, namesDay { throw Refusal(.incomplete, tr("it names two days")) }
    if let month, dayOfMonth == nil {
      let firstDay = phrase.text(replacing: monthTokens, with: "\(Vocabulary.short(month: month)) 1")
      throw Refusal(.incomplete, tr("the month needs a day"), try: weekday == nil ? [firstDay] : [])
    }
    if let period, dayOfMonth == nil { throw needsDay(period, in: phrase) }
    guard let dayOfMonth else { return }
    let edgeWord = phrase[dateTokens.lowerBound]
    if month == nil, year == nil, period == nil, edgeWord.keyword == .start || edgeWord.keyword == .end {
      throw Refusal(.incomplete, tr("\(edgeWord.text.quoted) needs a month or a year"))
    }
    let isWholeYear = month == nil && (year != nil || period?.unit == .year)
    if isWholeYear, case .day(let day) = dayOfMonth, abs(day) != 1 {
      throw Refusal(.incomplete, tr("the day needs a month"))
    }
    if let period, (month != nil && period.unit != .year) || year != nil {
      throw period.leftOver(in: phrase)
    }
    if let month, case .day(let day) = dayOfMonth, day > CivilDate.days(inMonth: month, of: year ?? 2000) {
      throw Refusal(.invalid, tr("\(DayNames.month(month)) has no day \(day)"))
    }
  }

  private mutating func settleWeek(_ period: Period, in phrase: [Token]) throws {
    guard month == nil, year == nil, weekdayChoice == .soonest else {
      throw period.leftOver(in: phrase)
    }
    switch (dayOfMonth, weekday) {
    case (nil, .some):
      guard period.isNamed else { throw Refusal(.incomplete, tr("it does not say which week")) }
    case (.day(1), nil), (.workingDay(1), nil), (.workingDay(-1), nil):
      weekday = dayOfMonth?.ordinal == 1 ? 1 : 5
      dayOfMonth = nil
      if !period.isNamed { self.period = nil }
    case (.day(-1), nil):
      let whole =
        min(dateTokens.lowerBound, period.tokens.lowerBound)..<max(dateTokens.upperBound, period.tokens.upperBound)
      let week = period.isNamed ? " of \(phrase[period.tokens].text)" : ""
      let days = ["friday", "sunday"].map { phrase.text(replacing: whole, with: $0 + week) }
      throw Refusal(.invalid, tr("a week may end on Friday or on Sunday"), try: days)
    case (nil, nil):
      // Like any range of days, a numbered week stands for its start.
      guard period.week != nil else { throw needsDay(period, in: phrase) }
      weekday = 1
    default:
      throw period.leftOver(in: phrase)
    }
  }

  private func needsDay(_ period: Period, in phrase: [Token]) -> Refusal {
    let words = phrase[period.tokens].text
    guard let distance = period.distance else { return period.leftOver(in: phrase) }
    let spellings = ["\(period.unit.spelling(distance)) from today", "start of \(words)"]
    return Refusal(
      .invalid, tr("\(words.quoted) does not say which day"),
      try: distance > 0 && weekday == nil ? spellings.map { phrase.text(replacing: period.tokens, with: $0) } : [])
  }
}
