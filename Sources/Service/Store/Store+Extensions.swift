internal import PopcueBasics
package import PopcueModel

extension Store {
  package func extensionState(_ id: String) throws -> ExtensionState {
    try record(in: .extensions, "WHERE id = ?", .text(id)) ?? .with { $0.id = id }
  }

  package func save(_ state: ExtensionState) throws {
    try database.run("REPLACE INTO extensions VALUES (?, ?)", .text(state.id), .record(state))
  }
}
