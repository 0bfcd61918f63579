internal import PopcueBasics
internal import PopcueModel

/// What every turn does around its event: it follows the clock, fires what is due and sends popups.
struct TurnSteps {
  let router: Router

  private var parts: Parts { get throws { try router.parts } }
  private var turn: Turn { router.turn }

  /// Every turn begins here, so that nothing is decided on dates from before the clock was set.
  func follow(_ clock: ClockReading) throws {
    let parts = try parts
    guard let change = try parts.timetable.follow(clock) else { return }
    parts.showings.clockWasSet()
    try parts.quiet.clockWasSet(by: change)
    parts.server.clockWasSet(by: change)
    parts.outbox.clockWasSet(by: change)
    parts.queue.clockWasSet()
    parts.renewals.clockWasSet(by: change)
    parts.spotlight.clockWasSet(by: change)
    parts.channels.clockWasSet()
    parts.reception.clockWasSet()
    parts.pushes.clockWasSet()
    try parts.phoneBook.clockWasSet(by: change)
    parts.tapListener.clockWasSet(by: change)
    parts.courier.clockWasSet(by: change)
    parts.waker.clockWasSet(by: change)
  }

  /// Every turn ends here, with whatever the passing of time calls for. Returns when the next turn is due.
  func settle() throws -> Instant? {
    // Replanning goes first, since a date from before a change of zone must not fire. Few stores have more rules than
    // fit in one slice.
    if try parts.timetable.isReplanning, !turn.isFull { try parts.timetable.continueReplanning() }
    try parts.tapListener.holdWhatIsOverdue()
    try fire(parts.timetable.newlyDue())
    try parts.showings.passDeadlines()
    let ringEnd = try parts.alarms.arrange()
    let nextMessage = try parts.channels.releaseWhatIsDue()
    let nextOffer = try parts.outbox.offerWhatIsDue()
    let nextRenewal = try parts.renewals.renewWhatIsDue()
    let nextBanner = try parts.spotlight.arrange()
    let nextPopup = try sendPopups()
    try parts.history.turnEnded()
    let nextWaking = try parts.waker.arrange()
    if turn.hasChanges { try parts.courier.lookAgain() }
    let tapWaitEnd = try parts.tapListener.arrange(isCutOff: parts.courier.isCutOff)
    let summaryDate = try parts.quiet.end.flatMap { try parts.showings.awaitsQuietEnd() ? $0 : nil }
    let dates = try [
      parts.timetable.nextDate(), parts.showings.nextDeadline(), nextPopup, nextOffer, nextRenewal, summaryDate,
      nextBanner, nextMessage, ringEnd, parts.reception.replayEnd(), nextWaking, tapWaitEnd, parts.courier.nextRound,
    ]
    return dates.compactMap { $0 }.filter { $0 < .latest }.min()
  }

  // MARK: From the timetable to the server

  /// Fires as many of these rows as the turn has time for, and leaves the rest to catching up.
  func fire(_ due: [Pending]) throws {
    let end = turn.work + 2 * turn.sliceSize
    for pending in due {
      guard turn.work < end else { return try parts.timetable.firingWasCutShort() }
      try router.parts(for: pending.key).timetable.fire(pending)
    }
  }

  /// Returns when to try again, if something has to wait for a time rather than for an event.
  private func sendPopups() throws -> Instant? {
    guard let traits = try parts.server.traits else {
      guard try parts.showings.wantsServer() else { return nil }
      return try parts.server.search(latestSerial: parts.history.latestSerial())
    }
    var dates: [Instant] = []
    var last: Lane?
    while let lane = try parts.queue.firstLane(after: last) {
      if let date = try sendPopups(in: lane, to: traits) { dates.append(date) }
      last = lane
    }
    return dates.min()
  }

  private func sendPopups(in lane: Lane, to traits: ServerTraits) throws -> Instant? {
    var hasMovedAny = false
    for _ in 0..<max(2, turn.sliceSize / 4) {
      switch try parts.queue.next(in: lane) {
      case .wait(let date):
        // A showing that left this lane, or the one that took its place in a thread, may now be in a lane that this
        // turn has already passed. So another turn follows at once.
        return hasMovedAny ? turn.now : date
      case .send(let serial):
        if try !send(serial: serial, in: lane, to: traits) { hasMovedAny = true }
      }
    }
    return turn.now
  }

  /// Sends a showing's popup. Returns false if the showing has left its place in the queue instead.
  private func send(serial: Int, in lane: Lane, to traits: ServerTraits) throws -> Bool {
    guard let showing = try router.showing({ try $0.showings.showing(serial: serial) }),
      let popup = try parts.sender.popup(for: showing, on: traits)
    else { return false }
    try parts.queue.sent(for: showing.key.app, in: lane)
    try parts.server.send(popup, for: showing, in: lane)
    return true
  }
}
