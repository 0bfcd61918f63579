internal import CPopcueGLib
package import PopcueBasics
internal import PopcueModel
package import PopcueRequests
package import PopcueTime

/// The present, and dates as this person's locale and clock write them.
package struct LocalTime: DateWording {
  package var now: Instant
  package var zone: Zone
  package var cycle: HourCycle
  var quietHours: QuietHours = QuietHours()
  private var pinnedZone: String?

  /// Without a `cycle`, the locale's applies.
  package init(_ context: TimeContext, cycle: HourCycle? = nil) {
    now = context.now
    zone = context.zone
    pinnedZone = context.pinnedZone
    self.cycle = cycle ?? LocalePatterns.current.cycle
  }

  /// For reading what is typed. Its messages then have dates like the rest of the window.
  package var context: TimeContext {
    var context = TimeContext(now: now, zone: zone)
    context.pinnedZone = pinnedZone
    context.wording = self
    return context
  }

  package var today: Int { day(of: now) }

  /// When the quiet that holds at `date` ends.
  func endOfQuiet(at date: Instant) -> Instant? { quietHours.end(ofQuietAt: date, systemZone: zone) }

  func heldDate(of pending: Pending) -> HeldDate? { HeldDate(of: pending, in: quietHours, context) }

  /// A time of day, in seconds, on a day.
  func instant(day: Int, time: Int) -> Instant { zone.instants(at: WallTime(day: day, time: time)).first }

  /// The day that `friday` or `jan 5` stands for.
  package func date(spelled spelling: String) throws -> CivilDate {
    try context.day(spelled: spelling) { date($0.dayNumber, isLong: true) }
  }

  package func day(of instant: Instant) -> Int { zone.wallTime(at: instant).day }
  package func clock(_ instant: Instant) -> String { clock(zone.wallTime(at: instant).time) }
  /// For seconds into the day.
  package func clock(_ time: Int) -> String { LocalePatterns.current.clock(time, cycle) }

  /// `Tomorrow`, or `Friday, 1 January`.
  package func heading(day: Int) -> String { nearName(of: day) ?? date(day, isLong: true) }

  /// `Tomorrow`, or `Fri, 1 Jan`.
  package func shortHeading(day: Int) -> String { nearName(of: day) ?? date(day) }

  /// `Fri, 1 Jan`, with the year if it is not this one.
  package func date(_ day: Int, isLong: Bool = false) -> String {
    let isThisYear = CivilDate(dayNumber: day).year == CivilDate(dayNumber: today).year
    return LocalePatterns.current.date(day, isLong: isLong, withYear: !isThisYear)
  }

  /// `Tomorrow, 09:00`, to stand alone.
  package func label(_ instant: Instant) -> String {
    "\(shortHeading(day: day(of: instant))), \(clock(instant))"
  }

  package func readable(_ instant: Instant, now: Instant) -> String { "\(date(day(of: instant))), \(clock(instant))" }

  package func day(of instant: Instant, now: Instant) -> String { date(day(of: instant)) }

  package func brief(_ instant: Instant, now: Instant) -> String {
    day(of: instant) == day(of: now) ? clock(instant) : readable(instant, now: now)
  }

  /// Monday is 1.
  package static func name(weekday: Int, isLong: Bool) -> String {
    // The first Monday after 1970 began is day 4.
    WallTime(day: 3 + weekday, time: 0).formatted(isLong ? "%A" : "%a")
  }

  private func nearName(of day: Int) -> String? {
    switch day - today {
    case -1: tr("Yesterday")
    case 0: tr("Today")
    case 1: tr("Tomorrow")
    default: nil
    }
  }
}

/// The C library has only a numeric date and a time with seconds, so the order of their parts is read from those.
private struct LocalePatterns {
  static let current = LocalePatterns()

  let cycle: HourCycle
  private let separator: String
  private let putsHalfFirst: Bool
  /// `nil` where the year comes first, and a date is best written as the locale has it.
  private let dayAndMonth: (pattern: String, beforeYear: String)?

  private init() {
    let sample = WallTime(day: CivilDate(year: 1999, month: 11, day: 22).dayNumber, time: 13 * 3600)
    let time = sample.formatted("%X")
    let date = sample.formatted("%x")
    cycle = time.contains("13") ? .twentyFour : .twelve
    separator = time.contains(".00") ? "." : ":"
    putsHalfFirst = sample.formatted("%p").nonEmpty.map(sample.formatted("%r").hasPrefix) ?? false
    dayAndMonth =
      switch date.split(whereSeparator: { !$0.isNumber }).first {
      case "22": (date.contains("22.") ? "%-d. MONTH" : "%-d MONTH", " ")
      case "11": ("MONTH %-d", ", ")
      default: nil
      }
  }

  func clock(_ time: Int, _ cycle: HourCycle) -> String {
    let wall = WallTime(seconds: time)
    guard cycle == .twelve else { return wall.formatted("%H\(separator)%M") }
    let half = wall.formatted("%p").trimmed.nonEmpty ?? (wall.time < 12 * 3600 ? tr("AM") : tr("PM"))
    let digits = wall.formatted("%-I\(separator)%M")
    return putsHalfFirst ? "\(half) \(digits)" : "\(digits) \(half)"
  }

  func date(_ day: Int, isLong: Bool, withYear: Bool) -> String {
    let wall = WallTime(day: day, time: 0)
    let weekday = isLong ? "%A" : "%a"
    guard let (pattern, beforeYear) = dayAndMonth else { return wall.formatted("%x " + weekday) }
    let date = pattern.replacing("MONTH", with: isLong ? "%B" : "%b") + (withYear ? beforeYear + "%Y" : "")
    return wall.formatted("\(weekday), \(date)")
  }
}

extension WallTime {
  fileprivate func formatted(_ pattern: String) -> String {
    guard let time = g_date_time_new_from_unix_utc(gint64(seconds)) else { return date.iso }
    defer { g_date_time_unref(time) }
    guard let text = g_date_time_format(time, pattern) else { return "" }
    defer { g_free(text) }
    return String(cString: text)
  }
}
