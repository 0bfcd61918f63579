package import PopcueBasics
package import PopcueModel

extension Schedule {
  /// The occurrences of one request that have come due together.
  package struct Run: Equatable, Sendable {
    package var count: Int
    package var latest: Instant
    package var next: Instant?
  }

  /// When a request made at `start` first fires. A region has no date.
  package func firstDate(from start: Instant, in zone: Zone) -> Instant? {
    let date: Instant? =
      switch trigger {
      case .now, .push: start
      case .date(let date): date
      case .interval(let span): repeats ? Self.beat(after: start, from: from, every: span) : (from ?? start) + span
      case .calendar(let rule): rule.next(after: max(start, (from ?? start) - Span(microseconds: 1)), in: zone)
      case .cycle(let cycle): cycle.step(at: 0).map { (from ?? start) + $0.length }
      case .region: nil
      }
    return bounded(date)
  }

  /// Everything from `due` up to `now`, for a request that has fired `firedCount` times before.
  package func run(from due: Instant, through now: Instant, firedCount: Int, in zone: Zone) -> Run {
    var run = Run(count: 1, latest: due)
    if let cycle = trigger.cycle {
      while let step = cycle.step(at: firedCount + run.count), run.next == nil {
        if run.latest + step.length > now {
          run.next = min(run.latest + step.length, .latest)
        } else {
          run.count += 1
          run.latest = run.latest + step.length
        }
      }
    }
    guard repeats else { return run }
    let end = max(due, min(now, until ?? now))
    let remaining = times.map { $0 - firedCount } ?? .max
    if let span = trigger.interval {
      run.count = max(1, min(remaining, Int((end - due).microseconds / span.microseconds) + 1))
      run.latest = due + span * (run.count - 1)
      run.next = run.latest + span
    } else if let rule = trigger.rule {
      run.next = rule.next(after: due, in: zone)
      while let next = run.next, next <= end, run.count < remaining {
        run.count += 1
        run.latest = next
        // After a very long absence the count stops being exact, so that catching up stays quick.
        run.next = rule.next(after: run.count == 5000 ? max(next, end - .days(1)) : next, in: zone)
      }
    }
    run.next = run.count < remaining ? bounded(run.next) : nil
    return run
  }

  /// The first few dates of a request made at `start`.
  package func dates(from start: Instant, count: Int, in zone: Zone) -> [Instant] {
    dates(startingWith: firstDate(from: start, in: zone), firedCount: 0, count: count, in: zone)
  }

  /// The same for one that is under way.
  package func dates(startingWith first: Instant?, firedCount: Int, count: Int, in zone: Zone) -> [Instant] {
    var dates: [Instant] = []
    var next = first
    while let due = next, dates.count < count {
      next = run(from: due, through: due, firedCount: firedCount + dates.count, in: zone).next
      dates.append(due)
    }
    return dates
  }

  /// Whether a date that falls within a pause is still owed after it. That is so if the repeat counts from its last
  /// Done, or comes less often than weekly, going by the few dates that follow `date`.
  package func isOwed(after date: Instant, in zone: Zone) -> Bool {
    guard !countsFromDone else { return true }
    let count = 4
    // Four weeks are an hour longer when the clocks go back in them.
    let weeks = Span.days(7 * count) + .hours(2)
    guard let rule = trigger.rule else { return trigger.interval ?? .zero > .days(7) }
    var last = date
    for _ in 0..<count {
      guard let next = rule.next(after: last, in: zone), next - date <= weeks else { return true }
      last = next
    }
    return false
  }

  /// The repeat with its rhythm started afresh at `date`, and the instant after which its dates then come. A rule keeps
  /// its time of day, and counts whole days or months from the day of `date`.
  package func restarted(at date: Instant, in zone: Zone) -> (schedule: Schedule, start: Instant, next: Instant?) {
    guard var rule = trigger.rule, let period = rule.period else {
      return (self, date, bounded(trigger.interval.map { date + $0 }))
    }
    let today = zone.wallTime(at: date).date
    if period.months == 0 {
      rule.weekdays = []
      (rule.dayStride, rule.firstDay) = period.days == 1 ? (nil, 0) : (period.days, today.dayNumber)
    } else {
      rule.days = [today.day]
      if rule.monthStride != nil { rule.firstDay = today.dayNumber - today.day + 1 }
      rule.months = rule.months.isEmpty ? [] : (1...12).filter { ($0 - today.month).isMultiple(of: period.months) }
    }
    var schedule = self
    schedule.trigger = .calendar(rule)
    schedule.from = nil
    let start = zone.instants(at: WallTime(day: today.dayNumber + 1, time: 0)).first - Span(microseconds: 1)
    return (schedule, start, schedule.firstDate(from: start, in: zone))
  }

  private func bounded(_ date: Instant?) -> Instant? {
    date.flatMap { $0 <= min(until ?? .latest, .latest) ? $0 : nil }
  }

  /// The first beat from `start` on, of a rhythm that begins at `origin` or one interval after `start`.
  private static func beat(after start: Instant, from origin: Instant?, every span: Span) -> Instant {
    guard let origin else { return start + span }
    guard origin < start else { return origin }
    return origin + span * Int(((start - origin).microseconds - 1) / span.microseconds + 1)
  }
}

extension RemindedEvent {
  /// The reminders from `due` up to `now`. They are all of one occurrence, so they count as one.
  package func run(from due: Instant, through now: Instant) -> Schedule.Run {
    let latest = max(due, reminders.last { $0 <= now } ?? due)
    return Schedule.Run(count: 1, latest: latest, next: reminders.first { $0 > latest })
  }
}
