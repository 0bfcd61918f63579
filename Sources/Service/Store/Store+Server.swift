extension Store {
  package func serverSnapshot() throws -> ServerSnapshot {
    try record(in: .server, "") ?? ServerSnapshot()
  }

  package func save(_ snapshot: ServerSnapshot) throws {
    try database.run("REPLACE INTO server VALUES (1, ?)", .record(snapshot))
  }

  package func addClose(popup: Int) throws {
    try database.run("REPLACE INTO waiting_closes VALUES (?)", .number(popup))
  }

  package func takeCloses(limit: Int) throws -> [Int] {
    let popups = try database.rows("SELECT popup FROM waiting_closes ORDER BY popup LIMIT ?", .number(limit)) {
      $0.number(0)
    }
    if let last = popups.last { try database.run("DELETE FROM waiting_closes WHERE popup <= ?", .number(last)) }
    return popups
  }

  package func forgetCloses() throws {
    try database.run("DELETE FROM waiting_closes WHERE popup NOT NULL")
  }
}
