package import PopcueModel

// The queue of popups. Each call is one probe of an index, however many showings are queued.
extension Store {
  package func firstQueuedLane(after lane: Lane?) throws -> Lane? {
    let sql = "SELECT min(lane) FROM showings WHERE stage = 'queued' AND lane > ?"
    return try database.number(sql, .number(lane?.rawValue ?? 0)).flatMap(Lane.init)
  }

  package func firstQueuedApp(in lane: Lane, after app: AppID) throws -> AppID? {
    try database.rows(
      "SELECT app FROM showings WHERE stage = 'queued' AND lane = ? AND app > ? ORDER BY app LIMIT 1",
      .number(lane.rawValue), .id(app)
    ) { $0.id(0) as AppID }.first
  }

  package func queuedSerials(in lane: Lane, app: AppID, newestFirst: Bool, skipping: Int, limit: Int) throws -> [Int] {
    let order = newestFirst ? "DESC" : "ASC"
    return try database.rows(
      "SELECT serial FROM showings WHERE stage = 'queued' AND lane = ? AND app = ? ORDER BY serial \(order) LIMIT ? OFFSET ?",
      .number(lane.rawValue), .id(app), .number(limit), .number(skipping)
    ) { $0.number(0) }
  }
}
