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
    try database.run("DELETE FROM messages WHERE url IN (?, ?)", .text(channel.url), .text(channel.droppedList))
  }

  package func hasMessage(_ id: String, of channel: Channel) throws -> Bool {
    let sql = "SELECT 1 FROM messages WHERE url IN (?, ?) AND id = ?"
    return try database.number(sql, .text(channel.url), .text(channel.droppedList), .text(id)) != nil
  }

  package func addMessage(_ id: String, of channel: Channel, keeping count: Int) throws {
    try add(id, to: channel.url, number: channel.messageCount, keeping: count)
  }

  package func addDroppedMessage(_ id: String, of channel: Channel, keeping count: Int) throws {
    try add(id, to: channel.droppedList, number: channel.droppedCount, keeping: count)
  }

  private func add(_ id: String, to list: String, number: Int, keeping count: Int) throws {
    try database.run("REPLACE INTO messages VALUES (?, ?, ?)", .text(list), .text(id), .number(number))
    try database.run("DELETE FROM messages WHERE url = ? AND number <= ?", .text(list), .number(number - count))
  }
}

extension Channel {
  /// The `url` under which the ids of the channel's dropped messages are stored. No channel's own URL has a fragment.
  fileprivate var droppedList: String { url + "#dropped" }
}
