internal import PopcueModel
internal import PopcueSystem

/// The SQLite store. A commit survives a crash of the process at once, and a power cut after ``Syncer/sync()``.
package final class Store {
  /// The file cannot be opened until it has been through ``Recovery``.
  package struct Damaged: Error {
    package init() {}
  }

  let database: Database
  /// A record could not be decoded, though SQLite found nothing wrong.
  private var hasUnreadableRecord = false

  /// Opens the store, making or upgrading it as needed. A newer one is refused and left as it is.
  package convenience init(path: String) throws {
    guard Files.isWritable(path.parentPath) else {
      throw Failure(.storage, "cannot use the store: the folder \(path.parentPath.quoted) is read-only")
    }
    // Closing a writable connection would fold the log into the file, so the first look is read-only.
    if Files.exists(path) {
      try Database(path: path, readOnly: true).reportingDamage { _ = try Schema.version(of: $0) }
    }
    let database = try Database(path: path)
    try database.reportingDamage(Self.prepare)
    self.init(database)
  }

  private init(_ database: Database) {
    self.database = database
  }

  private static func prepare(_ database: Database) throws {
    // Syncs and checkpoints are the syncer's job. Recursive triggers make REPLACE count as a deletion.
    try database.script(
      """
      PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA wal_autocheckpoint = 0;
      PRAGMA journal_size_limit = 4194304; PRAGMA recursive_triggers = ON; PRAGMA cache_size = -1000;
      """)
    try Schema.migrate(database)
  }

  package static func inMemory() throws -> Store {
    let database = try Database(path: ":memory:")
    try prepare(database)
    return Store(database)
  }

  package var isDamaged: Bool { database.isDamaged || hasUnreadableRecord }

  /// Under constant writing the syncer never catches up with the log's end, so the last stretch is folded in here.
  package func finishCheckpoint() {
    try? database.script("PRAGMA wal_checkpoint(PASSIVE)")
  }

  /// Lets go of the pages that a large job left in the cache.
  package func emptyCache() {
    try? database.script("PRAGMA shrink_memory")
  }

  /// Grows with every row written.
  package var changeCount: Int { database.totalChanges }

  /// Folders of files that rows have let go of and that nothing else needs.
  package func unneededFolders() throws -> [String] {
    try database.rows("SELECT DISTINCT folder FROM released_folders") { $0.text(0) }.filter { try !needs(folder: $0) }
  }

  package var hasReleasedFolders: Bool { (try? database.number("SELECT 1 FROM released_folders LIMIT 1")) != nil }

  package func forgetReleasedFolders() throws {
    try database.run("DELETE FROM released_folders")
  }

  package func needs(folder: String) throws -> Bool {
    let sql = """
      SELECT 1 FROM pending WHERE folder = ?1 UNION ALL SELECT 1 FROM showings WHERE folder = ?1
      UNION ALL SELECT 1 FROM responses WHERE folder = ?1
      """
    return try database.number(sql, .text(folder)) != nil
  }

  /// Decodes the record in the first column.
  func decode<T: Record>(_ row: Row) throws -> T {
    do {
      return try T(Value(cbor: row.blob(0)), strict: false)
    } catch {
      hasUnreadableRecord = true
      throw Failure(.storage, "the store \(database.path.quoted) holds a damaged record")
    }
  }
}

extension Database {
  fileprivate func reportingDamage(_ body: (Database) throws -> Void) throws {
    do { try body(self) } catch { throw isDamaged ? Store.Damaged() : error }
  }
}
