internal import PopcueBasics
internal import PopcueTime

extension Cursor {
  /// `day`, `other week`, `20m`, `3 months`.
  mutating func periodOrInterval(followsOf: Bool) throws -> RuleItem.Kind? {
    let start = position
    if skip(.biweekly) {
      throw refusal(
        .invalid, since: start, tr("it could mean every other week, or twice a week"), try: ["other week"])
    }
    if skip(.nightly) { return .time(.dayPart(.night)) }
    if let length = try attempt({ try $0.lengthOfPeriod() }) { return try Self.kind(of: length) }
    if let weeks = attempt({ $0.weeksBeforeWeekday() }) { return .period(RulePeriod(unit: .week, count: weeks)) }
    var ahead = self
    let count = ahead.skip(.other) ? 2 : 1
    if count == 2, ahead.next?.dayPart != nil {
      self = ahead
      return .period(RulePeriod(unit: .day, count: 2))
    }
    guard !ahead.seesClock, ahead.lookingAhead({ $0.pastHour() }) == nil,
      let unit = ahead.take({ $0.frequency ?? $0.unit }), unit != .workingDay
    else { return nil }
    self = ahead
    guard unit < .day else { return .period(RulePeriod(unit: unit, count: count, followsOf: followsOf)) }
    return .interval(Length(Double(count) + (addedFraction() ?? 0), unit))
  }

  /// Not the start of `10 minutes past 9`, and not the hour and days of `9 weekdays`.
  private mutating func lengthOfPeriod() throws -> Length? {
    let start = position
    guard let length = try length(passingCommas: false), length.workingDays == 0,
      ![.past, .to, .after, .before].contains(next?.keyword)
    else { return nil }
    try refuseCycle(after: length, since: start)
    return length
  }

  /// `25m, 5m` is meant as work and rest in turn, and never as their sum.
  private func refuseCycle(after first: Length, since start: Int) throws {
    var ahead = self
    let isListed = ahead.skip(anyOf: .comma, .and, .slash, .plus)
    ahead.skip(.and)
    guard !ahead.seesClock || first.smallestUnit == .hour, let second = try? ahead.length(), !first.varies,
      !second.varies, ahead.isAtEnd || isListed, ahead.next?.keyword != .dash,
      first.isWholeDays == second.isWholeDays
    else { return }
    try (first + second).validate()
    throw ahead.refusal(
      .invalid, since: start, tr("\(ahead.text(since: start).quoted) is two lengths, and a rule has one interval"),
      try: [text(since: start), (first + second).onCalendar.spelling()])
  }

  /// The first word of `other monday` and `3 fridays`.
  private mutating func weeksBeforeWeekday() -> Int? {
    if skip(.other) { return next?.weekday != nil || next?.keyword == .weekend ? 2 : nil }
    guard previous == nil || previous?.keyword == .every,
      let count = take(\.cardinal)
    else { return nil }
    return next?.weekday != nil && next?.isPlural == true && count <= 5 ? count : nil
  }

  private static func kind(of length: Length) throws -> RuleItem.Kind {
    guard length.isWholeDays || length.varies else { return .interval(length) }
    try refuse(unless: length.months == 0 || length.fixedSeconds == 0, tr("months do not go with days or hours"))
    try length.validateAsPeriod()
    try length.validate()
    let unit: TimeUnit = length.varies ? .month : .day
    return .period(RulePeriod(unit: unit, count: Int(length.months + length.days), isCounted: true))
  }
}
