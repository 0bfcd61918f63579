internal import PopcueModel
internal import PopcueStore

/// A place on the earth, good to within `accuracy` metres.
package struct Position: Sendable {
  let latitude: Double
  let longitude: Double
  let accuracy: Double

  package init(latitude: Double, longitude: Double, accuracy: Double) {
    self.latitude = latitude
    self.longitude = longitude
    self.accuracy = accuracy
  }
}

/// Asks for the position only while a request needs it, and finds the regions whose edge it has crossed.
final class RegionMonitor {
  private struct State {
    var isFollowing = false
    /// How far the search for a request that needs the position has got.
    var needCursor: Int? = 0
    /// The position that regions are being compared with, then the newest position that came meanwhile.
    var positions: [Position] = []
    var positionCursor = 0
  }

  private let store: any RegionStore
  private let timetable: Timetable
  private let orders: BulkOrders
  private let turn: Turn
  @Undoable private var state: State

  init(store: any RegionStore, timetable: Timetable, orders: BulkOrders, turn: Turn) {
    self.store = store
    self.timetable = timetable
    self.orders = orders
    self.turn = turn
    _state = Undoable(State(), in: turn)
  }

  var hasBacklog: Bool { state.needCursor != nil || !state.positions.isEmpty }

  func regionsChanged() {
    state.needCursor = 0
  }

  func located(at position: Position) {
    state.positions = state.positions.prefix(1) + [position]
  }

  func continueBacklog() throws {
    if let position = state.positions.first {
      try compare(with: position)
    } else if let cursor = state.needCursor {
      try findNeed(after: cursor)
    }
  }

  /// Compares a slice of the regions with a position. A region's first sure position only tells which side of the edge
  /// the person is on, and fires nothing.
  private func compare(with position: Position) throws {
    let (regions, next) = try activeRegions(after: state.positionCursor)
    state.positionCursor = next ?? 0
    if next == nil { state.positions.removeFirst() }
    for pending in regions {
      let schedule = pending.request.schedule
      guard let region = schedule.trigger.region, let isInside = region.surelyContains(position),
        isInside != pending.isInside
      else { continue }
      let isWanted = (isInside ? region.firesOnEntry : region.firesOnExit) && turn.now >= schedule.from ?? turn.now
      try orders.apply(to: pending.key)
      try timetable.regionSideChanged(pending, isInside: isInside, hasCrossed: pending.isInside != nil && isWanted)
    }
  }

  /// Looks through a slice for a request that needs the position, and starts or stops following it once that is known.
  private func findNeed(after cursor: Int) throws {
    let (regions, next) = try activeRegions(after: cursor)
    let isNeeded = !regions.isEmpty
    state.needCursor = isNeeded ? nil : next
    guard state.needCursor == nil else { return }
    // Asking again has the position reported again, from which a new request learns its side.
    if isNeeded || state.isFollowing { turn.perform(.followLocation(isNeeded)) }
    state.isFollowing = isNeeded
  }

  /// The active regions of one slice, and the cursor for the next slice if there is one. Regions past their end date
  /// are dropped.
  private func activeRegions(after row: Int) throws -> (regions: [Pending], next: Int?) {
    let limit = max(1, turn.sliceSize / 3)
    let slice = try store.pending(basis: .region, afterRow: row, limit: limit)
    var active: [Pending] = []
    for pending in slice {
      if pending.request.schedule.until ?? turn.now < turn.now {
        try timetable.regionEnded(pending)
      } else if pending.pausedAt == nil {
        active.append(pending)
      }
    }
    return (active, slice.count == limit ? slice.last?.row : nil)
  }
}
