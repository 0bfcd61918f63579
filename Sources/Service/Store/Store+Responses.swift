package import PopcueModel

extension Store {
  package func responses(app: String, atEachEnd count: Int) throws -> [Response] {
    let oldest = try records(
      in: .responses, "WHERE app = ? ORDER BY serial LIMIT ?", .text(app), .number(count), read: response)
    guard oldest.count == count, let last = oldest.last else { return oldest }
    let newest = try records(
      in: .responses, "WHERE app = ? AND serial > ? ORDER BY serial DESC LIMIT ?", .text(app), .number(last.serial),
      .number(count), read: response)
    return oldest + newest.reversed()
  }

  package func responseCount(app: String) throws -> Int {
    try database.number("SELECT count(*) FROM responses WHERE app = ?", .text(app)) ?? 0
  }

  package func app(ofResponse serial: Int) throws -> String? {
    try database.rows("SELECT app FROM responses WHERE serial = ?", .number(serial)) { $0.text(0) }.first
  }

  package func firstAppWithResponses(after app: String) throws -> String? {
    try database.rows("SELECT app FROM responses WHERE app > ? ORDER BY app LIMIT 1", .text(app)) { $0.text(0) }.first
  }

  package func save(_ response: inout Response) throws {
    try database.run(
      "REPLACE INTO responses VALUES (nullif(?, 0), ?, ?, ?)", .number(response.serial), .text(response.app),
      .optional(response.request?.fileFolder), .record(response))
    response.serial = database.lastRow
  }

  package func deleteResponse(serial: Int) throws {
    try database.run("DELETE FROM responses WHERE serial = ?", .number(serial))
  }

  package func deleteResponses(app: String) throws {
    try database.run("DELETE FROM responses WHERE app = ?", .text(app))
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
