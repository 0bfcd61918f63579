internal import PopcueBasics
internal import PopcueTime

/// The value of an `RRULE` (RFC 5545, section 3.3.10). An empty list allows any value.
///
/// libical's iterator is used only for calendars other than the Gregorian. It gives wrong dates for a weekly
/// `BYSETPOS`, for `BYWEEKNO=1`, for an unsorted `BYHOUR`, for a yearly `BYMONTHDAY` and for an hourly `BYHOUR`, and one
/// call to it can take many seconds and cannot be stopped.
struct RecurrenceRule {
  enum Frequency: String {
    case secondly = "SECONDLY"
    case minutely = "MINUTELY"
    case hourly = "HOURLY"
    case daily = "DAILY"
    case weekly = "WEEKLY"
    case monthly = "MONTHLY"
    case yearly = "YEARLY"
  }

  /// An item of `BYDAY`, such as `-1FR`. Monday is 1.
  struct Weekday {
    let day: Int
    var ordinal: Int?
  }

  private static let dayNames = ["MO", "TU", "WE", "TH", "FR", "SA", "SU"]

  let text: String
  private(set) var frequency: Frequency = .daily
  private(set) var interval: Int = 1
  private(set) var count: Int?
  private(set) var until: WrittenTime?
  private(set) var firstWeekday: Int = 1
  private(set) var months: [Int] = []
  private(set) var weeks: [Int] = []
  private(set) var yearDays: [Int] = []
  private(set) var monthDays: [Int] = []
  private(set) var weekdays: [Weekday] = []
  private(set) var hours: [Int] = []
  private(set) var minutes: [Int] = []
  private(set) var seconds: [Int] = []
  private(set) var positions: [Int] = []
  /// The rule counts in another calendar, such as the Chinese (RFC 7529).
  let hasOwnScale: Bool

  init(_ line: ContentLine) throws {
    text = line.word.filter { !$0.isWhitespace }
    let parts = text.pieces(separatedBy: ";").compactMap { $0.splitOnce(at: "=") }.filter { !$0.tail.isEmpty }
    hasOwnScale = parts.contains { $0.head == "RSCALE" }
    guard !hasOwnScale else { return }
    try require(parts.contains { $0.head == "FREQ" }, tr("its rule \(text.quoted) has no FREQ"))
    for (name, value) in parts where !name.hasPrefix("X-") {
      try require(take(name, value), tr("its rule has \("\(name)=\(value)".quoted), which cannot be read"))
    }
  }

  /// The rule with what it leaves open taken from its first date, such as the weekday of a weekly rule.
  func completed(from start: WallTime) -> RecurrenceRule {
    guard weeks.isEmpty, yearDays.isEmpty, monthDays.isEmpty, weekdays.isEmpty else { return self }
    var rule = self
    if frequency == .yearly, months.isEmpty { rule.months = [start.date.month] }
    if frequency == .yearly || frequency == .monthly { rule.monthDays = [start.date.day] }
    if frequency == .weekly { rule.weekdays = [Weekday(day: start.date.weekday)] }
    return rule
  }

  /// Returns false if the part is unknown or out of range.
  private mutating func take(_ name: String, _ value: String) -> Bool {
    let items = Set(value.pieces(separatedBy: ",").filter { !$0.isEmpty })
    func set<T>(_ field: inout T, _ read: T?) -> Bool {
      field = read ?? field
      return read != nil
    }
    func numbers(_ range: ClosedRange<Int>) -> [Int]? {
      let read = items.compactMap { Int($0) }.filter { range.contains($0) && ($0 != 0 || range.lowerBound == 0) }
      return read.count == items.count ? Set(read).sorted() : nil
    }
    switch name {
    case "FREQ": return set(&frequency, Frequency(rawValue: value))
    case "INTERVAL": return set(&interval, numbers(1...1_000_000)?.first)
    // Some programs write a count of -1 for a rule that has none.
    case "COUNT": return set(&count, Int(value).map { $0 < 0 ? nil : $0 })
    case "UNTIL": return set(&until, (try? WrittenTime(value)).map(Optional.some))
    case "WKST": return set(&firstWeekday, Self.weekday(value)?.day)
    case "BYMONTH": return set(&months, numbers(1...12))
    case "BYWEEKNO": return set(&weeks, numbers(-53...53))
    case "BYYEARDAY": return set(&yearDays, numbers(-366...366))
    case "BYMONTHDAY": return set(&monthDays, numbers(-31...31))
    case "BYHOUR": return set(&hours, numbers(0...23))
    case "BYMINUTE": return set(&minutes, numbers(0...59))
    case "BYSECOND": return set(&seconds, numbers(0...60))
    case "BYSETPOS": return set(&positions, numbers(-366...366))
    case "BYDAY":
      weekdays = items.compactMap(Self.weekday)
      return weekdays.count == items.count
    default: return false
    }
  }

  private static func weekday(_ item: String) -> Weekday? {
    guard let index = dayNames.firstIndex(of: String(item.suffix(2))), item.count <= 5 else { return nil }
    guard item.count > 2 else { return Weekday(day: index + 1) }
    return Int(item.dropLast(2)).flatMap { (1...53).contains(abs($0)) ? Weekday(day: index + 1, ordinal: $0) : nil }
  }
}
