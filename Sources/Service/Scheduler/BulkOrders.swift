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
  private let showings: Showings
  private let turn: Turn
  @Undoable private(set) var all: [BulkOrder]

  init(store: any OrderStore, timetable: Timetable, rescheduler: Rescheduler, showings: Showings, turn: Turn) {
    self.store = store
    self.timetable = timetable
    self.rescheduler = rescheduler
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
    // Two orders to pause or resume one app would undo each other's work, and the later order covers all that the
    // earlier did.
    if order.change != .withdraw, let index = pauseIndex(of: order.app ?? "") { try end(all.remove(at: index)) }
    all.append(order)
    return order.number
  }

  /// Keeps an order that is under way from undoing the pause or resumption of this one key.
  func exempt(_ key: Key) throws {
    guard let index = pauseIndex(of: key.app) else { return }
    all[index].exempt.append(key.id)
    try store.save(&all[index])
  }

  /// Applies every order that covers a key.
  func apply(to key: Key) throws {
    for index in all.indices where all[index].app == nil || all[index].app == key.app {
      var order = all[index]
      guard try carryOut(&order, on: key) else { continue }
      order.count += 1
      try store.save(&order)
      all[index] = order
    }
  }

  /// Does a slice of one order. Orders take turns, so that a short order does not wait for a long one.
  func continueBacklog() throws {
    guard !all.isEmpty else { return }
    var order = all.removeFirst()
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
    guard order.change != .withdraw else { return try withdraw(key, under: order) }
    guard !order.exempt.contains(key.id), order.until ?? .latest > turn.now else { return false }
    let hasChanged =
      try order.change == .pause
      ? rescheduler.pauseWithOthers(key, until: order.until, throughRow: order.lastRow)
      : rescheduler.resume(key, at: turn.now, throughRow: order.lastRow)
    if let date = try rescheduler.nextDate(of: key) { order.next = min(order.next ?? date, date) }
    return hasChanged
  }

  private func pauseIndex(of app: AppID) -> Int? {
    all.firstIndex { $0.change != .withdraw && $0.app == app }
  }

  private func end(_ order: BulkOrder) throws {
    try store.delete(order)
    turn.perform(.orderEnded(order))
  }
}
