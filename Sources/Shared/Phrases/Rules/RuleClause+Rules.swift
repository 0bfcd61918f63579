internal import PopcueBasics
internal import PopcueModel
internal import PopcueTime

extension RuleClause {
  /// Where the clause's rhythm begins.
  struct Origin {
    var start: WallTime
    /// From `from 2027-01-04`.
    var firstDay: Int?
    /// Those of every clause that shares its period, which all count the same weeks.
    var weekdays: [Int]
    /// That of a rule with the clause's period, which this one replaces.
    var rhythm: Rhythm?
  }

  /// It skips days or months in a way that needs a first day.
  var hasStride: Bool {
    guard let period else { return false }
    if period.months > 0 { return !12.isMultiple(of: period.months) }
    return period.days > 1 && (period.days != 7 || days.weekdays.isEmpty)
  }

  func times(in phrase: [Token]) throws -> TimeSelection.Times {
    let namesDays = days.namesDays || !exceptions.isEmpty
    if let midnight = times.midnight, days.namesDaysOfMonth {
      throw Refusal(
        .invalid, tr("midnight could be either end of the day"),
        try: ["0:00", "24:00"].map { phrase.text(replacing: midnight.tokens, with: $0) })
    }
    if times.isOneWindow, interval == nil, period == nil, days.isEmpty {
      throw Refusal(.incomplete, tr("a range of times needs an interval"), try: ["hour " + phrase.text])
    }
    var found = try times.times(every: interval, endsAtMidnight: namesDays, in: phrase)
    if !exceptedTimes.isEmpty { try leaveOutTimes(of: &found, in: phrase) }
    if !namesDays { found.seconds = found.seconds.map { $0 % secondsPerDay } }
    return found
  }

  /// What the rule leaves open, such as the time of `2 weeks`, is taken from its origin.
  func rules(from origin: Origin, in phrase: [Token]) throws -> [CalendarRule] {
    let times = try times(in: phrase)
    let keepsTimeOfDay = period?.keepsTimeOfDay == true && !days.namesDays
    let timeOfDay = (origin.rhythm?.next ?? origin.start).time
    let leftOut = try exceptions.flatMap { try $0.rules() }.map { exception in
      var exception = exception
      exception.shortMonth = .skip
      exception.tidy()
      return exception
    }
    return try days.rules().map { rule in
      var rule = rule
      try refuse(unless: rule.year == nil, tr("a date with a year comes only once"))
      rule.times = times.seconds.isEmpty ? [keepsTimeOfDay ? timeOfDay : Vocabulary.morning] : times.seconds
      rule.isHourly = times.isHourly
      rule.exceptions = leftOut
      rule.moveNightsToNextDay()
      if let period {
        try refuse(unless: period.count > 0, tr("the interval must be greater than 0"))
        try period.months > 0 ? setMonths(of: &rule, period, origin) : setDays(of: &rule, period, origin)
      }
      rule.tidy()
      return rule
    }
  }

  private func leaveOutTimes(of found: inout TimeSelection.Times, in phrase: [Token]) throws {
    if found.isHourly {
      found.seconds = (0..<24).flatMap { hour in found.seconds.map { hour * 3600 + $0 } }
      found.isHourly = false
    }
    let leftOut = Set(try exceptedTimes.times(every: nil, endsAtMidnight: false, in: phrase).seconds)
    if let missing = leftOut.subtracting(found.seconds.map { $0 % secondsPerDay }).min() {
      throw Refusal(
        .invalid,
        tr("it leaves out \(DateStyle.current.clock(missing, withSeconds: true)), which is not one of its times"))
    }
    found.seconds.removeAll { leftOut.contains($0 % secondsPerDay) }
    try refuse(unless: !found.seconds.isEmpty, tr("it leaves out all of its times"))
  }

  private func setDays(of rule: inout CalendarRule, _ period: RulePeriod, _ origin: Origin) throws {
    guard hasStride else { return }
    try period.length.validateAsPeriod()
    try refuse(unless: !days.namesDaysOfMonth, tr("a number of days does not go with a day of the month"))
    try refuse(unless: rule.weekdays.isEmpty || period.days.isMultiple(of: 7), tr("weekdays go with whole weeks"))
    let keepsWeekday = rule.weekdays.isEmpty && period.days.isMultiple(of: 7)
    let isOver = !rule.isHourly && rule.times.max() ?? 0 < origin.start.time && !keepsWeekday
    let earliest = origin.start.day + (isOver ? 1 : 0)
    let weekdays = rule.weekdays.isEmpty || origin.weekdays.isEmpty ? rule.weekdays : origin.weekdays
    let first = (earliest..<earliest + 7).first { weekdays.contains(CivilDate.weekday(ofDay: $0)) }
    rule.dayStride = period.days
    let weekStart = first.map { $0 + 1 - CivilDate.weekday(ofDay: $0) }
    let keptDay = origin.firstDay ?? origin.rhythm?.firstDay(withWeekdays: !rule.weekdays.isEmpty)
    rule.firstDay = keptDay ?? weekStart ?? earliest
  }

  private func setMonths(of rule: inout CalendarRule, _ period: RulePeriod, _ origin: Origin) throws {
    try period.length.validateAsPeriod()
    try refuse(
      unless: rule.weekdays.isEmpty || rule.weekdayOrdinal != nil || !rule.days.isEmpty,
      tr("it does not say which such weekday of the month"))
    let today = origin.firstDay.map(CivilDate.init(dayNumber:)) ?? (origin.rhythm?.next ?? origin.start).date
    let ordinal = rule.weekdayOrdinal ?? rule.workingDayOrdinal ?? rule.days.max()
    var month = today.month
    // Days of a quarter or a year are those of the calendar's, not of one that starts today.
    if let ordinal, period.unit == .quarter || (period.unit == .year && (period.followsOf || ordinal < 0)) {
      month = ordinal < 0 ? 12 : 1
    }
    // The 31st may next come on the 30th.
    if ordinal == nil { rule.days = origin.rhythm.flatMap { $0.rule.days.isEmpty ? nil : $0.rule.days } ?? [today.day] }
    guard hasStride else {
      if rule.months.isEmpty { rule.months = (1...12).filter { ($0 - month).isMultiple(of: period.months) } }
      return
    }
    try refuse(
      unless: rule.months.isEmpty || (Set(rule.months).count == 1 && period.months.isMultiple(of: 12)),
      tr("a number of months does not go with the names of months"))
    let wait = ((rule.months.first ?? month) - today.month).flooredRemainder(12)
    rule.months = []
    rule.monthStride = period.months
    rule.firstDay =
      wait == 0
      ? origin.firstDay ?? today.dayNumber - today.day + 1 : CivilDate(monthNumber: today.monthNumber + wait).dayNumber
    if wait == 0, let earlier = origin.rhythm?.rule { rule.firstDay = earlier.firstDay }
  }
}

extension CalendarRule {
  /// "Friday midnight" is plainer as Saturday 0:00.
  fileprivate mutating func moveNightsToNextDay() {
    let isPlain = !weekdays.isEmpty && days.isEmpty && weekdayOrdinal == nil && exceptions.isEmpty
    guard isPlain, times.allSatisfy({ $0 >= secondsPerDay }) else { return }
    weekdays = weekdays.map { $0 % 7 + 1 }
    times = times.map { $0 - secondsPerDay }
  }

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
