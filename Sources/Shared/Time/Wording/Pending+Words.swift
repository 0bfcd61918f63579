package import PopcueBasics
package import PopcueModel

extension Pending {
  /// `every mon-fri 9:30, 3 more times`. Empty for a plain date.
  package func ruleInWords(now: Instant, zone: Zone) -> String {
    let pause = pausedUntil.map { "paused until \(zone.readable($0, now: now))" }
    guard slot == .main else { return (slot == .snooze ? "snoozed" : "nag") + (pause.map { ", " + $0 } ?? "") }
    let schedule = request.schedule
    let parts: [String?] = [
      schedule.trigger.region?.inWords, schedule.repeats ? "every \(schedule.trigger.ruleSpelling ?? "time")" : nil,
      schedule.zone.map(Zone.words(forName:)), schedule.times.map { ($0 - firedCount).counting("more time") },
      schedule.until.map { "until \(zone.readable($0, now: now))" }, schedule.warningsInWords, pause,
    ]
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
  /// `warns 1d and 30m before`.
  package var warningsInWords: String? {
    warningSpellings.map { "warns \($0.joined(separator: " and ")) before" }
  }

  /// `nil` if it has none.
  package var warningSpellings: [String]? { warnings.isEmpty ? nil : warnings.map { $0.spelling() } }
}
