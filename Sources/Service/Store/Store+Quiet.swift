package import PopcueModel

extension Store {
  package func quietHours() throws -> QuietHours {
    try record(in: .quiet, "") ?? QuietHours()
  }

  package func save(_ hours: QuietHours) throws {
    try database.run("REPLACE INTO quiet VALUES (1, ?)", .record(hours))
  }
}
