internal import PopcueBasics
internal import PopcueModel
internal import PopcueStore

/// Keeps the sound going for as long as an alarm rings, and gives up on an alarm that nobody answers.
///
/// An alarm rings while its showing has a ``Showing/ringEnd``. So any answer stops it, and it goes on after a restart.
/// Of several alarms, only the oldest is heard.
final class Alarms {
  private struct State {
    /// Whether the service has been told what to play. It may still be playing the alarm of a store that was replaced.
    var hasOrdered = false
    var sound: Sound?
    /// The serial of the last alarm for which a way to stop it has been put in sight.
    var revealedSerial: Int?
  }

  private let store: any ShowingReader
  private let mover: ShowingMover
  private let showings: Showings
  private let apps: AppRegistry
  private let history: HistoryLog
  private let server: ServerSession
  private let environment: any HostEnvironment
  private let turn: Turn
  @Undoable private var state: State

  init(
    store: any ShowingReader, mover: ShowingMover, showings: Showings, apps: AppRegistry, history: HistoryLog,
    server: ServerSession, environment: any HostEnvironment, turn: Turn
  ) {
    self.store = store
    self.mover = mover
    self.showings = showings
    self.apps = apps
    self.history = history
    self.server = server
    self.environment = environment
    self.turn = turn
    _state = Undoable(State(), in: turn)
  }

  var isRinging: Bool { state.sound != nil }

  /// Brings the sound into line with the showings. Returns when to do so next, if nothing else happens.
  func arrange() throws -> Instant? {
    for _ in 0..<max(1, turn.sliceSize / 4) {
      guard let showing = try store.longestRinging(), let end = showing.ringEnd else {
        play(nil)
        return nil
      }
      let rings = try apps.rights(of: showing).rings
      guard !rings || end <= turn.now else {
        play(showing.request.content.alarmSound)
        reveal(showing)
        return end
      }
      try stop(showing, isMissed: rings)
    }
    return turn.now
  }

  /// The popup stays, as that of an ordinary reminder, for the person to find when they are back.
  private func stop(_ ringing: Showing, isMissed: Bool) throws {
    var showing = ringing
    showing.ringEnd = nil
    showing.hasRungOut = isMissed
    if isMissed { try history.amend(showing.serial) { $0.set(.missed, because: Cause(.rangOut)) } }
    showing.isSilent = showing.isSilent || isMissed
    try showing.life.stage == .shown ? mover.move(showing, .enqueue) : mover.save(showing)
  }

  private func play(_ sound: Sound?) {
    guard !state.hasOrdered || sound != state.sound else { return }
    state.hasOrdered = true
    state.sound = sound
    turn.perform(.ring(sound))
  }

  /// An alarm that is heard needs a Stop button in sight, so its full view opens where its popup may not be drawn.
  private func reveal(_ showing: Showing) {
    guard state.revealedSerial != showing.serial, !showings.isLocked, environment.hasWindows,
      server.traits != nil || server.isAbsent
    else { return }
    state.revealedSerial = showing.serial
    guard server.traits?.drawsCriticalAlways != true else { return }
    turn.perform(.openViewIfPopupsAreHidden(showing.key, serial: showing.serial))
  }
}
