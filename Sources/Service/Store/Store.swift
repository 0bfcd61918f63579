internal import PopcueBasics
internal import PopcueSystem

/// The SQLite store. A commit survives a crash of the process at once, and a power cut once the log has been synced.
///
/// One connection, on one thread, does every write and every checkpoint. SQLite up to 3.51.2 can corrupt a database
/// if one connection checkpoints while another writes.
package final class Store: SchedulerStore {
  /// The file cannot be opened until it has been through ``Recovery``.
  package struct Damaged: Error, CustomStringConvertible {
    package let description: String = tr("the store is damaged")
  }

  /// A store from a backup is in a format that this version does not know.
  package struct Newer: Error {}

  /// Recursive triggers make REPLACE count as a deletion.
  private static let settings = "PRAGMA recursive_triggers = ON; \(usualCache)"
  private static let usualCache = "PRAGMA cache_size = -1000;"

  package let path: String
  /// Whether the store works on a copy in memory, because its file cannot be written.
  package private(set) var isInMemory: Bool
  private(set) var database: Database
  /// Where the copies of requests' files are now, wherever they were when a row was written.
  let filesFolder: String
  /// A connection that holds a read transaction open while the log is pinned.
  private var logPin: Database?
  /// Set when a row is set aside. The service clears it once it has noticed.
  package var hasSetRowAside: Bool = false

  /// Opens the store, making or upgrading it as needed. A store in a newer format is refused and left as it is.
  package convenience init(path: String, filesFolder: String) throws {
    try self.init(Self.openFile(path), filesFolder: filesFolder, isInMemory: false)
  }

  /// Reads the store into memory without writing anything, for when the disk is full or read-only.
  package convenience init(copyOf path: String, filesFolder: String) throws {
    let copy = try Self.openMemory(standingFor: path)
    if Files.exists(path) {
      // Without locks and in exclusive mode, SQLite reads the log with no index file, for which there may be no room.
      let options = Files.exists(path + "-wal") ? "vfs=unix-none" : "immutable=1"
      let file = try Database(path: path, address: "file:\(path.percentEncoded)?\(options)", readOnly: true)
      file.skipCheckpointOnClose()
      try file.reportingDamage {
        try file.script("PRAGMA locking_mode = EXCLUSIVE")
        _ = try Schema.version(of: file)
        try copy.overwrite(with: file)
      }
    }
    try self.init(copy, filesFolder: filesFolder, isInMemory: true)
  }

  package static func inMemory() throws -> Store {
    try Store(openMemory(standingFor: ":memory:"), filesFolder: "/files", isInMemory: true)
  }

  private init(_ database: Database, filesFolder: String, isInMemory: Bool) throws {
    self.database = database
    self.filesFolder = filesFolder
    self.isInMemory = isInMemory
    path = database.path
    try database.reportingDamage { try Schema.migrate(database, upgradeRecords: upgradeRecords) }
  }

  package func transaction<T>(_ body: () throws -> T) throws -> T {
    try database.transaction(body)
  }

  package var isDamaged: Bool { database.isDamaged }

  package var failureCount: Int { database.failureCount }

  /// A count that grows with every row that is written.
  package var changeCount: Int { database.totalChanges }

  /// Folds the log into the main file, and waits for the disk.
  package func checkpoint() throws {
    try database.script("PRAGMA wal_checkpoint(PASSIVE)")
  }

  /// Pins the log's present end. Until ``unpinLog()``, SQLite copies nothing beyond that end and writes over nothing.
  package func pinLog() throws {
    let reader = try Database(path: path, readOnly: true)
    try reader.script("BEGIN; PRAGMA user_version")
    logPin = reader
  }

  /// Checkpoints without waiting for the disk. Sync the log before calling this, and the main file before unpinning.
  package func copyPinnedLog() throws {
    try database.script("PRAGMA synchronous = OFF")
    let failure = Failure.catching(checkpoint)
    try database.script("PRAGMA synchronous = NORMAL")
    if let failure { throw failure }
  }

  package func unpinLog() {
    logPin = nil
  }

  /// A wide cache suits a long job, which comes back to the same pages again and again. Narrowing it frees the memory.
  package func setCache(isWide: Bool) {
    try? database.script(isWide ? "PRAGMA cache_size = -32000" : "\(Self.usualCache) PRAGMA shrink_memory")
  }

  /// Makes closing the store leave the files untouched. Call it when the files are no longer this store's own.
  package func disownFiles() {
    database.skipCheckpointOnClose()
  }

  /// Goes on with a copy in memory, and leaves the files as they are.
  package func moveToMemory() throws {
    let copy = try Self.openMemory(standingFor: path)
    try copy.overwrite(with: database)
    disownFiles()
    unpinLog()
    database = copy
    isInMemory = true
  }

  /// Writes the copy in memory back to the disk, durably.
  ///
  /// Every page is written anew and the log is emptied, since after a failed sync any part of the log may be missing
  /// from the disk, whatever later syncs say.
  package func moveToDisk() throws {
    let size = try database.number("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size") ?? 0
    guard Files.freeBytes(at: path.parentPath) ?? .max >= 2 * size else {
      throw Failure(.storage, tr("cannot use the store \(path.quoted): the disk is full"))
    }
    let file = try Self.openFile(path)
    do {
      try file.overwrite(with: database)
      guard try file.number("PRAGMA wal_checkpoint(TRUNCATE)") == 0 else {
        throw Failure(.storage, tr("cannot use the store \(path.quoted): another program is reading it"))
      }
      try Files.syncFolder(path.parentPath)
    } catch {
      file.skipCheckpointOnClose()
      throw error
    }
    database = file
    isInMemory = false
  }

  private static func openFile(_ path: String) throws -> Database {
    guard Files.isWritable(path.parentPath) else {
      throw Failure(.storage, tr("cannot use the store: the folder \(path.parentPath.quoted) is read-only"))
    }
    // Closing a writable connection would fold the log into the file, so the format is checked with a read-only one.
    if Files.exists(path) {
      let reader = try Database(path: path, readOnly: true)
      try reader.reportingDamage {
        let version = try Schema.version(of: reader)
        if (1..<Schema.migrations.count).contains(version) { try keepCopy(of: reader, inFormat: version) }
      }
    }
    let file = try Database(path: path)
    // The service chooses when to sync and when to checkpoint. The last pragma opens the log.
    try file.reportingDamage {
      try file.script(
        """
        PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA wal_autocheckpoint = 0;
        PRAGMA journal_size_limit = 4194304; \(settings) PRAGMA user_version;
        """)
    }
    return file
  }

  /// Opens a database in memory, whose failures name `path`.
  private static func openMemory(standingFor path: String) throws -> Database {
    let database = try Database(path: path, address: ":memory:")
    try database.script("\(settings) PRAGMA temp_store = MEMORY;")
    return database
  }
}

extension Database {
  /// Runs `body`, and throws ``Store/Damaged`` in place of its error if SQLite has found corruption.
  fileprivate func reportingDamage(_ body: () throws -> Void) throws {
    do { try body() } catch { throw isDamaged ? Store.Damaged() : error }
  }
}
