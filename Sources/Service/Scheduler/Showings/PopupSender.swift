internal import PopcueBasics
internal import PopcueModel
internal import PopcueStore

/// Turns a queued showing into a `Notify` call, and that call's result into a move.
struct PopupSender {
  let store: any ShowingReader
  let mover: ShowingMover
  let showings: Showings
  let composer: PopupComposer
  let apps: AppRegistry
  let history: HistoryLog
  let server: ServerSession
  let quiet: Quiet
  let spotlight: Spotlight
  let tapListener: TapListener
  let timetable: Timetable
  let turn: Turn

  /// The popup to send for a showing that is next in the queue. With `nil`, the showing has left that place in the
  /// queue.
  func popup(for queued: Showing, on traits: ServerTraits) throws -> Popup? {
    var showing = queued
    guard try !setAside(showing) else { return nil }
    // This server drops the buttons in an update, so a new popup is sent. Progress is the exception: a new popup for
    // every step would be worse than losing the buttons.
    if traits.updateDropsButtons, showing.life.popup != nil, showing.request.content.progress == nil,
      try !apps.actions(of: showing.request).isEmpty
    {
      showing = try mover.withoutPopup(showing)
      try mover.save(showing)
    }
    var popup = try composer.popup(for: showing, on: traits, isLocked: showings.isLocked)
    if popup.replaces == nil, let leaver = try leaver(for: showing, as: popup, on: traits) {
      try mover.pushOut(leaver, expiry: leaver.life.expiry)
      if leaver.life.awaitsServer { turn.perform(.sendingEnded(serial: leaver.serial, nil)) }
      guard leaver.serial != showing.serial else { return nil }
    }
    spotlight.prepare(&popup, for: showing, on: traits)
    return popup
  }

  func holder(ofPopup number: Int) throws -> Showing? {
    try store.showing(popup: number, sinceSession: server.firstSession)
  }

  func returned(_ flight: Flight, popup number: Int) throws {
    let ticket = flight.ticket
    let id = PopupID(number: number, session: ticket.session)
    var holder = try holder(ofPopup: number)
    // If the server has handed out an id again, the showing that had that id has lost its popup.
    if var old = holder, old.serial != ticket.serial, flight.popup.replaces != number {
      old.life.make(.losePopup)
      try mover.expire(old)
      holder = nil
    }
    guard var showing = try store.showing(serial: ticket.serial), showing.life.awaitsServer,
      flight.popup.replaces == nil || showing.life.popup != nil
    else {
      // The popup is no longer wanted, unless another showing has taken it over by its tag.
      if holder == nil { try server.close(id) }
      return
    }
    let isLatest = showing.life.revision == ticket.revision
    if let sound = flight.popup.soundToPlay { turn.perform(.play(sound)) }
    if isLatest || flight.popup.carriesSound { showing.isSilent = true }
    showing.buttons = flight.popup.buttons
    showing.upkeep = flight.popup.upkeep
    let expiry = flight.popup.expiryToEnforce.map { turn.now + $0 }
    try mover.move(showing, .serverTook(id, revision: ticket.revision, expiry: expiry))
    if isLatest { turn.perform(.sendingEnded(serial: showing.serial, nil)) }
    try history.amend(showing.serial) { entry in
      if !showing.hasRungOut { entry.set(.shown) }
      entry.describe(showing.request.content)
    }
  }

  /// Has a refused popup tried again later. With `isRepeat`, the server refused it only for having just been sent the
  /// same text.
  func failed(_ flight: Flight, reason: String, isRepeat: Bool) throws {
    guard let showing = try store.showing(serial: flight.ticket.serial), showing.life.stage == .queued else { return }
    if isRepeat, showing.life.popup != nil { return try repeatLater(showing, sentAs: flight.ticket) }
    let retry = turn.now + ServerSession.backOff(after: showing.life.failedAttempts + 1)
    try mover.move(showing, .serverRefused(retry: retry))
    let cause = Cause(.serverRefused, detail: reason.shortened(toBytes: 200))
    try history.amend(showing.serial) { entry in
      if entry.outcome == .queued { entry.set(.queued, because: cause) }
    }
    turn.perform(.sendingEnded(serial: showing.serial, cause))
  }

  /// Leaves a popup as it is, and updates it once the server allows, since its buttons or hints may have changed.
  private func repeatLater(_ showing: Showing, sentAs ticket: Ticket) throws {
    guard showing.life.revision == ticket.revision else { return }
    try mover.move(showing, .hold(.retry(turn.now + ServerSession.backOff(after: 1))))
    turn.perform(.sendingEnded(serial: showing.serial, nil))
  }

  /// The showing that gives way if the server is full. Popcue chooses, because a server that drops a popup itself may
  /// report that as a person's doing.
  private func leaver(for newcomer: Showing, as popup: Popup, on traits: ServerTraits) throws -> Showing? {
    guard let limit = traits.popupsInAll,
      case let open = try store.showings(withPopupSince: server.firstSession, limit: limit), open.count == limit
    else { return nil }
    let (wanted, spare) = try open.split(mover.comesBack)
    if let oldest = spare.min(by: { $0.serial < $1.serial }) {
      // A popup that the server drops goes to the server's own list, but a popup that Popcue closes does not.
      return traits.dropsNewcomers && !popup.comesBack && popup.upkeep == nil ? nil : oldest
    }
    let leastPressing = wanted.max { ($0.request.lane, $1.serial) < ($1.request.lane, $0.serial) }
    // A silent repeat gives way itself, unless it is more pressing. Otherwise each update to an evicted showing would
    // push out another popup.
    let yields =
      newcomer.isSilentRepeat && !spotlight.isResending(newcomer)
      && newcomer.request.lane >= leastPressing?.request.lane ?? .other
    return yields ? newcomer : leastPressing
  }

  /// Takes a showing out of the queue if it should no longer, or not yet, appear. Returns whether it did so.
  private func setAside(_ showing: Showing) throws -> Bool {
    let rights = try apps.rights(of: showing)
    if !rights.showsPopups {
      try mover.silence(showing)
    } else if let popup = showing.life.popup {
      guard server.isFromBefore(popup) else { return false }
      try showings.restore(showing)
    } else if showing.isForPhone, showing.life.hasBeenShown, tapListener.isAwaited {
      // It may have been answered on the phone while the service was down.
      try mover.move(showing, .hold(.retry(turn.now + .milliseconds(500))))
    } else if !spotlight.isResending(showing), let cause = showing.request.tooLate(due: showing.due, at: turn.now) {
      if !showing.life.hasBeenShown { try timetable.stopNagging(showing.key) }
      try showing.life.hasBeenShown ? mover.expire(showing) : mover.retire(showing, as: .missed, because: cause)
    } else if !showing.isSilentRepeat, try quiet.holdsBack(showing) {
      try showings.hush(showing)
    } else if showings.isLocked, !rights.showsWhileLocked {
      try mover.move(showing, .hold(.unlock))
      turn.perform(.sendingEnded(serial: showing.serial, Cause(.screenLocked)))
    } else {
      return false
    }
    return true
  }
}
