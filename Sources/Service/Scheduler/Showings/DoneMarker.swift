internal import PopcueBasics
internal import PopcueModel
internal import PopcueTime

/// Marks an occurrence as done without a click on its popup: one that is showing, still to come, or missed.
///
/// Each method returns the date of the occurrence that it has marked.
struct DoneMarker {
  let rows: PendingRows
  let rescheduler: Rescheduler
  let showings: Showings
  let answers: Answers
  let history: HistoryLog
  let turn: Turn

  /// Completes the occurrence that has fired and is still open, or else the next date. An occurrence that was missed,
  /// or whose popup was closed, is meant if it is nearer than that: pills that are taken at 8:05 are not tomorrow's.
  func completeSoonest(_ key: Key) throws -> Instant {
    if let showing = try showings.showing(key), !showing.request.isWarning { return try complete(showing) }
    let all = try rows.soonestFirst(key)
    if let open = all.first(where: \.isOpenOccurrence) { return try complete(open) }
    let isNearer = { (past: Instant) in all.first.map { turn.now - past < ($0.due ?? .latest) - turn.now } ?? true }
    if let closed = try rows.row(.closed, of: key), isNearer(closed.request.occurrence ?? turn.now) {
      return try complete(closed)
    }
    if let latest = try history.latestEntry(key), latest.isMissed, !latest.isWarning, all.isEmpty || !latest.isCleared,
      all.allSatisfy({ $0.slot != .main || $0.mark.precedes(latest) }), isNearer(latest.listedDate)
    {
      return try complete(key, serial: latest.serial)
    }
    guard let next = all.first else { throw Failure.nothingToEdit(key) }
    return try complete(next)
  }

  func complete(_ key: Key, due: Instant) throws -> Instant {
    try complete(rescheduler.soonestFirst(key, due: due)[0])
  }

  /// Completes the showing or the missed occurrence that has this serial. An early warning stands for its date.
  func complete(_ key: Key, serial: Int) throws -> Instant {
    if let showing = try showings.showing(key), showing.serial == serial {
      guard showing.request.isWarning, let due = showing.request.occurrence else { return try complete(showing) }
      return try complete(key, due: due)
    }
    let entry = try missedEntry(key, serial: serial)
    if entry.count > 1 { try clear(key, serial: serial) }
    guard entry.isMissed else { return entry.listedDate }
    // History does not keep a request's buttons, so those of its next date stand in.
    var showing = Showing()
    showing.serial = serial
    showing.due = entry.listedDate
    showing.request =
      try rows.row(.main, of: key).flatMap { $0.mark.precedes(entry) ? $0.request : nil }
      ?? .with { request in
        request.key = key
        request.schedule.trigger = .date(entry.listedDate)
      }
    try answers.markDone(showing, isAside: true)
    return entry.listedDate
  }

  /// Takes a missed occurrence off the lists of what was missed. History still says that it was.
  func clear(_ key: Key, serial: Int) throws {
    try history.amend(missedEntry(key, serial: serial).serial) { $0.isCleared = true }
  }

  private func complete(_ showing: Showing) throws -> Instant {
    try answers.markDone(showing)
    return showing.request.occurrence ?? showing.due
  }

  private func complete(_ row: Pending) throws -> Instant {
    var request = row.request
    var due = row.slot == .closed ? nil : row.due ?? row.dueBeforePause
    // A date that is a whole period away stays, if the repeat counts from Done. What has been done is then today's.
    if row.slot == .main, request.schedule.countsFromDone, let date = due,
      let next = request.schedule.restarted(
        at: turn.now, in: rescheduler.timetable.planner.zone(named: request.schedule.zone)
      ).next, next <= date
    {
      due = turn.now
    }
    if row.slot == .main {
      request.occurrence = due
      request.endedStep = request.schedule.trigger.cycle.map { _ in row.firedCount }
    }
    // A single date can be done even while it is paused or waits for a place, and an event needs no later reminder.
    if row.slot == .main, request.schedule.hasSeveralDates {
      _ = try rescheduler.passOver(row)
    } else {
      rows.withdrawWarning(of: row)
      try rows.discard(row)
    }
    // A nag brings back the occurrence that is showing, if there is one.
    if row.slot == .nag, let showing = try showings.showing(row.key) { return try complete(showing) }
    try answers.markDone(showings.recall(request, due: due), isAside: !row.isOpenOccurrence)
    return request.occurrence ?? turn.now
  }

  private func missedEntry(_ key: Key, serial: Int) throws -> HistoryEntry {
    guard let entry = try history.entry(serial), entry.key == key, entry.includesMissed else {
      throw Failure.nothingToAnswer(key, isPending: false)
    }
    return entry
  }
}

extension Pending {
  /// Whether the row brings back an occurrence that has fired and has yet to be done.
  fileprivate var isOpenOccurrence: Bool { slot == .nag || (slot == .snooze && !isPostponed) }
}
