package import PopcueBasics
package import PopcueModel
internal import PopcuePhrases
package import PopcueTime

/// The moment and the zone in which spellings are read.
package struct TimeContext: Sendable {
  package var now: Instant
  package var zone: Zone
  /// The zone before `--tz` or a rule pinned another. Quiet hours keep to it.
  package let systemZone: Zone
  /// The zone that calendar rules are pinned to.
  package var pinnedZone: String?
  /// The rule that a new one replaces. With the same period, the new one keeps to its days.
  package var earlierRule: CalendarRule?
  /// The moments as of which starts and ends are read, if they have been read before. ``TimingNotes`` has the keys.
  package var boundTimes: [String: Instant] = [:]
  /// For the dates in messages, in place of the zone's own.
  package var wording: (any DateWording)?
  /// Puts a question to the person, and returns the spelling that they choose. Without it, a question is a failure.
  package var asker: (@Sendable (Advice) -> String?)?

  /// A caller's own `TZ` pins rules, since the service would not know of it.
  package init(now: Instant) {
    self.now = now
    zone = .local
    systemZone = zone
    pinnedZone = Zone.overrideName
  }

  /// Pins no rule, so rules follow the system's zone.
  package init(now: Instant, zone: Zone) {
    self.now = now
    self.zone = zone
    systemZone = zone
  }

  package func pinned(by options: Options) throws -> TimeContext {
    try options.value(.zone, Zone.canonicalName).map(pinned(to:)) ?? self
  }

  func pinned(to name: String) throws -> TimeContext {
    var pinned = self
    pinned.zone = try Zone(named: name)
    pinned.pinnedZone = name
    return pinned
  }

  package func instant(_ spelling: String, bareDateTime: Int = Vocabulary.morning) throws -> Instant {
    try Moment(spelling: spelling, now: now, zone: zone, bareDateTime: bareDateTime).instant(in: zone)
  }

  /// `Sat 26 Dec 09:00 CET (in 17 h)`.
  package func describe(_ date: Instant) -> String {
    let written =
      wording?.readable(date, now: now) ?? "\(zone.readable(date, now: now)) \(zone.period(at: date).abbreviation)"
    return "\(written) (\((date - now).relative))"
  }

  /// `Sat 26 Dec 09:00`.
  package func readable(_ date: Instant) -> String { (wording ?? zone).readable(date, now: now) }

  /// Without the day if it is less than a day after `start`.
  package func brief(_ date: Instant, seenFrom start: Instant) -> String {
    date - start < .days(1) ? (wording ?? zone).brief(date, now: date) : readable(date)
  }

  /// The zone in which a schedule's rule is kept.
  package func zone(of schedule: Schedule) -> Zone {
    schedule.zone.flatMap { $0 == pinnedZone ? nil : try? Zone(named: $0) } ?? zone
  }

  /// The first few dates of a schedule that is made at `start`.
  package func dates(of schedule: Schedule, from start: Instant, count: Int) -> [Instant] {
    schedule.dates(from: start, count: count, in: zone(of: schedule))
  }

  /// The early warnings that will not show as they were asked for.
  package func remarks(onWarningsOf schedule: Schedule, dueAt due: Instant) -> [String] {
    let dates = schedule.repeats && !schedule.warnings.isEmpty ? dates(of: schedule, from: now, count: 8) : []
    let longestGap = zip(dates, dates.dropFirst()).map { $1 - $0 }.max()
    return zip(schedule.warnings, zone(of: schedule).warningDates(of: schedule, dueAt: due)).compactMap { span, date in
      let length = span.abbreviated
      if let longestGap, due - date >= longestGap {
        return tr("only the next date is warned of, and a warning \(length) ahead reaches past the one before it")
      }
      guard date <= now else { return nil }
      return schedule.repeats
        ? tr("it is too late to warn \(length) before the first date")
        : tr("it is too late to warn \(length) before it")
    }
  }

  /// `every mon-fri 9:30, 3 times`, or `nil` for what does not repeat.
  package func describeRepeats(of schedule: Schedule) -> String? {
    if let cycle = schedule.trigger.cycle { return tr("in a cycle of \(cycle.spelling)") }
    guard schedule.repeats, let rule = schedule.trigger.repeatForTerminal(mayBeCron: false) else { return nil }
    return schedule.repeatInWords(rule: rule, zone: schedule.zoneInWords(unless: pinnedZone)) {
      zone.readable($0, now: now)
    }
  }
}
