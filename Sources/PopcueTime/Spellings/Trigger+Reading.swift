package import PopcueModel

extension Trigger {
  /// Reads what follows "every": `20m`, `mon-fri 9:30`, `last friday 16:00`, a cron line and so on.
  /// What the rule leaves open, such as the time of `2 weeks`, is taken from `start`.
  package init(rule spelling: String, start: Instant, zone: Zone) throws {
    let text = spelling.normalized
    do {
      self =
        try CalendarRule(cron: text).map { .calendar($0) } ?? RuleParts(text).trigger(start: zone.wallTime(at: start))
    } catch {
      throw Failure(error).at("cannot read \(spelling.quoted) as a rule")
    }
  }
}

private struct RuleParts {
  enum Unit { case day, week, month, year }

  var rule = CalendarRule()
  var interval: SpelledDuration?
  var period: (count: Int, unit: Unit, wasCounted: Bool)?
  var window: (start: Int, end: Int)?
  var minutesPast: [Int] = []
  var firstDay: Int?
  var saysMidnight = false

  init(_ text: String) throws {
    try require(Double(text) == nil, "a bare number has no unit. Try '\(text)m' or '\(text) days'.")
    var scanner = Scanner(text)
    scanner.skipFiller()
    try require(!scanner.isAtEnd, "it is empty. Try 'day 9:00' or '20m'.")
    // Whether each run of words was about days or about times.
    var runs: [Bool] = []
    while !scanner.isAtEnd {
      let before = (days: rule.weekdays.count + rule.days.count, times: rule.times.count, window: window)
      guard try readDays(&scanner) || readPeriod(&scanner) || readTimes(&scanner) else {
        let words = [
          "day", "daily", "week", "weekly", "weekday", "weekend", "month", "monthly", "year", "hour", "last",
        ]
        let examples = " Rules look like '20m', 'mon-fri 9:30' or 'last friday 16:00'."
        throw Failure(.invalid, Vocabulary.complaint(at: scanner, alsoKnowing: words) + examples)
      }
      scanner.skipFiller()
      let isDays = rule.weekdays.count + rule.days.count > before.days
      let isTimes = rule.times.count > before.times || (window == nil) != (before.window == nil)
      if isDays || isTimes, runs.last != isDays { runs.append(isDays) }
    }
    try require(runs.count <= 2, "its days have different times. Use a rule for each.")
  }

  private mutating func readDays(_ scanner: inout Scanner) throws -> Bool {
    if let (month, day) = scanner.monthAndDay() {
      try require(
        rule.days.isEmpty || rule.days == [day] || rule.months == [month],
        "it names unrelated dates. Use a rule for each.")
      rule.months.append(month)
      rule.days.append(day)
    } else if let month = scanner.word(Vocabulary.month) {
      rule.months.append(month)
    } else if let (ordinal, weekday) = scanner.attempt(Self.ordinalWeekday) {
      try require(rule.weekdays.isEmpty && rule.days.isEmpty, "it can name only one weekday of the month")
      try require(
        ordinal != 0 && ordinal <= 5,
        "no month has a \(Vocabulary.ordinal(ordinal)) \(Vocabulary.weekdays[weekday - 1])")
      rule.weekdayOrdinal = ordinal
      rule.weekdays = [weekday]
    } else if let day = scanner.attempt(Self.dayOfMonth) {
      try require(
        !scanner.skipWord("weekday", "workday", "weekend"),
        "working days cannot be counted. Try 'last friday' or 'last day of the month'.")
      rule.days.append(day)
    } else if let weekdays = scanner.attempt(Self.weekdays) {
      rule.weekdays += weekdays
    } else if let date = scanner.attempt(Self.firstDate) {
      try require(date.exists, "the date after 'from' does not exist")
      firstDay = date.dayNumber
    } else {
      return false
    }
    return true
  }

  private static func ordinal(_ scanner: inout Scanner) -> Int? {
    defer { scanner.skipSpaces() }
    return scanner.ordinalNumber()
      ?? scanner.word { $0 == "last" ? -1 : Vocabulary.ordinals.firstIndex(of: $0).map { $0 + 1 } }
  }

  private static func ordinalWeekday(_ scanner: inout Scanner) -> (Int, Int)? {
    ordinal(&scanner).flatMap { ordinal in scanner.word(Vocabulary.weekday).map { (ordinal, $0) } }
  }

  private static func dayOfMonth(_ scanner: inout Scanner) -> Int? {
    var ahead = scanner
    let isSecond = ahead.skipWord("second")
    guard let day = ordinal(&scanner) else { return nil }
    _ = scanner.skipWord("day")
    return isSecond ? nil : day
  }

  private static func weekdays(_ scanner: inout Scanner) -> [Int]? {
    if scanner.skipWord("weekday", "weekdays", "workday", "workdays") { return [1, 2, 3, 4, 5] }
    if scanner.skipWord("weekend", "weekends") { return [6, 7] }
    guard let first = scanner.word(Vocabulary.weekday) else { return nil }
    let last = scanner.attempt { $0.skipRangeMark() ? $0.word(Vocabulary.weekday) : nil } ?? first
    return (0...(last - first).flooredRemainder(7)).map { (first + $0 - 1) % 7 + 1 }
  }

  private static func firstDate(_ scanner: inout Scanner) -> CivilDate? {
    guard scanner.skipWord("from") else { return nil }
    scanner.skipSpaces()
    return scanner.numericDate()
  }

  private mutating func readPeriod(_ scanner: inout Scanner) -> Bool {
    guard period == nil, interval == nil else { return false }
    let unitSeconds: [String: Double] = ["second": 1, "minute": 60, "hour": 3600, "hourly": 3600]
    if let found = scanner.attempt(Self.period) {
      period = found
    } else if let seconds = scanner.word({ unitSeconds[$0] }) {
      interval = SpelledDuration(seconds: seconds, smallestUnit: seconds)
    } else if let duration = scanner.duration() {
      if let days = duration.wholeDays { period = (days, .day, true) } else { interval = duration }
    } else {
      return false
    }
    return true
  }

  private static func period(_ scanner: inout Scanner) -> (Int, Unit, Bool)? {
    let units: [String: Unit] = [
      "day": .day, "daily": .day, "week": .week, "weekly": .week, "month": .month, "months": .month, "monthly": .month,
      "year": .year, "years": .year, "yearly": .year,
    ]
    let isOther = scanner.skipWord("other")
    let count = isOther ? 2 : scanner.integer(digits: 1...4)
    scanner.skipSpaces()
    var ahead = scanner
    if isOther, ahead.word(Vocabulary.weekday) != nil { return (2, .week, false) }
    // Counted days and weeks are left to be read as a duration, which may go on: "1 day 12 hours".
    guard let unit = scanner.word({ units[$0] }), count == nil || isOther || unit == .month || unit == .year else {
      return nil
    }
    return (count ?? 1, unit, count != nil && !isOther)
  }

  private mutating func readTimes(_ scanner: inout Scanner) -> Bool {
    if let minute = scanner.sixtieth() {
      minutesPast.append(minute * 60 + (scanner.sixtieth() ?? 0))
      return true
    }
    let namesDays = period != nil || interval != nil || !rule.weekdays.isEmpty || !rule.days.isEmpty
    var ahead = scanner
    guard let time = scanner.clockTime(bareHour: namesDays) else { return false }
    if window == nil, let end = scanner.attempt({ $0.skipRangeMark() ? $0.clockTime(bareHour: true) : nil }) {
      window = (time, end)
    } else {
      rule.times.append(time)
      if ahead.skipWord("midnight") { saysMidnight = true }
    }
    return true
  }

  func trigger(start: WallTime) throws -> Trigger {
    var rule = self.rule
    if let interval, rule == CalendarRule(), window == nil, minutesPast.isEmpty, firstDay == nil {
      guard let span = Span(seconds: interval.seconds) else {
        throw Failure(.overLimit, "the interval is too long: the limit is 10,000 years")
      }
      return .interval(span)
    }
    try settleNights(of: &rule)
    try setTimes(of: &rule, start: start)
    try setDays(of: &rule, start: start)
    rule.tidy()
    try require(
      rule.weekdayOrdinal == nil || (rule.weekdays.count == 1 && rule.days.isEmpty),
      "it can name only one weekday of the month")
    let longest = rule.months.map { CivilDate.days(inMonth: $0, of: 2000) }.max() ?? 31
    if let day = rule.days.first(where: { $0 == 0 || $0 > longest }) {
      let month = rule.months.first.map { Vocabulary.months[$0 - 1] + " has no" } ?? "no month has a"
      throw Failure(.neverFires, "\(month) day \(day). Try 'last day of the month'.")
    }
    return .calendar(rule)
  }

  /// A rule's times all fall on its days, so one that runs past the end of a named day needs care.
  private func settleNights(of rule: inout CalendarRule) throws {
    guard !(rule.weekdays.isEmpty && rule.days.isEmpty) else { return }
    try require(window.map { $0.start <= $0.end } ?? true, "its hours run past midnight. Use a rule for each day.")
    guard saysMidnight else { return }
    // As for a single date, "friday midnight" is the end of Friday.
    try require(
      rule.times == [0] && rule.days.isEmpty && rule.weekdayOrdinal == nil,
      "midnight could be either end of the day. Try '0:00' or '23:59'.")
    rule.weekdays = rule.weekdays.map { $0 % 7 + 1 }
  }

  private func setTimes(of rule: inout CalendarRule, start: WallTime) throws {
    if !minutesPast.isEmpty {
      try require(
        rule.times.isEmpty && interval?.seconds ?? 3600 == 3600,
        "minutes past the hour go with 'hour', as in 'hour at :30'")
      guard let window else {
        rule.isHourly = true
        rule.times = minutesPast
        return
      }
      let length = (window.end - window.start).flooredRemainder(secondsPerDay)
      rule.times = (0..<24).flatMap { hour in minutesPast.map { hour * 3600 + $0 } }
        .filter { ($0 - window.start).flooredRemainder(secondsPerDay) <= length }
      try require(!rule.times.isEmpty, "none of its minutes falls within its hours")
    } else if let interval {
      try require(rule.times.isEmpty, "an interval goes with a range of times, as in '30m 9:00-17:00'")
      guard let step = Int(exactly: interval.seconds), (60...secondsPerDay).contains(step) else {
        throw Failure(.invalid, "with days or hours, the interval must be whole seconds from 1m to 24h")
      }
      rule.isHourly = window == nil && 3600.isMultiple(of: step)
      let (first, last) = window ?? (0, rule.isHourly ? 3599 : secondsPerDay - 1)
      let length = (last - first).flooredRemainder(secondsPerDay)
      rule.times = stride(from: first, through: first + length, by: step).map { $0 % secondsPerDay }
    } else {
      try require(window == nil, "a range of times needs an interval, as in '30m 9:00-17:00'")
      let keepsWallTime =
        (period?.wasCounted == true || period?.unit == .week) && rule.weekdays.isEmpty && rule.days.isEmpty
      if rule.times.isEmpty { rule.times = [keepsWallTime ? start.time : Vocabulary.morning] }
    }
  }

  private func setDays(of rule: inout CalendarRule, start: WallTime) throws {
    let (count, unit, _) = period ?? (1, .day, false)
    try require(count > 0, "the interval must be greater than 0")
    let today = start.date
    switch unit {
    case .day, .week:
      guard case let days = count * (unit == .week ? 7 : 1), days > 1, days != 7 || rule.weekdays.isEmpty else { break }
      try require(days <= 3660, "the longest interval is 3660 days")
      try require(
        rule.days.isEmpty && rule.weekdayOrdinal == nil, "a number of days does not go with a day of the month")
      try require(
        rule.weekdays.isEmpty || days.isMultiple(of: 7), "weekdays go with whole weeks, as in '2 weeks mon 9:00'")
      let keepsWeekday = rule.weekdays.isEmpty && days.isMultiple(of: 7)
      let earliest = start.day + (rule.times.max() ?? 0 < start.time && !keepsWeekday ? 1 : 0)
      let first = (earliest..<earliest + 7).first { rule.weekdays.contains(CivilDate.weekday(ofDay: $0)) }
      rule.dayStride = days
      rule.firstDay = firstDay ?? first.map { $0 + 1 - CivilDate.weekday(ofDay: $0) } ?? earliest
      return
    case .month, .year:
      let months = count * (unit == .year ? 12 : 1)
      try require(12.isMultiple(of: months), "months must divide a year: 1, 2, 3, 4, 6 or 12. Otherwise count weeks.")
      if rule.months.isEmpty { rule.months = (1...12).filter { ($0 - today.month).isMultiple(of: months) } }
      try require(
        rule.weekdays.isEmpty || rule.weekdayOrdinal != nil || !rule.days.isEmpty,
        "say which weekday of the month, as in '2nd tuesday'")
      if rule.days.isEmpty, rule.weekdays.isEmpty { rule.days = [today.day] }
    }
    try require(firstDay == nil, "'from' goes with a number of days or weeks. Otherwise use --from.")
  }
}

extension Scanner {
  fileprivate mutating func skipRangeMark() -> Bool {
    skipSpaces()
    defer { skipSpaces() }
    return skip(anyOf: "-", "..") || skipWord("to", "through")
  }
}

extension CalendarRule {
  /// Gives rules that mean the same one form.
  mutating func tidy() {
    for list in [\Self.months, \.days, \.weekdays, \.times] { self[keyPath: list] = Set(self[keyPath: list]).sorted() }
    if matchesDayOrWeekday, weekdays.count == 7 || days.count == 31 {
      days = []
      weekdays = []
      matchesDayOrWeekday = false
    }
    if months.count == 12 { months = [] }
    if days.filter({ $0 > 0 }).count == 31 { days = [] }
    if weekdays.count == 7, dayStride == nil { weekdays = [] }
    if days.last ?? 0 <= 28 { shortMonth = .lastDay }
  }
}
