package import PopcueModel

extension Pending {
  /// `every mon-fri 9:30, 3 more times`. Empty for a plain date.
  package func ruleInWords(now: Instant, zone: Zone) -> String {
    guard slot == .main else { return slot == .snooze ? "snoozed" : "nag" }
    let schedule = request.schedule
    let parts: [String?] = [
      schedule.trigger.region?.inWords, schedule.repeats ? "every \(schedule.trigger.ruleSpelling ?? "time")" : nil,
      schedule.zone.map(Zone.words(forName:)), schedule.times.map { ($0 - firedCount).counting("more time") },
      schedule.until.map { "until \(zone.readable($0, now: now))" },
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
