package import PopcueBasics
package import PopcueModel
package import PopcueTime

/// Everything that can happen to the scheduler. Each event is passed to the parts that it concerns.
///
/// The value cannot be copied, so it cannot outlive the turn that lends it.
package struct Events: ~Copyable {
  let router: Router
  let backlog: Backlog
  let clock: ClockReading

  var parts: Parts { get throws { try router.parts } }

  package var now: Instant { clock.wall }

  // MARK: The machine

  /// The first event of a run, which takes up where the last run left off.
  package func started(bootID: String, zone: Zone) throws {
    try parts.timetable.started(bootID: bootID, clock: clock)
    try parts.server.started()
    try parts.orders.started()
    try parts.history.started()
    try parts.quiet.started()
    try parts.sources.started()
    try parts.phoneBook.started()
    try TurnSteps(router: router).follow(clock)
    try parts.timetable.zoneChanged(to: zone)
    try parts.showings.withdraw(OwnNotice.cannotStoreKey, because: .withdrawn)
    try parts.tapListener.started()
    try review(for: .restart)
  }

  /// Does one slice of the backlog.
  package func continueBacklog() throws {
    try backlog.continueOne()
  }

  package func zoneChanged(to zone: Zone) throws {
    try parts.timetable.zoneChanged(to: zone)
  }

  package func lockChanged(to isLocked: Bool) throws {
    guard try parts.showings.setLocked(isLocked) else { return }
    router.turn.announce(Key.defaultApp)
    try review(for: .lock)
  }

  package func desktopChanged(to desktop: DesktopState) throws {
    try parts.spotlight.desktopChanged(to: desktop)
  }

  package func located(at position: Position) throws {
    if try parts.showings.showing(OwnNotice.locationRefusedKey)?.purpose == .notice {
      try parts.showings.withdraw(OwnNotice.locationRefusedKey, because: .withdrawn)
    }
    try parts.regions.located(at: position)
  }

  package func tell(_ notice: OwnNotice) {
    router.turn.hand(.tell(notice))
  }

  package func storeIsWritableAgain() throws {
    try parts.showings.withdraw(OwnNotice.cannotStoreKey, because: .withdrawn)
  }

  package func commandEnded(serial: Int, problem: Cause?) throws {
    try parts.history.commandEnded(serial: serial, problem: problem, notice: OwnNotice.commandFailed)
  }

  /// The work of a button has ended: a web request, a copy to the clipboard, or the completion of a task.
  package func buttonEnded(serial: Int, problem: Cause?) throws {
    try parts.history.commandEnded(serial: serial, problem: problem, notice: OwnNotice.buttonFailed)
    try parts.answers.buttonEnded(serial: serial, hasFailed: problem != nil)
  }

  // MARK: Requests

  /// A request is refused before any of it is written, so several requests can share a turn.
  package func add(_ request: Request) throws -> Receipt {
    try store(parts.admission.admit(request))
  }

  /// Checks an item of an import, and gives its request an id and a date on this computer. Nothing is stored.
  package func prepare(_ item: inout ImportItem) throws {
    if let hours = item.quiet { try parts.quiet.check(hours) }
    try parts.admission.prepare(&item)
  }

  /// Counts a request of an import, and throws if its app has no room for it.
  package func count(_ pending: Pending, in growth: inout Growth) throws {
    try parts.admission.count(pending, in: &growth)
  }

  /// Stores an item that has been through ``prepare(_:)``.
  package func unpack(_ item: ImportItem) throws {
    if let app = item.app { try parts.apps.adopt(app) }
    if let change = item.categories { try parts.apps.change(change) }
    if let hours = item.quiet { try setQuiet(hours) }
    if let line = item.removedLine { try remove(line, forgetting: item.forgetsLine) }
    guard let pending = item.pending else { return }
    guard !item.isSynced else { return try sync(pending, movedFrom: item.formerFile) }
    _ = try store(pending)
    if pending.request.origin != nil { try remember(pending.request) }
  }

  /// How many effects this turn has so far. A caller with more to do can stop when there are many.
  package var effectCount: Int { router.turn.effectCount }

  // MARK: Quiet hours

  package var quietStatus: QuietStatus { get throws { try parts.quiet.status } }

  package func setQuiet(_ hours: QuietHours) throws {
    try parts.quiet.set(hours)
  }

  // MARK: Answers

  package func respond(_ answer: RemoteAnswer) throws {
    let pending = try router.parts(for: answer.key).timetable.pending(answer.key)
    let nag = pending.first { $0.slot == .nag }
    guard let showing = try parts.showings.showing(answer.key) ?? nag.map({ try parts.showings.recall($0.request) }),
      answer.serial ?? showing.serial == showing.serial
    else { throw Failure.nothingToAnswer(answer.key, isPending: !pending.isEmpty) }
    try parts.answers.respond(answer, to: showing)
  }

  /// Begins or resumes a wait for an answer. Returns the awaited occurrence's history entry, if it exists yet, and the
  /// mark that the entry comes after.
  package func awaitAnswer(to key: Key, after mark: HistoryMark?) throws -> (entry: HistoryEntry?, mark: HistoryMark) {
    try parts.history.awaitedEntry(
      of: key, after: mark, showing: parts.showings.markAwaited(key), pending: parts.timetable.pending(key))
  }

  package func viewClosed(serial: Int) throws {
    try parts.answers.viewClosed(serial: serial)
  }

  // MARK: The server

  /// `identity` is the bus's id and the server's unique name.
  package func serverAppeared(identity: String, _ information: ServerInformation) throws {
    let isSame = try parts.server.appeared(identity: identity, information)
    try parts.spotlight.serverChanged()
    try review(for: isSame ? [] : .newServer)
  }

  package func serverVanished() throws {
    try parts.server.vanished()
    try parts.spotlight.serverChanged()
    try review(for: .newServer)
  }

  package func serverNotFound(isWorthRetrying: Bool) throws {
    try parts.server.notFound(isWorthRetrying: isWorthRetrying, latestSerial: parts.history.latestSerial())
  }

  package func notifyReturned(_ ticket: Ticket, popup: Int) throws {
    guard let flight = try parts.server.land(ticket) else { return }
    try parts.sender.returned(flight, popup: popup)
    for early in flight.earlySignals where early.popup == popup {
      try pass(early.signal, toHolderOf: popup)
    }
  }

  package func notifyFailed(_ ticket: Ticket, reason: String, isRepeat: Bool = false) throws {
    guard let flight = try parts.server.land(ticket) else { return }
    try parts.sender.failed(flight, reason: reason, isRepeat: isRepeat)
  }

  package func serverSignalled(_ signal: ServerSignal, popup: Int) throws {
    guard try parts.server.traits != nil else { return }
    if try !pass(signal, toHolderOf: popup) { try parts.server.keepEarly(signal, popup: popup) }
  }

  // MARK: Apps

  package func change(_ change: CategoryChange) throws {
    try parts.apps.change(change)
  }

  /// Returns the app if no prompt is needed. Otherwise `authorizationSettled` follows when the prompt has gone.
  package func authorize(_ app: AppID, for permissions: [Permission]) throws -> App? {
    return try router.parts(for: PermissionPrompt.key(for: app)).apps.authorize(app, for: permissions)
  }

  package func configure(_ app: AppID, authorization: Authorization? = nil, settings: Settings? = nil) throws {
    try parts.apps.configure(app, authorization: authorization, settings: settings)
  }

  package func setBadge(_ count: Int, of app: AppID, needingAuthorization: Bool) throws {
    try require((0...Limits.largestBadge).contains(count), tr("the badge must be from 0 to \(Limits.largestBadge)"))
    if count > 0 { try parts.apps.requirePermission(of: app, needingAuthorization: needingAuthorization) }
    try parts.apps.setBadge(count, of: app, needingAuthorization: needingAuthorization)
  }

  package func openSettings(of app: AppID) throws {
    try require(parts.apps.app(app).granted.contains(.settings), tr("\(app.quoted) has no settings of its own"))
    try parts.outbox.keep(Response(Answer(.settings), to: app, at: now, activationToken: nil))
  }

  /// Removes an app with all that belongs to it. Returns the number of the order, with which `orderEnded` follows.
  package func forget(_ app: AppID) throws -> Int {
    try parts.apps.forget(app)
    try parts.outbox.appForgotten(app)
    _ = try parts.channels.remove { $0.app == app }
    return try cancelAll(app: app)
  }

  // MARK: Clients

  package func clientAttached(_ name: String, _ registration: ClientRegistration) throws {
    try parts.apps.register(registration)
    try parts.outbox.clientAttached(name, registration)
  }

  package func forgetLaunchCommand(of app: AppID) throws {
    try parts.apps.forgetLaunchCommand(of: app)
  }

  package func clientLeft(_ name: String) throws {
    try parts.outbox.clientLeft(name)
  }

  package func appDecided(serial: Int, _ presentation: Presentation) throws {
    try parts.showings.appDecided(serial: serial, presentation)
  }

  package func responseHandled(serial: Int) throws {
    try parts.outbox.responseHandled(serial: serial)
  }

  package func launchFailed(of app: App, problem: Cause) throws {
    try parts.outbox.launchFailed(of: app, problem: problem)
  }

  package func quickActionChosen(_ type: String, of app: AppID, activationToken: String?) throws {
    try Limits.check(identifier: app, tr("the app id"))
    try Limits.check(identifier: type, tr("the quick action's type"))
    try Limits.check(exact: activationToken ?? "", tr("the activation token"), bytes: Limits.identifierBytes)
    guard try parts.outbox.client(of: app) != nil || parts.apps.canLaunch(parts.apps.app(app)) else {
      throw Failure.cannotLaunch(app)
    }
    try parts.apps.register(app)
    try parts.outbox.keep(
      Response(Answer(.quickAction, id: type), to: app, at: now, activationToken: activationToken))
  }

  // MARK: Shared steps

  /// Schedules a request that has been checked, or shows it now if it is immediate.
  func store(_ pending: Pending) throws -> Receipt {
    let key = pending.key
    var receipt = Receipt()
    receipt.key = key
    let parts = try router.parts(for: key)
    try parts.apps.register(key.app)
    if pending.slot == .main { try parts.timetable.makeWay(for: key) }
    guard pending.slot == .main, pending.request.schedule.trigger.isImmediate else {
      let stored = try parts.timetable.schedule(pending)
      receipt.mark = stored.mark
      receipt.due = stored.due
      return receipt
    }
    let occurrence = Occurrence(request: pending.request, due: pending.due ?? now)
    let serial =
      try pending.request.schedule.trigger == .push
      ? parts.pushes.deliver(occurrence) : parts.showings.showNow(occurrence.request, due: occurrence.due)
    let history = try router.parts.history
    let entry = try serial.map(history.entry) ?? history.latestEntry(key)
    receipt.serial = serial
    receipt.mark = HistoryMark(before: serial ?? entry?.serial ?? 0)
    receipt.status = serial == nil || entry?.outcome == .suppressed ? .suppressed : .queued
    if receipt.status == .suppressed { receipt.cause = serial == nil ? Cause(.progressClosed) : entry?.cause }
    return receipt
  }

  /// Passes a signal to the showing that has the popup. Returns false if there is no such showing.
  @discardableResult
  private func pass(_ signal: ServerSignal, toHolderOf popup: Int) throws -> Bool {
    guard let showing = try router.showing({ try $0.sender.holder(ofPopup: popup) }) else { return false }
    let token = try parts.server.activationToken(for: popup)
    try parts.server.note(signal, popup: popup)
    try parts.answers.signalled(signal, on: showing, token: token)
    return true
  }

  private func review(for reasons: ShowingReview.Reasons) throws {
    try parts.review.begin(reasons, lastSerial: parts.history.latestSerial())
  }
}
