package import PopcueBasics
package import PopcueModel
package import PopcuePhrases
internal import PopcueTime

/// What was made of a timing, beyond its schedule.
package struct TimingNotes: Sendable {
  /// Set if the timing has other readings, which it spells.
  package fileprivate(set) var doubt: Advice?
  /// The same for the first of `--from` and `--until` that has.
  package fileprivate(set) var boundDoubt: Advice?
  /// The moments as of which its start and its end were read, by a digest of their words.
  package fileprivate(set) var boundTimes: [String: Instant] = [:]
  /// The one date that it names, with its spelling, and those to offer if it has passed.
  fileprivate var moment: (date: Instant, spelling: String, others: [String])?

  package init() {}
}

extension TimeContext {
  /// Sets the trigger and its bounds. A bare date as a bound stands for that whole day.
  ///
  /// It takes a time that is in doubt as an import file means it. What a person has typed is clarified first.
  @discardableResult
  package func plan(_ schedule: inout Schedule, _ timing: Timing?, _ options: Options, setting: Setting = .alone) throws
    -> TimingNotes
  {
    if case .every(let spelling) = timing {
      return try plan(&schedule, RulePhrase(spelling: spelling), options, setting)
    }
    var notes = TimingNotes()
    let dayStart = try setBounds(of: &schedule, options, &notes)
    func set(_ reading: MomentReading, _ spelling: String, others: [String] = []) {
      schedule.trigger = reading.moment.trigger
      notes.doubt = reading.doubt
      notes.moment = (reading.moment.instant(in: zone), spelling, others)
    }
    switch timing {
    case .now, .every, nil: break
    case .after(let spelling):
      switch try Delay(spelling: spelling, now: schedule.from ?? now, zone: zone, setting: setting) {
      case .elapsed(let span): schedule.trigger = .interval(span)
      case .onCalendar(let reading): set(reading, spelling)
      }
    case .at(let spelling):
      let reading = try MomentReading(spelling, now: dayStart ?? now, zone: zone, setting: setting)
      set(reading, spelling, others: spellings(after: reading))
      schedule.from = dayStart
    case .cycle(let spelling):
      schedule.trigger = .cycle(try Cycle(spelling: spelling))
    case .near(let spelling):
      schedule.trigger = .region(try Region(spelling: spelling, options))
      schedule.from = dayStart
      schedule.repeats = options.has(.repeats) || schedule.times != nil
    }
    if let (date, spelling, _) = notes.moment {
      try require(
        date <= .latest, tr("\(spelling.quoted) is after the last date that can be scheduled, 30 December 9999"))
    }
    try finish(&schedule, options)
    return notes
  }

  /// Refuses a schedule that has no date after `start`.
  package func requireFuture(_ schedule: Schedule, _ notes: TimingNotes, from start: Instant) throws {
    if let (date, spelling, others) = notes.moment {
      guard date < start else { return }
      let reason = tr("\(spelling.quoted) has passed: that was \(describe(date))")
      throw Failure(.neverFires, tr("\(reason)."), advice: others.isEmpty ? nil : Advice(reason, try: others))
    }
    if let until = schedule.until, until < start {
      let end = describe(until)
      throw Failure(
        .neverFires,
        until < now ? tr("its end has passed: it is \(end)") : tr("its end comes before its start: it is \(end)"))
    }
    guard schedule.trigger.region == nil, schedule.firstDate(from: start, in: zone(of: schedule)) == nil else { return }
    throw Failure(
      .neverFires,
      schedule.until == nil
        ? tr("it would never fire: no date matches") : tr("it would never fire: it has no date before its end"))
  }

  private func plan(_ schedule: inout Schedule, _ rule: RulePhrase, _ given: Options, _ setting: Setting) throws
    -> TimingNotes
  {
    var options = given
    let zoneName = try rule.zoneName(seenFrom: zone)
    let bounds = rule.bounds
    let spelled: [(Option, String?)] = [
      (.from, bounds.from), (.until, bounds.until), (.times, bounds.times.map(String.init)),
    ]
    for case (let option, let value?) in spelled {
      try require(!given.has(option), tr("the rule already says what \(option.spelling) does"))
      options.given.append((option, value))
    }
    try require(zoneName == nil || !given.has(.zone), tr("the rule already says what --tz does"))
    let time = try zoneName.map(pinned(to:)) ?? self
    var notes = TimingNotes()
    notes.doubt = try rule.doubt(in: setting) ?? time.doubt(aboutBoundsOf: rule, options)
    let dayStart = try time.setBounds(of: &schedule, options, &notes)
    let rhythm = options.has(.from) ? nil : earlierRule.flatMap { Rhythm($0, after: now, in: time.zone) }
    schedule.trigger = try rule.trigger(start: schedule.from ?? now, zone: time.zone, keeping: rhythm)
    schedule.repeats = true
    if let fromDayStart = try dayStart.map({ try rule.trigger(start: $0, zone: time.zone) }),
      let dayRule = fromDayStart.rule, dayRule.times == schedule.trigger.rule?.times
    {
      schedule.trigger = fromDayStart
      schedule.from = dayStart
    }
    if let length = bounds.end(from: .epoch, in: .utc) {
      try require(!given.has(.until), tr("the rule already says what --until does"))
      // A rule may fire at its `from`, so its last day ends just before the same time.
      let start = schedule.from.map { $0 - .seconds(1) } ?? readingTime(of: "for \(length.unixSeconds)", &notes)
      schedule.until = bounds.end(from: start, in: time.zone).map { min($0, .latest) }
    }
    try time.finish(&schedule, options)
    return notes
  }

  /// Reads `--from`, or `--until`, which counts from that.
  func bound(_ option: Option, spelled spelling: String, _ options: Options) throws -> MomentReading {
    var notes = TimingNotes()
    return try bound(option, spelled: spelling, options, &notes)
  }

  private func bound(_ option: Option, spelled spelling: String, _ options: Options, _ notes: inout TimingNotes) throws
    -> MomentReading
  {
    let now = readingTime(of: "\(option.name) \(spelling)", &notes)
    guard option == .until else { return try MomentReading(spelling, now: now, zone: zone, setting: .bound) }
    let from = try options[.from].map { try bound(.from, spelled: $0, options).moment.instant(in: zone) }
    return try MomentReading(
      spelling, now: max(now, from ?? now), zone: zone, bareDateTime: Vocabulary.endOfDay, setting: .bound)
  }

  private func readingTime(of bound: String, _ notes: inout TimingNotes) -> Instant {
    let key = bound.lowercased().digest
    let time = boundTimes[key] ?? now
    notes.boundTimes[key] = time
    return time
  }

  /// The advice on a start or an end that stands in a rule has to spell the whole rule.
  private func doubt(aboutBoundsOf rule: RulePhrase, _ options: Options) throws -> Advice? {
    for case (let option, let spelling?) in [(Option.from, rule.bounds.from), (.until, rule.bounds.until)] {
      let respell = { (advice: Advice) in advice.respelled { rule.spelling(replacingBound: spelling, with: $0) } }
      do {
        if let doubt = try bound(option, spelled: spelling, options).doubt { return respell(doubt) }
      } catch var failure as Failure {
        failure.advice = failure.advice.map(respell)
        throw failure
      }
    }
    return nil
  }

  /// Returns `--from` with a bare date as the start of that day.
  private func setBounds(of schedule: inout Schedule, _ options: Options, _ notes: inout TimingNotes) throws -> Instant?
  {
    let from = try options.value(.from) { try bound(.from, spelled: $0, options, &notes) }
    schedule.from = from?.moment.instant(in: zone)
    let until = try options.value(.until) { try bound(.until, spelled: $0, options, &notes) }
    schedule.until = until?.moment.instant(in: zone)
    schedule.times = try options.count(.times)
    notes.boundDoubt = from?.doubt ?? until?.doubt
    return try options.value(.from) { spelling in
      let now = readingTime(of: "\(Option.from.name) \(spelling)", &notes)
      return try Moment(spelling: spelling, now: now, zone: zone, bareDateTime: 0).instant(in: zone)
    }
  }

  private func finish(_ schedule: inout Schedule, _ options: Options) throws {
    if schedule.trigger.rule != nil, let pinnedZone {
      schedule.zone = pinnedZone
      if !options.has(.zone) { _ = try Failure.naming("TZ") { try Zone(named: pinnedZone) } }
    }
    try require(
      schedule.repeats || schedule.exceptedCalendars.isEmpty, tr("--except-calendar goes with a time that repeats"))
    try require(schedule.repeats || !schedule.countsFromDone, tr("--after-done goes with a time that repeats"))
    try schedule.validate()
  }

  /// What may have been meant by a date that has passed: a later hour or day, or another year.
  private func spellings(after reading: MomentReading) -> [String] {
    let date = reading.moment.instant(in: zone)
    guard date < now else { return [] }
    let wall = zone.wallTime(at: date)
    let today = zone.wallTime(at: now)
    guard wall.day == today.day else {
      let next = zone.anniversary(of: date, after: now)
      return now - date > .days(60) ? next.map { [$0] } ?? [] : []
    }
    let otherHalf = (wall.time + 12 * 3600) % (24 * 3600)
    let times = (reading.hasOpenHour ? [wall.time, otherHalf] : [wall.time]).map { Vocabulary.shortClock($0 / 60 * 60) }
    let isStillToday = reading.hasOpenHour && otherHalf > today.time
    return isStillToday ? ["today " + times[1], "tomorrow " + times[0]] : times.map { "tomorrow " + $0 }
  }
}
