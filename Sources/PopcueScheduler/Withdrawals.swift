internal import PopcueModel

/// Keeps the orders to withdraw everything, and hands out their keys a slice at a time.
///
/// An order is stored, so it is finished after a crash. It counts from the moment when it was given, because the
/// router applies it to any key before that key is used.
final class Withdrawals {
  private let store: any WithdrawalStore
  private let turn: Turn
  @Undoable private(set) var orders: [Withdrawal]

  init(store: any WithdrawalStore, turn: Turn) {
    self.store = store
    self.turn = turn
    _orders = Undoable([], in: turn)
  }

  func started() throws {
    orders = try store.withdrawals()
  }

  /// Returns the number by which `withdrawalEnded` will name it.
  func begin(app: String?, pending: Bool, delivered: Bool) throws -> Int {
    var order = Withdrawal()
    order.app = app
    order.includesPending = pending
    order.includesDelivered = delivered
    order.lastRow = try store.lastPendingRow()
    order.lastSerial = try store.latestSerial()
    try store.save(&order)
    orders.append(order)
    return order.number
  }

  /// Applies every order that covers a key. `withdraw` returns whether it found anything.
  func apply(to key: Key, withdraw: (Key, Withdrawal) throws -> Bool) throws {
    for index in orders.indices where Identifier(orders[index].app ?? key.app) == Identifier(key.app) {
      guard try withdraw(key, orders[index]) else { continue }
      orders[index].count += 1
      try store.save(&orders[index])
    }
  }

  /// Orders take turns, so that a short one does not wait for a long one.
  func continueBacklog(withdraw: (Key, Withdrawal) throws -> Bool) throws {
    guard !orders.isEmpty else { return }
    var order = orders.removeFirst()
    let limit = max(1, turn.sliceSize / 2)
    let keys =
      try order.hasPassedPending
      ? store.showingKeys(app: order.app, after: order.cursor, limit: limit)
      : store.pendingKeys(app: order.app, after: order.cursor, limit: limit)
    for key in keys {
      if try withdraw(key, order) { order.count += 1 }
    }
    order.cursor = keys.count == limit ? keys.last : nil
    if order.cursor == nil, order.hasPassedPending || !order.includesDelivered {
      try store.delete(order)
      return turn.perform(.withdrawalEnded(number: order.number, count: order.count))
    }
    if order.cursor == nil { order.hasPassedPending = true }
    try store.save(&order)
    orders.append(order)
  }
}
