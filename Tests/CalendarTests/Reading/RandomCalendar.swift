import PopcueBasics
import PopcueICalendar
import PopcueModel
import PopcueTestSupport
import PopcueTime

/// Makes up a repeating event with a zone, exceptions, changed occurrences and alarms.
struct RandomCalendar {
  private static let zones = [
    "Europe/Berlin", "Europe/London", "America/New_York", "America/Santiago", "Australia/Lord_Howe", "Asia/Kolkata",
  ]
  private static let weekdays = ["MO", "TU", "WE", "TH", "FR", "SA", "SU"]

  private var random: SeededGenerator
  private let home: Zone
  private let range: Range<Instant>
  /// `nil` for a floating or an all-day event.
  private let zoneName: String?
  private let isAllDay: Bool
  let zone: Zone

  init(number: Int, home: Zone, range: Range<Instant>) throws {
    var random = SeededGenerator(stream: number)
    isAllDay = random.oneIn(6)
    let isFloating = isAllDay ? true : random.oneIn(8)
    zoneName = isFloating ? nil : random.oneIn(8) ? "UTC" : random.pick(Self.zones)
    self.random = random
    self.home = home
    self.range = range
    zone = try zoneName.map(Zone.init(named:)) ?? home
  }

  mutating func text() throws -> String {
    let day = home.wallTime(at: range.lowerBound).day + random.number(-400..<100)
    let first = WallTime(day: day, time: isAllDay ? 0 : random.number(0..<96) * 900)
    let length = isAllDay ? random.number(1..<4) * secondsPerDay : random.pick([0, 900, 3600, 9 * 3600])
    let (rule, isOnceADay) = rule(from: first)
    var master = times(first, length) + ["SUMMARY:Series", "RRULE:" + rule]
    // The oracle takes a time in UTC for the same digits on the event's clock too, and so would confuse two times of a day.
    let walls = try isOnceADay ? occurrences(of: master).shuffled(using: &random) : []
    master += walls.prefix(random.number(0..<3)).map { line("EXDATE", $0, mayUseUTC: true) }
    if isOnceADay, random.oneIn(4) {
      master.append(line("RDATE", WallTime(day: day + random.number(1..<500), time: first.time)))
    }
    let changes = walls.dropFirst(3).prefix(random.number(0..<3)).map { change(of: $0, length: length) }
    return ICS.calendar(([master + alarms()] + changes).map { ICS.component("VEVENT", ["UID:u"] + $0) })
  }

  private mutating func rule(from first: WallTime) -> (text: String, isOnceADay: Bool) {
    let frequency = random.pick(
      ["DAILY", "WEEKLY", "WEEKLY", "MONTHLY", "MONTHLY", "YEARLY"] + (isAllDay ? [] : ["HOURLY"]))
    var parts = [
      "FREQ=" + frequency, "INTERVAL=\(frequency == "HOURLY" ? random.pick([5, 7, 11]) : random.pick([1, 1, 1, 2, 3]))",
    ]
    parts += days(for: frequency)
    // The oracle miscounts the last week of some years if weeks do not start on Monday.
    if frequency != "YEARLY", random.oneIn(3) { parts.append("WKST=" + random.pick(Self.weekdays)) }
    let hasHours = !isAllDay && random.oneIn(6)
    if hasHours { parts.append("BYHOUR=" + some(Array(0..<24), 2..<6)) }
    if hasHours, random.oneIn(2) { parts.append("BYMINUTE=" + some([0, 10, 45], 1..<3)) }
    if random.oneIn(4) {
      parts.append("COUNT=\(random.number(1..<150))")
    } else if random.oneIn(3) {
      let end = WallTime(
        day: first.day + random.number(0..<500), time: first.time + random.pick([0, 0, -1, 3600]) * (isAllDay ? 0 : 1))
      parts.append("UNTIL=" + (zoneName == nil ? digits(end) : ICS.utc(zone.instants(at: end).first)))
    }
    return (parts.joined(separator: ";"), frequency != "HOURLY" && !hasHours)
  }

  /// Every choice has dates, since the oracle would search to the year 9999 for one that has none.
  private mutating func days(for frequency: String) -> [String] {
    let byDay = "BYDAY=" + some(Self.weekdays, 1..<5)
    let byOrdinal =
      "BYDAY=" + some([1, 2, 4, -1, -2].flatMap { number in ["MO", "FR"].map { "\(number)\($0)" } }, 1..<3)
    let byMonthDay = "BYMONTHDAY=" + some([1, 13, 15, 28, -1, -3], 1..<3)
    let byMonth = "BYMONTH=" + some([1, 3, 5, 10, 12], 1..<4)
    let byPosition = ["BYDAY=" + some(Self.weekdays, 2..<6), "BYSETPOS=" + some([1, 2, -1, -2], 1..<3)]
    switch frequency {
    case "WEEKLY": return random.pick([[], [byDay], [byDay], [byDay, byMonth], byPosition])
    case "MONTHLY": return random.pick([[], [byOrdinal], [byMonthDay], ["BYMONTHDAY=31,30"], [byDay], byPosition])
    case "YEARLY":
      let byWeek = "BYWEEKNO=" + some([1, 2, 13, 44, 52, 53, -1], 2..<4)
      let byYearDay = "BYYEARDAY=" + some([1, 60, 100, 365, -1, -300], 1..<4)
      return random.pick([
        [], [byMonth], [byMonth, byOrdinal], [byOrdinal], [byMonthDay], [byWeek, byDay], [byYearDay], byPosition,
      ])
    default: return random.pick([[], [], [byDay], [byMonth], [byMonthDay]])
    }
  }

  private mutating func change(of wall: WallTime, length: Int) -> [String] {
    let moved = WallTime(
      seconds: wall.seconds + random.number(-2..<3) * secondsPerDay + (isAllDay ? 0 : random.pick([0, 1800, -7200])))
    let isRange = random.oneIn(5)
    let id = line("RECURRENCE-ID" + (isRange ? ";RANGE=THISANDFUTURE" : ""), wall, mayUseUTC: !isRange)
    let status = random.oneIn(5) ? ["STATUS:CANCELLED"] : []
    return times(moved, length) + [id, "SUMMARY:Changed \(wall.day)", "SEQUENCE:1"] + status + alarms()
  }

  private mutating func alarms() -> [String] {
    (0..<random.number(0..<3)).map { _ in
      let trigger = random.pick([":-PT10M", ":-P1D", ":PT0S", ":-P1W", ":-P1DT2H", ";RELATED=END:-PT5M", ":PT9H"])
      return random.oneIn(5) ? ICS.alarm(trigger, "REPEAT:2", "DURATION:PT5M") : ICS.alarm(trigger)
    }
  }

  /// Exceptions and changes have to name real occurrences, so those come from Popcue. The oracle still judges them.
  private func occurrences(of master: [String]) throws -> [WallTime] {
    var contents = CalendarContents(in: home)
    try contents.add(Array(ICS.calendar(ICS.component("VEVENT", ["UID:u"] + master)).utf8), from: "")
    return try contents.events(in: range, for: []) { _ in false }.map { zone.wallTime(at: $0.times.start) }
  }

  private mutating func times(_ start: WallTime, _ length: Int) -> [String] {
    [line("DTSTART", start), line("DTEND", WallTime(seconds: start.seconds + length))]
  }

  private mutating func line(_ name: String, _ wall: WallTime, mayUseUTC: Bool = false) -> String {
    guard let zoneName else { return name + (isAllDay ? ";VALUE=DATE:" : ":") + digits(wall) }
    let usesUTC = zoneName == "UTC" || (mayUseUTC && random.oneIn(3))
    return usesUTC ? "\(name):\(ICS.utc(zone.instants(at: wall).first))" : "\(name);TZID=\(zoneName):\(digits(wall))"
  }

  private func digits(_ wall: WallTime) -> String { String(ICS.spelling(wall).prefix(isAllDay ? 8 : 15)) }

  private mutating func some<T>(_ items: [T], _ counts: Range<Int>) -> String {
    let count = random.number(counts)
    return items.shuffled(using: &random).prefix(count).map { "\($0)" }.joined(separator: ",")
  }
}
