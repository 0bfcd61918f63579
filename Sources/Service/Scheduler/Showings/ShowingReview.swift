internal import PopcueBasics
internal import PopcueModel
internal import PopcueStore

/// Goes over the showings a slice at a time, after something that may concern any of them.
///
/// Nothing is stored about a review, since every start begins a review that does the work of any unfinished one.
final class ShowingReview {
  struct Reasons: OptionSet {
    static let restart: Reasons = Reasons(rawValue: 1)
    /// The server has gone, or another server has taken its place.
    static let newServer: Reasons = Reasons(rawValue: 2)
    static let lock: Reasons = Reasons(rawValue: 4)
    static let settings: Reasons = Reasons(rawValue: 8)

    let rawValue: Int
  }

  private struct Pass {
    /// `nil` means every app.
    let app: AppID?
    var reasons: Reasons
    /// Showings after this serial need no review, since they were made after the change.
    let lastSerial: Int
    var cursor: (app: AppID, serial: Int)
  }

  /// Beyond this many apps to go over, it is quicker to go over all.
  private static let mostPasses = 32

  private let store: any ShowingReader
  private let mover: ShowingMover
  private let showings: Showings
  private let composer: PopupComposer
  private let apps: AppRegistry
  private let server: ServerSession
  private let turn: Turn
  @Undoable private var passes: [Pass]
  /// Showings up to this serial are from an earlier run.
  @Undoable private var lastInherited: Int

  init(
    store: any ShowingReader, mover: ShowingMover, showings: Showings, composer: PopupComposer, apps: AppRegistry,
    server: ServerSession, turn: Turn
  ) {
    self.store = store
    self.mover = mover
    self.showings = showings
    self.composer = composer
    self.apps = apps
    self.server = server
    self.turn = turn
    _passes = Undoable([], in: turn)
    _lastInherited = Undoable(0, in: turn)
  }

  var hasBacklog: Bool { !passes.isEmpty }

  /// Begins a pass. If a pass over the same showings is under way, it starts again, for the old reasons and the new.
  func begin(app: AppID? = nil, _ reasons: Reasons, lastSerial: Int) {
    if reasons.contains(.restart) { lastInherited = lastSerial }
    let scope = passes.count < Self.mostPasses ? app : nil
    let earlier = passes.first { $0.app == scope }?.reasons ?? []
    passes.removeAll { $0.app == scope }
    passes.append(
      Pass(app: scope, reasons: reasons.union(earlier), lastSerial: lastSerial, cursor: (scope ?? "", 0)))
  }

  /// Does a slice of one pass. Passes take turns, so that one app's settings do not wait for a pass over every app.
  func continueBacklog() throws {
    guard !passes.isEmpty else { return }
    var pass = passes.removeFirst()
    let limit = max(1, turn.sliceSize / 2)
    let slice = try store.unlistedShowings(after: pass.cursor, limit: limit)
    for listed in slice {
      guard pass.app == nil || pass.app == listed.key.app else { return }
      pass.cursor = (listed.key.app, listed.serial)
      // Each showing is read again, since reviewing another of its thread may have moved it.
      guard listed.serial <= pass.lastSerial, let showing = try store.showing(serial: listed.serial) else { continue }
      try review(showing, for: pass.reasons)
      if turn.isFull { return passes.append(pass) }
    }
    if slice.count == limit { passes.append(pass) }
  }

  private func review(_ showing: Showing, for reasons: Reasons) throws {
    if showing.life.isLive, try !apps.rights(of: showing).showsPopups { return try mover.silence(showing) }
    if let popup = showing.life.popup, showing.life.isLive, server.isFromBefore(popup) { return try reclaim(showing) }
    switch showing.life.state {
    case .due, .transforming, .awaitingApp:
      if showing.serial <= lastInherited { try showings.stopWaiting(showing) }
    case .held(.unlock, _):
      if !showings.isLocked || reasons.contains(.settings) { try mover.move(showing, .enqueue) }
    case .held(.retry, _):
      if !reasons.isDisjoint(with: [.restart, .newServer]) { try mover.move(showing, .enqueue) }
    case .evicted:
      if reasons.contains(.newServer) { try showings.restore(showing) }
    case .queued where server.traits == nil && showing.mayJoinOverdueCrowd:
      try mover.move(showing, .hold(.server))
    case .queued(nil) where try !reasons.isDisjoint(with: [.restart, .newServer]) && showings.waitsToReturn(showing):
      try showings.restore(showing)
    case .queued, .shown:
      if try reasons.contains(.settings) || (reasons.contains(.lock) && dependsOnLock(showing)) {
        try mover.move(showing, .enqueue)
      }
    case .folded:
      if try mover.isOrphan(showing) { try mover.expire(showing) }
    case .overdue, .replayed, .held(.server, _), .held(.quietEnd, _), .held(.batch, _), .listed, .hushed:
      break
    }
  }

  /// Shows a popup again if it matters, since clicks may have been lost when the service or the server restarted.
  private func reclaim(_ showing: Showing) throws {
    if try showing.life.awaitsServer || apps.matters(showing)
      || composer.folded(behind: showing).contains(where: apps.matters)
    {
      try showings.restore(showing)
    } else {
      try mover.leaveInList(showing)
    }
  }

  private func dependsOnLock(_ showing: Showing) throws -> Bool {
    guard let traits = server.traits, showing.life.popup != nil || server.flights[showing.serial] != nil else {
      return false
    }
    return try composer.popup(for: showing, on: traits, isLocked: true)
      != composer.popup(for: showing, on: traits, isLocked: false)
  }
}
