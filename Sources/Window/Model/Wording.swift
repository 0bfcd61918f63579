package import PopcueBasics
package import PopcueModel
internal import PopcueRequests
internal import PopcueTime

extension String {
  /// With a capital, to stand alone.
  package var asSentence: String { prefix(1).uppercased() + dropFirst() }

  /// A user's title, to go inside a sentence.
  var inQuotes: String { "“\(oneLine.shortened(toBytes: 60))”" }

  package var oneLine: String { shortened(toBytes: 400).split(whereSeparator: \.isNewline).joined(separator: " ") }
}

extension [String?] {
  /// Those that have something to say, on one line.
  var dotted: String { compactMap { $0?.nonEmpty }.joined(separator: " · ") }
}

extension Failure {
  /// Its advice is not quoted for a shell.
  package var sentence: String { message.asSentence + (advice?.inWords { "“\($0)”" } ?? "") }
}

extension LocalTime {
  package func describeRepeats(of schedule: Schedule) -> String? {
    describeRepeats(of: schedule, firedCount: 0)
  }

  /// `every weekday`, `every day at 8:00 and 20:00`. A single time is left out, since it stands beside these words.
  func describeRepeats(of schedule: Schedule, firedCount: Int) -> String? {
    guard schedule.repeats else { return schedule.trigger.cycle.map { tr("a cycle of \($0.spelling)") } }
    let otherZone = schedule.zoneInWords(unless: context.pinnedZone)
    let rule: String
    if let (plan, times) = RepeatPlan.recognizing(schedule.trigger) {
      let namesTimes = times.count > (otherZone == nil ? 1 : 0)
      let clocks = times.map { clock($0) }.inWords
      rule = namesTimes ? tr("\(plan.inWords) at \(clocks)", context: "a repeat and its times of day") : plan.inWords
    } else {
      rule = schedule.trigger.repeatInWords(on: cycle) ?? tr("every time")
    }
    return schedule.repeatInWords(rule: rule, zone: otherZone, firedCount: firedCount > 0 ? firedCount : nil) {
      date(day(of: $0))
    }
  }

  /// `Today, 09:00 (in 4 min)`.
  func describe(_ date: Instant) -> String { "\(label(date)) (\((date - now).relative))" }
}
