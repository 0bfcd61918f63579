internal import PopcueBasics
internal import PopcueTime

/// Finds the moment that a phrase means at a given time and place.
struct MomentResolver {
  private struct Candidate {
    /// The day and the time that were named, before any shift.
    let day: Int
    let seconds: Int
    let moment: Moment
  }

  private let phrase: MomentPhrase
  private let now: Instant
  private let home: Zone
  private let bareDateTime: Int
  private let setting: Setting

  init(_ phrase: MomentPhrase, now: Instant, home: Zone, bareDateTime: Int = Vocabulary.morning, setting: Setting) {
    self.phrase = phrase
    self.now = now
    self.home = home
    self.bareDateTime = bareDateTime
    self.setting = setting
  }

  func reading() throws -> MomentReading {
    if let instant = phrase.instant { return MomentReading(moment: .exact(instant)) }
    do {
      let (name, offset) = try phrase.time.zone?.meaning(in: home, phrase: phrase.tokens) ?? (nil, nil)
      let place = try name.map(Zone.init(named:))
      let zone = offset.map(Zone.init(offset:)) ?? place
      let reading = try reading(in: zone ?? home, isPinned: zone != nil)
      if let name, let offset, place?.period(at: reading.moment.instant(in: home)).offset != offset {
        throw outOfSeason(name, offset)
      }
      return reading
    } catch let refusal as Refusal {
      throw refusal.failure.at(MomentPhrase.cannotRead(phrase.tokens.text))
    }
  }

  private func reading(in zone: Zone, isPinned: Bool) throws -> MomentReading {
    let length = phrase.shift?.length
    if phrase.isAtThisTime, phrase.day.isEmpty || (phrase.day.daysAhead == 0 && phrase.day.weekday == nil),
      length?.countsDays != true
    {
      return MomentReading(moment: .exact(now + (length?.fixedSpan ?? .zero)))
    }
    let today = zone.wallTime(at: now).day
    let times = times(in: zone)
    let candidates = try days(today: today).flatMap { day in
      times.map {
        Candidate(day: day, seconds: $0, moment: moment(day: day, seconds: $0, in: zone, isPinned: isPinned))
      }
    }
    // "An hour before 4pm" is about the next 4pm, even once it is too late for that.
    let index = candidates.firstIndex { candidate in
      let origin = zone.instants(at: WallTime(day: candidate.day, time: candidate.seconds)).first
      return max(origin, candidate.moment.instant(in: zone)) > now
    }
    let chosen = candidates[index ?? candidates.count - 1]
    try confirmWeekday(of: chosen)
    let doubts = MomentDoubts(
      phrase: phrase, setting: setting, now: zone.wallTime(at: now), day: chosen.day, seconds: chosen.seconds,
      mayBeToday: candidates.contains { $0.day == today })
    return MomentReading(moment: chosen.moment, doubt: doubts.first, hasOpenHour: phrase.time.openClock != nil)
  }

  private func days(today: Int) throws -> [Int] {
    if let length = phrase.shift?.length, phrase.day.isEmpty, phrase.time.isEmpty || length.smallestUnit >= .workingDay
    {
      return [today]
    }
    let days = try phrase.day.candidates(today: today)
    // In the small hours, "tonight" is the night that began yesterday.
    let mayHaveBegun = phrase.day.isEmpty || (phrase.day.daysAhead == 0 && phrase.shift == nil)
    return (mayHaveBegun && phrase.time.settledSeconds ?? 0 >= secondsPerDay ? [today - 1] : []) + days
  }

  /// Seconds from the start of the day, in order.
  private func times(in zone: Zone) -> [Int] {
    if let seconds = phrase.time.settledSeconds { return [seconds] }
    guard let clock = phrase.time.clock else {
      return [phrase.isAtThisTime ? zone.wallTime(at: now).time : bareDateTime]
    }
    let namesDay = !phrase.day.isEmpty || phrase.shift?.length.isWholeDays == true
    let saysToday = phrase.day.daysAhead == 0 && phrase.shift == nil
    if clock.isSpokenAndOpen, !namesDay || saysToday { return clock.readings }
    // Once the night is over, "today at 4" has one reading left.
    if saysToday, setting != .bound, phrase.time.openClock?.isUnclear(in: setting) == true { return clock.readings }
    // "Friday midnight" is the end of Friday.
    return [clock.seconds + (clock.isMidnight && clock.rest >= 0 && namesDay ? secondsPerDay : 0)]
  }

  private func moment(day: Int, seconds: Int, in zone: Zone, isPinned: Bool) -> Moment {
    let wall = WallTime(day: phrase.shift?.length.day(after: day) ?? day, time: seconds)
    let rest = phrase.shift?.length.rest ?? .zero
    guard isPinned || rest != .zero else { return .wall(wall) }
    return .exact(zone.instants(at: wall).first + rest + phrase.time.fraction)
  }

  private func confirmWeekday(of chosen: Candidate) throws {
    guard let weekday = phrase.day.weekday else { return }
    let shifted = phrase.shift?.length.day(after: chosen.day) ?? chosen.day
    let named = phrase.day.daysAhead == 0 ? [shifted] : [chosen.day, shifted]
    guard !named.map(CivilDate.weekday(ofDay:)).contains(weekday) else { return }
    let date = CivilDate(dayNumber: named[0])
    let actual = Vocabulary.weekdays[date.weekday - 1]
    throw Refusal(
      .invalid, tr("\(date.iso) is a \(DayNames.weekday(date.weekday)), not a \(DayNames.weekday(weekday))"),
      try: [phrase.tokens.text(replacing: phrase.day.weekdayTokens, with: actual)].filter(MomentPhrase.parses))
  }

  /// "EST" in July is either New York's time or five hours behind UTC.
  private func outOfSeason(_ name: String, _ offset: Int) -> Refusal {
    let range = phrase.time.zone?.tokens ?? 0..<0
    return Refusal(
      .invalid, tr("\(name) is not on \(phrase.tokens[range].text.quoted) at that time of the year"),
      try: [name, Zone.words(forOffset: offset)].map { phrase.tokens.text(replacing: range, with: $0) })
  }
}
