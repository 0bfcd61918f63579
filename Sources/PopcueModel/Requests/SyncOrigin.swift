/// The line of a synced file that a request came from.
package struct SyncOrigin: Record {
  package var file: String = ""
  /// Changes with the line's text.
  package var digest: String = ""
  /// Changes only with the words that give its time, which is otherwise not read again.
  package var timeDigest: String = ""

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field("file", &file)
    field("digest", &digest)
    field("time-digest", &timeDigest)
  }

  func validate() throws {
    try require(!file.isEmpty, "the synced file's name is empty")
    try Limits.check(exact: file, "synced file's name", bytes: Limits.titleBytes)
    try Limits.check(digest + timeDigest, "digests of a synced line", bytes: Limits.identifierBytes)
  }
}

/// A line that has been synced. It outlives its request, so that what has fired or was skipped is not added again.
package struct SyncedLine: Record {
  package var key: Key = Key()
  package var origin: SyncOrigin = SyncOrigin()
  package var title: String = ""

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    key.map(&field)
    origin.map(&field)
    field("title", &title)
  }
}

extension Request {
  /// Marks it as a line of `file`. Without an id it gets one that follows from its text, and so is known by that.
  package mutating func becomeLine(of file: String, text: String, timeText: String) {
    origin = .with {
      $0.file = file
      $0.digest = text.digest
      $0.timeDigest = timeText.digest
    }
    guard key.id.isEmpty else { return }
    nonce = (file + "\n" + text).digest
    key.id = madeUpID(length: 8)
  }
}
