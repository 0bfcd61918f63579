internal import PopcueBasics
internal import PopcueModel
internal import PopcueStore

/// The only writer of showings. It makes the moves of ``ShowingLife``, and sees to what follows from each: a popup to
/// close, a thread to rearrange, a vacancy to fill.
///
/// The live notifications of a thread share one popup, the newest one's, and the others are folded.
struct ShowingMover {
  private let store: any ShowingStore
  private let apps: AppRegistry
  private let history: HistoryLog
  private let server: ServerSession
  private let timetable: Timetable
  private let turn: Turn

  init(
    store: any ShowingStore, apps: AppRegistry, history: HistoryLog, server: ServerSession, timetable: Timetable,
    turn: Turn
  ) {
    self.store = store
    self.apps = apps
    self.history = history
    self.server = server
    self.timetable = timetable
    self.turn = turn
  }

  /// Stores a showing after a change that leaves its state as it is.
  func save(_ showing: Showing) throws {
    try store.save(showing)
    turn.noteWork()
    if showing.life.stage == .queued { turn.hand(.queueGrew(app: showing.key.app, showing.lane)) }
  }

  func move(_ showing: Showing, _ move: ShowingLife.Move) throws {
    let moved = try apply(move, to: showing)
    if moved.life.isLive, !showing.life.isLive { try joinThread(moved) }
    if showing.life.isLive, !moved.life.isLive { try refreshThread(of: moved) }
  }

  /// Has a showing sent as a new popup, after closing any popup that it has.
  func bringBack(_ showing: Showing) throws {
    try move(withoutPopup(showing), .enqueue)
  }

  /// Closes a showing's popup, and returns the showing without it. The caller has to save the result.
  func withoutPopup(_ showing: Showing) throws -> Showing {
    var showing = showing
    if let popup = showing.life.popup { try server.close(popup) }
    showing.life.make(.losePopup)
    return showing
  }

  func remove(_ showing: Showing) throws {
    try delete(showing)
    if showing.life.isLive { try refreshThread(of: showing) }
    try fillVacancy(of: showing.key.app)
  }

  func retire(_ showing: Showing, as outcome: HistoryEntry.Outcome, because cause: Cause) throws {
    try remove(showing)
    try history.amend(showing.serial) { $0.set(outcome, because: cause) }
  }

  /// Handles a popup that has gone unanswered. Its showing stays in the delivered list, where it can still be answered.
  func expire(_ showing: Showing, keepingPopup: Bool = false) throws {
    try expireAlone(showing, keepingPopup: keepingPopup)
    if showing.life.isLive, showing.life.state != .folded { try expireFolded(behind: showing) }
    try fillVacancy(of: showing.key.app)
  }

  /// Handles a showing whose popup the server has no room for. If the showing would be missed, it comes back when there
  /// is room, unless its `expiry` comes first.
  func pushOut(_ showing: Showing, expiry: Instant?) throws {
    try comesBack(showing) ? move(showing, .evict(expiry: expiry)) : expire(showing)
  }

  /// Whether a showing that is pushed out should come back when the server has room.
  func comesBack(_ showing: Showing) throws -> Bool {
    guard showing.life.isLive, !showing.request.content.isTransient else { return false }
    return try showing.upkeep == .renewed || apps.matters(showing)
      || members(ofThreadOf: showing, limit: turn.sliceSize).contains(where: apps.matters)
  }

  /// Lists a showing whose popup is not worth bringing back. A popup that may still be open keeps its id, so that it
  /// can be clicked.
  func leaveInList(_ showing: Showing) throws {
    try apply(.list(keepingPopup: showing.life.popup.map(server.mayBeOpen) ?? false), to: showing)
    try expireFolded(behind: showing)
  }

  /// Lists a showing without a popup, since the user has turned its app's popups off.
  func silence(_ showing: Showing) throws {
    try move(showing, .list(keepingPopup: false))
    try history.settle(showing.serial, as: .suppressed, because: .popupsOff)
    try timetable.stopNagging(showing.key)
  }

  // MARK: Threads

  /// Gives the thread's popup to its newest member, or brings that popup up to date.
  func refreshThread(of showing: Showing) throws {
    guard let newest = try members(ofThreadOf: showing, limit: 1).first, newest.life.stage != .evicted else { return }
    try apply(.enqueue, to: newest)
  }

  /// Whether a showing is folded behind a popup that has gone.
  func isOrphan(_ showing: Showing) throws -> Bool {
    try showing.life.state == .folded && members(ofThreadOf: showing, limit: 1).first?.life.state == .folded
  }

  private func joinThread(_ showing: Showing) throws {
    let members = try members(ofThreadOf: showing, limit: 2)
    guard members.count == 2 else { return }
    guard members[0].serial == showing.serial else {
      try fold(showing)
      return try refreshThread(of: showing)
    }
    if members[1].life.state != .folded { try fold(members[1]) }
  }

  private func fold(_ showing: Showing) throws {
    var showing = showing
    showing.isSilent = true
    try apply(.fold, to: showing)
    try history.settle(showing.serial, as: .shown, because: .inThread)
    turn.perform(.sendingEnded(serial: showing.serial, nil))
  }

  /// Expires the showings that are folded behind this showing. A review finds any that this turn has no time for.
  private func expireFolded(behind showing: Showing) throws {
    let members = try members(ofThreadOf: showing, limit: turn.sliceSize + 1)
    for member in members where member.life.state == .folded {
      guard !turn.isFull else { return turn.hand(.review(app: showing.key.app, [])) }
      try expireAlone(member)
    }
  }

  private func members(ofThreadOf showing: Showing, limit: Int) throws -> [Showing] {
    guard let thread = showing.request.sharedThread else { return [] }
    return try store.showings(app: showing.key.app, thread: thread, limit: limit)
  }

  // MARK: One showing

  @discardableResult
  private func apply(_ move: ShowingLife.Move, to showing: Showing) throws -> Showing {
    var showing = showing
    if let popup = showing.life.make(move) { try server.close(popup) }
    try save(showing)
    return showing
  }

  private func delete(_ showing: Showing) throws {
    if let popup = showing.life.popup { try server.close(popup) }
    try store.delete(showing)
    turn.noteWork()
    if showing.purpose == .authorization { try apps.promptEnded(about: showing.subject) }
  }

  private func expireAlone(_ showing: Showing, keepingPopup: Bool = false) throws {
    let isListed = try apps.rights(of: showing).keepsList && !showing.request.content.isTransient
    if isListed || showing.staysForPhone, showing.purpose != .authorization {
      try apply(.list(keepingPopup: keepingPopup), to: showing)
    } else {
      try delete(showing)
    }
    try history.amend(showing.serial) { entry in
      entry.outcome = .shown
      entry.hasExpired = true
    }
  }

  // MARK: Vacancies

  /// The evicted showings that there is room for again, the most pressing first.
  func returners(of app: AppID?) throws -> [Showing] {
    guard let traits = server.traits, let limit = traits.popupsInAll ?? traits.popupsPerApp else { return [] }
    let scope = traits.popupsInAll == nil ? app : nil
    guard try store.hasShowings(in: [.evicted]), case let room = try limit - store.openCount(app: scope, limit: limit),
      room > 0
    else { return [] }
    let evicted = try store.showings(.evicted, app: scope, limit: turn.sliceSize)
    return Array(evicted.sorted { ($0.request.lane, $0.serial) < ($1.request.lane, $1.serial) }.prefix(room))
  }

  /// Queues a refused or evicted showing, since a popup that has gone may leave room in a server that limits how many
  /// are open.
  private func fillVacancy(of app: AppID) throws {
    if server.traits?.refusesWhenFull == true, let refused = try store.showings(.retrying, app: nil, limit: 1).first {
      try apply(.enqueue, to: refused)
    }
    if let evicted = try returners(of: app).first { try apply(.enqueue, to: evicted) }
  }
}
