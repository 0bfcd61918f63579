import PopcueBasics
import PopcueClient
import PopcueModel
import PopcueRequests
import PopcueTime
import PopcueWire

/// What a pause does to the dates within it. It holds only as much as it will name.
private struct PauseReport {
  /// The repeats that will be overdue, which matter most, and then the others.
  var late = Abridged<(Pending, PausedDates)>()
  var skipped = Abridged<(Pending, PausedDates)>()
  /// Single dates that fall within the pause.
  var overtaken = Abridged<(Pending, Instant)>()
  /// What was paused with no end before this pause, which has one.
  var stopped = Abridged<String>()

  mutating func add(_ row: Pending, pausedUntil end: Instant?, _ time: TimeContext) {
    guard row.slot == .main, row.pausedAt != nil else { return }
    if end != nil, row.pausedUntil == nil {
      stopped.append(row.key.id.text)
    } else if let dates = PausedDates(of: row, time) {
      if dates.areShownLate { late.append((row, dates)) } else { skipped.append((row, dates)) }
    } else if let end, row.basis != .elapsed, let date = row.dueBeforePause, date < end {
      overtaken.append((row, date))
    }
  }
}

extension Context {
  /// Names the dates that the pause which was just made will skip, and returns them for `--json`.
  func reportPause(_ order: Rescheduling, _ time: TimeContext) -> Value? {
    guard wantsJSON || !options.has(.quiet) else { return nil }
    var report = PauseReport()
    var query = Query(app: app, id: requestID)
    query.list = order.list
    let holiday = order.from.map { Holiday(from: $0, until: order.until ?? $0) }
    // The pause has been made, so a failure here is none of the command's.
    try? client.each(Interface.listPending, query) { stored in
      guard let row = holiday.map({ stored.paused(for: $0, time) }) ?? stored else { return }
      report.add(row, pausedUntil: order.until, time)
    }
    for group in [report.late, report.skipped] {
      say(group) { row, dates in "\(row.request.nameInReport) \(dates.inWords(time))" }
    }
    say(report.overtaken) { row, date in
      tr("\(row.request.nameInReport) is due \(time.readable(date)), and shows as overdue when the pause ends")
    }
    say(report.stopped) { id in tr("\(id) was paused with no end before, and still is") }
    return .list(
      (report.late.first + report.skipped.first).map { row, dates in
        .object([
          "id": row.key.id, "title": row.request.content.title, "first": time.zone.rfc3339(dates.dates[0]),
          "last": dates.run.map { time.zone.rfc3339($0.last) }, "count": dates.run?.count,
          "overdue": dates.areShownLate,
        ])
      })
  }
}
