/// One thing that a rule names, and how it is joined to the one before.
struct RuleItem: Sendable {
  enum Kind: Sendable {
    case period(RulePeriod)
    case interval(Length)
    case days(DayItem)
    case time(TimeItem)
    case except
  }

  /// In ascending order of strength.
  enum Joint: Comparable, Sendable { case space, comma, and }

  let kind: Kind
  let joint: Joint
  /// The index of its first token.
  let position: Int

  /// The clock times that it names.
  var clocks: [ClockTime] {
    switch kind {
    case .time(.clock(let clock)): [clock]
    case .time(.window(let window)): [window.start, window.end]
    default: []
    }
  }

  /// Whether it says on which days, as opposed to when in the day.
  var isAboutDays: Bool {
    switch kind {
    case .period, .days, .except: true
    case .interval, .time: false
    }
  }
}

enum DayItem: Sendable {
  case weekdays([Int])
  case daysOfMonth([DayOfMonth])
  case dates([WrittenDate])
  case months([Int])
}

enum TimeItem: Sendable {
  case clock(ClockTime)
  case window(ClockRange)
  case dayPart(DayPart)
  /// Seconds past each hour.
  case pastHour(Int)
}

/// `day`, `other week`, `3 months`.
struct RulePeriod: Equatable, Sendable {
  var unit: TimeUnit
  var count: Int = 1
  /// `2 weeks`, as opposed to `other week`.
  var isCounted: Bool = false
  /// As in `first day of the year`.
  var followsOf: Bool = false

  var length: Length { Length(Double(count), unit) }
  var days: Int { Int(length.days) }
  var months: Int { Int(length.months) }

  /// With no day and no time named, it fires at the time of day at which it was made.
  var keepsTimeOfDay: Bool { isCounted || unit == .week || unit == .fortnight }
}
