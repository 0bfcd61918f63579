internal import PopcueBasics

/// A unit in which a length of time is written out in full. Its raw value is the grammar's word for it.
package enum SpanUnit: String {
  case second, minute, hour, day, week, month, year

  /// `2 days`, for a person to read.
  func inWords(_ count: Int) -> String {
    switch self {
    case .second: tr(count, one: "\(count) second", other: "\(count) seconds")
    case .minute: tr(count, one: "\(count) minute", other: "\(count) minutes")
    case .hour: tr(count, one: "\(count) hour", other: "\(count) hours")
    case .day: tr(count, one: "\(count) day", other: "\(count) days")
    case .week: tr(count, one: "\(count) week", other: "\(count) weeks")
    case .month: tr(count, one: "\(count) month", other: "\(count) months")
    case .year: tr(count, one: "\(count) year", other: "\(count) years")
    }
  }

  /// The same for "in 2 days" and "2 days ago", where some languages need another case.
  func asDistance(_ count: Int) -> String {
    switch self {
    case .second: tr(count, one: "\(count) second", other: "\(count) seconds", context: "with in or ago")
    case .minute: tr(count, one: "\(count) minute", other: "\(count) minutes", context: "with in or ago")
    case .hour: tr(count, one: "\(count) hour", other: "\(count) hours", context: "with in or ago")
    case .day: tr(count, one: "\(count) day", other: "\(count) days", context: "with in or ago")
    case .week: tr(count, one: "\(count) week", other: "\(count) weeks", context: "with in or ago")
    case .month: tr(count, one: "\(count) month", other: "\(count) months", context: "with in or ago")
    case .year: tr(count, one: "\(count) year", other: "\(count) years", context: "with in or ago")
    }
  }

  /// `every day`, `every 2 days`.
  package func every(_ count: Int) -> String {
    switch self {
    case .second where count == 1: tr("every second")
    case .second: tr(count, one: "every \(count) second", other: "every \(count) seconds")
    case .minute where count == 1: tr("every minute")
    case .minute: tr(count, one: "every \(count) minute", other: "every \(count) minutes")
    case .hour where count == 1: tr("every hour")
    case .hour: tr(count, one: "every \(count) hour", other: "every \(count) hours")
    case .day where count == 1: tr("every day")
    case .day: tr(count, one: "every \(count) day", other: "every \(count) days")
    case .week where count == 1: tr("every week")
    case .week: tr(count, one: "every \(count) week", other: "every \(count) weeks")
    case .month where count == 1: tr("every month")
    case .month: tr(count, one: "every \(count) month", other: "every \(count) months")
    case .year where count == 1: tr("every year")
    case .year: tr(count, one: "every \(count) year", other: "every \(count) years")
    }
  }

  /// `every weekday`, `every 2 weeks on Mon, Fri`.
  package static func every(weeks: Int, on weekdays: some Collection<Int>) -> String {
    let days = DayNames.weekdays(weekdays)
    guard weeks == 1 else { return tr("\(week.every(weeks)) on \(days)", context: "weeks and their weekdays") }
    return Set(weekdays) == Set(1...5) ? tr("every weekday") : tr("every \(days)", context: "weekdays")
  }

  /// `2 days`, as the grammar reads it.
  func spelling(_ count: Int) -> String { "\(count) \(rawValue)\(count == 1 ? "" : "s")" }
}
