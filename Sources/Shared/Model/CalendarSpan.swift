package import PopcueBasics

/// A length of time whose months and days are counted on the calendar, so that adding them keeps the time of day.
///
/// It tells `1d` from `24h`, which differ by an hour when the clocks change.
package struct CalendarSpan: Hashable, Comparable, Sendable {
  package let months: Int
  package let days: Int
  /// The remainder beyond the months and days, which is counted as elapsed time.
  package let rest: Span

  package init(months: Int = 0, days: Int = 0, rest: Span = .zero) {
    self.months = months
    self.days = days
    self.rest = rest
  }

  /// Each whole day of `span` becomes a day of the calendar.
  package init(_ span: Span) {
    let days = Int(span.microseconds / Span.days(1).microseconds)
    self.init(days: days, rest: span - .days(days))
  }

  /// The approximate length, in which a month counts as 30 days. Use it only for comparing.
  package var roughly: Span { .days(months * 30 + days) + rest }

  package static func < (a: CalendarSpan, b: CalendarSpan) -> Bool {
    (a.roughly, a.months, a.days) < (b.roughly, b.months, b.days)
  }

  package static prefix func - (span: CalendarSpan) -> CalendarSpan {
    CalendarSpan(months: -span.months, days: -span.days, rest: .zero - span.rest)
  }
}

/// A calendar span is written as a number of seconds if that reads back the same, and otherwise as a dictionary of its
/// months, days and seconds.
extension CalendarSpan: ValueConvertible {
  private struct Parts: Record {
    var months = 0
    var days = 0
    var seconds: Span?

    mutating func map(_ field: inout FieldMap) {
      field("months", &months)
      field("days", &days)
      field("seconds", &seconds)
    }
  }

  package init(_ value: Value, strict: Bool) throws {
    guard value.fields != nil else {
      self.init(try Span(value, strict: strict))
      return
    }
    let parts = try Parts(value, strict: strict)
    guard (0...12_000).contains(parts.months), (0...366_000).contains(parts.days), parts.seconds ?? .zero >= .zero
    else {
      throw Failure(.invalid, tr("months, days and seconds run from 0 up to 1,000 years"))
    }
    self.init(months: parts.months, days: parts.days, rest: parts.seconds ?? .zero)
  }

  package var value: Value {
    guard self != CalendarSpan(roughly) else { return roughly.value }
    return Parts(months: months, days: days, seconds: rest == .zero ? nil : rest).value
  }
}
