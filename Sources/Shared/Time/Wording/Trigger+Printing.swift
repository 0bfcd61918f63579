internal import PopcueBasics
package import PopcueModel

/// How the times of day in a rule are written. The grammar reads every style.
package struct RuleStyle: Sendable {
  fileprivate let cycle: HourCycle
  private var isProse = false

  /// As on a command line: `day 8:00,20:00`.
  package init(cycle: HourCycle = .twentyFour) {
    self.cycle = cycle
  }

  /// As in a sentence: `day at 8:00am and 8:00pm`.
  package init(proseFor cycle: HourCycle) {
    self.cycle = cycle
    isProse = true
  }

  fileprivate func list(_ clocks: [String]) -> String {
    guard isProse, let last = clocks.last else { return clocks.joined(separator: ",") }
    return "at " + (clocks.count > 1 ? clocks.dropLast().joined(separator: ", ") + " and " : "") + last
  }
}

extension Trigger {
  /// What would follow "every". Any rule that was read from words prints as words that read back the same.
  package var ruleSpelling: String? { spelling(in: RuleStyle()) }

  package func spelling(in style: RuleStyle) -> String? {
    interval?.spelling(usingDays: false) ?? rule?.spelling(style)
  }

  /// As ``ruleSpelling``, but never a cron line.
  func ruleInPlainWords(in style: RuleStyle) -> String? {
    guard var rule else { return ruleSpelling }
    let skipsMonths = rule.shortMonth == .skip
    rule.shortMonth = .lastDay
    if rule.matchesDayOrWeekday {
      rule.matchesDayOrWeekday = false
      var byWeekday = rule
      byWeekday.days = []
      rule.weekdays = []
      rule.alternatives.append(byWeekday)
    }
    return rule.words(style) + (skipsMonths ? ", in months that have that day" : "")
  }
}

extension CalendarRule {
  fileprivate func spelling(_ style: RuleStyle) -> String {
    guard alternatives.isEmpty, exceptions.isEmpty else { return words(style) }
    if matchesDayOrWeekday || shortMonth == .skip { return cronLine }
    // `*/5 * * * *` is shorter than twelve minutes in words, and `5m` would mean elapsed time.
    if let step = stepThroughHour, dayWords() == "day", times.count > 4, step.isMultiple(of: 60) {
      return "*/\(step / 60) * * * *"
    }
    return words(style)
  }

  fileprivate func words(_ style: RuleStyle) -> String {
    clauses.map { $0.rule.clauseWords(moreOrdinals: $0.ordinals, style) + $0.rule.startWords }.joined(separator: "; ")
  }

  /// Its parts, each with the further ranks of its weekday.
  var clauses: [(rule: CalendarRule, ordinals: [Int])] {
    var clauses: [(rule: CalendarRule, ordinals: [Int])] = []
    for part in parts {
      // "2nd and 4th friday" is stored as two parts.
      if let ordinal = part.weekdayOrdinal, var last = clauses.last?.rule, last.weekdayOrdinal != nil {
        last.weekdayOrdinal = ordinal
        if last == part {
          clauses[clauses.count - 1].ordinals.append(ordinal)
          continue
        }
      }
      clauses.append((part, []))
    }
    return clauses
  }

  private var startWords: String {
    dayStride == nil && monthStride == nil ? "" : " from \(CivilDate(dayNumber: firstDay).iso)"
  }

  private func clauseWords(moreOrdinals: [Int], _ style: RuleStyle) -> String {
    let days = dayWords(moreOrdinals: moreOrdinals)
    let besideInterval = days == "day" ? "" : " " + Self.withoutPeriod(days)
    let leftOut = exceptions.map { " except " + Self.withoutPeriod($0.dayWords()) }.joined()
    if let step = stepThroughHour, days != "day" { return Span.seconds(step).spelling() + besideInterval + leftOut }
    if isHourly {
      let minutes = times.map { Vocabulary.clock($0).dropFirst() }.joined(separator: ",")
      return "\(days == "day" ? "hour" : days) at \(minutes)\(leftOut)"
    }
    if let window = windowWords(style) { return window + besideInterval + leftOut }
    let clocks = times.map { style.cycle.spelling(of: $0 % secondsPerDay) + ($0 < secondsPerDay ? "" : " next day") }
    return "\(days) \(style.list(clocks))\(leftOut)"
  }

  private var evenStep: Int? {
    let steps = Set(zip(times.dropFirst(), times).map(-))
    return steps.count == 1 && dayStride == nil ? steps.first.flatMap { $0 >= 60 ? $0 : nil } : nil
  }

  var stepThroughHour: Int? {
    evenStep.flatMap { isHourly && times[0] == 0 && times.count * $0 == 3600 ? $0 : nil }
  }

  /// Its times, if they are so many and so even that a range says them better than a list.
  var window: (step: Int, first: Int, last: Int)? {
    guard times.count > (runsOvernight ? 2 : 4), let step = evenStep, let first = times.first, let last = times.last,
      first < secondsPerDay, last - first < secondsPerDay
    else { return nil }
    return (step, first, last)
  }

  /// `30m 9:00-17:00`. An end in the night has a leading zero, which keeps it from being read as the afternoon.
  private func windowWords(_ style: RuleStyle) -> String? {
    guard let (step, first, last) = window else { return nil }
    let end = style.cycle.spelling(of: last % secondsPerDay, padded: runsOvernight)
    return "\(Span.seconds(step).spelling()) \(style.cycle.spelling(of: first))-\(end)"
  }

  private static func withoutPeriod(_ days: String) -> String {
    days.removingPrefix("month ") ?? days.removingSuffix(" of the month") ?? days.removingPrefix("day ") ?? days
  }

  private func dayWords(moreOrdinals: [Int] = []) -> String {
    guard listedDays.isEmpty else { return "listed day" }
    if let year, months.count == 1, times.isEmpty {
      let dates = days.map { CivilDate(year: year, month: months[0], day: $0).iso }
      return dates.joined(separator: ", ")
    }
    let monthWords = months.map { Vocabulary.short(month: $0) }.joined(separator: ",")
    let inMonths = (months.isEmpty ? "" : " in \(monthWords)") + (year.map { " in \($0)" } ?? "")
    let stride = monthStride.map { $0.isMultiple(of: 12) ? counted($0 / 12, "year") : counted($0, "month") }
    let lead = stride.map { $0 + " on the " } ?? ""
    if let workingDayOrdinal { return "\(lead)\(Vocabulary.ordinal(workingDayOrdinal)) working day\(inMonths)" }
    if let weekdayOrdinal, let weekday = weekdays.first {
      let ordinals = ([weekdayOrdinal] + moreOrdinals).map(Vocabulary.ordinal).joined(separator: " and ")
      return "\(lead)\(ordinals) \(Vocabulary.weekdays[weekday - 1])\(inMonths)"
    }
    if let dayStride {
      let period = dayStride.isMultiple(of: 7) ? counted(dayStride / 7, "week") : counted(dayStride, "day")
      return period + (weekdays.isEmpty ? "" : " \(weekdayWords)") + inMonths
    }
    guard !days.isEmpty else { return (weekdayWords.nonEmpty ?? "day") + inMonths }
    let onWeekdays = weekdays.isEmpty ? "" : " on \(weekdayWords)"
    if months.count == 1, days.count == 1, days[0] > 0, year == nil { return "\(monthWords) \(days[0])\(onWeekdays)" }
    if days == [-1], months.isEmpty, weekdays.isEmpty, stride == nil { return "last day of the month" }
    let dayList = days.map { Vocabulary.ordinal($0) + ($0 < 0 ? " day" : "") }.joined(separator: ",")
    return "\(stride ?? "month") on the \(dayList)\(onWeekdays)\(inMonths)"
  }

  private var weekdayWords: String { Vocabulary.short(weekdays: weekdays) }
}

extension Vocabulary {
  /// `mon-wed,fri`, for weekdays in ascending order.
  static func short(weekdays: [Int]) -> String {
    weekdays.ranges(dash: "-", name: short(weekday:)).joined(separator: ",")
  }
}

/// `1 week`, `2 weeks`. A rule is spelled in the grammar's words, which are not translated.
private func counted(_ count: Int, _ unit: String) -> String {
  "\(count) \(unit)\(count == 1 ? "" : "s")"
}
