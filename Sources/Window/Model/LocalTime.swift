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
    self.cycle = cycle ?? DateStyle.current.cycle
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
  package func clock(_ time: Int) -> String { DateStyle.current.clock(time, on: cycle) }

  /// `Tomorrow`, or `Friday, 1 January`.
  package func heading(day: Int) -> String { nearName(of: day) ?? date(day, isLong: true).asSentence }

  /// `Tomorrow`, or `Fri, 1 Jan`.
  package func shortHeading(day: Int) -> String { nearName(of: day) ?? date(day) }

  /// `Fri, 1 Jan`, with the year if it is not this one.
  package func date(_ day: Int, isLong: Bool = false) -> String {
    let isThisYear = CivilDate(dayNumber: day).year == CivilDate(dayNumber: today).year
    return DateStyle.current.date(CivilDate(dayNumber: day), isLong ? .long : .short, withYear: !isThisYear)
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

  private func nearName(of day: Int) -> String? {
    switch day - today {
    case -1: tr("Yesterday")
    case 0: tr("Today")
    case 1: tr("Tomorrow")
    default: nil
    }
  }
}
