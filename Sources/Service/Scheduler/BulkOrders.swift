internal import PopcueBasics
internal import PopcueModel
internal import PopcueStore

/// Keeps the orders to withdraw, pause or resume everything, and hands out their keys a slice at a time.
///
/// An order is stored, so it is finished after a crash. It counts from the moment when it was given, because the
/// router applies it to any key before that key is used.
final class BulkOrders {
  /// Applies an order to a key, and returns whether that changed anything.
  typealias Step = (inout BulkOrder, Key) throws -> Bool

  private let store: any OrderStore
  private let turn: Turn
  @Undoable private(set) var all: [BulkOrder]

  init(store: any OrderStore, turn: Turn) {
    self.store = store
    self.turn = turn
    _all = Undoable([], in: turn)
  }

  func started() throws {
    all = try store.orders()
  }

  /// Returns the number by which `orderEnded` will name it.
  func begin(_ given: BulkOrder) throws -> Int {
    var order = given
    order.lastRow = try store.lastPendingRow()
    order.lastSerial = try store.latestSerial()
    try store.save(&order)
    // Two of these would undo each other's work, and the later one covers all that the earlier one did.
    if order.change != .withdraw, let index = pauseIndex(of: order.app ?? "") { try end(all.remove(at: index)) }
    all.append(order)
    return order.number
  }

  /// The key is about to be paused or resumed on its own, which an order that is under way must not undo.
  func exempt(_ key: Key) throws {
    guard let index = pauseIndex(of: key.app) else { return }
    all[index].exempt.append(key.id)
    try store.save(&all[index])
  }

  /// Applies every order that covers a key.
  func apply(to key: Key, carryOut: Step) throws {
    for index in all.indices where (all[index].app ?? key.app).isSameID(as: key.app) {
      var order = all[index]
      guard try carryOut(&order, key) else { continue }
      order.count += 1
      try store.save(&order)
      all[index] = order
    }
  }

  /// Orders take turns, so that a short one does not wait for a long one.
  func continueBacklog(carryOut: Step) throws {
    guard !all.isEmpty else { return }
    var order = all.removeFirst()
    let limit = max(1, turn.sliceSize / 2)
    let keys =
      try order.hasPassedPending
      ? store.showingKeys(app: order.app, after: order.cursor, limit: limit)
      : store.pendingKeys(app: order.app, after: order.cursor, limit: limit)
    for key in keys {
      if try carryOut(&order, key) { order.count += 1 }
    }
    order.cursor = keys.count == limit ? keys.last : nil
    if order.cursor == nil, order.hasPassedPending || !order.includesDelivered { return try end(order) }
    if order.cursor == nil { order.hasPassedPending = true }
    try store.save(&order)
    all.append(order)
  }

  private func pauseIndex(of app: String) -> Int? {
    all.firstIndex { $0.change != .withdraw && $0.app?.isSameID(as: app) == true }
  }

  private func end(_ order: BulkOrder) throws {
    try store.delete(order)
    turn.perform(.orderEnded(order))
  }
}
