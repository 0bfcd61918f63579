package import PopcueBasics
package import PopcueModel

extension Store {
  package func showing(_ key: Key) throws -> Showing? {
    try records(in: .showings, "WHERE app = ? AND id = ?", .id(key.app), .id(key.id), read: showing).first
  }

  package func showing(serial: Int) throws -> Showing? {
    try records(in: .showings, "WHERE serial = ?", .number(serial), read: showing).first
  }

  package func showing(popup number: Int, sinceSession session: Int) throws -> Showing? {
    try records(in: .showings, "WHERE popup = ? AND session >= ?", .number(number), .number(session), read: showing)
      .first
  }

  package func showings(withPopupSince session: Int, limit: Int) throws -> [Showing] {
    try records(in: .showings, "WHERE session >= ? LIMIT ?", .number(session), .number(limit), read: showing)
  }

  package func showing(app: AppID, tag: String) throws -> Showing? {
    try records(
      in: .showings, "WHERE app = ? AND tag = ? ORDER BY serial DESC LIMIT 1", .id(app), .text(tag), read: showing
    ).first
  }

  package func showings(_ stage: ShowingLife.Stage, app: AppID?, limit: Int) throws -> [Showing] {
    let filter = app == nil ? "" : "AND app = ?3"
    return try records(
      in: .showings, "WHERE stage = ?1 AND lane = 0 \(filter) ORDER BY app, serial LIMIT ?2", .text(stage.rawValue),
      .number(limit), .id(app), read: showing)
  }

  package func newestListed(app: AppID?, limit: Int) throws -> [Showing] {
    let filter = app == nil ? "NOT INDEXED WHERE" : "WHERE app = ?2 AND"
    return try records(
      in: .showings, "\(filter) stage = 'listed' AND lane = 0 ORDER BY serial DESC LIMIT ?1", .number(limit),
      .id(app), read: showing)
  }

  package func showings(app: AppID, thread: ThreadID, limit: Int) throws -> [Showing] {
    try records(
      in: .showings, "WHERE app = ? AND thread = ? ORDER BY serial DESC LIMIT ?", .id(app), .id(thread),
      .number(limit), read: showing)
  }

  package func unlistedShowings(after cursor: (app: AppID, serial: Int), limit: Int) throws -> [Showing] {
    // This is two queries, since with one comparison of (app, serial) SQLite would walk through all the app's rows.
    let unlisted = "INDEXED BY showings_unlisted WHERE stage != 'listed'"
    let rest = try records(
      in: .showings, "\(unlisted) AND app = ? AND serial > ? ORDER BY serial LIMIT ?", .id(cursor.app),
      .number(cursor.serial), .number(limit), read: showing)
    return try rest
      + records(
        in: .showings, "\(unlisted) AND app > ? ORDER BY app, serial LIMIT ?", .id(cursor.app),
        .number(limit - rest.count), read: showing)
  }

  package func showings(withDeadlineBy date: Instant, limit: Int) throws -> [Showing] {
    try records(
      in: .showings, "WHERE deadline <= ? - \(Self.clockShift) ORDER BY deadline LIMIT ?", .date(date), .number(limit),
      read: showing)
  }

  package func longestRinging() throws -> Showing? {
    try records(in: .showings, "WHERE ring_end NOT NULL ORDER BY ring_end LIMIT 1", read: showing).first
  }

  package func earliestDeadline() throws -> Instant? {
    try database.rows("SELECT min(deadline) + \(Self.clockShift) FROM showings WHERE deadline NOT NULL") { $0.date(0) }
      .first
  }

  package func openCount(app: AppID?, limit: Int) throws -> Int {
    let lanes = ([0] + Lane.allCases.map(\.rawValue)).map(String.init).joined(separator: ", ")
    let filter = app == nil ? "" : "AND app = ?1"
    let open = """
      SELECT 1 FROM showings INDEXED BY showings_by_stage
      WHERE stage IN ('shown', 'queued', 'retrying') AND lane IN (\(lanes)) \(filter) LIMIT ?2
      """
    return try database.number("SELECT count(*) FROM (\(open))", .id(app), .number(limit)) ?? 0
  }

  /// Counting walks an index, which takes a few milliseconds for an app at its limit.
  package func deliveredCount(app: AppID) throws -> (count: Int, newestSerial: Int) {
    let sql = "SELECT count(*), max(serial) FROM showings WHERE app = ?"
    return try database.rows(sql, .id(app)) { ($0.number(0) ?? 0, $0.number(1) ?? 0) }.first ?? (0, 0)
  }

  package func hasShowings(in stages: [ShowingLife.Stage]) throws -> Bool {
    try stages.contains { try database.number("SELECT 1 FROM showings WHERE stage = ?", .text($0.rawValue)) != nil }
  }

  package func save(_ showing: Showing) throws {
    let life = showing.life
    let request = showing.request
    let shift = Self.clockShift
    try database.run(
      "REPLACE INTO showings VALUES (?, ?, ?, ?, ?, ?, ?, ? - \(shift), ?, ?, ?, ?, ?, ? - \(shift), ?)",
      .number(showing.serial),
      .id(request.key.app), .id(request.key.id), .text(life.stage.rawValue),
      .number(life.stage == .queued ? showing.lane.rawValue : 0),
      .id(life.isLive ? request.sharedThread : nil), .number(life.popup?.number), .date(life.deadline),
      .optional(request.fileFolder), .record(showing), .number(life.popup?.session),
      .optional(life.isLive || life.stage == .hushed ? request.tag : nil),
      SearchWords.column(for: request.content.searchedTexts), .date(showing.ringEnd),
      .number(showing.isForPhone ? request.goesToPhone ? 2 : 1 : nil))
  }

  package func delete(_ showing: Showing) throws {
    try database.run("DELETE FROM showings WHERE serial = ?", .number(showing.serial))
  }

  func showing(_ row: Row) throws -> Showing {
    completing(try decode(row), from: row)
  }

  /// Adds what the columns know better than the record: the serial, and the deadlines as the clock now stands.
  func completing(_ stored: Showing, from row: Row) -> Showing {
    var showing = stored
    showing.serial = row.number(1) ?? 0
    if let deadline = row.date(2) { showing.life.make(.shiftDeadline(to: deadline)) }
    showing.ringEnd = row.date(3) ?? showing.ringEnd
    findFiles(of: &showing.request)
    return showing
  }
}
