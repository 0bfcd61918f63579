/// One date and how often it comes again, in either order: `tomorrow 9am, repeat weekly`, `monthly on jan 15`.
enum RepeatedMoment {
  /// The rule that starts at that date, if `tokens` are such a pair.
  static func ruleSpelling(of tokens: [Token]) -> String? {
    guard let start = tokens.firstIndex(where: { $0.keyword == .every || $0.frequency != nil }) else { return nil }
    var cursor = Cursor(tokens, at: start)
    cursor.skip(.every)
    guard case .period(let period) = try? cursor.periodOrInterval(followsOf: false) else { return nil }
    let links: [Keyword?] = [.repeat, .and, .comma]
    let before = tokens[..<start].reversed().drop { links.contains($0.keyword) }.reversed()
    let rest = Array(before) + Array(cursor.rest.drop { links.contains($0.keyword) })
    guard !rest.contains(where: \.recurs), let moment = try? MomentPhrase(rest), moment.time.range == nil,
      namesOneDay(moment, that: period)
    else { return nil }
    return "\(tokens[start..<cursor.position].text) starting \(rest.text)"
  }

  /// A rule takes `friday` and `the 15th` as its own days, and `march 3` too if it is yearly.
  private static func namesOneDay(_ moment: MomentPhrase, that period: RulePeriod) -> Bool {
    let day = moment.day
    if let days = day.daysAhead { return days > 0 || !moment.time.isEmpty }
    guard day.month != nil else { return day.weekday != nil && moment.tokens[day.weekdayTokens].count > 1 }
    return !day.isRange && !moment.tokens.contains { $0.keyword == .in } && (period.months != 12 || day.year != nil)
  }
}
