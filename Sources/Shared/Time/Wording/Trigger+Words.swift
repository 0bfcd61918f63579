internal import PopcueBasics
package import PopcueModel

// A rule as a clause in the person's language. ``Trigger/ruleSpelling`` has the one form that is stored and exported.

extension Trigger {
  /// `every last Friday of the month at 16:00`. `nil` if it is neither a rule nor an interval.
  package func repeatInWords(on cycle: HourCycle? = nil) -> String? {
    if let interval { return interval.everyInWords }
    return rule?.clauses.map { $0.rule.inWords(moreRanks: $0.ordinals, on: cycle) }.joined(separator: "; ")
  }

  /// For a terminal. In English that is the rule's own spelling, which can be typed again.
  package func repeatForTerminal(mayBeCron: Bool) -> String? {
    guard !isTranslated else { return repeatInWords() }
    let style = RuleStyle(cycle: DateStyle.current.cycle)
    return (mayBeCron ? spelling(in: style) : ruleInPlainWords(in: style)).map { "every \($0)" }
  }
}

extension Span {
  /// `every hour`, `every 90 minutes`. The word for "every" depends on the unit in many languages.
  package var everyInWords: String {
    let units: [(size: Span, unit: SpanUnit)] = [(.hours(1), .hour), (.minutes(1), .minute), (.seconds(1), .second)]
    guard let (size, unit) = units.first(where: { microseconds.isMultiple(of: $0.size.microseconds) }) else {
      return tr("every \(abbreviated)", context: "a fraction of a second")
    }
    return unit.every(Int(microseconds / size.microseconds))
  }
}

extension CalendarRule {
  fileprivate func inWords(moreRanks: [Int], on cycle: HourCycle?) -> String {
    var words = timesInWords(on: daysInWords(moreRanks: moreRanks), cycle)
    if !exceptions.isEmpty { words = tr("\(words), except \(exceptions.map(\.exceptionInWords).inWords)") }
    let mayLackDay = shortMonth == .skip && days.contains { $0 > 28 }
    return mayLackDay ? tr("\(words), in months that have that day") : words
  }

  private func timesInWords(on days: String, _ cycle: HourCycle?) -> String {
    func clock(_ time: Int) -> String { DateStyle.current.clock(time, on: cycle, withSeconds: true) }
    func onDays(_ times: String) -> String { days == SpanUnit.day.every(1) ? times : "\(days), \(times)" }
    if let step = stepThroughHour { return onDays(Span.seconds(step).everyInWords) }
    if isHourly {
      // TRANSLATORS: {1} is a list of minutes past the hour, such as ":15 and :45".
      return onDays(tr("every hour at \(times.map { String(Vocabulary.clock($0).dropFirst()) }.inWords)"))
    }
    if let (step, first, last) = window {
      return onDays(tr("\(Span.seconds(step).everyInWords) from \(clock(first)) to \(clock(last))"))
    }
    let clocks = times.map { $0 < secondsPerDay ? clock($0) : tr("\(clock($0)) the next day") }
    return tr("\(days) at \(clocks.inWords)", context: "a repeat and its times of day")
  }

  private func daysInWords(moreRanks: [Int] = []) -> String {
    guard listedDays.isEmpty else { return tr("on certain days") }
    if let date = dateInWords, year == nil, weekdays.isEmpty { return tr("every year on \(date)") }
    let words = rankedDayInWords(moreRanks).map(everyRankedDay) ?? (days.isEmpty ? everyWeekday : everyDayOfMonth)
    guard !months.isEmpty else { return words }
    return tr(
      "\(words) in \(months.map(DayNames.month).inWords + (year.map { " \($0)" } ?? ""))",
      context: "a repeat and its months")
  }

  /// `2nd and 4th Friday`, `last working day`.
  private func rankedDayInWords(_ moreRanks: [Int] = []) -> String? {
    if let workingDayOrdinal { return tr("\(DayNames.rank(workingDayOrdinal)) working day") }
    guard let weekdayOrdinal, let weekday = weekdays.first else { return nil }
    let ranks = ([weekdayOrdinal] + moreRanks).map(DayNames.rank).inWords
    return tr("\(ranks) \(DayNames.weekday(weekday))", context: "a rank and its weekday")
  }

  private func everyRankedDay(_ day: String) -> String {
    monthStride == nil ? tr("every \(day) of the month") : tr("\(everyMonth) on the \(day)")
  }

  private var everyDayOfMonth: String {
    let words = tr("\(everyMonth) on the \(days.map(DayNames.dayOfMonth).inWords)")
    guard !weekdays.isEmpty else { return words }
    return matchesDayOrWeekday
      ? [words, everyWeekday].inWords : tr("\(words), if that is a \(DayNames.weekdays(weekdays))")
  }

  private var everyMonth: String {
    let count = monthStride ?? 1
    return count.isMultiple(of: 12) ? SpanUnit.year.every(count / 12) : SpanUnit.month.every(count)
  }

  private var everyWeekday: String {
    let count = dayStride ?? 1
    guard weekdays.isEmpty else { return SpanUnit.every(weeks: max(1, count / 7), on: weekdays) }
    return count.isMultiple(of: 7) ? SpanUnit.week.every(count / 7) : SpanUnit.day.every(count)
  }

  /// `December 24th, 25th and 26th`, for days of a single month.
  private var dateInWords: String? {
    guard months.count == 1, !days.isEmpty, days.allSatisfy({ $0 > 0 }) else { return nil }
    return tr("\(DayNames.month(months[0])) \(days.map(DayNames.dayOfMonth).inWords)", context: "a month and its days")
  }

  private var exceptionInWords: String {
    if let date = dateInWords {
      return tr("on \(date + (year.map { " \($0)" } ?? ""))", context: "a date that is left out")
    }
    let numbered = rankedDayInWords() ?? days.map(DayNames.dayOfMonth).inWords.nonEmpty
    let parts = [
      weekdays.isEmpty || weekdayOrdinal != nil
        ? nil : tr("on \(DayNames.weekdays(weekdays))", context: "weekdays that are left out"),
      numbered.map { tr("on the \($0)", context: "days of the month that are left out") },
      months.isEmpty ? nil : tr("in \(months.map(DayNames.month).inWords)", context: "months that are left out"),
    ]
    return parts.compactMap { $0 }.joined(separator: " ")
  }
}
