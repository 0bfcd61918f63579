package import PopcueBasics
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
