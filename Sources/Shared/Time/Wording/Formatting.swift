package import PopcueBasics

extension CivilDate {
  package var iso: String { "\(year.padded(4))-\(month.padded(2))-\(day.padded(2))" }
}

extension WallTime {
  /// `09:00`.
  package var clock: String { Vocabulary.clock(time / 60 * 60, padded: true) }

  /// `2027-01-01T09:00:00`.
  package var iso: String { "\(date.iso)T\(clock):\((time % 60).padded(2))" }
}

extension Zone {
  /// `2027-01-01T09:00:00+01:00`.
  package func rfc3339(_ instant: Instant) -> String {
    rfc3339(instant, isExact: false)
  }

  /// With `isExact`, it keeps any fraction of a second.
  package func rfc3339(_ instant: Instant, isExact: Bool) -> String {
    // The format has no seconds in an offset, which some zones had before 1972.
    let minutes = period(at: instant).offset / 60
    let wall = WallTime(seconds: instant.unixSeconds + minutes * 60)
    let microsecond = Int(instant.microseconds).flooredRemainder(1_000_000)
    let fraction = isExact && microsecond > 0 ? "." + microsecond.padded(6) : ""
    return wall.iso + fraction + (minutes < 0 ? "-" : "+") + Vocabulary.clock(abs(minutes) * 60, padded: true)
  }

  /// `Sat 26 Dec 09:00`, with the year if it is not that of `now`, and seconds within two minutes of it.
  package func readable(_ instant: Instant, now: Instant) -> String {
    let clock = DateStyle.current.clock(
      wallTime(at: instant).time, withSeconds: (instant - now).magnitude < .minutes(2))
    return "\(day(of: instant, now: now)) \(clock)"
  }

  /// `Sat 26 Dec`, with the year if it is not that of `now`.
  package func day(of instant: Instant, now: Instant) -> String {
    let date = wallTime(at: instant).date
    return DateStyle.current.date(date, .compact, withYear: date.year != wallTime(at: now).date.year)
  }

  /// `09:00` on the day of `now`, else as ``readable(_:now:)``.
  package func brief(_ instant: Instant, now: Instant) -> String {
    let wall = wallTime(at: instant)
    guard wall.day == wallTime(at: now).day else { return readable(instant, now: now) }
    return DateStyle.current.clock(wall.time)
  }

  /// `2028-01-01 09:00`: the same day and time as `instant`, in the first year in which that is after `now`.
  package func anniversary(of instant: Instant, after now: Instant) -> String? {
    let wall = wallTime(at: instant)
    let present = wallTime(at: now)
    let dates = (0...8).map { CivilDate(year: present.date.year + $0, month: wall.date.month, day: wall.date.day) }
    return dates.first { $0.exists && $0.dayNumber > present.day }.map { "\($0.iso) \(wall.clock)" }
  }
}

extension Span {
  /// `17 h`, `4 min`: rounded to the unit that a person would use.
  package var approximate: String { approximate { $0.inWords($1) } }

  private func approximate(_ words: (SpanUnit, Int) -> String) -> String {
    func count(_ unit: Double) -> Int { Int((magnitude.seconds / unit).rounded()) }
    if count(1) < 100 { return tr("\(count(1)) s") }
    if count(60) < 100 { return tr("\(count(60)) min") }
    if count(3600) < 48 { return tr("\(count(3600)) h") }
    let (days, years) = (count(86_400), count(31_557_600))
    return days < 730 ? words(.day, days) : words(.year, years)
  }

  /// `1 day`, `1 hour 30 minutes`.
  package var inWords: String {
    largestParts.map { $0.unit.inWords($0.count) }.joined(separator: " ").nonEmpty ?? tr("a moment")
  }

  /// The same, to follow "in".
  var asDistance: String {
    largestParts.map { $0.unit.asDistance($0.count) }.joined(separator: " ").nonEmpty
      ?? tr("a moment", context: "with in or ago")
  }

  /// The span rounded to its two largest units, or from a minute up, to no seconds. Each count is above 0.
  var largestParts: [(count: Int, unit: SpanUnit)] {
    let total = Int(magnitude.seconds.rounded())
    let large: (size: Int, unit: SpanUnit) = total >= 86_370 ? (86_400, .day) : (3600, .hour)
    let small: (size: Int, unit: SpanUnit) =
      total >= 86_370 ? (3600, .hour) : total >= 60 ? (60, .minute) : (1, .second)
    let rounded = (total + small.size / 2) / small.size * small.size
    let parts: [(count: Int, unit: SpanUnit)] = [
      (rounded / large.size, large.unit), (rounded % large.size / small.size, small.unit),
    ]
    return parts.filter { $0.count > 0 }
  }

  /// `in 17 h`, `4 min ago` or `now`.
  package var relative: String {
    guard magnitude >= .milliseconds(500) else { return tr("now") }
    let length = approximate { $0.asDistance($1) }
    return self > .zero ? tr("in \(length)") : tr("\(length) ago")
  }

  /// For a span that is counting down: ``relative`` stays as it is for at least this long.
  package var untilRelativeMayChange: Span {
    let unit: Span = magnitude < .seconds(150) ? .seconds(1) : magnitude < .minutes(150) ? .minutes(1) : .hours(1)
    // It rounds, so it changes only at half units.
    return Span(microseconds: Int64(Int(microseconds).flooredRemainder(Int(unit.microseconds) / 2)) + 1)
  }
}
