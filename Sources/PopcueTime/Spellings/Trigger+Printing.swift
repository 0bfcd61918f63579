package import PopcueModel

extension Trigger {
  /// What would follow "every". Any rule that was read from words prints as words that read back the same.
  package var ruleSpelling: String? { interval?.spelling(usingDays: false) ?? rule?.spelling }
}

extension CalendarRule {
  fileprivate var spelling: String {
    if matchesDayOrWeekday || shortMonth == .skip { return cronLine }
    let days = dayWords
    if isHourly {
      if let step = evenStep, times[0] == 0, times.count * step == 3600, step >= 60 {
        return days == "day"
          ? cronStep(step) ?? minuteWords : "\(Span.seconds(step).spelling()) \(dayWordsBesideInterval)"
      }
      return days == "day" ? minuteWords : "\(days) \(minuteWords.dropFirst("hour ".count))"
    }
    if times.count > 4, dayStride == nil, let step = evenStep, step >= 60, let last = times.last {
      let window = "\(Span.seconds(step).spelling()) \(Vocabulary.clock(times[0]))-\(Vocabulary.clock(last))"
      return days == "day" ? window : "\(window) \(dayWordsBesideInterval)"
    }
    let start = dayStride == nil ? "" : " from \(CivilDate(dayNumber: firstDay).iso)"
    return "\(days) \(times.map { Vocabulary.clock($0) }.joined(separator: ","))\(start)"
  }

  /// `*/5 * * * *` is shorter than twelve minutes in words, and `5m` would mean elapsed time.
  private func cronStep(_ step: Int) -> String? {
    times.count > 4 && step.isMultiple(of: 60) ? "*/\(step / 60) * * * *" : nil
  }

  private var minuteWords: String {
    "hour at " + times.map { Vocabulary.clock($0).dropFirst() }.joined(separator: ",")
  }

  private var evenStep: Int? {
    let steps = Set(zip(times.dropFirst(), times).map(-))
    return steps.count == 1 && dayStride == nil ? steps.first : nil
  }

  private var dayWordsBesideInterval: String {
    dayWords.removingPrefix("month ") ?? dayWords.removingSuffix(" of the month") ?? dayWords.removingPrefix("day ")
      ?? dayWords
  }

  private var dayWords: String {
    guard listedDays.isEmpty else { return "listed day" }
    let monthWords = months.map { Vocabulary.short(month: $0) }.joined(separator: ",")
    let inMonths = (months.isEmpty ? "" : " in \(monthWords)") + (year.map { " in \($0)" } ?? "")
    if let weekdayOrdinal, let weekday = weekdays.first {
      let ordinal = weekdayOrdinal == -1 ? "last" : Vocabulary.ordinal(weekdayOrdinal)
      return "\(ordinal) \(Vocabulary.weekdays[weekday - 1])\(inMonths)"
    }
    let weekdayWords = weekdays.runs.map { run in
      run.count > 2
        ? "\(Vocabulary.short(weekday: run.lowerBound))-\(Vocabulary.short(weekday: run.upperBound))"
        : run.map { Vocabulary.short(weekday: $0) }.joined(separator: ",")
    }.joined(separator: ",")
    if let dayStride {
      let period = dayStride.isMultiple(of: 7) ? (dayStride / 7).counting("week") : dayStride.counting("day")
      return period + (weekdays.isEmpty ? "" : " \(weekdayWords)") + inMonths
    }
    guard !days.isEmpty else { return (weekdayWords.nonEmpty ?? "day") + inMonths }
    let onWeekdays = weekdays.isEmpty ? "" : " on \(weekdayWords)"
    if months.count == 1, days.count == 1, days[0] > 0, year == nil { return "\(monthWords) \(days[0])\(onWeekdays)" }
    if days == [-1], months.isEmpty, weekdays.isEmpty { return "last day of the month" }
    let dayList = days.map { $0 == -1 ? "last day" : Vocabulary.ordinal($0) }.joined(separator: ",")
    return "month on the \(dayList)\(onWeekdays)\(inMonths)"
  }
}
