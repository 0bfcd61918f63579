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
  package init?(spelling: String) {
    guard spelling.utf8.count <= Limits.phraseBytes else { return nil }
    var cursor = Cursor(Tokenizer.tokens(in: spelling))
    guard let written = try? cursor.clockRange(), cursor.isAtEnd else { return nil }
    // Elsewhere "11:00-7:00" is a working day. Digits here are as they stand, since quiet hours are mostly at night.
    let range = written.start.half == nil && written.end.half == nil ? written : written.settled
    self.init()
    start = range.start.seconds % secondsPerDay
    end = range.end.seconds % secondsPerDay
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
