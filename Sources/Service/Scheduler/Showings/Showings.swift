internal import PopcueBasics
internal import PopcueModel
internal import PopcueStore

/// Takes each occurrence from its delivery to the screen, and knows whether that screen is locked.
final class Showings {
  private struct State {
    var isLocked = false
    /// The last value of each progress popup that the user has closed.
    var closedProgress: [Key: (value: Int, date: Instant)] = [:]
    /// The serial of the showing that last set each app's badge.
    var badgeSerials: [AppID: Int] = [:]
  }

  /// How long a running app has to say how a notification is presented.
  private static let presentationTime: Span = .seconds(1)
  /// A closed progress popup comes back after updates have stopped for this long.
  private static let progressRest: Span = .minutes(1)

  private let store: any ShowingReader
  private let mover: ShowingMover
  private let apps: AppRegistry
  private let history: HistoryLog
  private let outbox: ResponseOutbox
  private let server: ServerSession
  private let quiet: Quiet
  private let closed: ClosedReminders
  private let phoneBook: PhoneBook
  private let timetable: Timetable
  private let turn: Turn
  @Undoable private var state: State

  init(
    store: any ShowingReader, mover: ShowingMover, apps: AppRegistry, history: HistoryLog, outbox: ResponseOutbox,
    server: ServerSession, quiet: Quiet, closed: ClosedReminders, phoneBook: PhoneBook, timetable: Timetable, turn: Turn
  ) {
    self.store = store
    self.mover = mover
    self.apps = apps
    self.history = history
    self.outbox = outbox
    self.server = server
    self.quiet = quiet
    self.closed = closed
    self.phoneBook = phoneBook
    self.timetable = timetable
    self.turn = turn
    _state = Undoable(State(), in: turn)
  }

  var isLocked: Bool { state.isLocked }
  func showing(_ key: Key) throws -> Showing? { try store.showing(key) }
  func showing(serial: Int) throws -> Showing? { try store.showing(serial: serial) }
  func isTransformingAny() throws -> Bool { try store.hasShowings(in: [.transforming]) }
  func wantsServer() throws -> Bool { try store.hasShowings(in: [.queued, .awaitingServer]) }

  func isIdle(at date: Instant) throws -> Bool {
    // While the screen is locked, evicted showings keep the service running: it has to see the unlock to show them
    // again.
    let resting: [ShowingLife.Stage] = isLocked ? [.folded, .listed] : [.folded, .evicted, .listed]
    let active = ShowingLife.Stage.allCases.filter { !resting.contains($0) }
    return try !state.closedProgress.values.contains { date - $0.date < Self.progressRest }
      && !store.hasShowings(in: active) && store.showings(withPopupSince: server.session, limit: 1).isEmpty
  }

  // MARK: Delivery

  /// Shows an immediate request: as an update in place if its id is on the screen, else anew. Returns the serial of its
  /// history entry, or `nil` for progress that the user has closed.
  func showNow(_ request: Request, due: Instant) throws -> Int? {
    if let closed = state.closedProgress.removeValue(forKey: request.key), let value = request.content.progress,
      (closed.value..<100).contains(value), turn.now - closed.date < Self.progressRest
    {
      state.closedProgress[request.key] = (value, turn.now)
      return nil
    }
    guard let showing = try store.showing(request.key), try takesUpdate(showing, to: request) else {
      return try deliver(Occurrence(request: request, due: due))
    }
    try update(showing, to: request, due: due)
    return showing.serial
  }

  /// Updates a popup with a subscription's message if it can, and returns the serial. Otherwise it frees the message's
  /// id.
  func updateOrMakeWay(for occurrence: Occurrence) throws -> Int? {
    guard let showing = try store.showing(occurrence.request.key) else { return nil }
    guard showing.life.isLive, showing.request.sharedThread == nil else {
      try mover.retire(showing, as: .replaced, because: Cause(.idTaken))
      return nil
    }
    try update(showing, to: occurrence.request, due: occurrence.due)
    return showing.serial
  }

  private func takesUpdate(_ showing: Showing, to request: Request) throws -> Bool {
    let staysHushed = try showing.life.stage == .hushed && holdsBack(request)
    return (showing.life.isLive || staysHushed) && !showing.request.isWarning && request.schedule.trigger == .now
      && (!request.needsAuthorization || request.content.progress != nil)
      && showing.request.sharedThread == request.sharedThread
  }

  /// Starts a new showing, which supersedes any other of the same id. Returns the serial of its history entry.
  ///
  /// With a `transformation` time, the showing waits that long for its content.
  @discardableResult
  func deliver(_ occurrence: Occurrence, transformation: Span? = nil) throws -> Int {
    let request = occurrence.request
    if let old = try store.showing(request.key) {
      // A permission prompt that is already up serves every caller that asks.
      if occurrence.purpose == .authorization { return old.serial }
      let isSameOccurrence = request.occurrence != nil && request.occurrence == old.request.occurrence
      let successor: Cause.Code = request.event != nil ? .nextAlarm : request.endedStep != nil ? .nextStep : .shownAgain
      let code: Cause.Code = old.request.isWarning ? .outdated : isSameOccurrence ? .cameBack : successor
      // An alarm that has given up stays missed, whatever takes its place.
      try old.hasRungOut ? mover.remove(old) : mover.retire(old, as: .replaced, because: Cause(code))
    }
    try timetable.stopNagging(request.key)
    if request.isReminder, !request.isWarning { try closed.forget(request.key) }
    var showing = Showing(occurrence, at: turn.now)
    guard try apps.rights(of: showing).isAdmitted else {
      return try history.record(.suppressed, of: occurrence, because: Cause(.notificationsOff)).serial
    }
    if request.content.isAlarm, turn.now - occurrence.due < Limits.ringTime {
      showing.ringEnd = turn.now + Limits.ringTime
    }
    // Popcue's own notices are not among those of an app that is marked.
    showing.isForPhone = try (showing.purpose == nil || request.goesToPhone) && phoneBook.isMarked(request)
    showing.serial = try history.record(.queued, of: occurrence).serial
    if let transformation {
      try mover.move(showing, .transform(deadline: turn.now + transformation))
    } else {
      try moveOn(showing)
    }
    return showing.serial
  }

  /// Alerts again for a request that is still unconfirmed. During quiet hours it only schedules the next nag.
  func nag(_ occurrence: Occurrence) throws {
    guard try !holdsBack(occurrence.request) else { return try timetable.startNagging(occurrence.request) }
    guard var showing = try store.showing(occurrence.request.key), occurrence.request.sharedThread == nil else {
      try deliver(occurrence)
      return
    }
    showing.isForPhone = try phoneBook.isMarked(showing.request)
    showing.due = turn.now
    showing.isSilent = false
    showing.isSeen = false
    showing.isOverdue = false
    if showing.request.content.isAlarm, showing.ringEnd == nil {
      (showing.ringEnd, showing.hasRungOut) = (turn.now + Limits.ringTime, false)
    }
    try mover.bringBack(showing)
    try history.amend(showing.serial) { $0.hasExpired = false }
    try timetable.startNagging(occurrence.request)
  }

  /// Makes a showing for an occurrence that has none, as between two nags, so that it can be answered. The showing is
  /// not stored.
  func recall(_ request: Request, due: Instant? = nil) throws -> Showing {
    let occurrence = Occurrence(request: request, due: due ?? turn.now)
    var showing = Showing(occurrence, at: turn.now)
    showing.serial = try history.record(.queued, of: occurrence).serial
    return showing
  }

  /// Sends a showing on its way once its content is final. A late showing that is not pressing first waits to see
  /// whether it is one of a crowd.
  func moveOn(_ showing: Showing) throws {
    guard showing.isOverdue, !showing.lane.isPressing else { return try askOrPresent(showing) }
    try mover.move(showing, showing.request.schedule.trigger.isImmediate ? .joinReplay : .gather)
  }

  /// Asks the running app how to present a showing if the app decides that, and otherwise presents the showing in full.
  func askOrPresent(_ showing: Showing) throws {
    guard showing.purpose == nil, let client = outbox.client(of: showing.key.app, where: \.decidesPresentation) else {
      return try present(showing, as: .full)
    }
    var asked = showing
    asked.life.make(.askApp(deadline: turn.now + Self.presentationTime))
    try mover.save(asked)
    turn.perform(.askToPresent(asked, client: client))
  }

  func appDecided(serial: Int, _ presentation: Presentation) throws {
    guard let showing = try store.showing(serial: serial), showing.life.stage == .awaitingApp else { return }
    try present(showing, as: presentation)
  }

  /// Presents a slice of the showings that waited for an app which has gone. The rest are presented at their deadlines.
  func presenterLeft(app: AppID) throws {
    for showing in try store.showings(.awaitingApp, app: app, limit: turn.sliceSize) {
      try appDecided(serial: showing.serial, .full)
    }
  }

  /// Whether a showing would get a popup if its app does not object.
  func getsPopup(_ showing: Showing) throws -> Bool {
    try showing.request.content.isVisible && apps.rights(of: showing).showsPopups
  }

  private func present(_ showing: Showing, as presentation: Presentation) throws {
    var showing = showing
    showing.isSilent = !presentation.sound
    if presentation.badge { try setBadge(of: showing) }
    guard presentation.banner, try getsPopup(showing) else { return try suppress(showing, as: presentation) }
    try timetable.startNagging(showing.request)
    guard try !quiet.holdsBack(showing) else { return try hush(showing) }
    if let popup = try takeTag(for: showing) { return try mover.move(showing, .takeOver(popup)) }
    try mover.move(showing, server.traits == nil && showing.mayJoinOverdueCrowd ? .hold(.server) : .enqueue)
  }

  /// Sets the badge that a showing carries. A push that was slow in its extension must not undo the count of a later
  /// push.
  func setBadge(of showing: Showing) throws {
    let app = showing.key.app
    guard showing.request.content.badge != nil,
      showing.request.schedule.trigger != .push || showing.serial >= state.badgeSerials[app, default: 0]
    else { return }
    state.badgeSerials[app] = showing.serial
    try apps.takeBadge(of: showing.request)
  }

  /// Leaves a showing in the delivered list until the quiet ends. A transient showing would mean nothing by then, and
  /// is removed.
  func hush(_ showing: Showing) throws {
    if let popup = try takeTag(for: showing) { try server.close(popup) }
    try showing.request.content.isTransient && !showing.staysForPhone
      ? mover.remove(showing) : mover.move(showing, .hush)
    try history.settle(showing.serial, as: .suppressed, because: .quietHours)
    turn.perform(.sendingEnded(serial: showing.serial, Cause(.quietHours)))
  }

  /// Has a popup sent again that a restart has taken. If quiet hours hold it back, it waits for them to end.
  func restore(_ showing: Showing) throws {
    try mover.move(mover.withoutPopup(showing), waitsToReturn(showing) ? .hold(.quietEnd) : .enqueue)
  }

  func waitsToReturn(_ showing: Showing) throws -> Bool {
    try showing.isSilentRepeat && quiet.holdsBackReturn(of: showing)
  }

  func awaitsQuietEnd() throws -> Bool { try store.hasShowings(in: [.hushed, .awaitingQuietEnd]) }

  /// Brings back a slice of the showings that waited for the quiet to end.
  func restoreAfterQuiet() throws {
    for showing in try store.showings(.awaitingQuietEnd, app: nil, limit: max(1, turn.sliceSize / 2)) {
      try mover.move(showing, .enqueue)
    }
  }

  private func holdsBack(_ request: Request) throws -> Bool {
    try quiet.holdsBack(Showing(standingFor: request))
  }

  /// Handles a showing that gets no popup. It may still play its sound and be listed.
  private func suppress(_ showing: Showing, as presentation: Presentation) throws {
    let content = showing.request.content
    let rights = try apps.rights(of: showing)
    if presentation.sound, let sound = rights.sound(for: content) { turn.perform(.play(sound)) }
    if content.isVisible, presentation.list || presentation.banner, rights.keepsList || showing.staysForPhone {
      try mover.move(showing, .list(keepingPopup: false))
    } else {
      try mover.remove(showing)
    }
    let cause = Cause(!content.isVisible ? .nothingToShow : rights.showsPopups ? .appDeclined : .quiet)
    try history.amend(showing.serial) { $0.set(.suppressed, because: cause) }
    turn.perform(.sendingEnded(serial: showing.serial, cause))
  }

  /// Retires any other showing that holds the same tag, and returns that showing's popup, which is left open.
  private func takeTag(for showing: Showing) throws -> PopupID? {
    guard let tag = showing.request.tag, var holder = try store.showing(app: showing.key.app, tag: tag),
      holder.serial != showing.serial
    else { return nil }
    let popup = holder.life.popup
    holder.life.make(.losePopup)
    try mover.retire(holder, as: .replaced, because: Cause(.tagTaken))
    return popup
  }

  private func update(_ old: Showing, to request: Request, due: Instant) throws {
    var showing = old
    if request.content.sound != old.request.content.sound { showing.isSilent = false }
    showing.request = request
    showing.request.isAwaited = request.isAwaited || old.request.isAwaited
    showing.isForPhone = try phoneBook.isMarked(request)
    showing.due = due
    showing.isOverdue = false
    showing.count = 1
    if showing.life.state == .hushed {
      try mover.save(showing)
    } else if showing.life.state == .folded {
      try mover.save(showing)
      try mover.refreshThread(of: showing)
      turn.perform(.sendingEnded(serial: showing.serial, nil))
    } else {
      try mover.move(showing, .enqueue)
    }
    try history.amend(showing.serial) { entry in
      entry.describe(request.content)
      // The entry no longer stands for the date that had fired.
      if !old.request.schedule.trigger.isImmediate { entry.due = due }
    }
    try apps.takeBadge(of: request)
    try timetable.startNagging(request)
  }

  // MARK: Other events

  /// Returns whether there was a showing to withdraw.
  @discardableResult
  func withdraw(_ key: Key, throughSerial last: Int = .max, because code: Cause.Code) throws -> Bool {
    guard let showing = try store.showing(key), showing.serial <= last else { return false }
    try mover.retire(showing, as: .cancelled, because: Cause(code))
    try timetable.stopNagging(key)
    return true
  }

  /// Notes that a caller has begun to wait for the answer to the key's showing, and returns that showing.
  func markAwaited(_ key: Key) throws -> Showing? {
    guard var showing = try store.showing(key) else { return nil }
    guard !showing.request.isAwaited, !showing.request.isWarning else { return showing }
    showing.request.isAwaited = true
    // The popup may have been sent without the default action, which was of no use until now.
    let isOnScreen = showing.life.stage == .shown || server.flights[showing.serial] != nil && showing.life.awaitsServer
    let lacksButton = server.traits?.defaultAction != .click && showing.buttons[Popup.defaultKey] == nil
    try isOnScreen && lacksButton ? mover.move(showing, .enqueue) : mover.save(showing)
    return showing
  }

  /// Returns whether the lock state has changed.
  func setLocked(_ isLocked: Bool) -> Bool {
    defer { state.isLocked = isLocked }
    return isLocked != state.isLocked
  }

  func progressWasClosed(_ key: Key, at value: Int) {
    state.closedProgress = state.closedProgress.filter { turn.now - $0.value.date < Self.progressRest }
    state.closedProgress[key] = (value, turn.now)
  }

  func clockWasSet() {
    state.closedProgress = [:]
  }

  func nextDeadline() throws -> Instant? { try store.earliestDeadline() }

  func passDeadlines() throws {
    for due in try store.showings(withDeadlineBy: turn.now, limit: max(1, turn.sliceSize / 4)) {
      // Each showing is read again, since moving another of its thread may have moved it.
      guard let showing = try store.showing(serial: due.serial), showing.life.deadline ?? .latest <= turn.now else {
        continue
      }
      try stopWaiting(showing)
    }
  }

  /// Moves on a showing whose deadline has come, or whose wait a restart has cut off.
  func stopWaiting(_ showing: Showing) throws {
    switch showing.life.state {
    case .due:
      try askOrPresent(showing)
    case .transforming:
      try history.amend(showing.serial) { $0.faults.append(Cause(.transformationCutOff)) }
      try moveOn(showing)
    case .awaitingApp:
      let isInFront = outbox.client(of: showing.key.app, where: \.isInForeground) != nil
      try present(showing, as: isInFront ? Presentation() : .full)
    case .held(.retry, _), .held(.batch, _), .held(.unlock, _):
      try mover.move(showing, .enqueue)
    case .shown:
      try mover.expire(showing, keepingPopup: showing.upkeep == .fades)
    case .evicted:
      try mover.expire(showing)
    case .overdue, .replayed, .held(.server, _), .held(.quietEnd, _), .queued, .folded, .listed, .hushed:
      break
    }
  }
}
