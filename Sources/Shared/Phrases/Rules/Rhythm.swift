package import PopcueBasics
package import PopcueModel
package import PopcueTime

/// The beat of a rule that is being replaced: its period, and where in the calendar it falls.
///
/// "Every other monday" does not say which Mondays. A new rule with the same period keeps to those of the old one.
package struct Rhythm: Sendable {
  let rule: CalendarRule
  let next: WallTime

  /// `nil` if the rule has no date left.
  package init?(_ rule: CalendarRule, after now: Instant, in zone: Zone) {
    guard let date = rule.next(after: now, in: zone) else { return nil }
    let next = zone.wallTime(at: date)
    self.next = next
    self.rule = rule.parts.first { $0.matches(day: next.day) } ?? rule
  }

  /// Whether it has this period, of which one of the two numbers is 0.
  func hasPeriod(days: Int, months: Int) -> Bool {
    let namesDayOfMonth = !rule.days.isEmpty || rule.weekdayOrdinal != nil || rule.workingDayOrdinal != nil
    guard namesDayOfMonth else { return months == 0 && days == rule.dayStride ?? (rule.weekdays.isEmpty ? 1 : 7) }
    return months == rule.monthStride ?? (rule.months.isEmpty ? 1 : 12 / rule.months.count)
  }

  /// The first day of a rule of the same period. With weekdays that starts a week, and without it is a day that fires.
  func firstDay(withWeekdays: Bool) -> Int {
    if rule.dayStride != nil, rule.weekdays.isEmpty != withWeekdays { return rule.firstDay }
    return withWeekdays ? next.day + 1 - CivilDate.weekday(ofDay: next.day) : next.day
  }
}
