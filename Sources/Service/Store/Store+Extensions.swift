internal import PopcueBasics
package import PopcueModel

extension Store {
  package func extensionState(_ id: ExtensionID) throws -> ExtensionState {
    try record(in: .extensions, "WHERE id = ?", .id(id)) ?? .with { $0.id = id }
  }

  package func save(_ state: ExtensionState) throws {
    try database.run("REPLACE INTO extensions VALUES (?, ?)", .id(state.id), .record(state))
  }
}
