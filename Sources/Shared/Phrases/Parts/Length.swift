internal import PopcueBasics
internal import PopcueModel
internal import PopcueTime

/// In ascending order of length.
enum TimeUnit: Comparable, CaseIterable, Sendable {
  case millisecond, second, minute, hour, workingDay, day, week, fortnight, month, quarter, year

  var name: String { names[0] }

  /// `1 week`, `2 weeks`, for a spelling that is suggested.
  func spelling(_ count: Int) -> String { "\(count) \(names[count == 1 ? 0 : 1])" }

  var names: [String] {
    switch self {
    case .millisecond: ["millisecond", "milliseconds", "ms", "msec", "msecs"]
    case .second: ["second", "seconds", "s", "sec", "secs"]
    case .minute: ["minute", "minutes", "m", "min", "mins"]
    case .hour: ["hour", "hours", "h", "hr", "hrs"]
    case .workingDay: ["working day", "business day", "work day", "workday", "weekday"].flatMap { [$0, $0 + "s"] }
    case .day: ["day", "days", "d"]
    case .week: ["week", "weeks", "w", "wk", "wks"]
    case .fortnight: ["fortnight", "fortnights"]
    case .month: ["month", "months", "mo", "mos", "mth", "mths"]
    case .quarter: ["quarter", "quarters"]
    case .year: ["year", "years", "y", "yr", "yrs"]
    }
  }
}

/// A length of time as it was written, which tells `1d` from `24h`, and a month from 30 days.
struct Length: Equatable, Sendable {
  private(set) var months: Double = 0
  private(set) var workingDays: Double = 0
  private(set) var days: Double = 0
  private(set) var seconds: Double = 0
  private(set) var smallestUnit: TimeUnit

  init(_ amount: Double, _ unit: TimeUnit) {
    smallestUnit = unit
    switch unit {
    case .millisecond: seconds = amount * 0.001
    case .second: seconds = amount
    case .minute: seconds = amount * 60
    case .hour: seconds = amount * 3600
    case .workingDay: workingDays = amount
    case .day: days = amount
    case .week: days = amount * 7
    case .fortnight: days = amount * 14
    case .month: months = amount
    case .quarter: months = amount * 3
    case .year: months = amount * 12
    }
  }

  /// ISO 8601: `P1Y2M`, `PT10M`.
  init?(iso scanner: inout Scanner) {
    guard scanner.skip(anyOf: "p", "P") else { return nil }
    func terms(_ units: KeyValuePairs<String, TimeUnit>) -> [Length] {
      units.compactMap { letter, unit in
        scanner.attempt { scanner in
          scanner.decimal().flatMap { scanner.skip(anyOf: letter, letter.uppercased()) ? Length($0, unit) : nil }
        }
      }
    }
    var found = terms(["y": .year, "m": .month, "w": .week, "d": .day])
    if scanner.skip(anyOf: "t", "T") { found += terms(["h": .hour, "m": .minute, "s": .second]) }
    guard let first = found.first else { return nil }
    self = found.dropFirst().reduce(first, +)
  }

  /// How long it lasts depends on where in the calendar it starts.
  var varies: Bool { months != 0 || workingDays != 0 }
  /// It counts days of the calendar, which keep the time on the clock.
  var countsDays: Bool { varies || abs(days) >= 1 }
  /// Without months and working days.
  var fixedSeconds: Double { days * 86_400 + seconds }
  /// ``fixedSeconds``, once it has been validated.
  var fixedSpan: Span { Span(seconds: fixedSeconds) ?? .zero }
  /// It was written in whole days or longer units.
  var isWholeDays: Bool { smallestUnit >= .workingDay && days == days.rounded() }

  static func + (a: Length, b: Length) -> Length {
    var sum = a
    sum.months += b.months
    sum.workingDays += b.workingDays
    sum.days += b.days
    sum.seconds += b.seconds
    sum.smallestUnit = min(a.smallestUnit, b.smallestUnit)
    return sum
  }

  static prefix func - (length: Length) -> Length {
    var negated = length
    for part in [\Self.months, \.workingDays, \.days, \.seconds] { negated[keyPath: part].negate() }
    return negated
  }

  /// After this, each part converts to an `Int` or a `Span`.
  func validate() throws {
    let years = abs(months) / 12 + (abs(workingDays) * 1.4 + abs(days) + abs(seconds) / 86_400) / 366
    guard years <= 1000 else { throw Failure(.overLimit, tr("the length is too long: the limit is 1,000 years")) }
    try refuse(unless: months == months.rounded(), tr("a part of a month has no fixed length"))
    try refuse(unless: workingDays == workingDays.rounded(), tr("working days are counted whole"))
  }

  func validateAsPeriod() throws {
    let (mostDays, mostMonths) = (Limits.dayStride, Limits.monthStride)
    try refuse(
      unless: days <= Double(mostDays),
      tr(mostDays, one: "the longest interval is \(mostDays) day", other: "the longest interval is \(mostDays) days"))
    try refuse(
      unless: months <= Double(mostMonths),
      tr(
        mostMonths, one: "the longest interval is \(mostMonths) month",
        other: "the longest interval is \(mostMonths) months"))
  }

  /// The day that its whole days and months lead to. ``rest`` is left to add.
  func day(after start: Int) -> Int {
    let day = CivilDate(dayNumber: start).adding(months: Int(months)).dayNumber + Int(days)
    return CivilDate.day(Int(workingDays), workingDaysAfter: day)
  }

  /// Without its working days.
  var onCalendar: CalendarSpan { CalendarSpan(months: Int(months), days: Int(days), rest: rest) }

  var rest: Span { Span(seconds: days.truncatingRemainder(dividingBy: 1) * 86_400 + seconds) ?? .zero }
}
