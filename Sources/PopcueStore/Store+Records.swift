package import PopcueModel

extension Store: Records {
  package func transaction<T>(_ body: () throws -> T) throws -> T {
    try database.transaction(body)
  }

  package func bootSnapshot() throws -> BootSnapshot {
    try record("SELECT record FROM circumstances") ?? BootSnapshot()
  }

  package func save(_ bootSnapshot: BootSnapshot) throws {
    try database.run("REPLACE INTO circumstances VALUES (1, ?)", .record(bootSnapshot))
  }

  // MARK: Responses

  package func responses(app: String?) throws -> [Response] {
    let filter = app == nil ? "" : "WHERE app = ?"
    return try database.rows("SELECT record, serial FROM responses \(filter) ORDER BY serial", .optional(app)) { row in
      var response: Response = try decode(row)
      response.serial = row.number(1) ?? 0
      return response
    }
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

  // MARK: Apps and categories

  package func app(_ id: String) throws -> App {
    try record("SELECT record FROM apps WHERE app = ?", .text(id)) ?? .with { $0.id = id }
  }

  package func apps() throws -> [App] {
    try database.rows("SELECT record FROM apps ORDER BY app", read: decode)
  }

  package func save(_ app: App) throws {
    try database.run("REPLACE INTO apps VALUES (?, ?)", .text(app.id), .record(app))
  }

  package func register(app id: String) throws {
    guard try database.number("SELECT 1 FROM apps WHERE app = ?", .text(id)) == nil else { return }
    try save(App.with { $0.id = id })
  }

  package func deleteApp(_ id: String) throws {
    for table in ["apps", "categories", "responses"] {
      try database.run("DELETE FROM \(table) WHERE app = ?", .text(id))
    }
  }

  package func category(_ id: String, app: String) throws -> Category? {
    try record("SELECT record FROM categories WHERE app = ? AND id = ?", .text(app), .text(id))
  }

  package func categories(app: String) throws -> [Category] {
    try database.rows("SELECT record FROM categories WHERE app = ? ORDER BY id", .text(app), read: decode)
  }

  package func save(_ category: Category, app: String) throws {
    try database.run("REPLACE INTO categories VALUES (?, ?, ?)", .text(app), .text(category.id), .record(category))
  }

  package func deleteCategory(_ id: String, app: String) throws {
    try database.run("DELETE FROM categories WHERE app = ? AND id = ?", .text(app), .text(id))
  }

  // MARK: Shared

  private func record<T: Record>(_ sql: String, _ parameters: Parameter...) throws -> T? {
    var found: T?
    try database.each(sql, parameters) { row in
      found = try decode(row) as T
      return false
    }
    return found
  }

  func keys(in table: String, app: String?, limit: Int) throws -> [Key] {
    let filter = app == nil ? "" : "WHERE app = ?2"
    return try database.rows("SELECT DISTINCT app, id FROM \(table) \(filter) LIMIT ?1", .number(limit), .optional(app))
    {
      Key(app: $0.text(0), id: $0.text(1))
    }
  }
}
