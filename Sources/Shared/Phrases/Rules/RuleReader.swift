internal import PopcueBasics
internal import PopcueTime

/// Gives each token of a rule, from one `;` to the next, its meaning, as an item or as a bound.
struct RuleReader {
  private(set) var items: [RuleItem] = []
  private(set) var bounds: RuleBounds = RuleBounds()
  private(set) var rate: RuleRate?
  /// The first is enough, in a phrase that may be long.
  private(set) var doubt: Advice?

  private var cursor: Cursor
  private var joint: RuleItem.Joint = .space
  private var followsOf = false
  private var hasTimes = false
  private var hasInterval = false
  private let outline: RuleOutline

  init(_ start: Cursor) throws {
    cursor = start
    outline = RuleOutline(start)
    while skipFiller() {
      let position = cursor.position
      if let kind = try readItem() {
        add(kind, at: position)
      } else if try !bounds.read(&cursor, mayHaveClock: hasTimes || hasInterval, hasInterval: hasInterval) {
        throw cursor.stray
      }
    }
  }

  private mutating func add(_ kind: RuleItem.Kind, at position: Int) {
    items.append(RuleItem(kind: kind, joint: joint, position: position))
    if case .time = kind { hasTimes = true }
    if case .interval = kind { hasInterval = true }
    joint = .space
  }

  /// `false` at the end of the phrase.
  private mutating func skipFiller() -> Bool {
    followsOf = false
    while let token = cursor.next {
      switch token.keyword {
      case .comma, .slash: joint = max(joint, .comma)
      case .and, .plus: joint = max(joint, .and)
      case .of: followsOf = true
      case .every, .in, .hence, .repeat: break
      case .dot where cursor.peek(1) == nil: break
      case .some(let keyword) where keyword.isFiller: break
      default: return true
      }
      cursor.advance()
    }
    return false
  }

  private mutating func readItem() throws -> RuleItem.Kind? {
    if cursor.skip(.except) { return .except }
    if rate == nil, let found = cursor.attempt(RuleRate.init) {
      rate = found
      return .period(RulePeriod(unit: found.unit))
    }
    // The number in "3 times" is no hour.
    guard cursor.peek(1)?.keyword != .times || cursor.next?.cardinal == nil else { return nil }
    if let past = cursor.attempt({ $0.onTheHour() }) { return .time(.pastHour(past)) }
    if let kind = try readRankedPeriod() ?? readHourWithH() { return kind }
    if let days = try readDays() { return .days(days) }
    return try cursor.periodOrInterval(followsOf: followsOf) ?? cursor.ruleTime().map { .time($0) }
  }

  /// `2nd week` and `3rd hour` skip some, where `2nd day` and `2nd tuesday` count within the month.
  private mutating func readRankedPeriod() throws -> RuleItem.Kind? {
    let start = cursor.position
    var ahead = cursor
    guard let count = ahead.take(\.ordinal), count > 1 else { return nil }
    let isSecond = cursor.next?.isSpelled("second") == true
    if let weekday = ahead.take(\.weekday) {
      guard isSecond, !outline.speaksOfMonths, items.isEmpty, ahead.next?.keyword != .in else { return nil }
      let name = Vocabulary.weekdays[weekday - 1]
      noteDoubt(
        upTo: ahead, tr("\(ahead.text(since: start).quoted) could skip a week or be once a month"),
        try: ["other \(name)", "2nd \(name) of the month"])
      return nil
    }
    guard !ahead.seesClock, let unit = ahead.take(\.unit), unit != .workingDay, ahead.next?.keyword != .of else {
      return nil
    }
    let counted = count == 2 && unit == .day ? "other day" : unit.spelling(count)
    if unit == .day, !outline.speaksOfMonths, isSecond {
      throw ahead.refusal(
        .ambiguous, since: start, tr("'second day' could count days or be a date"), try: [counted, "2nd of the month"])
    }
    if unit == .day, !outline.speaksOfMonths, items.isEmpty {
      noteDoubt(
        upTo: ahead, tr("\(ahead.text(since: start).quoted) could count days or be a date"),
        try: [counted, "\(Vocabulary.ordinal(count)) of the month"])
    }
    try refuse(unless: unit != .quarter, tr("a quarter is named by its months"))
    // "15th hour at :30" and "15th month" are hourly and monthly on that day.
    guard unit != .day, ahead.peek(1)?.keyword != .colon, count <= 6 || unit < .hour else { return nil }
    cursor = ahead
    return unit < .day ? .interval(Length(Double(count), unit)) : .period(RulePeriod(unit: unit, count: count))
  }

  /// For the words from the cursor to `end`, with what could stand in their place.
  private mutating func noteDoubt(upTo end: Cursor, _ reason: String, try replacements: [String]) {
    guard doubt == nil else { return }
    doubt = end.refusal(.ambiguous, since: cursor.position, reason, try: replacements).advice
  }

  /// Beside named days, `15h` is a time of day and `2h` an interval. `8h` and `6h30` could be either.
  private mutating func readHourWithH() throws -> RuleItem.Kind? {
    let start = cursor.position
    var ahead = cursor
    let isListed = cursor.next?.digits ?? 0 >= 5 && cursor.peek(1)?.keyword == .comma
    guard cursor.peek(1)?.isSpelled("h") == true || isListed, let clock = try ahead.clock() else { return nil }
    let isWindow = try cursor.lookingAhead { try $0.clockRange() } != nil
    let previous = cursor.previous
    if isWindow || previous?.keyword == .at { return try cursor.ruleTime().map { .time($0) } }
    guard let firstDayToken = outline.firstDayToken, !outline.hasWindow, previous?.keyword != .every else { return nil }
    if isListed, !hasInterval, cursor.peek(3)?.isSpelled("h") == true { return try cursor.ruleTime().map { .time($0) } }
    guard !isListed else { return nil }
    let isRound = clock.rest == 0 && [6, 8, 12].contains(clock.hour)
    let isDaily = previous?.unit ?? previous?.frequency == .day
    if (clock.hour >= 7 && !isRound) || (isRound && isDaily) || cursor.next?.text.hasPrefix("0") == true,
      clock.hour < 24
    {
      return try cursor.ruleTime().map { .time($0) }
    }
    let time = Vocabulary.clock(clock.seconds, padded: true)
    let words = ahead.text(since: start).quoted
    if isRound && start > firstDayToken || (clock.rest > 0 && ahead.previous?.unit == nil) {
      let interval = clock.rest == 0 ? "\(clock.hour) hours" : "\(clock.seconds / 60) minutes"
      throw ahead.refusal(
        .ambiguous, since: start, tr("\(words) could be a time of day or an interval"), try: [time, interval])
    }
    if isRound {
      noteDoubt(upTo: ahead, tr("\(words) could be an interval or a time of day"), try: ["\(clock.hour) hours", time])
    }
    return nil
  }

  private mutating func readDays() throws -> DayItem? {
    // "Fridays on thursday" is no list.
    if case .days(.weekdays) = items.last?.kind, joint == .space, cursor.previous?.keyword == .on,
      cursor.next?.weekday != nil
    {
      throw cursor.stray
    }
    if let weekdays = cursor.weekdays() { return .weekdays(weekdays) }
    // In "day 8/20" the numbers are hours.
    let listsHours = cursor.peek(1)?.keyword == .slash && cursor.next?.digits ?? 24 < 24 && followsPlainDays
    if !listsHours, let dates = try cursor.dates() { return .dates(dates) }
    if let months = cursor.months() { return .months(months) }
    // "Second" alone is the unit.
    guard cursor.next?.unit == nil || !items.isEmpty || cursor.peek(1) != nil else { return nil }
    return try (cursor.daysOfMonth() ?? readDayNumber().map { [.day($0)] }).map { .daysOfMonth($0) }
  }

  private var followsPlainDays: Bool {
    switch items.last?.kind {
    case .period(let period): period.months == 0
    case .days(.weekdays), .time: true
    default: false
    }
  }

  /// The numbers of `on the 15`, `monthly on day 15` and `1st and 15`, which elsewhere are hours.
  private mutating func readDayNumber() throws -> Int? {
    let start = cursor.position
    var ahead = cursor
    let saysDay = outline.countsMonths && ahead.skip { $0.unit == .day }
    guard ahead.next?.digits != nil, let day = ahead.dayNumber(), ahead.next?.unit == nil else { return nil }
    let lead = cursor.previous
    let isOfMonth = (lead?.keyword == .on || ahead.next?.keyword == .of) && outline.speaksOfMonths
    var isDay = saysDay || isOfMonth || lead?.keyword == .the
    if case .days(.daysOfMonth) = items.last?.kind, lead?.keyword == .and || lead?.keyword == .comma {
      isDay = joint == .and || cursor.next?.isGlued == true || cursor.peek(-2)?.digits != nil
    }
    if !isDay, !outline.hasOrdinal, lead?.unit ?? lead?.frequency ?? .day >= .month {
      throw ahead.refusal(
        .ambiguous, since: start, tr("\(String(day).quoted) could be a day or an hour"),
        try: ["on the \(Vocabulary.ordinal(day))", "\(day):00"])
    }
    guard isDay else { return nil }
    cursor = ahead
    return day
  }
}
