internal import PopcueBasics
internal import PopcueModel
internal import PopcueSystem

// Copies of a whole store: for a backup, from one, and before a migration.
extension Store {
  /// What a backup needs to know about the copy of a store.
  package struct Snapshot {
    package let pendingCount: Int
    /// The folders of copied files that the store's rows need.
    package let fileFolders: [String]
    /// Whether no app has ever sent anything to the store, or had a setting or a subscription in it.
    package let isUnused: Bool
  }

  private static let countOfRequests = "SELECT count(*) FROM pending WHERE slot IN ('main', 'snooze')"

  /// Copies a store as it is at one moment, while a service may be writing it. If there is no store, the copy is empty.
  package static func snapshot(of path: String, to copyPath: String) throws -> Snapshot {
    guard Files.exists(path) else {
      _ = try Store(path: copyPath, filesFolder: "")
      return Snapshot(pendingCount: 0, fileFolders: [], isUnused: true)
    }
    let source = try Database(path: path, readOnly: true)
    // One transaction makes the copy and the queries below see the same state.
    try source.script("BEGIN")
    let version = try Schema.version(of: source)
    try source.copy(to: copyPath)
    guard try source.isIntact() else {
      throw Failure(.storage, tr("the store \(path.quoted) is damaged, so it would not restore. See 'popcue doctor'."))
    }
    let tables = version == 0 ? [] : ["pending", "showings", "responses"] + (version > 1 ? ["set_aside"] : [])
    let folders = try tables.flatMap { table in
      try source.rows("SELECT folder FROM \(table) WHERE folder NOT NULL") { $0.text(0) }
    }
    let count = try version == 0 ? nil : source.number(countOfRequests)
    let isUnused = try version == 0 || source.number("SELECT 1 FROM apps") == nil
    return Snapshot(pendingCount: count ?? 0, fileFolders: Set(folders).sorted(), isUnused: isUnused)
  }

  /// Checks and upgrades a store from a backup, and leaves it in one file. Returns the number of its pending requests.
  package static func prepareRestored(
    _ path: String, madeIn oldHome: String?, for home: String, replacing oldPath: String
  ) throws -> Int {
    try requireOpenable(Database(path: path))
    let store = try Store(path: path, filesFolder: "")
    if let oldHome, oldHome != home { try store.transaction { try store.follow(HomeMove(from: oldHome, to: home)) } }
    try store.transaction { try store.withdrawPhoneMessages(with: oldPath) }
    let count = try store.database.number(countOfRequests)
    try store.database.script("PRAGMA wal_checkpoint(TRUNCATE)")
    return count ?? 0
  }

  /// Copies the store before an upgrade. An older release refuses the newer format, so this copy is the way back.
  static func keepCopy(of database: Database, inFormat version: Int) throws {
    let name = "\(database.path.parentPath)/store-format-\(version).sqlite"
    let draft = name + ".partial"
    Files.remove(draft)
    defer { Files.remove(draft) }
    try database.copy(to: draft)
    try OpenFile(reading: draft).sync()
    try Files.move(draft, to: name)
    try Files.syncFolder(name.parentPath)
  }

  private static func requireOpenable(_ database: Database) throws {
    guard try database.isIntact() else { throw Damaged() }
    let version = try database.number("PRAGMA user_version")
    guard version != 0 else { throw Damaged() }
    guard version ?? 0 <= Schema.migrations.count else { throw Newer() }
  }

  /// Has every message of this store and of the one that it replaces withdrawn from the phone's server, and so planned
  /// afresh. The server has moved on since the backup, and a tap that has been acted on since must not count again.
  private func withdrawPhoneMessages(with oldPath: String) throws {
    // The old store may be missing, damaged or older than the phone, and then has nothing to give.
    let old = try? Database(path: oldPath, readOnly: true)
    let oldPhones: [Phone] = (try? old?.rows("SELECT record FROM phones") { try decode($0) }) ?? []
    let oldMessages: [PhoneMessage] = (try? old?.rows("SELECT record FROM phone_messages") { try decode($0) }) ?? []
    // A pairing that is in use stays so. The phone is subscribed to it, and the backup's may have been ended for a
    // reason.
    let current = oldPhones.first { !$0.isOff }
    for var phone in try oldPhones.filter(\.isOff) + phones() {
      phone.isOff = phone.isOff || current != nil
      try save(phone)
    }
    if let current { try save(current) }
    for var message in try phoneMessages() + oldMessages {
      (message.stage, message.tokens) = (.over, [])
      try save(message)
    }
  }

  private func follow(_ move: HomeMove) throws {
    try rewrite(.pending) { (pending: inout Pending) in move.apply(to: &pending.request) }
    try rewrite(.showings) { (showing: inout Showing) in move.apply(to: &showing.request) }
    try rewrite(.apps) { (app: inout App) in move.apply(to: &app.identity) }
    try rewrite(.categories) { (category: inout Category) in move.apply(to: &category.actions) }
    try rewrite(.calendarSources) { (source: inout CalendarSource) in move.apply(to: &source) }
    try forEach(in: .syncedLines, read: withRow) { (line: SyncedLine, row) in
      var moved = line
      move.apply(to: &moved)
      try database.run(
        "UPDATE OR REPLACE synced_lines SET file = ?, record = ? WHERE rowid = ?", .text(moved.origin.file),
        .record(moved), .number(row))
    }
  }

  /// Changes every record of a table. The change must affect none of the table's other columns.
  private func rewrite<T: Record>(_ table: Table, _ change: (inout T) -> Void) throws {
    try forEach(in: table, read: withRow) { (record: T, row) in
      var changed = record
      change(&changed)
      guard changed != record else { return }
      try database.run("UPDATE \(table.rawValue) SET record = ? WHERE rowid = ?", .record(changed), .number(row))
    }
  }

  private func withRow<T: Record>(_ row: Row) throws -> (T, Int?) { (try decode(row), row.number(1)) }
}

extension Database {
  /// Copies the database, by SQLite's own backup, into a new file that only this user can read.
  fileprivate func copy(to path: String) throws {
    _ = try OpenFile(creating: path)
    // Locking is off, since nobody else knows of the file yet, and it may be on a disk that has no locks.
    let copy = try Database(path: path, address: "file:\(path.percentEncoded)?nolock=1")
    try copy.script("PRAGMA journal_mode = OFF")
    try copy.overwrite(with: self)
  }

  fileprivate func isIntact() throws -> Bool {
    do { return try rows("PRAGMA quick_check(1)") { $0.text(0) } == ["ok"] } catch {
      guard isDamaged else { throw error }
      return false
    }
  }
}
