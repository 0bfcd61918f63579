internal import PopcueModel
internal import PopcueSystem

/// Replaces a damaged store with a new one that holds every row that can still be read.
package struct Recovery {
  private static let pageSize = 4096
  /// Bytes 28 to 31 of an SQLite file give its length. Zero means that the file's size does.
  private static let lengthField = 28..<32

  /// The folder in which the damaged files are kept as they were.
  package let keptFolder: String
  package private(set) var pendingCount: Int = 0

  /// The damaged store stays in place until the new one is whole, so a crash on the way loses nothing.
  package init(ofStore path: String) throws {
    keptFolder = "\(path.parentPath)/damaged-\(SystemClock.now.unixSeconds)-\(randomLetters(4))"
    let workFolder = path.parentPath + "/recovery"
    Files.remove(workFolder)
    defer { Files.remove(workFolder) }
    try Files.makeFolder(workFolder)
    let (old, new) = (workFolder + "/old", workFolder + "/new")
    for suffix in ["", "-wal"] where Files.exists(path + suffix) {
      _ = try Files.link(path + suffix, into: keptFolder)
      try Files.copy(path + suffix, to: old + suffix)
    }
    try Files.syncFolder(keptFolder)

    _ = try Store(path: new)
    if (try? Database(path: old).number("SELECT count(*) FROM sqlite_master")) ?? 0 == 0 {
      try Self.graftFirstPage(of: new, onto: old)
    }
    pendingCount = try Self.copyRows(from: Database(path: old), to: Store(path: new))

    try OpenFile(reading: new).sync()
    for suffix in ["-wal", "-shm"] { Files.remove(path + suffix) }
    try Files.move(new, to: path)
    try Files.syncFolder(path.parentPath)
  }

  /// Every store lays out its tables alike, so a new one's header and schema lead to an old one's rows.
  private static func graftFirstPage(of new: String, onto old: String) throws {
    var page = try OpenFile(reading: new).read(upTo: pageSize)
    page.replaceSubrange(lengthField, with: [0, 0, 0, 0])
    try OpenFile(updating: old).write(page)
  }

  private static func copyRows(from source: Database, to store: Store) throws -> Int {
    // With this, SQLite reads a file that is shorter than its header says.
    try? source.script("PRAGMA writable_schema = ON")
    var pendingCount = 0
    try store.transaction {
      try each(in: source, "record, rowid FROM apps", store.decode) { (app: App) in try store.save(app) }
      try each(in: source, "record, rowid, app FROM categories", { try (store.decode($0) as Category, $0.text(2)) }) {
        try store.save($0, app: $1)
      }
      try each(in: source, "record, rowid, due FROM pending", store.pending) { pending in
        try store.save(pending)
        pendingCount += 1
      }
      try each(in: source, "record, rowid FROM history", store.entry) { entry in
        var entry = entry
        try store.save(&entry)
      }
      try each(in: source, "record, rowid FROM showings", store.decode) { (showing: Showing) in
        try store.save(showing)
        // Serials come from history, which must not hand this one out again.
        var entry = HistoryEntry.with { ($0.serial, $0.key, $0.date) = (showing.serial, showing.key, showing.date) }
        entry.title = showing.request.content.title
        if try store.entry(serial: showing.serial) == nil { try store.save(&entry) }
      }
      try each(in: source, "record, rowid FROM responses", store.decode) { (response: Response) in
        var response = response
        response.serial = 0
        try store.save(&response)
      }
    }
    return pendingCount
  }

  /// Walks a table, stepping over the rows and pages that cannot be read.
  private static func each<T>(
    in source: Database, _ selection: String, _ read: (Row) throws -> T, _ keep: (T) throws -> Void
  ) throws {
    var (lastRow, failures) = (0, 0)
    while failures < 2000, lastRow < 1 << 53 {
      var found: [T] = []
      let start = lastRow
      let isWhole: Void? = try? source.each("SELECT \(selection) WHERE rowid > ? ORDER BY rowid", [.number(start)]) {
        lastRow = max(lastRow, $0.number(1) ?? 0)
        if let item = try? read($0) { found.append(item) }
        return found.count < 1000
      }
      for item in found { try keep(item) }
      if isWhole != nil, found.count < 1000 { return }
      failures = lastRow > start ? 0 : failures + 1
      if failures > 0, lastRow < 1 << 53 { lastRow += 1 << (failures / 100) }
    }
  }
}
