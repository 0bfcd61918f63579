package import PopcueModel

extension QuietHours {
  /// When the quiet that holds at `date` ends, or `nil` if none does.
  package func end(ofQuietAt date: Instant, in zone: Zone) -> Instant? {
    let dailyEnd = daily?.end(ofSpellAt: date, in: zone)
    guard let until, until > dailyEnd ?? date else { return dailyEnd }
    return daily?.end(ofSpellAt: until, in: zone) ?? until
  }

  /// The same, on the clock that the hours are pinned to, if they are.
  package func end(ofQuietAt date: Instant, systemZone: Zone) -> Instant? {
    end(ofQuietAt: date, in: zone(systemZone))
  }

  package func zone(_ systemZone: Zone) -> Zone { daily?.zone.flatMap { try? Zone(named: $0) } ?? systemZone }
}

extension QuietHours.Daily {
  /// Reads `22:00-7:00`, `10pm to 7am` and the like. `nil` if the text is no range of times of day.
  package init?(spelling: String) throws {
    guard spelling.utf8.count <= Limits.phraseBytes else { return nil }
    var cursor = Cursor(Tokenizer.tokens(in: spelling))
    guard let written = try? cursor.clockRange(), cursor.isAtEnd else { return nil }
    // Elsewhere "11:00-07:00" is a working day. Digits here are as they stand, since quiet hours are mostly at night.
    let range = written.start.half == nil && written.end.half == nil ? written : written.settled
    self.init()
    start = range.start.seconds % secondsPerDay
    end = range.end.seconds % secondsPerDay
    guard written.start.isOpen, written.end.isOpen, written.start.readings != written.end.readings,
      written.start.isUnclear(in: .alone) || written.end.isUnclear(in: .alone) || end < start
    else { return }
    throw Failure(Self.doubt(about: written), about: spelling)
  }

  /// `11-7` is one of two spells that are twelve hours apart. A long one is likelier a night, and a short one a nap.
  private static func doubt(about range: ClockRange) -> Advice {
    let length = (range.end.readings[0] - range.start.readings[0]).flooredRemainder(secondsPerDay / 2)
    func takesInNight(_ start: Int) -> Bool { (3 * 3600 - start).flooredRemainder(secondsPerDay) <= length }
    let starts = range.start.readings
    let spells = (takesInNight(starts[0]) == (length >= 4 * 3600) ? starts : starts.reversed()).map { start in
      [start, (start + length) % secondsPerDay].map(Vocabulary.shortClock).joined(separator: "-")
    }
    return Advice("it could be by day or by night", try: spells)
  }

  /// `22:00-07:00`.
  package var spelling: String { [start, end].map { Vocabulary.clock($0, padded: true) }.joined(separator: "-") }

  package var length: Span { .seconds((end - start).flooredRemainder(secondsPerDay)) }

  /// When the first spell after `date` begins.
  package func start(after date: Instant, in zone: Zone) -> Instant {
    let today = zone.wallTime(at: date).day
    let todays = zone.instants(at: WallTime(day: today, time: start)).first
    return todays > date ? todays : zone.instants(at: WallTime(day: today + 1, time: start)).first
  }

  fileprivate func end(ofSpellAt date: Instant, in zone: Zone) -> Instant? {
    let today = zone.wallTime(at: date).day
    for day in [today - 1, today] {
      let first = zone.instants(at: WallTime(day: day, time: start)).first
      let last = zone.instants(at: WallTime(day: end < start ? day + 1 : day, time: end)).first
      if first <= date, date < last { return last }
    }
    return nil
  }
}
