package import PopcueBasics
package import PopcueModel

extension Pending {
  /// `every mon-fri 9:30, 3 more times`. Empty for a plain date.
  package func ruleInWords(now: Instant, zone: Zone) -> String {
    let pause = pausedUntil.map { "paused until \(zone.readable($0, now: now))" }
    guard slot == .main else { return (slot == .snooze ? "snoozed" : "nag") + (pause.map { ", " + $0 } ?? "") }
    let schedule = request.schedule
    let repeats = schedule.repeatInWords(
      rule: schedule.repeats ? "every \(schedule.trigger.ruleSpelling ?? "time")" : nil,
      zone: schedule.zone.map(Zone.words(forName:)), firedCount: firedCount
    ) { zone.readable($0, now: now) }
    let parts = [schedule.trigger.region?.inWords, repeats.nonEmpty, schedule.warningsInWords, pause]
    return parts.compactMap { $0 }.joined(separator: ", ")
  }
}

extension Region {
  package var inWords: String {
    let crossing = firesOnEntry && firesOnExit ? "crossing" : firesOnEntry ? "coming within" : "going beyond"
    return "on \(crossing) \(Int(min(abs(radius), 1e9))) m of \(latitude),\(longitude)"
  }
}

extension Request {
  /// What an early warning says: `In 30 minutes, at 14:00`.
  package func timeLeftInWords(now: Instant, zone: Zone) -> String? {
    guard isWarning, let date = occurrence else { return nil }
    let when = zone.brief(date, now: now)
    return date > now
      ? "In \((date - now).inWords), \(when.first?.isNumber == true ? "at" : "on") \(when)" : "Was due \(when)"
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
    let count = times.map { ($0 - (firedCount ?? 0)).counting(firedCount == nil ? "time" : "more time") }
    return [rule, zone, count, until.map { "until \(endDate($0))" }].compactMap { $0 }.joined(separator: ", ")
  }

  /// `in Europe/Berlin`, unless the schedule has no zone or has the `usual` one.
  package func zoneInWords(unless usual: String?) -> String? {
    zone.flatMap { $0 == usual ? nil : "in \(Zone.words(forName: $0))" }
  }

  /// `warns 1d and 30m before`.
  package var warningsInWords: String? {
    warningSpellings.map { "warns \($0.joined(separator: " and ")) before" }
  }

  /// `nil` if it has none.
  package var warningSpellings: [String]? { warnings.isEmpty ? nil : warnings.map { $0.spelling() } }
}
