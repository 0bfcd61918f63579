internal import PopcueModel

/// `twice a day`, `3 times a week`. It only confirms the days and times that are listed.
struct RuleRate: Sendable {
  private let count: Int
  let unit: TimeUnit

  init?(_ cursor: inout Cursor) {
    let isTwice = cursor.skip(.twice)
    guard let count = isTwice ? 2 : cursor.take(\.cardinal) else { return nil }
    let takesUnit = isTwice || cursor.skip(.timesPer)
    guard takesUnit || cursor.skip(.times), let unit = cursor.take({ $0.frequency ?? (takesUnit ? $0.unit : nil) }),
      [.day, .week, .month, .year].contains(unit)
    else { return nil }
    self.count = count
    self.unit = unit
  }

  func confirm(_ rule: CalendarRule?) throws {
    let counts = (rule?.parts ?? []).map { part in
      let daysOfMonth = max(1, part.days.count)
      let days = [.week: max(1, part.weekdays.count), .month: daysOfMonth, .year: daysOfMonth * part.months.count][unit]
      return (days ?? 1) * part.times.count
    }
    let agrees = unit == .day ? counts.allSatisfy { $0 == count } : counts.reduce(0, +) == count
    try refuse(unless: agrees, "it does not name \(count.counting("time")) in each \(unit.name)")
  }
}
