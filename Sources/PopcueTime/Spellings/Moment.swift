package import PopcueModel

/// One point in time as a person gave it.
package enum Moment: Equatable, Sendable {
  case exact(Instant)
  /// A time on the clock, which follows the zone.
  case wall(WallTime)

  /// Reads `14:00`, `tomorrow 9`, `next friday 5pm`, `31 July 2027 10:00`, RFC 3339 and the like.
  /// What leaves the day open is its next occurrence after `now`. A bare date is at `bareDateTime`.
  package init(spelling: String, now: Instant, zone: Zone, bareDateTime: Int = 9 * 3600) throws {
    let text = spelling.normalized
    do {
      if let instant = try Self.exactInstant(text, now: now) {
        self = .exact(instant)
      } else {
        self = try MomentParts(text).resolved(now: now, zone: zone, bareDateTime: bareDateTime)
      }
    } catch {
      throw Failure(error).at("cannot read \(spelling.quoted) as a time")
    }
  }

  package func instant(in zone: Zone) -> Instant {
    switch self {
    case .exact(let instant): instant
    case .wall(let wall): zone.instants(at: wall).first
    }
  }

  package var trigger: Trigger {
    switch self {
    case .exact(let instant): .date(instant)
    case .wall(let wall):
      .calendar(
        .with {
          $0.year = wall.date.year
          $0.months = [wall.date.month]
          $0.days = [wall.date.day]
          $0.times = [wall.time]
        })
    }
  }

  private static func exactInstant(_ text: String, now: Instant) throws -> Instant? {
    if text == "now" { return now }
    if let rest = text.removingPrefix("in ") ?? text.removingPrefix("+") { return try now + Span(spelling: rest) }
    guard let digits = text.removingPrefix("@") else { return nil }
    var scanner = Scanner(digits)
    guard let span = scanner.decimal().flatMap(Span.init(seconds:)), scanner.isAtEnd, .epoch + span <= .latest else {
      throw Failure(.invalid, "after '@' come seconds since 1970, as in '@1800000000'")
    }
    return .epoch + span
  }
}

private struct MomentParts {
  var date: CivilDate?
  var monthAndDay: (month: Int, day: Int)?
  var year: Int?
  var daysAhead: Int?
  var weekday: Int?
  var skipsToday = false
  var isEvening = false
  var isMidnight = false
  var time: Int?
  var fraction: Span = .zero
  var offset: Int?

  private var hasDay: Bool { date != nil || monthAndDay != nil || daysAhead != nil }

  init(_ text: String) throws {
    try require(!text.isEmpty, "it is empty. Try '14:00' or 'tomorrow 9am'.")
    try require(
      Int(text) == nil,
      "a bare number is unclear. Try '\(Int(text).flatMap { (0..<24).contains($0) ? $0 : nil } ?? 9):00'.")
    var scanner = Scanner(text)
    scanner.skipFiller()
    while !scanner.isAtEnd {
      guard readDay(&scanner) || readTime(&scanner) else { throw Self.complaint(at: scanner) }
      scanner.skipFiller()
    }
    try require(hasDay || weekday != nil || time != nil, "it names no day or time. Try 'tomorrow 9am'.")
  }

  private mutating func readDay(_ scanner: inout Scanner) -> Bool {
    if !hasDay, let found = scanner.numericDate() {
      date = found
      _ = scanner.skipWord("t")
    } else if !hasDay, let found = scanner.monthAndDay() {
      monthAndDay = found
    } else if monthAndDay != nil, year == nil, let found = scanner.integer(digits: 4...4) {
      year = found
    } else if !hasDay, let days = scanner.word({ ["yesterday": -1, "today": 0, "tomorrow": 1][$0] }) {
      daysAhead = days
    } else if !hasDay, scanner.skipWord("tonight") {
      daysAhead = 0
      isEvening = true
    } else if weekday == nil, let (found, isNext) = scanner.attempt(Self.weekday) {
      weekday = found
      skipsToday = isNext
    } else {
      return false
    }
    return true
  }

  private static func weekday(_ scanner: inout Scanner) -> (Int, isNext: Bool)? {
    let isNext = scanner.word { ["next": true, "this": false][$0] } ?? false
    scanner.skipSpaces()
    return scanner.word(Vocabulary.weekday).map { ($0, isNext) }
  }

  private mutating func readTime(_ scanner: inout Scanner) -> Bool {
    var ahead = scanner
    guard time == nil, let found = scanner.attempt(Self.time) else { return false }
    isMidnight = ahead.skipWord("midnight")
    (time, fraction, offset) = found
    return true
  }

  private static func time(_ scanner: inout Scanner) -> (Int, fraction: Span, offset: Int?)? {
    var ahead = scanner
    let hasSeconds = ahead.integer() != nil && ahead.sixtieth() != nil && ahead.sixtieth() != nil
    guard let time = scanner.clockTime(bareHour: true) else { return nil }
    let fraction = (hasSeconds ? scanner.decimal() : nil).flatMap(Span.init(seconds:))
    let offset = scanner.attempt(Self.offset)
    ahead = scanner
    return ahead.isAtEnd || ahead.skip(anyOf: " ", ",") ? (time, fraction ?? .zero, offset) : nil
  }

  private static func offset(_ scanner: inout Scanner) -> Int? {
    scanner.skipSpaces()
    if scanner.skipWord("z", "utc", "gmt") { return 0 }
    guard let sign = scanner.skip("+") ? 1 : scanner.skip("-") ? -1 : nil else { return nil }
    if let both = scanner.integer(in: 0...2359, digits: 4...4) { return sign * (both / 100 * 3600 + both % 100 * 60) }
    return scanner.integer(in: 0...23, digits: 2...2).map { sign * ($0 * 3600 + (scanner.sixtieth() ?? 0) * 60) }
  }

  private static func complaint(at scanner: Scanner) -> Failure {
    var ahead = scanner
    if ahead.integer(digits: 1...2) != nil, ahead.skip("/"), ahead.integer() != nil {
      return Failure(.invalid, "dates with slashes are read differently around the world. Try 'mar 4' or '2027-03-04'.")
    }
    ahead = scanner
    if let month = ahead.word(Vocabulary.month) {
      return Failure(.invalid, "the month needs a day, as in '\(Vocabulary.short(month: month)) 1'.")
    }
    let complaint = Vocabulary.complaint(at: scanner, alsoKnowing: ["today", "tomorrow", "tonight", "next"])
    return Failure(.invalid, complaint + " Times look like '14:00', 'friday 5pm' or '2027-02-01 14:00'.")
  }

  func resolved(now: Instant, zone: Zone, bareDateTime: Int) throws -> Moment {
    var time = self.time ?? (isEvening ? 20 * 3600 : bareDateTime)
    if isEvening, time < 13 * 3600 {
      // Tonight runs from five in the afternoon to five in the morning.
      time = time % 43_200 + (time % 43_200 < 5 * 3600 ? secondsPerDay : 43_200)
    }
    // "Friday midnight" is the end of Friday.
    if isMidnight, hasDay || weekday != nil { time = secondsPerDay }
    func moment(onDay day: Int) -> Moment {
      let wall = WallTime(day: day, time: time)
      if let offset { return .exact(Instant(unixSeconds: wall.seconds - offset) + fraction) }
      return .wall(wall)
    }
    let today = offset.map { WallTime(seconds: now.unixSeconds + $0).day } ?? zone.wallTime(at: now).day
    let days = try candidateDays(today: today)
    let day = ((isEvening ? [today - 1] : []) + days).first { moment(onDay: $0).instant(in: zone) > now } ?? days[0]
    if let weekday, case let actual = CivilDate.weekday(ofDay: day), actual != weekday {
      throw Failure(
        .invalid, "that day is a \(Vocabulary.weekdays[actual - 1]), not a \(Vocabulary.weekdays[weekday - 1])")
    }
    return moment(onDay: day)
  }

  /// At least one day, soonest first.
  private func candidateDays(today: Int) throws -> [Int] {
    if let daysAhead { return [today + daysAhead] }
    if let date { return try Self.existing([date]) }
    if let (month, day) = monthAndDay {
      let thisYear = CivilDate(dayNumber: today).year
      let years = year.map { $0...$0 } ?? thisYear...thisYear + 8
      return try Self.existing(years.map { CivilDate(year: $0, month: month, day: day) })
    }
    return (today + (skipsToday ? 1 : 0)...today + 7).filter {
      weekday == nil || weekday == CivilDate.weekday(ofDay: $0)
    }
  }

  private static func existing(_ dates: [CivilDate]) throws -> [Int] {
    let days = dates.filter(\.exists).map(\.dayNumber)
    guard days.isEmpty, let date = dates.first else { return days }
    try require((1...12).contains(date.month), "there is no month \(date.month). Try '2027-07-31' or '31 July'.")
    try require(date.year > 0, "there is no year 0")
    let month = Vocabulary.months[date.month - 1]
    throw Failure(.invalid, "\(month) has no day \(date.day). Try '\(month.prefix(3)) \(date.daysInMonth)'.")
  }
}
