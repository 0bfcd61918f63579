internal import PopcueBasics
internal import PopcueModel
internal import PopcueStore

/// A `Notify` that has not returned.
struct Flight {
  let ticket: Ticket
  let popup: Popup
  let lane: Lane
  /// The signals that have come since the call was sent, about popups that no showing had.
  var earlySignals: [(signal: ServerSignal, popup: Int)] = []
}

/// Knows whether there is a notification server, which popup ids belong to it, and which calls it has yet to reply to.
final class ServerSession {
  private enum Presence {
    /// The service has just started. The popups of its last run may still be open.
    case unknown
    case searching(failures: Int)
    /// The next search is at `retry`, or sooner for a notification newer than `lastSerial`.
    case absent(failures: Int, retry: Instant, lastSerial: Int)
    case ready(ServerTraits)
  }

  private struct State {
    var presence: Presence = .unknown
    var snapshot = ServerSnapshot()
    /// The calls in flight, by the showing's serial.
    var flights: [Int: Flight] = [:]
    var activationTokens: [Int: String] = [:]
    var lastClosing: Instant = .epoch
    var mayHaveWaitingCloses = true
  }

  private static let mostEarlySignals = 16

  private let store: any ServerStore
  private let turn: Turn
  @Undoable private var state: State

  init(store: any ServerStore, turn: Turn) {
    self.store = store
    self.turn = turn
    _state = Undoable(State(), in: turn)
  }

  var traits: ServerTraits? { if case .ready(let traits) = state.presence { traits } else { nil } }
  var isAbsent: Bool { if case .absent = state.presence { true } else { false } }
  var flights: [Int: Flight] { state.flights }

  /// When a new popup may next be sent. Some servers never draw a popup that arrives while another fades out.
  var calmDate: Instant { state.lastClosing + (traits?.pauseAfterClosing ?? .zero) }

  /// The wait before another try. It starts at a little over a second, which outlasts Plasma's ban on repeats, and
  /// doubles up to about a minute.
  static func backOff(after failures: Int) -> Span {
    .milliseconds(1100) * (1 << min(max(failures, 1) - 1, 6))
  }

  // MARK: Coming and going

  func started() throws {
    state.snapshot = try store.serverSnapshot()
  }

  /// Starts a session with a server. Returns whether the stored popups are on this same server.
  func appeared(identity: String, _ information: ServerInformation) throws -> Bool {
    let isSame = identity == state.snapshot.identity
    try startSession(with: identity, keepingPopups: isSame)
    state.presence = .ready(ServerTraits(information))
    return isSame
  }

  func vanished() throws {
    if !state.snapshot.identity.isEmpty { try startSession(with: "", keepingPopups: false) }
    switch state.presence {
    case .unknown, .ready: state.presence = .absent(failures: 0, retry: .epoch, lastSerial: 0)
    case .searching, .absent: break
    }
  }

  /// Looks for a server, because a showing waits for one. Returns when to look again, if it is too soon now.
  func search(latestSerial: Int) -> Instant? {
    switch state.presence {
    case .ready, .searching:
      return nil
    case .unknown:
      state.presence = .searching(failures: 0)
    case .absent(let failures, let retry, let lastSerial):
      if retry > turn.now, latestSerial == lastSerial { return retry }
      state.presence = .searching(failures: failures)
    }
    turn.perform(.findServer)
    return nil
  }

  /// With `isWorthRetrying`, the bus knows of a server, which may start later.
  func notFound(isWorthRetrying: Bool, latestSerial: Int) {
    var failures = 1
    switch state.presence {
    case .ready: return
    case .unknown: break
    case .searching(let earlier), .absent(let earlier, _, _): failures += earlier
    }
    let retry = isWorthRetrying ? turn.now + Self.backOff(after: failures + 2) : .latest
    state.presence = .absent(failures: failures, retry: retry, lastSerial: latestSerial)
    turn.perform(.serverIsAbsent)
  }

  func clockWasSet(by change: Span) {
    state.lastClosing = .epoch
    guard case .absent(let failures, let retry, let lastSerial) = state.presence, retry < .latest else { return }
    state.presence = .absent(failures: failures, retry: retry + change, lastSerial: lastSerial)
  }

  private func startSession(with identity: String, keepingPopups: Bool) throws {
    state.snapshot.identity = identity
    state.snapshot.session += 1
    if !keepingPopups {
      state.snapshot.firstSession = state.snapshot.session
      try store.forgetCloses()
    }
    try store.save(state.snapshot)
    state.flights = [:]
    state.activationTokens = [:]
  }

  // MARK: Popups

  var session: Int { state.snapshot.session }

  /// Popups from this session on belong to the present server.
  var firstSession: Int { state.snapshot.firstSession }

  func mayBeOpen(_ popup: PopupID) -> Bool { popup.session >= firstSession }

  /// Whether a popup is from an earlier run or server, so that a click on it may have been lost.
  func isFromBefore(_ popup: PopupID) -> Bool { popup.session < state.snapshot.session }

  func send(_ popup: Popup, for showing: Showing, in lane: Lane) {
    let ticket = Ticket(
      key: showing.key, serial: showing.serial, revision: showing.life.revision, session: state.snapshot.session)
    state.flights[showing.serial] = Flight(ticket: ticket, popup: popup, lane: lane)
    turn.perform(.notify(ticket, popup))
  }

  /// Ends a call's flight and returns it, or `nil` if the call went to a server that has gone since.
  func land(_ ticket: Ticket) -> Flight? {
    state.flights[ticket.serial]?.ticket == ticket ? state.flights.removeValue(forKey: ticket.serial) : nil
  }

  /// Closes a popup. Until the server has been heard from, the close is stored, or the popup would stay with dead
  /// buttons.
  func close(_ popup: PopupID) throws {
    guard mayBeOpen(popup) else { return }
    guard traits != nil else { return try store.addClose(popup: popup.number) }
    noteClosed(popup.number)
    turn.perform(.close(popup: popup.number))
  }

  func activationToken(for popup: Int) -> String? { state.activationTokens[popup] }

  /// Takes note of a signal about a popup that a showing holds.
  func note(_ signal: ServerSignal, popup: Int) {
    switch signal {
    case .activationToken(let token): state.activationTokens[popup] = token
    case .closed: noteClosed(popup)
    case .actionInvoked, .replied: break
    }
  }

  private func noteClosed(_ popup: Int) {
    state.activationTokens[popup] = nil
    state.lastClosing = turn.now
  }

  /// Keeps a signal about an unknown popup, since a server may signal before its `Notify` has returned the popup's id.
  func keepEarly(_ signal: ServerSignal, popup: Int) {
    // Reason 3 confirms a close by Popcue, which was for an earlier popup with the same id.
    guard signal != .closed(reason: 3) else { return }
    for (serial, flight) in state.flights where flight.popup.replaces == nil {
      state.flights[serial]?.earlySignals = flight.earlySignals.suffix(Self.mostEarlySignals - 1) + [(signal, popup)]
    }
  }

  var hasBacklog: Bool { state.mayHaveWaitingCloses && traits != nil }

  /// Sends a slice of the closes that were stored while there was no server.
  func continueBacklog() throws {
    let popups = try store.takeCloses(limit: turn.sliceSize)
    for number in popups { try close(PopupID(number: number, session: firstSession)) }
    state.mayHaveWaitingCloses = popups.count == turn.sliceSize
  }
}
