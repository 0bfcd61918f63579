internal import PopcueSystem

/// Makes commits durable and keeps the log short, from a thread other than the store's.
package final class Syncer: @unchecked Sendable {
  private static let checkpointSize = 4 << 20

  // Used by one thread at a time.
  private let path: String
  private var log: OpenFile?
  private var database: Database?

  package init(path: String) {
    self.path = path
  }

  /// Returns once every commit made before the call is on the disk.
  package func sync() throws {
    if log == nil {
      // SQLite holds no lock on the log, so another descriptor for it does no harm.
      log = try OpenFile(reading: path + "-wal")
      try Files.syncFolder(path.parentPath)
    }
    try log?.sync()
  }

  /// Folds the log into the main file if it has grown long. Returns whether it has grown far too long.
  package func checkpointIfNeeded() -> Bool {
    guard let size = log?.size, size > Self.checkpointSize else { return false }
    database = database ?? (try? Database(path: path))
    try? database?.script("PRAGMA cache_size = 10; PRAGMA user_version; PRAGMA wal_checkpoint(PASSIVE);")
    return size > 4 * Self.checkpointSize
  }
}
