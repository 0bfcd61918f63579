internal import PopcueBasics
internal import PopcueModel
internal import PopcueRemote

/// Has the phone's taps followed while there can be any. After an absence, it keeps what is overdue off the screen
/// until they have been read, since the person may have answered already.
final class TapListener {
  private struct State {
    var channel: Channel?
    var isCaughtUp = false
    var problem: Cause?
    /// When the wait for the taps is given up.
    var waitEnd: Instant?
    /// What was due by this date has had its wait.
    var waitedThrough: Instant = .epoch
    /// When the stream is closed, now that it is no longer needed.
    var closing: Instant?
  }

  /// As late as an occurrence may be, and not count as overdue.
  private static let grace: Span = .seconds(2)
  /// How long a stream stays open for the next question, since opening one takes several of the server's few requests.
  private static let linger: Span = .seconds(15)

  private let book: PhoneBook
  private let timetable: Timetable
  private let turn: Turn
  @Undoable private var state: State

  init(book: PhoneBook, timetable: Timetable, turn: Turn) {
    self.book = book
    self.timetable = timetable
    self.turn = turn
    _state = Undoable(State(), in: turn)
  }

  var isFollowing: Bool { state.channel != nil }
  /// Whether every tap so far has been read, and any new one will be at once.
  var isCaughtUp: Bool { state.isCaughtUp }
  /// Why taps cannot be read.
  var problem: Cause? { state.problem }
  /// Whether what is overdue waits for the taps.
  var isAwaited: Bool { state.waitEnd ?? .epoch > turn.now }

  func started() throws {
    if book.takesTaps(by: turn.now) { try beginWait() }
  }

  /// Leaves what is overdue unfired, if there may be taps that have not been read. Call it before anything is fired.
  func holdWhatIsOverdue() throws {
    if !isAwaited, book.takesTaps(by: turn.now), let due = try timetable.nextDate(), due > state.waitedThrough,
      turn.now - due > Self.grace
    {
      try beginWait()
    }
    if isAwaited { timetable.leaveToCatchingUp(through: state.waitedThrough - Self.grace) }
  }

  /// Starts or stops the following. A stream also tells when a server `isCutOff` no longer. Returns when to do this
  /// next, if nothing else happens.
  func arrange(isCutOff: Bool) throws -> Instant? {
    let isWanted = isCutOff || book.takesTaps(by: turn.now + PhoneComposer.lead)
    state.closing = isWanted || !isFollowing ? nil : min(state.closing ?? .latest, turn.now + Self.linger)
    let channel = isWanted || state.closing ?? .epoch > turn.now ? book.phone?.tapChannel : nil
    if channel != state.channel { try follow(channel) }
    return isAwaited ? state.waitEnd : isFollowing ? state.closing : nil
  }

  func caughtUp() {
    if state.problem != nil { turn.announce(Key.defaultApp) }
    (state.isCaughtUp, state.problem, state.waitEnd) = (isFollowing, nil, nil)
  }

  func lost(because cause: Cause) {
    guard isFollowing else { return }
    if cause != state.problem { turn.announce(Key.defaultApp) }
    (state.isCaughtUp, state.problem) = (false, cause)
  }

  func clockWasSet(by change: Span) {
    state.waitEnd = state.waitEnd.map { $0 + change }
    state.waitedThrough = isAwaited ? turn.now : .epoch
  }

  /// A stream that was open before the absence may be dead, so a new one is asked for.
  private func beginWait() throws {
    try follow(book.phone?.tapChannel)
    (state.waitEnd, state.waitedThrough) = (isFollowing ? turn.now + Limits.tapWait : nil, turn.now)
  }

  private func follow(_ channel: Channel?) throws {
    if let phone = book.phone, channel != nil { try book.charge(phone) { $0.openStream() } }
    (state.channel, state.isCaughtUp, state.problem) = (channel, false, nil)
    turn.perform(.followTaps(channel))
  }
}
