package import PopcueModel
internal import PopcueRequests
package import PopcueTime

/// A reminder as typed in one line, with its time before or after its title: "Tea in 4m", "tomorrow 9am Dentist".
package struct ReminderDraft {
  /// No spelling of a time is longer.
  private static let mostTimeWords = 10

  /// `nil` until the line has both a title and a future date.
  package private(set) var request: Request?
  /// What was understood, or what is missing.
  package private(set) var feedback: String = "Try “Tea in 4m”, “Dentist tomorrow 9am” or “Stand-up every mon-fri 9:30”"

  package init(_ text: String, now: Instant, zone: Zone) {
    let words = text.split(whereSeparator: \.isWhitespace).map(String.init)
    guard !words.isEmpty else { return }
    feedback = "Add a time, such as “in 10m”, “friday 5pm” or “every day 8:00”"
    for length in (1...min(words.count, Self.mostTimeWords)).reversed() {
      let splits = [(words.suffix(length), words.dropLast(length)), (words.prefix(length), words.dropFirst(length))]
      for (timeWords, title) in splits {
        guard let schedule = try? Self.schedule(Array(timeWords), now: now, zone: zone) else { continue }
        understand(title.joined(separator: " "), schedule, now: now, zone: zone)
        return
      }
    }
  }

  private mutating func understand(_ title: String, _ schedule: Schedule, now: Instant, zone: Zone) {
    guard let date = schedule.firstDate(from: now, in: zone), date >= now else {
      feedback = "That time has passed"
      return
    }
    let rule = schedule.repeats ? schedule.trigger.ruleSpelling.map { ", then every " + $0 } : nil
    let when = "\(zone.readable(date, now: now)) (\((date - now).relative))\(rule ?? "")"
    feedback = title.isEmpty ? "\(when). Add a title" : "“\(title)”: \(when)"
    guard !title.isEmpty else { return }
    request = .with {
      $0.content.title = title
      $0.schedule = schedule
      $0.actions = [Action(id: "snooze", snoozingFor: .minutes(10))]
      $0.nonce = randomLetters(12)
    }
  }

  private static func schedule(_ words: [String], now: Instant, zone: Zone) throws -> Schedule {
    let keyword = words[0].lowercased()
    let spelling = words.dropFirst(["every", "in", "at", "on"].contains(keyword) ? 1 : 0).joined(separator: " ")
    let isDuration = (try? Span(spelling: spelling)) != nil
    let timing: Timing = keyword == "every" ? .every(spelling) : isDuration ? .after(spelling) : .at(spelling)
    var schedule = Schedule()
    try TimeContext(now: now, zone: zone).plan(&schedule, timing, Options())
    return schedule
  }
}
