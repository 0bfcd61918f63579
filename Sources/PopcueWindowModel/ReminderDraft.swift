package import PopcueModel
internal import PopcueRequests
package import PopcueTime

/// A reminder as typed in one line, in the words that `popcue add` takes: "Tea in 4m", "tomorrow 9am Dentist".
package struct ReminderDraft {
  /// `nil` until the line has both a title and a future date.
  package private(set) var request: Request?
  /// What was understood, or what is missing.
  package private(set) var feedback: String = "Try “Tea in 4m”, “Dentist tomorrow 9am” or “Stand-up every mon-fri 9:30”"

  package init(_ text: String, now: Instant, zone: Zone) {
    guard !text.trimmed.isEmpty else { return }
    feedback = "Add a time, such as “in 10m”, “friday 5pm” or “every day 8:00”"
    do {
      if let sentence = try Sentence(text) { try understand(sentence, TimeContext(now: now, zone: zone)) }
    } catch {
      let reason = Failure(error).description
      feedback = reason.prefix(1).uppercased() + reason.dropFirst()
    }
  }

  private mutating func understand(_ sentence: Sentence, _ time: TimeContext) throws {
    var schedule = Schedule()
    let notes = try time.plan(&schedule, Timing(sentence.spelling, as: sentence.grammar), Options())
    try time.requireFuture(schedule, notes, from: time.now)
    let date = time.dates(of: schedule, from: time.now, count: 1).first ?? time.now
    let repeats = time.describeRepeats(of: schedule).map { ", then " + $0 } ?? ""
    let when = "\(time.zone.readable(date, now: time.now)) (\((date - time.now).relative))\(repeats)"
    let understood = sentence.title.isEmpty ? "\(when). Add a title" : "“\(sentence.title)”: \(when)"
    feedback = ([understood] + notes.warnings).joined(separator: "\n")
    guard !sentence.title.isEmpty else { return }
    request = .with {
      $0.content.title = sentence.title
      $0.schedule = schedule
      $0.actions = [Action(id: "snooze", snoozingFor: .minutes(10))]
      $0.nonce = randomLetters(12)
    }
  }
}
