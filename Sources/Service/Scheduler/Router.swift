internal import PopcueBasics
internal import PopcueModel
internal import PopcueRemote
internal import PopcueStore

/// Carries work from one part to the next: handoffs, what has come due, and the backlog. It decides nothing itself.
final class Router {
  /// Work that grows with the store, and so is done a slice at a time between other turns.
  private enum Chore: CaseIterable {
    case waitingCloses, review, orders, replanning, catchingUp, overdueCrowd, serverCrowd, quietCrowd
    case backlogCrowd, regions, responses, badges, pruning
  }

  let parts: Parts
  @Undoable private var lastChore: Int

  init(parts: Parts) {
    self.parts = parts
    _lastChore = Undoable(-1, in: parts.turn)
  }

  /// Every turn begins here, so that nothing is decided on dates from before the clock was set.
  func follow(_ clock: ClockReading) throws {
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
  }

  /// Every turn ends here. It does what the passing of time calls for, and returns when to do so again.
  func settle() throws -> Instant? {
    try route()
    // A date from before a change of zone must not fire, and few stores have more rules than one slice.
    if parts.timetable.isReplanning, !parts.turn.isFull { try parts.timetable.continueReplanning() }
    try fire(parts.timetable.newlyDue())
    try parts.showings.passDeadlines()
    let nextMessage = try parts.channels.releaseWhatIsDue()
    try route()
    let nextOffer = try parts.outbox.offerWhatIsDue()
    let nextRenewal = try parts.renewals.renewWhatIsDue()
    let nextBanner = try parts.spotlight.arrange()
    try route()
    let nextPopup = try sendPopups()
    parts.history.turnEnded()
    let summaryDate = try parts.quiet.end.flatMap { try parts.showings.awaitsQuietEnd() ? $0 : nil }
    let dates = try [
      parts.timetable.nextDate(), parts.showings.nextDeadline(), nextPopup, nextOffer, nextRenewal, summaryDate,
      nextBanner, nextMessage, parts.reception.backlogEnd(),
    ]
    return dates.compactMap { $0 }.filter { $0 < .latest }.min()
  }

  // MARK: Handoffs

  func route() throws {
    while let handoff = parts.turn.nextHandoff() { try route(handoff) }
  }

  private func route(_ handoff: Handoff) throws {
    switch handoff {
    case .deliver(let occurrence):
      try parts.showings.deliver(occurrence)
    case .nag(let occurrence):
      try parts.showings.nag(occurrence)
    case .tell(let notice):
      let request = notice.request(hasCommand: parts.environment.hasCommand)
      try parts.showings.deliver(
        Occurrence(request: request, due: parts.turn.now, purpose: .notice, quotedApp: notice.quotedApp))
    case .withdraw(let key, let code):
      try parts.showings.withdraw(key, because: code)
    case .withdrawWarning(let key):
      try parts.revisions.withdrawWarning(key)
    case .edited(let request, let old):
      try parts.revisions.edited(request, from: old)
    case .presenterLeft(let app):
      try parts.showings.presenterLeft(app: app)
    case .review(let app, let reasons):
      try parts.review.begin(app: app, reasons, lastSerial: parts.history.latestSerial())
      if reasons.contains(.settings) { try parts.summaries.settingsChanged(of: app) }
    case .receive(let message, let channel):
      try parts.orders.apply(to: channel.key(of: message), carryOut: carryOut)
      try parts.reception.receive(message, on: channel)
    case .queueGrew(let app, let lane):
      try parts.summaries.makeRoom(among: parts.queue.overflow(of: app, in: lane))
    case .close(let popup):
      try parts.server.close(popup)
    case .startNagging(let request):
      try parts.timetable.startNagging(request)
    case .stopNagging(let key):
      try parts.timetable.stopNagging(key)
    case .snooze(let request, let end):
      try parts.timetable.snooze(request, end, from: parts.turn.now)
    case .pauseEnded(let key, let date):
      try parts.rescheduler.resume(key, at: date)
    case .regionsChanged:
      parts.regions.regionsChanged()
    case .regionSideChanged(let pending, let isInside, let hasCrossed):
      try parts.orders.apply(to: pending.key, carryOut: carryOut)
      try parts.timetable.regionSideChanged(pending, isInside: isInside, hasCrossed: hasCrossed)
    case .regionEnded(let pending):
      try parts.timetable.regionEnded(pending)
    case .forgetLine(let request):
      try parts.syncedLines.forget(request)
    case .setBadge(let request):
      guard let count = request.content.badge else { return }
      try parts.apps.setBadge(count, of: request.key.app, needingAuthorization: request.needsAuthorization)
    case .promptAnswered(let app, let answer):
      try parts.apps.promptAnswered(about: app, with: answer)
    case .promptEnded(let app):
      try parts.apps.promptEnded(about: app)
    case .provisionalDecided(let app, let authorization):
      try parts.apps.configure(app, authorization: authorization, settings: nil)
    case .keep(let response):
      try parts.outbox.keep(response)
    case .showSummarized(let summary, let token):
      try parts.summaries.showAll(behind: summary, token: token)
    }
  }

  // MARK: Orders

  /// Returns whether there was anything to withdraw.
  func withdraw(_ key: Key, under order: BulkOrder) throws -> Bool {
    let wasPending = try parts.timetable.withdraw(key, under: order)
    guard order.includesDelivered else { return wasPending }
    return try parts.showings.withdraw(key, throughSerial: order.lastSerial, because: .withdrawn) || wasPending
  }

  /// Returns whether the order changed anything.
  private func carryOut(_ order: inout BulkOrder, on key: Key) throws -> Bool {
    guard order.change != .withdraw else { return try withdraw(key, under: order) }
    guard !order.exempt.contains(where: key.id.isSameID), order.until ?? .latest > parts.turn.now else { return false }
    let hasChanged =
      try order.change == .pause
      ? parts.rescheduler.pauseWithOthers(key, until: order.until, throughRow: order.lastRow)
      : parts.rescheduler.resume(key, at: parts.turn.now, throughRow: order.lastRow)
    if let date = try parts.rescheduler.nextDate(of: key) { order.next = min(order.next ?? date, date) }
    return hasChanged
  }

  /// Lets the orders that are under way reach a key before it is used.
  func catchUp(with key: Key) throws {
    try parts.orders.apply(to: key, carryOut: carryOut)
    try route()
  }

  // MARK: From the timetable to the server

  private func fire(_ due: [Pending]) throws {
    let end = parts.turn.work + 2 * parts.turn.sliceSize
    for pending in due {
      guard parts.turn.work < end else { return parts.timetable.firingWasCutShort() }
      try catchUp(with: pending.key)
      try parts.timetable.fire(pending)
      try route()
    }
  }

  /// Returns when to try again, if something has to wait for a time rather than for an event.
  private func sendPopups() throws -> Instant? {
    guard let traits = parts.server.traits else {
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
    for _ in 0..<max(2, parts.turn.sliceSize / 4) {
      switch try parts.queue.next(in: lane) {
      case .wait(let date):
        // What left this lane, or took its place in a thread, may be in a lane that has been passed.
        return hasMovedAny ? parts.turn.now : date
      case .send(let serial):
        if try !send(serial: serial, in: lane, to: traits) { hasMovedAny = true }
      }
    }
    return parts.turn.now
  }

  /// Returns false if the showing has left its place in the queue instead.
  private func send(serial: Int, in lane: Lane, to traits: ServerTraits) throws -> Bool {
    guard var showing = try parts.showings.showing(serial: serial) else { return false }
    if !parts.orders.all.isEmpty {
      try catchUp(with: showing.key)
      guard let kept = try parts.showings.showing(serial: serial) else { return false }
      showing = kept
    }
    let popup = try parts.handover.popup(for: showing, on: traits)
    // A popup that this one is sent in place of is closed first.
    try route()
    guard let popup else { return false }
    parts.queue.sent(for: showing.key.app, in: lane)
    parts.server.send(popup, for: showing, in: lane)
    return true
  }

  // MARK: The backlog

  func hasBacklog() throws -> Bool {
    try Chore.allCases.contains(where: isWaiting)
  }

  /// Does one slice. The chores take turns, so that a long one holds up no other.
  func continueBacklog() throws {
    let chores = Chore.allCases
    for step in 1...chores.count where try isWaiting(chores[(lastChore + step) % chores.count]) {
      lastChore = (lastChore + step) % chores.count
      return try work(on: chores[lastChore])
    }
  }

  private func isWaiting(_ chore: Chore) throws -> Bool {
    switch chore {
    case .waitingCloses: parts.server.hasBacklog
    case .review: parts.review.hasBacklog
    case .orders: !parts.orders.all.isEmpty
    case .replanning: parts.timetable.isReplanning
    case .catchingUp: parts.timetable.isCatchingUp
    case .overdueCrowd: try !parts.timetable.isCatchingUp && parts.summaries.hasCrowd(in: .overdue)
    case .serverCrowd: try parts.server.traits != nil && parts.summaries.hasCrowd(in: .awaitingServer)
    case .quietCrowd: try parts.quiet.end == nil && parts.showings.awaitsQuietEnd()
    case .backlogCrowd: try parts.reception.backlogEnd() == nil && parts.summaries.hasCrowd(in: .backlogged)
    case .regions: parts.regions.hasBacklog
    case .responses: parts.outbox.hasBacklog
    case .badges: parts.apps.hasBacklog
    case .pruning: parts.history.hasBacklog
    }
  }

  private func work(on chore: Chore) throws {
    switch chore {
    case .waitingCloses: try parts.server.continueBacklog()
    case .review: try parts.review.continueBacklog()
    case .orders: try parts.orders.continueBacklog(carryOut: carryOut)
    case .replanning: try parts.timetable.continueReplanning()
    case .catchingUp: try fire(parts.timetable.longestDue())
    case .overdueCrowd: try parts.summaries.sortCrowd(in: .overdue)
    case .serverCrowd: try parts.summaries.sortCrowd(in: .awaitingServer)
    case .quietCrowd: try parts.summaries.sumUpQuiet()
    case .backlogCrowd: try parts.summaries.sortBacklog()
    case .regions: try parts.regions.continueBacklog()
    case .responses: try parts.outbox.continueBacklog()
    case .badges: try parts.apps.continueBacklog()
    case .pruning: try parts.history.continueBacklog()
    }
  }
}
