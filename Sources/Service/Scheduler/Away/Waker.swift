internal import PopcueBasics
internal import PopcueModel
internal import PopcueStore

/// Has a suspended machine woken for the next date that asks for that, and kept awake until that date has been shown
/// or has rung.
final class Waker {
  private struct State {
    var wakeDate: Instant?
    var keepsAwake = false
    /// The latest showing that the machine had to be awake for.
    var fired: (serial: Int, date: Instant)?
  }

  /// How early the machine wakes, so that its screen, sound and network are back in time.
  private static let lead: Span = .seconds(20)
  /// How long it stays awake for a popup that is up, so that its sound is heard and the phone is told.
  private static let shortestStay: Span = .seconds(10)
  /// How long it stays awake for a popup that no server takes.
  private static let longestStay: Span = .minutes(1)
  private static let mostPauses = 16

  private let store: any WakeStore
  private let rescheduler: Rescheduler
  private let showings: Showings
  private let alarms: Alarms
  private let turn: Turn
  @Undoable private var state: State

  init(store: any WakeStore, rescheduler: Rescheduler, showings: Showings, alarms: Alarms, turn: Turn) {
    self.store = store
    self.rescheduler = rescheduler
    self.showings = showings
    self.alarms = alarms
    self.turn = turn
    _state = Undoable(State(), in: turn)
  }

  func delivered(_ occurrence: Occurrence, serial: Int) {
    if occurrence.request.wakesMachine { state.fired = (serial, turn.now) }
  }

  func clockWasSet(by change: Span) {
    state.fired = state.fired.map { ($0.serial, $0.date + change) }
  }

  /// Brings the machine's timer and its hold on sleep into line. Returns when to do so next, if nothing else happens.
  func arrange() throws -> Instant? {
    let next = try nextDate()
    let isNear = next ?? .latest <= turn.now + Self.lead
    // Once the date is near, the timer is set for the date itself, in case the machine is forced to sleep.
    let wakeDate = next.map { isNear ? $0 : $0 - Self.lead }.flatMap { $0 > turn.now ? $0 : nil }
    if wakeDate != state.wakeDate { turn.perform(.wakeMachine(at: wakeDate)) }
    let stayEnd = try endOfStay()
    let keepsAwake = isNear || stayEnd != nil || alarms.isRinging
    if keepsAwake != state.keepsAwake { turn.perform(.keepAwake(keepsAwake)) }
    state = State(wakeDate: wakeDate, keepsAwake: keepsAwake, fired: stayEnd == nil ? nil : state.fired)
    return [wakeDate, stayEnd].compactMap { $0 }.min()
  }

  /// The end of a pause is no reason to wake, but the first date after it is.
  private func nextDate() throws -> Instant? {
    guard let first = try store.soonestWaking(limit: 1).first else { return nil }
    guard first.slot == .resumption else { return first.due }
    let rows = try store.soonestWaking(limit: Self.mostPauses)
    let dates = try rows.compactMap { try $0.slot == .resumption ? rescheduler.nextDate(of: $0.key) : $0.due }
    // The rows that were not read come no sooner than the last that was.
    return (dates + (rows.count == Self.mostPauses ? rows.suffix(1).compactMap(\.due) : [])).min()
  }

  private func endOfStay() throws -> Instant? {
    guard let (serial, date) = state.fired, let showing = try showings.showing(serial: serial) else { return nil }
    let isOnItsWay = !showing.life.hasBeenShown && (showing.life.awaitsServer || !showing.life.isPresented)
    let end = date + (isOnItsWay ? Self.longestStay : Self.shortestStay)
    return end > turn.now ? end : nil
  }
}
