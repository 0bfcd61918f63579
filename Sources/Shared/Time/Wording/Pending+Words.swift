package import PopcueBasics
package import PopcueModel

extension Pending {
  /// `every mon-fri 9:30, 3 more times`. Empty for a plain date.
  package func ruleInWords(now: Instant, zone: Zone) -> String {
    let pause = pauseInWords(now: now, dates: zone)
    guard slot == .main else { return (slot == .snooze ? tr("snoozed") : tr("nag")) + (pause.map { ", " + $0 } ?? "") }
    let schedule = request.schedule
    let rule: String? =
      schedule.repeats ? (schedule.trigger.repeatForTerminal(mayBeCron: true) ?? tr("every time")) : nil
    let repeats = schedule.repeatInWords(
      rule: rule, zone: schedule.zone.map(Zone.words(forName:)), firedCount: firedCount
    ) { zone.readable($0, now: now) }
    let event = request.event.map { tr("\($0.times.inWords(now: due ?? now, zone: zone)), in \($0.calendarName)") }
    let parts = [
      request.content.isAlarm ? tr("alarm") : nil, schedule.trigger.region?.inWords,
      schedule.trigger.cycle?.stepInWords(at: firedCount), timeLeftInPause.map { tr("\($0.approximate) left") },
      repeats.nonEmpty, event, schedule.warningsInWords, request.reachInWords, pause,
    ]
    return parts.compactMap { $0 }.joined(separator: ", ")
  }

  /// `paused until Fri 8 Jan 09:00`, or the dates of its next holiday. `nil` for a pause with no end, or no pause.
  package func pauseInWords(now: Instant, dates: some DateWording) -> String? {
    let holiday = pausingHoliday ?? (pausedAt == nil ? holidays.first { $0.until > now } : nil)
    guard let end = holiday?.until ?? pausedUntil else { return nil }
    let until = dates.readable(end, now: now)
    guard let start = holiday?.from, start > now else { return tr("paused until \(until)") }
    return tr("pauses from \(dates.readable(start, now: now)) until \(until)")
  }
}

extension Region {
  package var inWords: String {
    let metres = Int(min(abs(radius), 1e9))
    let place = "\(latitude),\(longitude)"
    if firesOnEntry && firesOnExit { return tr("on crossing \(metres) m of \(place)") }
    return firesOnEntry ? tr("on coming within \(metres) m of \(place)") : tr("on going beyond \(metres) m of \(place)")
  }
}

extension Content {
  /// `nil` unless it is an alarm.
  package var alarmInWords: String? { isAlarm ? tr("rings until it is stopped") : nil }
}

extension Request {
  /// How the request asks to reach a person who is away from the desk, if at all. There may be no phone to reach.
  package var reachInWords: String? {
    let parts = [schedule.wakes ? tr("wakes the computer") : nil, goesToPhone ? tr("marked for the phone") : nil]
    return parts.compactMap { $0 }.joined(separator: ", ").nonEmpty
  }

  /// When the request's event is, or what an early warning says: `In 30 minutes, at 14:00`.
  package func timeInWords(now: Instant, zone: Zone) -> String? {
    if let times = event?.times {
      let words = times.inWords(now: now, zone: zone)
      return !times.isAllDay && times.covers(now) ? tr("Started: \(words)") : words
    }
    guard isWarning, let date = occurrence else { return nil }
    let when = zone.brief(date, now: now)
    guard date > now else { return tr("Was due \(when)") }
    let left = (date - now).asDistance
    return zone.wallTime(at: date).day == zone.wallTime(at: now).day
      ? tr("In \(left), at \(when)") : tr("In \(left), on \(when)")
  }
}

extension Schedule {
  /// `every mon-fri 9:30, in Europe/Berlin, 3 more times, until Fri 1 Jan`.
  ///
  /// The command and the windows spell rules and dates in their own ways, so they pass those in. With a `firedCount`,
  /// it gives the number of times that are left.
  package func repeatInWords(rule: String?, zone: String?, firedCount: Int? = nil, endDate: (Instant) -> String)
    -> String
  {
    let count = times.map { total -> String in
      guard let firedCount else { return tr(total, one: "\(total) time", other: "\(total) times") }
      let left = total - firedCount
      return tr(left, one: "\(left) more time", other: "\(left) more times")
    }
    let except = exceptedCalendars.isEmpty ? nil : tr("except during \(exceptedCalendars.inWords)")
    return [
      rule, countsFromDone ? tr("counted from the last Done") : nil, zone, except, count,
      until.map { tr("until \(endDate($0))") },
    ].compactMap { $0 }.joined(
      separator: ", ")
  }

  /// `in Europe/Berlin`, unless the schedule has no zone or has the `usual` one.
  package func zoneInWords(unless usual: String?) -> String? {
    zone.flatMap { $0 == usual ? nil : tr("in \(Zone.words(forName: $0))", context: "a time zone") }
  }

  /// `warns 1d and 30m before`.
  package var warningsInWords: String? {
    guard !warnings.isEmpty else { return nil }
    let spellings = warnings.map(\.abbreviated)
    let list = spellings.dropFirst().reduce(spellings[0]) { list, next in tr("\(list) and \(next)") }
    return tr("warns \(list) before")
  }

  /// `nil` if it has none.
  package var warningSpellings: [String]? { warnings.isEmpty ? nil : warnings.map { $0.spelling() } }
}
