internal import PopcueBasics
package import PopcueModel
internal import PopcuePhrases
internal import PopcueTime

extension TimeContext {
  /// Changes the time or the bounds that the options name. Returns a warning if that ends a repeat.
  ///
  /// `--times` counts from now, so it comes on top of `firedCount`.
  package func replan(_ schedule: inout Schedule, _ given: Options, firedCount: Int) throws -> String? {
    let plainRule = given[.rule].flatMap(SentenceExtras.withoutAfterDone)
    let timings = [
      given[.delay].map(Timing.after), given[.moment].map(Timing.at), (plainRule ?? given[.rule]).map(Timing.every),
      given[.cycle].map(Timing.cycle),
    ].compactMap { $0 }
    try require(timings.count < 2, tr("give only one of --in, --at, --every and --cycle"))
    let repeats = timings.isEmpty ? schedule.repeats : given.has(.rule)
    if !repeats, let option = [Option.until, .times, .afterDone].first(where: given.has) {
      throw Failure(.invalid, tr("\(option.spelling) goes with a time that repeats"))
    }
    var time = try (schedule.zone.map(pinned(to:)) ?? self).pinned(by: given)
    time.earlierRule = schedule.repeats ? schedule.trigger.rule : nil
    let (timing, options) = try time.clarify(timings.first, given)
    var fresh = Schedule()
    var notes = try time.plan(&fresh, timing, options)
    fresh.times = fresh.times.map { min($0 + firedCount, Limits.largestCount) }
    if let timing {
      if repeats, fresh.from == nil, let from = schedule.from, from > now {
        var later = options
        later.given.append((.from, zone.rfc3339(from)))
        let times = fresh.times
        notes = try time.plan(&fresh, timing, later)
        fresh.times = times
      }
    } else {
      try time.keepTrigger(of: schedule, in: &fresh, options)
    }
    if repeats || timings.isEmpty {
      fresh.until = fresh.until ?? schedule.until
      fresh.times = fresh.times ?? schedule.times
    }
    if !timings.isEmpty || [Option].bounds.contains(where: options.has) {
      try time.requireFuture(fresh, notes, from: now)
    }
    fresh.countsFromDone = repeats && (schedule.countsFromDone || plainRule != nil)
    let lostRule = fresh.hasSeveralDates ? nil : describeRepeats(of: schedule)
    schedule.takeDates(of: fresh)
    return lostRule.map { tr("it was \($0), and no longer repeats. --every keeps a repeat.") }
  }

  private func keepTrigger(of old: Schedule, in fresh: inout Schedule, _ options: Options) throws {
    let isOnClock = old.trigger.rule != nil
    try require(isOnClock || !options.has(.zone), tr("--tz goes with a time on the clock. Give --at or --every too."))
    try require(
      old.repeats || old.trigger.region != nil || !options.has(.from), tr("--from goes with a time that repeats"))
    fresh.trigger = old.trigger
    fresh.repeats = old.repeats
    fresh.zone = options.has(.zone) ? pinnedZone : old.zone
    let dayStart = old.trigger.interval == nil ? try options.value(.from) { try instant($0, bareDateTime: 0) } : nil
    fresh.from = dayStart ?? fresh.from ?? old.from
  }
}
