internal import PopcueBasics
package import PopcueModel

// Apps and their categories.
extension Store {
  package func app(_ id: String) throws -> App {
    try record(in: .apps, "WHERE app = ?", .text(id)) ?? .with { $0.id = id }
  }

  package func hasApp(_ id: String) throws -> Bool {
    try database.number("SELECT 1 FROM apps WHERE app = ?", .text(id)) != nil
  }

  package func badgedApps(after id: String, limit: Int) throws -> [App] {
    try records(
      in: .apps, "INDEXED BY apps_badged WHERE badged NOT NULL AND app > ? ORDER BY app LIMIT ?", .text(id),
      .number(limit), read: decode)
  }

  package func save(_ app: App) throws {
    try database.run(
      "INSERT INTO apps VALUES (?1, ?2, ?3) ON CONFLICT (app) DO UPDATE SET record = ?2, badged = ?3", .text(app.id),
      .record(app), .flag(app.badgeCount > 0))
  }

  package func deleteApp(_ id: String) throws {
    try database.run("DELETE FROM apps WHERE app = ?", .text(id))
    try database.run("DELETE FROM categories WHERE app = ?", .text(id))
  }

  package func category(_ id: String, app: String) throws -> Category? {
    try record(in: .categories, "WHERE app = ? AND id = ?", .text(app), .text(id))
  }

  package func categoryIDs(app: String) throws -> [String] {
    try database.rows("SELECT id FROM categories WHERE app = ? ORDER BY id", .text(app)) { $0.text(0) }
  }

  package func save(_ category: Category, app: String) throws {
    try database.run("REPLACE INTO categories VALUES (?, ?, ?)", .text(app), .text(category.id), .record(category))
  }

  package func deleteCategory(_ id: String, app: String) throws {
    try database.run("DELETE FROM categories WHERE app = ? AND id = ?", .text(app), .text(id))
  }
}
