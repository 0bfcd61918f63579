package import PopcueModel

extension Store {
  package func channels() throws -> [Channel] {
    try records(in: .channels, "ORDER BY url", read: decode)
  }

  package func channel(url: String) throws -> Channel? {
    try record(in: .channels, "WHERE url = ?", .text(url))
  }

  package func save(_ channel: Channel) throws {
    try database.run(
      "INSERT INTO channels VALUES (?1, ?2) ON CONFLICT (url) DO UPDATE SET record = ?2", .text(channel.url),
      .record(channel))
  }

  package func delete(_ channel: Channel) throws {
    try database.run("DELETE FROM channels WHERE url = ?", .text(channel.url))
    try database.run("DELETE FROM messages WHERE url = ?", .text(channel.url))
  }

  package func hasMessage(_ id: String, of channel: Channel) throws -> Bool {
    try database.number("SELECT 1 FROM messages WHERE url = ? AND id = ?", .text(channel.url), .text(id)) != nil
  }

  package func addMessage(_ id: String, of channel: Channel, keeping count: Int) throws {
    let url = Parameter.text(channel.url)
    try database.run("REPLACE INTO messages VALUES (?, ?, ?)", url, .text(id), .number(channel.messageCount))
    try database.run("DELETE FROM messages WHERE url = ? AND number <= ?", url, .number(channel.messageCount - count))
  }
}
