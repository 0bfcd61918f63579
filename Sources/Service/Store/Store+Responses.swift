package import PopcueModel

extension Store {
  package func responses(app: AppID, atEachEnd count: Int) throws -> [Response] {
    let oldest = try records(
      in: .responses, "WHERE app = ? ORDER BY serial LIMIT ?", .id(app), .number(count), read: response)
    guard oldest.count == count, let last = oldest.last else { return oldest }
    let newest = try records(
      in: .responses, "WHERE app = ? AND serial > ? ORDER BY serial DESC LIMIT ?", .id(app), .number(last.serial),
      .number(count), read: response)
    return oldest + newest.reversed()
  }

  package func responseCount(app: AppID) throws -> Int {
    try database.number("SELECT count(*) FROM responses WHERE app = ?", .id(app)) ?? 0
  }

  package func app(ofResponse serial: Int) throws -> AppID? {
    try database.rows("SELECT app FROM responses WHERE serial = ?", .number(serial)) { $0.id(0) as AppID }.first
  }

  package func firstAppWithResponses(after app: AppID) throws -> AppID? {
    try database.rows("SELECT app FROM responses WHERE app > ? ORDER BY app LIMIT 1", .id(app)) { $0.id(0) as AppID }
      .first
  }

  package func save(_ response: inout Response) throws {
    try database.run(
      "REPLACE INTO responses VALUES (nullif(?, 0), ?, ?, ?)", .number(response.serial), .id(response.app),
      .optional(response.request?.fileFolder), .record(response))
    response.serial = database.lastRow
  }

  package func deleteResponse(serial: Int) throws {
    try database.run("DELETE FROM responses WHERE serial = ?", .number(serial))
  }

  package func deleteResponses(app: AppID) throws {
    try database.run("DELETE FROM responses WHERE app = ?", .id(app))
  }

  func response(_ row: Row) throws -> Response {
    var response: Response = try decode(row)
    response.serial = row.number(1) ?? 0
    if var request = response.request {
      findFiles(of: &request)
      response.request = request
    }
    return response
  }
}
