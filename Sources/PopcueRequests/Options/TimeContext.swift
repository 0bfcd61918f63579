package import PopcueModel
package import PopcueTime

/// The moment and the zone in which spellings are read.
package struct TimeContext: Sendable {
  package var now: Instant
  package var zone: Zone
  /// The zone that calendar rules are pinned to.
  var pinnedZone: String?

  /// A caller's own `TZ` pins rules, since the service would not know of it.
  package init(now: Instant) {
    self.now = now
    zone = .local
    pinnedZone = Zone.overrideName
  }

  /// Pins no rule, so rules follow the system's zone.
  package init(now: Instant, zone: Zone) {
    self.now = now
    self.zone = zone
  }

  package func pinned(by options: Options) throws -> TimeContext {
    guard let name = try options.value(.zone, Zone.canonicalName) else { return self }
    var pinned = self
    pinned.zone = try Zone(named: name)
    pinned.pinnedZone = name
    return pinned
  }

  func instant(_ spelling: String, bareDateTime: Int = 9 * 3600) throws -> Instant {
    try Moment(spelling: spelling, now: now, zone: zone, bareDateTime: bareDateTime).instant(in: zone)
  }

  /// `Sat 26 Dec 09:00 CET (in 17 h)`.
  package func describe(_ date: Instant) -> String {
    "\(zone.readable(date, now: now)) \(zone.period(at: date).abbreviation) (\((date - now).relative))"
  }

  /// Sets the trigger and its bounds. A bare date as a bound stands for that whole day.
  package func plan(_ schedule: inout Schedule, _ timing: Timing?, _ options: Options) throws {
    schedule.from = try options.value(.from) { try instant($0) }
    schedule.until = try options.value(.until) { spelling in
      try Moment(spelling: spelling, now: max(now, schedule.from ?? now), zone: zone, bareDateTime: 86_399).instant(
        in: zone)
    }
    schedule.times = try options.count(.times)
    let dayStart = try options.value(.from) { try instant($0, bareDateTime: 0) }
    switch timing {
    case .now, nil: break
    case .after(let spelling): schedule.trigger = .interval(try Span(spelling: spelling))
    case .at(let spelling):
      schedule.trigger = try Moment(spelling: spelling, now: dayStart ?? now, zone: zone).trigger
      schedule.from = dayStart
    case .every(let spelling):
      let trigger = try Trigger(rule: spelling, start: schedule.from ?? now, zone: zone)
      let fromDayStart = try dayStart.map { try Trigger(rule: spelling, start: $0, zone: zone) }
      schedule.trigger = trigger
      schedule.repeats = true
      if let fromDayStart, let rule = fromDayStart.rule, rule.times == trigger.rule?.times {
        schedule.trigger = fromDayStart
        schedule.from = dayStart
      }
    case .near(let spelling):
      schedule.trigger = .region(try Region(spelling: spelling, options))
      schedule.from = dayStart
      schedule.repeats = options.has(.repeats) || schedule.times != nil
    }
    if schedule.trigger.rule != nil, let pinnedZone {
      schedule.zone = pinnedZone
      if !options.has(.zone) { _ = try Failure.naming("TZ") { try Zone(named: pinnedZone) } }
    }
    try schedule.validate()
  }

  /// Refuses a schedule that has no date after `start`.
  package func requireFuture(_ schedule: Schedule, _ timing: Timing, from start: Instant) throws {
    if case .at(let spelling) = timing {
      let date = try Moment(spelling: spelling, now: schedule.from ?? now, zone: zone).instant(in: zone)
      try require(date <= .latest, "\(spelling.quoted) is after the last date that can be scheduled, 30 December 9999")
      guard date < start else { return }
      throw Failure(
        .neverFires,
        "\(spelling.quoted) has passed: that was \(describe(date)). Try 'tomorrow \(zone.brief(date, now: date))'.")
    }
    if let until = schedule.until, until < start {
      throw Failure(
        .neverFires, "--until \(until < now ? "has passed" : "comes before --from"): it is \(describe(until))")
    }
    guard schedule.trigger.region == nil, schedule.firstDate(from: start, in: zone) == nil else { return }
    throw Failure(
      .neverFires, "it would never fire: \(schedule.until == nil ? "no date matches" : "it has no date before --until")"
    )
  }
}
