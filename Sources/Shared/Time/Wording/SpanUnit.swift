internal import PopcueBasics

/// A unit in which a length of time is written out in full. Its raw value is the grammar's word for it.
enum SpanUnit: String {
  case second, minute, hour, day, month

  /// `2 days`, for a person to read.
  func inWords(_ count: Int) -> String {
    switch self {
    case .second: tr(count, one: "\(count) second", other: "\(count) seconds")
    case .minute: tr(count, one: "\(count) minute", other: "\(count) minutes")
    case .hour: tr(count, one: "\(count) hour", other: "\(count) hours")
    case .day: tr(count, one: "\(count) day", other: "\(count) days")
    case .month: tr(count, one: "\(count) month", other: "\(count) months")
    }
  }

  /// `2 days`, as the grammar reads it.
  func spelling(_ count: Int) -> String { "\(count) \(rawValue)\(count == 1 ? "" : "s")" }
}
