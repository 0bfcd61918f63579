import PopcueModel
import PopcueRequests
import PopcueSystem
import PopcueTime
import PopcueWire

// `quiet`.
extension Context {
  /// Longer daily hours are more likely "11-7" meant as a night.
  private static let longestUsualQuiet: Span = .hours(16)

  func quiet() throws -> ExitStatus {
    let time = TimeContext(now: SystemClock.now)
    let status = try client.call(Interface.quiet, quietChange(time))
    if wantsJSON {
      try printIfJSON([
        "quiet": status.end != nil, "ends": status.end.map(time.zone.rfc3339), "daily": status.hours.daily?.spelling,
        "tz": status.hours.daily?.zone, "until": status.hours.until.map(time.zone.rfc3339),
      ])
    } else if operands.isEmpty {
      try Output.print(status.inWords(time))
    } else {
      say(status.inWords(time))
    }
    return .done
  }

  /// A dose that is set for the night would otherwise be held back unannounced.
  func noteQuiet(at due: Instant, for request: Request, _ time: TimeContext) {
    guard !options.has(.quiet), !request.content.level.isPressing,
      let hours = try? client.call(Interface.quiet, QuietChange()).hours,
      let end = hours.end(ofQuietAt: due, systemZone: .local)
    else { return }
    say("note: it is quiet then, until \(time.zone.brief(end, now: due)). --urgency time-sensitive gets through.")
  }

  private func quietChange(_ time: TimeContext) throws -> QuietChange {
    let spelling = operands.joined(separator: " ")
    var change = QuietChange()
    guard !operands.isEmpty else { return change }
    if spelling.trimmed.lowercased() == "off" {
      change.isOff = true
    } else if var daily = QuietHours.Daily(spelling: spelling) {
      daily.zone = time.pinnedZone
      change.daily = daily
      if daily.length > Self.longestUsualQuiet {
        warn(
          "\(daily.spelling) is \(daily.length.inWords) of each day. A night is spelled as '23:00-7:00' or '11pm-7am'.")
      }
    } else {
      let end = try Failure.naming("expected hours such as 22:00-7:00, a duration, a time or 'off'") {
        try time.end(spelled: spelling, warn: warn)
      }
      change = change.ending(end)
    }
    return change
  }
}

extension QuietStatus {
  func inWords(_ time: TimeContext) -> String {
    let zone = hours.daily?.zone.flatMap { $0 == time.pinnedZone ? nil : " in " + Zone.words(forName: $0) } ?? ""
    let daily = hours.daily.map { "quiet hours are \($0.spelling)\(zone) every day" }
    let present = end.map { "quiet until \(time.describe($0))" } ?? (daily == nil ? "quiet is off" : "not quiet now")
    return [present, daily].compactMap { $0 }.joined(separator: "; ")
  }
}
