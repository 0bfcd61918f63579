internal import PopcueBasics
internal import PopcueModel
internal import PopcueTime

/// Looks ahead at what a request would show if nobody answered, as the timetable would fire it. Nothing is stored.
struct ComingDates {
  let rows: PendingRows
  let timetable: Timetable

  /// A key's next occurrences and early warnings up to `end`, soonest first. Each is a message that has no note yet.
  ///
  /// A nag counts only `withNag`. The nags of a showing are not sent ahead, since no tap could stop them while the
  /// machine is off.
  func messages(of key: Key, through end: Instant, withNag: Bool) throws -> [PhoneMessage] {
    let all = try rows.of(key).filter { withNag || $0.slot != .nag }.flatMap { try messages(of: $0, through: end) }
    return all.filter { $0.waitStart <= end }.sorted { $0.due < $1.due }
  }

  private func messages(of first: Pending, through end: Instant) throws -> [PhoneMessage] {
    let planner = timetable.planner
    let plannedWarning = try first.hasWarnings ? rows.row(.warning, of: first.key)?.due : nil
    var messages: [PhoneMessage] = []
    var next: Pending? = first
    var pauseEnd = Instant.epoch
    for _ in 0..<Limits.phoneDatesPerRequest + Limits.holidays {
      guard var row = next else { break }
      if let date = row.pausedUntil {
        row.holidays.removeAll { $0.until <= date }
        row.isOnHoliday = false
        pauseEnd = date
        next = try planner.resuming(row, at: date).next.map(rows.asStored)
        continue
      }
      guard let due = row.due else { break }
      let run = planner.run(of: row, from: due, through: max(due, pauseEnd))
      let request = row.request(firing: run)
      // A warning that has passed is still to fire if it is the planned one, and that may be one that was snoozed.
      let dates = row.hasWarnings ? planner.warningDates(of: row, dueAt: run.latest) : []
      let warnings = Set(
        dates.filter { $0 > planner.now } + (messages.isEmpty ? [plannedWarning].compactMap { $0 } : []))
      for date in warnings.sorted() where date >= pauseEnd && date > messages.last?.due ?? .epoch {
        messages.append(PhoneMessage(row.request.warning(of: run.latest), of: row, due: date, shownAt: date))
      }
      messages.append(PhoneMessage(request, of: row, due: run.latest, shownAt: max(run.latest, pauseEnd)))
      guard run.latest <= end else { break }
      next = try planner.advancing(row, past: run).map(rows.asStored)
    }
    return messages
  }
}

extension PhoneMessage {
  fileprivate init(_ request: Request, of row: Pending, due: Instant, shownAt date: Instant) {
    self.init()
    self.request = request
    self.due = due
    isCountdown = row.basis == .elapsed
    waitStart = date
  }
}
