internal import PopcueBasics
internal import PopcueTime

enum DayPart: String, CaseIterable, Sendable {
  case morning, afternoon, evening, night

  /// Its time when no hour is given.
  var usualTime: Int {
    switch self {
    case .morning: Vocabulary.morning
    case .afternoon: 15 * 3600
    case .evening: Vocabulary.evening
    case .night: 20 * 3600
    }
  }

  /// Seconds from the start of its day, of which the small hours of a night are more than 24 hours.
  func seconds(at clock: ClockTime) throws -> Int {
    // People say "12pm tonight" for midnight.
    let isMidnight = (self == .evening || self == .night) && clock.hour == 12
    let isOpen = clock.half == nil && (1...12).contains(clock.hour)
    let readings = isOpen || isMidnight ? clock.readings : [clock.seconds]
    let candidates = readings + readings.map { $0 + secondsPerDay }
    guard let found = candidates.first(where: usualHours.contains) ?? candidates.first(where: possibleHours.contains)
    else {
      throw Refusal(.invalid, complaint(about: DateStyle.current.clock(clock.seconds, withSeconds: true)))
    }
    return found
  }

  private func complaint(about time: String) -> String {
    switch self {
    case .morning: tr("\(time) is not in the morning")
    case .afternoon: tr("\(time) is not in the afternoon")
    case .evening: tr("\(time) is not in the evening")
    case .night: tr("\(time) is not in the night")
    }
  }

  private var usualHours: Range<Int> {
    switch self {
    case .morning: 0..<12 * 3600
    case .afternoon: 12 * 3600..<20 * 3600
    case .evening: 15 * 3600..<25 * 3600
    case .night: 17 * 3600..<29 * 3600
    }
  }

  private var possibleHours: Range<Int> { self == .night ? 13 * 3600..<31 * 3600 : usualHours }
}
