internal import PopcueBasics
internal import PopcueModel
internal import PopcueTime

/// The days that a clause names, or that it leaves out.
struct DaySelection: Sendable {
  private(set) var weekdays: [Int] = []
  private var daysOfMonth: [DayOfMonth] = []
  private var dates: [WrittenDate] = []
  private var months: [Int] = []
  /// "Fridays and the 13th", as opposed to "friday the 13th".
  private var addsWeekdays = false

  var isEmpty: Bool { months.isEmpty && !namesDays }
  var namesDays: Bool { !weekdays.isEmpty || namesDaysOfMonth }
  var namesDaysOfMonth: Bool { !daysOfMonth.isEmpty || !dates.isEmpty }

  /// Whether `item` is of a kind that it has none of yet.
  func lacksKind(of item: DayItem) -> Bool {
    switch item {
    case .weekdays: weekdays.isEmpty
    case .daysOfMonth, .dates: !namesDaysOfMonth
    case .months: months.isEmpty
    }
  }

  mutating func add(_ item: DayItem, joint: RuleItem.Joint) {
    if case .months(let found) = item {
      months += found
      return
    }
    if joint == .and, namesDays, lacksKind(of: item) { addsWeekdays = true }
    if case .weekdays(let found) = item { weekdays += found }
    if case .daysOfMonth(let found) = item { daysOfMonth += found }
    if case .dates(let found) = item { dates += found }
  }

  /// Rules without times, which together match these days. There is at least one.
  func rules() throws -> [CalendarRule] {
    for day in daysOfMonth { try day.validate() }
    var numbers: [Int] = []
    var counted: [CalendarRule] = []
    for day in daysOfMonth {
      if case .day(let number) = day { numbers.append(number) } else { counted.append(CalendarRule(day)) }
    }
    try refuse(
      unless: counted.isEmpty || weekdays.isEmpty,
      tr("it is unclear which of its weekdays are counted. Put ';' between them"))
    for index in counted.indices { counted[index].months = months }
    var rules = try dateRules(numbers) + counted
    if rules.isEmpty || addsWeekdays {
      rules.append(.with { $0.months = months })
      rules[rules.count - 1].weekdays = weekdays
    } else if !weekdays.isEmpty {
      for index in rules.indices { rules[index].weekdays = weekdays }
    }
    return rules
  }

  /// Days and months on their own go with a date's month and day: `jan 1st and 15th`, `jan, jul 1`.
  private func dateRules(_ numbers: [Int]) throws -> [CalendarRule] {
    guard !numbers.isEmpty || (!months.isEmpty && !dates.isEmpty) else { return groupedDates }
    var rule = CalendarRule()
    rule.months = months + dates.map(\.month)
    rule.days = numbers + dates.map(\.day)
    let isRelated = Set(dates.map(\.month)).count < 2 || Set(dates.map(\.day)).count < 2
    try refuse(
      unless: isRelated && dates.allSatisfy { $0.year == nil }, tr("it is unclear which days go with which months"))
    let longest = rule.months.map { CivilDate.days(inMonth: $0, of: 2000) }.max() ?? 31
    if let day = rule.days.first(where: { abs($0) > longest }) {
      throw Refusal(.invalid, tr("\(DayNames.month(rule.months[0])) has no day \(abs(day))"))
    }
    return [rule]
  }

  /// One rule for the months of a year that have the same days.
  private var groupedDates: [CalendarRule] {
    let byMonth = Dictionary(grouping: dates) { ($0.year ?? 0) * 12 + $0.month - 1 }
    var rules: [CalendarRule] = []
    for (_, dates) in byMonth.sorted(by: { $0.key < $1.key }) {
      let days = Set(dates.map(\.day)).sorted()
      if let index = rules.firstIndex(where: { $0.days == days && $0.year == dates[0].year }) {
        rules[index].months.append(dates[0].month)
      } else {
        var rule = CalendarRule()
        rule.year = dates[0].year
        rule.months = [dates[0].month]
        rule.days = days
        rules.append(rule)
      }
    }
    return rules
  }
}
