package import PopcueModel

extension Store {
  package func showing(_ key: Key) throws -> Showing? {
    try showings("app = ? AND id = ?", .text(key.app), .text(key.id)).first
  }

  package func showing(serial: Int) throws -> Showing? {
    try showings("serial = ?", .number(serial)).first
  }

  package func showing(popup: Int) throws -> Showing? {
    try showings("popup = ?", .number(popup)).first
  }

  package func showings(_ phase: Showing.Phase, app: String?, limit: Int) throws -> [Showing] {
    let filter = app == nil ? "" : "AND app = ?3"
    return try showings(
      "phase = ?1 \(filter) ORDER BY app, rank, serial LIMIT ?2", .text(phase.rawValue), .number(limit), .optional(app))
  }

  package func liveShowings(app: String, thread: String, limit: Int) throws -> [Showing] {
    try showings("app = ? AND thread = ? ORDER BY serial DESC LIMIT ?", .text(app), .text(thread), .number(limit))
  }

  package func showingsWithPopups() throws -> [Showing] {
    try showings("popup NOT NULL").sorted { $0.serial < $1.serial }
  }

  package func showingKeys(app: String?, limit: Int) throws -> [Key] {
    try keys(in: "showings", app: app, limit: limit)
  }

  package func appsWithWaitingShowings() throws -> [String] {
    // One probe of the index for each app, however many are waiting.
    let sql = "SELECT app FROM showings WHERE phase = 'waiting' AND app > ? ORDER BY app LIMIT 1"
    var apps: [String] = []
    while let app = try database.rows(sql, .text(apps.last ?? ""), read: { $0.text(0) }).first { apps.append(app) }
    return apps
  }

  package func readyShowings(app: String, limit: Int) throws -> [Showing] {
    try showings("phase = 'waiting' AND app = ? AND rank < 2 ORDER BY rank, serial LIMIT ?", .text(app), .number(limit))
  }

  package func heldShowings(until date: Instant) throws -> [Showing] {
    try showings("held_until <= ?", .date(date))
  }

  package func earliestHold() throws -> Instant? {
    try database.rows("SELECT min(held_until) FROM showings WHERE held_until NOT NULL") { $0.date(0) }.first
  }

  package func save(_ showing: Showing) throws {
    let rank = showing.heldUntil != nil ? 2 : showing.isUrgent ? 0 : 1
    let thread = showing.phase == .listed ? nil : showing.request.content.thread.nonEmpty
    try database.run(
      "REPLACE INTO showings VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", .number(showing.serial), .text(showing.key.app),
      .text(showing.key.id), .text(showing.phase.rawValue), .number(rank), .optional(thread), .number(showing.popup),
      .date(showing.heldUntil), .optional(showing.request.fileFolder), .record(showing))
  }

  package func delete(_ showing: Showing) throws {
    try database.run("DELETE FROM showings WHERE serial = ?", .number(showing.serial))
  }

  private func showings(_ condition: String, _ parameters: Parameter...) throws -> [Showing] {
    var showings: [Showing] = []
    try database.each("SELECT record FROM showings WHERE \(condition)", parameters) { row in
      showings.append(try decode(row))
      return true
    }
    return showings
  }
}
