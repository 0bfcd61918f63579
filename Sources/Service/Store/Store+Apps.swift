internal import PopcueBasics
package import PopcueModel

// Apps and their categories.
extension Store {
  package func app(_ id: AppID) throws -> App {
    try record(in: .apps, "WHERE app = ?", .id(id)) ?? .with { $0.id = id }
  }

  package func hasApp(_ id: AppID) throws -> Bool {
    try database.number("SELECT 1 FROM apps WHERE app = ?", .id(id)) != nil
  }

  package func badgedApps(after id: AppID, limit: Int) throws -> [App] {
    try records(
      in: .apps, "INDEXED BY apps_badged WHERE badged NOT NULL AND app > ? ORDER BY app LIMIT ?", .id(id),
      .number(limit), read: decode)
  }

  package func save(_ app: App) throws {
    try database.run(
      "INSERT INTO apps VALUES (?1, ?2, ?3, ?4) ON CONFLICT (app) DO UPDATE SET record = ?2, badged = ?3, phone = ?4",
      .id(app.id),
      .record(app), .flag(app.badgeCount > 0), .flag(app.settings.phone == true))
  }

  package func deleteApp(_ id: AppID) throws {
    try database.run("DELETE FROM apps WHERE app = ?", .id(id))
    try database.run("DELETE FROM categories WHERE app = ?", .id(id))
  }

  package func category(_ id: CategoryID, app: AppID) throws -> Category? {
    try record(in: .categories, "WHERE app = ? AND id = ?", .id(app), .id(id))
  }

  package func categoryIDs(app: AppID) throws -> [CategoryID] {
    try database.rows("SELECT id FROM categories WHERE app = ? ORDER BY id", .id(app)) { $0.id(0) }
  }

  package func save(_ category: Category, app: AppID) throws {
    try database.run("REPLACE INTO categories VALUES (?, ?, ?)", .id(app), .id(category.id), .record(category))
  }

  package func deleteCategory(_ id: CategoryID, app: AppID) throws {
    try database.run("DELETE FROM categories WHERE app = ? AND id = ?", .id(app), .id(id))
  }
}
