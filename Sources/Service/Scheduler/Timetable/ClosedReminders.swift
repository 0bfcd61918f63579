internal import PopcueBasics
internal import PopcueModel
internal import PopcueTime

/// Keeps each reminder whose popup was closed until the day ends, so that a slip of the hand can be undone.
struct ClosedReminders {
  let rows: PendingRows
  let timetable: Timetable
  let turn: Turn

  func keep(_ request: Request) throws {
    let zone = timetable.zone
    var row = try rows.row(.closed, of: request.key) ?? Pending()
    row.slot = .closed
    row.request = request
    row.request.isAwaited = false
    row.due = min(zone.instants(at: WallTime(day: zone.wallTime(at: turn.now).day + 1, time: 0)).first, .latest)
    try rows.save(row)
  }

  /// Stops keeping a reminder, because it is showing again or has been answered since.
  func forget(_ key: Key) throws {
    try rows.discard(.closed, of: key)
  }

  func request(_ key: Key) throws -> Request? {
    try rows.row(.closed, of: key).flatMap { $0.due ?? .epoch > turn.now ? $0.request : nil }
  }
}
