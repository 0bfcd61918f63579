internal import PopcueBasics
internal import PopcueModel
internal import PopcueStore

/// Decides which showing is sent next: lane by lane, the apps in turn, and each app at its own pace in each lane.
///
/// The showings wait in the store, so a turn costs the same however many there are. Each app has an allowance and a
/// bound for each lane, so no lane can use up another's.
final class PopupQueue {
  enum NextStep {
    case send(serial: Int)
    /// Nothing in the lane may be sent now. With a date, a showing may be ready by then without any other event.
    case wait(until: Instant?)
  }

  /// One app's queue in one lane.
  private struct Line: Hashable {
    let app: AppID
    let lane: Lane
  }

  private struct State {
    var lastApps: [Lane: AppID] = [:]
    var pacers: [Line: Allowance] = [:]
    var nextSweep: Instant = .epoch
  }

  /// The calls in flight are kept so few that a flood is never queued in the server ahead of what matters more.
  private static let flightsPerApp = 4
  private static let flightsPerLane = 12
  private static let burst = 30
  private static let spacing: Span = .milliseconds(500)

  private let store: any QueueStore
  private let server: ServerSession
  private let turn: Turn
  @Undoable private var state: State

  init(store: any QueueStore, server: ServerSession, turn: Turn) {
    self.store = store
    self.server = server
    self.turn = turn
    _state = Undoable(State(), in: turn)
  }

  func firstLane(after lane: Lane?) throws -> Lane? { try store.firstQueuedLane(after: lane) }

  func next(in lane: Lane) throws -> NextStep {
    let flights = server.flights.values.filter { $0.lane == lane }
    guard flights.count < Self.flightsPerLane else { return .wait(until: nil) }
    if lane != .update, server.calmDate > turn.now { return .wait(until: server.calmDate) }
    // To make room on a server that holds few popups, Popcue has to know which are open. So new popups go one at a
    // time.
    if lane != .update, server.traits?.popupsInAll != nil, server.flights.values.contains(where: { $0.lane != .update })
    {
      return .wait(until: nil)
    }
    var soonest: Instant?
    var first: AppID?
    var last = state.lastApps[lane] ?? ""
    while let app = try app(after: last, in: lane), app != first {
      first = first ?? app
      last = app
      if let date = nextTurn(of: app, in: lane) {
        soonest = min(soonest ?? date, date)
      } else if flights.count(where: { $0.ticket.key.app == app }) < Self.flightsPerApp,
        let serial = try firstNotInFlight(of: app, in: lane, newestFirst: lane.isPressing)
      {
        state.lastApps[lane] = app
        return .send(serial: serial)
      }
    }
    return .wait(until: soonest)
  }

  /// Spends an app's allowance for a popup. An update puts nothing new on the screen, so it spends none.
  func sent(for app: AppID, in lane: Lane) {
    guard lane != .update else { return }
    let whole = Allowance(burst: Self.burst, thenEvery: Self.spacing)
    state.pacers[Line(app: app, lane: lane), default: whole].spend(at: turn.now)
    guard turn.now >= state.nextSweep else { return }
    state.nextSweep = turn.now + Self.spacing
    state.pacers = state.pacers.filter { !$0.value.isRested(at: turn.now) }
  }

  /// When the app may next send in this lane, or `nil` if it may send now.
  func nextTurn(of app: AppID, in lane: Lane) -> Instant? {
    let date = state.pacers[Line(app: app, lane: lane)]?.nextTurn
    return date.flatMap { $0 > turn.now ? $0 : nil }
  }

  /// The serials of the oldest few showings in a line that has grown past its limit. Any of them may leave to make
  /// room.
  func overflow(of app: AppID, in lane: Lane) throws -> [Int] {
    guard lane != .update,
      try !store.queuedSerials(in: lane, app: app, newestFirst: true, skipping: Limits.queuedPopups, limit: 1).isEmpty
    else { return [] }
    let oldest = try store.queuedSerials(
      in: lane, app: app, newestFirst: false, skipping: 0, limit: Self.flightsPerLane)
    return oldest.filter { server.flights[$0] == nil }
  }

  func clockWasSet() {
    state = State()
  }

  /// The app after `last`, starting over at the end. Apps take turns, so that one app cannot hold up the others.
  private func app(after last: AppID, in lane: Lane) throws -> AppID? {
    try store.firstQueuedApp(in: lane, after: last) ?? store.firstQueuedApp(in: lane, after: "")
  }

  /// The app's first queued showing that has not been sent. A showing stays queued until its `Notify` has returned.
  private func firstNotInFlight(of app: AppID, in lane: Lane, newestFirst: Bool) throws -> Int? {
    try store.queuedSerials(in: lane, app: app, newestFirst: newestFirst, skipping: 0, limit: server.flights.count + 1)
      .first { server.flights[$0] == nil }
  }
}
