internal import PopcueBasics
internal import PopcueModel
internal import PopcueStore

/// Carries out the orders to withdraw, pause or resume everything, a slice of keys at a time.
///
/// An order is stored, so it is finished after a crash. It counts from the moment when it was given, because the router
/// applies it to any key before that key is used.
final class BulkOrders {
  private let store: any OrderStore
  private let timetable: Timetable
  private let rescheduler: Rescheduler
  private let pauses: Pauses
  private let showings: Showings
  private let turn: Turn
  @Undoable private(set) var all: [BulkOrder]

  init(
    store: any OrderStore, timetable: Timetable, rescheduler: Rescheduler, pauses: Pauses, showings: Showings,
    turn: Turn
  ) {
    self.store = store
    self.timetable = timetable
    self.rescheduler = rescheduler
    self.pauses = pauses
    self.showings = showings
    self.turn = turn
    _all = Undoable([], in: turn)
  }

  func started() throws {
    all = try store.orders()
  }

  /// Stores an order, and returns the number by which `orderEnded` will name it.
  func begin(_ given: BulkOrder) throws -> Int {
    var order = given
    order.lastRow = try store.lastPendingRow()
    order.lastSerial = try store.latestSerial()
    try store.save(&order)
    if let index = all.firstIndex(where: order.makesNeedless) { try end(all.remove(at: index)) }
    all.append(order)
    return order.number
  }

  /// Keeps an order that is under way from undoing the pause or resumption of this one key.
  func exempt(_ key: Key) throws {
    for index in all.indices where all[index].change != .withdraw && all[index].app == key.app {
      all[index].exempt.append(key.id)
      try store.save(&all[index])
    }
  }

  /// Applies every order that covers a key, oldest first.
  func apply(to key: Key) throws {
    for index in all.indices.sorted(by: { all[$0].number < all[$1].number }) where all[index].app ?? key.app == key.app
    {
      var order = all[index]
      guard try carryOut(&order, on: key) else { continue }
      order.count += 1
      try store.save(&order)
      all[index] = order
    }
  }

  /// Does a slice of one order. Orders take turns, so that a short order does not wait for a long one.
  func continueBacklog() throws {
    guard let index = all.firstIndex(where: { !all.contains(where: $0.waits) }) else { return }
    var order = all.remove(at: index)
    let limit = max(1, turn.sliceSize / 2)
    let keys =
      try order.hasPassedPending
      ? store.showingKeys(app: order.app, after: order.cursor, limit: limit)
      : store.pendingKeys(app: order.app, after: order.cursor, limit: limit)
    for key in keys {
      if try carryOut(&order, on: key) { order.count += 1 }
    }
    order.cursor = keys.count == limit ? keys.last : nil
    if order.cursor == nil, order.hasPassedPending || !order.includesDelivered { return try end(order) }
    if order.cursor == nil { order.hasPassedPending = true }
    try store.save(&order)
    all.append(order)
  }

  /// Returns whether there was anything to withdraw.
  func withdraw(_ key: Key, under order: BulkOrder) throws -> Bool {
    let wasPending = try timetable.withdraw(key, under: order)
    guard order.includesDelivered else { return wasPending }
    return try showings.withdraw(key, throughSerial: order.lastSerial, because: .withdrawn) || wasPending
  }

  /// Returns whether the order changed anything.
  private func carryOut(_ order: inout BulkOrder, on key: Key) throws -> Bool {
    guard
      try order.list == nil
        || timetable.pending(key).editTarget(orElse: showings.showing(key))?.request.isInList(order.list) == true
    else { return false }
    guard order.change != .withdraw else { return try withdraw(key, under: order) }
    guard !order.exempt.contains(key.id), order.until ?? .latest > turn.now else { return false }
    let hasChanged =
      if order.change == .resume {
        try pauses.resume(
          key, order.from.map { .callingOff($0, list: order.list ?? "") } ?? .byHand, throughRow: order.lastRow)
      } else if let holiday = order.holiday {
        try pauses.plan(holiday, for: key, throughRow: order.lastRow)
      } else {
        try pauses.pauseWithOthers(key, until: order.until, throughRow: order.lastRow)
      }
    if let date = try rescheduler.nextDate(of: key) { order.next = min(order.next ?? date, date) }
    return hasChanged
  }

  private func end(_ order: BulkOrder) throws {
    try store.delete(order)
    turn.perform(.orderEnded(order))
  }
}

extension BulkOrder {
  /// The holiday that an order to pause plans, if it has a start.
  fileprivate var holiday: Holiday? {
    from.flatMap { from in until.map { Holiday(from: from, until: $0, list: list ?? "") } }
  }

  /// Whether an earlier order has to end first. Two orders to pause or resume one app would undo each other's work.
  fileprivate func waits(for other: BulkOrder) -> Bool {
    change != .withdraw && other.change != .withdraw && other.app == app && other.number < number
  }

  /// Whether this order covers all that an earlier order does, so that the earlier need not be finished.
  fileprivate func makesNeedless(_ earlier: BulkOrder) -> Bool {
    waits(for: earlier) && from == nil && earlier.from == nil && (list == nil || list == earlier.list)
  }
}
