import Foundation
internal import PopcueBasics
internal import PopcueModel

extension CalendarRule {
  /// The rule that matches as Apple's calendar trigger does.
  init(_ components: DateComponents, repeats: Bool) throws {
    self.init()
    source = components.source
    shortMonth = .nextDay
    let calendar = components.calendar ?? .current
    let wanted = try components.checked().withMinimums(in: calendar)
    let isAnyDay = DateComponents.dateUnits.allSatisfy { wanted.value(for: $0) == nil }
    try setTimes(from: wanted, isAnyDay: isAnyDay)
    if isAnyDay { return }
    if [.gregorian, .iso8601].contains(calendar.identifier), wanted.era ?? 1 == 1, wanted.isLeapMonth != true,
      [wanted.weekOfMonth, wanted.weekOfYear, wanted.yearForWeekOfYear, wanted.dayOfYear, wanted.quarter].allSatisfy({
        $0 == nil
      }),
      wanted.month ?? 1 <= 12
    {
      year = wanted.year
      weekdayOrdinal = wanted.weekdayOrdinal
      months = wanted.month.map { [$0] } ?? []
      days = wanted.day.map { [$0] } ?? []
      weekdays = wanted.weekday.map { [($0 + 5) % 7 + 1] } ?? []
    } else {
      // Four are enough for one date, of which up to three may be past in the rule's zone.
      listedDays = DaySearch(for: wanted, in: calendar).days(limit: repeats ? Limits.listedDays : 4)
      guard !listedDays.isEmpty else { throw Failure(.neverFires, tr("no day to come matches the date components")) }
    }
  }

  private mutating func setTimes(from wanted: DateComponents, isAnyDay: Bool) throws {
    isHourly = isAnyDay && wanted.hour == nil
    microsecond = (wanted.nanosecond ?? 0) / 1000
    guard !isHourly || wanted.minute != nil || wanted.second != nil else {
      throw Failure(.neverFires, tr("the date components name no date, hour, minute or second"))
    }
    let minutes = wanted.minute.map { [$0] } ?? (isHourly ? Array(0..<60) : [0])
    times = minutes.map { (wanted.hour ?? 0) * 3600 + $0 * 60 + (wanted.second ?? 0) }
  }
}

extension DateComponents {
  fileprivate static let dateUnits: [Calendar.Component] = units.map(\.unit).filter {
    ![.hour, .minute, .second, .nanosecond].contains($0)
  }

  fileprivate func checked() throws -> DateComponents {
    let ranges: [Calendar.Component: ClosedRange<Int>] = [
      .month: 1...13, .day: 1...31, .hour: 0...23, .minute: 0...59, .second: 0...59, .nanosecond: 0...999_999_999,
      .weekday: 1...7, .weekdayOrdinal: -5...5, .quarter: 0...4, .era: 0...999,
    ]
    for (name, unit) in Self.units {
      guard let value = value(for: unit), !(ranges[unit] ?? 0...9999).contains(value) else { continue }
      throw Failure(.neverFires, tr("no date has the \(name) \(value)"))
    }
    return self
  }

  /// Gives the units of the date that are smaller than those given their minimum.
  fileprivate func withMinimums(in calendar: Calendar) -> DateComponents {
    var wanted = self
    // Components that were read off a date have a quarter of 0 on some systems.
    if quarter == 0 { wanted.quarter = nil }
    let namesWeek = weekOfYear != nil || weekOfMonth != nil
    if weekday == nil, day == nil, dayOfYear == nil {
      if weekOfMonth == 1 {
        wanted.day = 1
      } else if namesWeek || (yearForWeekOfYear != nil && month == nil) {
        wanted.weekday = calendar.firstWeekday
        if !namesWeek { wanted.weekOfYear = 1 }
      } else if let weekdayOrdinal, weekdayOrdinal > 0 {
        wanted.day = 7 * weekdayOrdinal - 6
      } else if year != nil || month != nil || wanted.quarter != nil {
        wanted.day = 1
      }
    }
    if month == nil, wanted.day != nil, weekOfYear == nil, dayOfYear == nil {
      wanted.month = wanted.quarter.map { 3 * $0 - 2 } ?? (year == nil ? nil : 1)
    }
    return wanted
  }
}

/// Walks through the days for a rule that only Foundation's calendars can judge.
private struct DaySearch {
  private static let longest = 41 * 366
  /// Some calendars are slow, so a search that has found enough stops after this.
  private static let longEnough = 20 * 366

  private let wanted: DateComponents
  private let units: [Calendar.Component]
  private var calendar: Calendar

  init(for wanted: DateComponents, in calendar: Calendar) {
    self.wanted = wanted
    self.calendar = calendar
    self.calendar.timeZone = .gmt
    // These two are worked out here, since Foundation has no negative ordinals and no quarters in most calendars.
    units = DateComponents.dateUnits.filter { wanted.value(for: $0) != nil && $0 != .weekdayOrdinal && $0 != .quarter }
  }

  func days(limit: Int) -> [Int] {
    var start = AppClock.now.unixSeconds / 86_400 - 1
    var end = start + Self.longest
    if let year = wanted.year ?? wanted.yearForWeekOfYear, calendar.identifier != .chinese {
      guard let first = calendar.date(from: DateComponents(era: wanted.era, year: year, month: 1, day: 1)) else {
        return []
      }
      let day = Int(first.timeIntervalSince1970 / 86_400)
      start = max(start, day - 400)
      end = day + 800
    }
    var found: [Int] = []
    var eve = components(of: start - 1)
    for day in stride(from: start, to: end, by: 1) {
      let today = components(of: day)
      if matches(today, on: day) || (today.day == 1 && overflows(eve, on: day - 1)) { found.append(day) }
      if found.count == limit || (found.count > 4 && day - start > Self.longEnough) { break }
      eve = today
    }
    return found
  }

  private func components(of day: Int) -> DateComponents {
    calendar.dateComponents(
      Set(units + [.month, .day]), from: Date(timeIntervalSince1970: (Double(day) + 0.5) * 86_400))
  }

  /// Whether the wanted day lies beyond this last day of a month.
  private func overflows(_ last: DateComponents, on day: Int) -> Bool {
    var stretched = last
    stretched.day = wanted.day
    return wanted.day ?? 0 > last.day ?? 0 && matches(stretched, on: day)
  }

  private func matches(_ date: DateComponents, on day: Int) -> Bool {
    guard units.allSatisfy({ date.value(for: $0) == wanted.value(for: $0) }) else { return false }
    if wanted.month != nil || wanted.isLeapMonth == true, (date.isLeapMonth ?? false) != (wanted.isLeapMonth ?? false) {
      return false
    }
    if let quarter = wanted.quarter, quarter != min(4, ((date.month ?? 0) + 2) / 3) { return false }
    guard let ordinal = wanted.weekdayOrdinal else { return true }
    guard ordinal < 0 else { return ordinal == ((date.day ?? 0) + 6) / 7 }
    return components(of: day - 7 * ordinal - 7).month == date.month
      && components(of: day - 7 * ordinal).month != date.month
  }
}
