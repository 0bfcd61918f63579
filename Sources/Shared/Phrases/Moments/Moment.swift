package import PopcueBasics
package import PopcueModel
package import PopcueTime

/// One point in time as a person gave it.
package enum Moment: Equatable, Sendable {
  case exact(Instant)
  /// A time on the clock, which follows the zone.
  case wall(WallTime)

  /// Reads `14:00`, `tomorrow 9`, `next friday 5pm`, `in 3 days at noon`, RFC 3339 and the like.
  /// What leaves the day open is its next occurrence after `now`. A bare date is at `bareDateTime`.
  package init(spelling: String, now: Instant, zone: Zone, bareDateTime: Int = Vocabulary.morning) throws {
    self = try MomentReading(spelling, now: now, zone: zone, bareDateTime: bareDateTime).moment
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
}

/// A moment, with what leaves it in doubt.
package struct MomentReading: Sendable {
  /// Where there is a doubt, this is what the phrase means in an import file, whose writer cannot be asked.
  package let moment: Moment
  /// Set if the phrase has other readings.
  package var doubt: Advice?
  /// Its hour was given without saying which half of the day it is in.
  package var hasOpenHour: Bool = false
}

extension MomentReading {
  package init(
    _ spelling: String, now: Instant, zone: Zone, bareDateTime: Int = Vocabulary.morning, setting: Setting = .alone
  ) throws {
    let phrase = try MomentPhrase(reading: spelling)
    self = try MomentResolver(phrase, now: now, home: zone, bareDateTime: bareDateTime, setting: setting).reading()
  }
}

extension Instant {
  /// Looks back: `3d` is three days ago, and `tuesday` or `dec 20` the start of the latest such day.
  package init(past spelling: String, now: Instant, zone: Zone) throws {
    if let span = try? CalendarSpan(spelling: spelling) {
      self = zone.date(-span, after: now)
      return
    }
    let phrase = try MomentPhrase(reading: spelling)
    if let clock = phrase.time.openClock, clock.isUnclear(in: .bound) {
      throw Failure(clock.doubt(in: phrase.tokens), about: spelling)
    }
    let recurs = phrase.day.daysAhead == nil && phrase.day.period == nil && phrase.shift == nil && !phrase.saysNow
    // What recurs is read as its next occurrence, so it is read from ever earlier days until that has been.
    for days in 0...(recurs ? 366 : 0) {
      let resolver = MomentResolver(phrase, now: now - .days(days), home: zone, bareDateTime: 0, setting: .bound)
      self = try resolver.reading().moment.instant(in: zone)
      if self <= now { return }
    }
    throw Failure(.invalid, tr("\(spelling.quoted) is still to come"))
  }
}
