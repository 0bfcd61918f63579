internal import PopcueBasics
internal import PopcueModel
internal import PopcueTime

/// `twice a day`, `3 times a week`. It only confirms the days and times that are listed.
struct RuleRate: Sendable {
  private let count: Int
  let unit: TimeUnit

  init?(_ cursor: inout Cursor) {
    let named = cursor.skip(.twice) ? 2 : cursor.skip(.thrice) ? 3 : nil
    guard let count = named ?? cursor.take(\.cardinal) else { return nil }
    let takesUnit = named != nil || cursor.skip(.timesPer)
    guard takesUnit || cursor.skip(anyOf: .times, .x) else { return nil }
    let isPer = takesUnit || cursor.skip(anyOf: .slash, .every)
    guard let unit = cursor.take({ $0.frequency ?? (isPer ? $0.unit : nil) }),
      [.day, .week, .month, .year].contains(unit)
    else { return nil }
    self.count = count
    self.unit = unit
  }

  /// Where the phrase lists none, the refusal asks for them.
  func confirm(_ rule: CalendarRule?, of items: [RuleItem], in phrase: [Token]) throws {
    let counts = (rule?.parts ?? []).map { part in
      let daysOfMonth = max(1, part.days.count)
      let days = [.week: max(1, part.weekdays.count), .month: daysOfMonth, .year: daysOfMonth * part.months.count][unit]
      return (days ?? 1) * part.times.count
    }
    let agrees = unit == .day ? counts.allSatisfy { $0 == count } : counts.reduce(0, +) == count
    guard !agrees else { return }
    guard !items.contains(where: { $0.isDayOrTime && $0.isAboutDays == (unit != .day) }) else {
      throw Refusal(.invalid, disagreement)
    }
    let lead = phrase.text + (unit == .day ? " at " : " on ")
    throw Refusal(
      .invalid, unit == .day ? tr("it does not say at which times") : tr("it does not say on which days"),
      try: evenSpreads.map { lead + Self.spelling(ofList: $0) }, template: lead + Advice.gap)
  }

  private var disagreement: String {
    switch unit {
    case .day:
      tr(count, one: "it does not name \(count) time in each day", other: "it does not name \(count) times in each day")
    case .week:
      tr(
        count, one: "it does not name \(count) time in each week",
        other: "it does not name \(count) times in each week")
    case .month:
      tr(
        count, one: "it does not name \(count) time in each month",
        other: "it does not name \(count) times in each month")
    default:
      tr(
        count, one: "it does not name \(count) time in each year",
        other: "it does not name \(count) times in each year")
    }
  }

  /// `a, b and c`, in the grammar's words. The list has at least two items.
  private static func spelling(ofList items: [String]) -> String {
    "\(items.dropLast().joined(separator: ", ")) and \(items[items.count - 1])"
  }

  /// Times or days, as many as it counts.
  private var evenSpreads: [[String]] {
    func spread(_ range: ClosedRange<Int>, in spelling: (Int) -> String) -> [String] {
      guard (2...min(range.count, 12)).contains(count) else { return [] }
      return (0..<count).map { spelling(range.lowerBound + $0 * (range.count - 1) / (count - 1)) }
    }
    let spreads: [[String]] =
      switch unit {
      case .day: [8...20, 9...21, 9...18].map { spread($0) { Vocabulary.shortClock($0 * 3600) } }
      case .week: (count == 2 ? [1...4, 2...5] : [1...5, 1...7]).map { spread($0, in: Vocabulary.short(weekday:)) }
      case .month: [spread(1...(count == 2 ? 15 : 22), in: Vocabulary.ordinal)]
      default: [spread(1...13 - 12 / max(1, count)) { Vocabulary.short(month: $0) + " 1" }]
      }
    return spreads.filter { !$0.isEmpty }
  }
}
