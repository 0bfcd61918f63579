internal import PopcueBasics
internal import PopcueModel
internal import PopcueStore

/// Keeps popups up by sending each again in place, on a server that takes every popup down within seconds or that hides
/// popups without a signal.
///
/// A renewal changes nothing in the store.
final class Renewals {
  private struct State {
    var nextDate: Instant?
    /// The rounds of renewal since the popups were last closed and sent anew.
    var rounds = 0
    /// The rounds in a row that have only brought back popups which the server then dropped again.
    var vainRounds = 0
    /// The serial of the newest evicted showing that has been tried. A newer showing starts `vainRounds` afresh.
    var newestReturner = 0
  }

  /// How soon a popup is drawn after the full-screen app that hid it has gone.
  static let refreshPeriod: Span = .seconds(10)
  /// A popup is renewed this long before the server would take it down.
  private static let margin: Span = .seconds(2)
  /// After this many rounds the popups are sent anew, since Budgie keeps some 55 KB for each update until the popup
  /// closes.
  private static let mostRounds = 100
  /// How many rounds in a row may resend popups that the server drops again. A full server soon has room, but one in Do
  /// Not Disturb would drop them for ever.
  private static let mostVainRounds = 3

  private let store: any ShowingReader
  private let mover: ShowingMover
  private let showings: Showings
  private let composer: PopupComposer
  private let server: ServerSession
  private let turn: Turn
  @Undoable private var state: State

  init(
    store: any ShowingReader, mover: ShowingMover, showings: Showings, composer: PopupComposer, server: ServerSession,
    turn: Turn
  ) {
    self.store = store
    self.mover = mover
    self.showings = showings
    self.composer = composer
    self.server = server
    self.turn = turn
    _state = Undoable(State(), in: turn)
  }

  /// Renews the popups if a round is due. Returns when the next round is due, if one is needed.
  func renewWhatIsDue() throws -> Instant? {
    guard let traits = server.traits, let period = Self.period(on: traits) else { return nil }
    // Nobody is looking, so the popups may lapse. They come back as soon as the screen is unlocked.
    guard !showings.isLocked else {
      state = State(nextDate: .epoch)
      return nil
    }
    let kept = try store.showings(withPopupSince: server.session, limit: traits.popupsInAll ?? turn.sliceSize)
      .filter { [.renewed, .refreshed].contains($0.upkeep) && $0.life.stage == .shown }
    let returners = try returners(isServerWilling: !kept.isEmpty)
    if state.nextDate ?? .latest <= turn.now {
      state.nextDate = nil
      state.vainRounds = kept.isEmpty ? state.vainRounds + min(returners.count, 1) : 0
      try renew(kept, on: traits)
      for showing in returners { try mover.move(showing, .enqueue) }
    }
    let isNeeded = !kept.isEmpty || !returners.isEmpty
    state.nextDate = isNeeded ? state.nextDate ?? turn.now + period : nil
    return state.nextDate
  }

  func clockWasSet(by change: Span) {
    state.nextDate = state.nextDate.map { $0 + change }
  }

  private static func period(on traits: ServerTraits) -> Span? {
    guard case .clamped(let bounds) = traits.timing else { return traits.dropsUnderFullScreen ? refreshPeriod : nil }
    return bounds.upperBound - margin
  }

  /// The evicted showings to send again, or none once the server has dropped them too often.
  private func returners(isServerWilling: Bool) throws -> [Showing] {
    let returners = try mover.returners(of: nil)
    if let newest = returners.map(\.serial).max(), newest > state.newestReturner {
      state.newestReturner = newest
      state.vainRounds = 0
    }
    return isServerWilling || state.vainRounds < Self.mostVainRounds ? returners : []
  }

  private func renew(_ kept: [Showing], on traits: ServerTraits) throws {
    state.rounds = (state.rounds + 1) % Self.mostRounds
    for showing in kept where server.flights[showing.serial] == nil {
      // A showing with a deadline is only updated, since a new popup would start its expiry again.
      if state.rounds == 0, showing.upkeep == .renewed, showing.life.deadline == nil {
        try mover.bringBack(showing)
      } else {
        server.send(try composer.popup(for: showing, on: traits, isLocked: false), for: showing, in: .update)
      }
    }
  }
}
