import PopcueBasics
import PopcueClient
import PopcueModel
import PopcueRequests
import PopcueTime
import PopcueWire

// `quiet`.
extension Context {
  /// Longer daily hours are more likely "11-7" meant as a night.
  private static let longestUsualQuiet: Span = .hours(16)

  func quiet() throws -> ExitStatus {
    let time = typedTime
    let status = try client.call(Interface.quiet, quietChange(time))
    let held = heldBack(by: status.hours, time)
    if wantsJSON {
      let ranges = status.hours.ranges
      let rows = held.first.map { row, date -> Value in
        .object([
          "id": row.key.id, "app": row.key.app, "title": row.request.content.title, "due": time.zone.rfc3339(date.date),
          "until": time.zone.rfc3339(date.end),
        ])
      }
      try printIfJSON([
        "quiet": status.end != nil, "ends": status.end.map(time.zone.rfc3339),
        "daily": ranges.everyDay == nil ? nil : ranges.spelling(),
        "by-day": ranges.everyDay == nil ? ranges.spelling().nonEmpty : nil,
        "tz": status.hours.zoneName, "until": status.hours.until.map(time.zone.rfc3339),
        "holds-back": rows.isEmpty ? nil : rows,
      ])
      return .done
    }
    if operands.isEmpty { try Output.print(status.inWords(time)) } else { say(status.inWords(time)) }
    say(held) { row, date in
      let end = time.brief(date.end, seenFrom: date.date)
      return tr("\(row.request.nameInReport) is due \(time.readable(date.date)), and is held back until \(end)")
    }
    if held.count > 0 { say(tr("To let one through: popcue edit ID --urgency time-sensitive")) }
    return .done
  }

  private func heldBack(by hours: QuietHours, _ time: TimeContext) -> Abridged<(Pending, HeldDate)> {
    var held = Abridged<(Pending, HeldDate)>()
    guard hours != QuietHours(), wantsJSON || !options.has(.quiet) else { return held }
    // The hours have been set, so a failure here is none of the command's.
    try? client.each(Interface.listPending, Query()) { row in
      if let date = HeldDate(of: row, in: hours, time) { held.append((row, date)) }
    }
    return held
  }

  /// A dose that is set for the night would otherwise be held back unannounced.
  func noteQuiet(at due: Instant, for request: Request, _ time: TimeContext) {
    var row = Pending()
    row.request = request
    row.due = due
    guard !options.has(.quiet), let hours = try? client.call(Interface.quiet, QuietChange()).hours,
      let held = HeldDate(of: row, in: hours, time)
    else { return }
    let end = time.zone.brief(held.end, now: held.date)
    note(
      held.isNext
        ? tr("it is quiet then, until \(end). --urgency time-sensitive gets through.")
        : tr("it is quiet on \(time.readable(held.date)), until \(end). --urgency time-sensitive gets through."))
  }

  private func quietChange(_ time: TimeContext) throws -> QuietChange {
    let spelling = operands.joined(separator: " ")
    var change = QuietChange()
    guard !operands.isEmpty else { return change }
    if spelling.trimmed.lowercased() == "off" {
      change.isOff = true
    } else if let ranges = try time.quietRanges(spelled: spelling) {
      change.ranges = ranges
      for index in ranges.indices { change.ranges[index].zone = time.pinnedZone }
      for range in ranges where range.length > Self.longestUsualQuiet && range.start != range.end {
        warn(
          tr(
            """
            \([range].inWords()) is \(range.length.inWords) of each day. A night is spelled as '23:00-7:00' or \
            '11pm-7am'.
            """
          ))
      }
    } else {
      let end = try Failure.naming(tr("expected hours such as 22:00-7:00, a duration, a time or 'off'")) {
        try time.end(spelled: spelling)
      }
      change = change.ending(end)
    }
    return change
  }
}

extension QuietStatus {
  func inWords(_ time: TimeContext) -> String {
    let zone = hours.zoneName.flatMap { $0 == time.pinnedZone ? nil : Zone.words(forName: $0) }
    let daily = hours.ranges.inWords().nonEmpty.map { spelling -> String in
      let ranges = zone.map { tr("\(spelling) in \($0)", context: "hours and their time zone") } ?? spelling
      return hours.ranges.allSatisfy(\.weekdays.isEmpty)
        ? tr("quiet hours are \(ranges) every day") : tr("quiet hours are \(ranges)")
    }
    let present =
      end.map { tr("quiet until \(time.describe($0))") } ?? (daily == nil ? tr("quiet is off") : tr("not quiet now"))
    return [present, daily].compactMap { $0 }.joined(separator: "; ")
  }
}
