internal import PopcueBasics
internal import PopcueModel
internal import PopcueSystem

/// Replaces a damaged store with a new one that holds every row that can still be read.
package struct Recovery {
  /// The folder in which the damaged files are kept as they were.
  package let keptFolder: String
  /// How many pending rows were recovered.
  package private(set) var pendingCount: Int = 0

  /// The damaged store stays in place until the new one is whole, so a crash on the way loses nothing.
  package init(ofStore path: String) throws {
    keptFolder = "\(path.parentPath)/damaged-\(SystemClock.now.unixSeconds)-\(randomLetters(4))"
    let workFolder = path.parentPath + "/recovery"
    Files.remove(workFolder)
    defer { Files.remove(workFolder) }
    try Files.makeFolder(workFolder)
    try Files.makeFolder(keptFolder)
    let old = workFolder + "/old"
    let new = workFolder + "/new"
    for suffix in ["", "-wal"] where Files.exists(path + suffix) {
      _ = try Files.link(path + suffix, into: keptFolder)
      try Files.copy(path + suffix, to: old + suffix)
    }
    try Files.syncFolder(keptFolder)

    if (try? Database(path: old).number("SELECT count(*) FROM sqlite_master")) ?? 0 == 0 {
      try Self.graftFirstPage(onto: old)
    }
    pendingCount = try Self.copyRows(
      from: Database(path: old), to: Store(path: new, filesFolder: path.parentPath + "/files"))

    try OpenFile(reading: new).sync()
    for suffix in ["-wal", "-shm"] { Files.remove(path + suffix) }
    try Files.move(new, to: path)
    try Files.syncFolder(path.parentPath)
  }

  /// Gives a store whose schema is lost a first page that leads to the tables of format 1, and so to nearly every row.
  private static func graftFirstPage(onto old: String) throws {
    let model = try Database(path: ":memory:")
    try model.script(Schema.migrations[0])
    let path = old + "-header"
    var header: Database? = try Database(path: path)
    try header?.script("PRAGMA user_version = 1; CREATE VIEW anchor AS SELECT 1; PRAGMA writable_schema = ON")
    for table in Schema.firstTables {
      let sql = "SELECT rootpage FROM sqlite_master WHERE name = ?"
      let columns = try model.rows("SELECT name, pk FROM pragma_table_info(?)", .text(table)) { row in
        row.text(0) + (row.number(1) == 1 ? " INTEGER PRIMARY KEY" : "")
      }
      try header?.run(
        "INSERT INTO sqlite_master VALUES ('table', ?1, ?1, ?2, ?3)", .text(table),
        .number(model.number(sql, .text(table))), .text("CREATE TABLE \(table) (\(columns.joined(separator: ", ")))"))
    }
    header = nil
    var page = try OpenFile(reading: path).read(upTo: 4096)
    // These bytes of the header give the number of pages. Zero makes SQLite go by the file's size.
    page.replaceSubrange(28..<32, with: [0, 0, 0, 0])
    try OpenFile(updating: old).write(page)
  }

  /// Copies every readable row into the new store. Returns the number of pending rows.
  private static func copyRows(from source: Database, to store: Store) throws -> Int {
    // With this pragma, SQLite reads a file that is shorter than its header says.
    try? source.script("PRAGMA writable_schema = ON")
    var pendingCount = 0
    try store.transaction {
      try each(in: source, "record, rowid FROM apps", store.decode) { (app: App) in try store.save(app) }
      try each(
        in: source, "record, rowid, app FROM categories", { try (store.decode($0) as Category, $0.id(2) as AppID) }
      ) {
        try store.save($0, app: $1)
      }
      let shift = clockShift(of: source)
      try each(in: source, "record, rowid, due FROM pending", { try pending($0, shift: shift, for: store) }) {
        pending in
        try store.save(pending)
        pendingCount += 1
      }
      try each(in: source, "record, rowid FROM history", store.entry) { entry in
        var entry = entry.upgraded
        try store.save(&entry)
      }
      try each(in: source, "record, rowid FROM showings", store.upgradedShowing) { showing in
        try store.save(showing)
        try reserveSerial(of: showing, in: store)
      }
      try each(in: source, "record, rowid FROM responses", store.response) { response in
        var response = response
        response.serial = 0
        try store.save(&response)
      }
      let orders =
        (try? source.number("SELECT 1 FROM sqlite_master WHERE name = 'orders'")) == 1 ? "orders" : Schema.formerOrders
      try each(in: source, "record, rowid FROM \(orders)", store.decode) { (order: BulkOrder) in
        var order = order
        order.lastSerial = try min(order.lastSerial, store.latestSerial())
        try store.save(&order)
      }
      try each(in: source, "record, rowid FROM quiet", store.decode) { (hours: QuietHours) in try store.save(hours) }
      try each(in: source, "record, rowid FROM synced_lines", store.decode) { (line: SyncedLine) in try store.save(line)
      }
      try each(in: source, "record, rowid FROM channels", store.decode) { (channel: Channel) in try store.save(channel)
      }
      try each(in: source, "number, rowid, url, id FROM messages", { ($0.text(2), $0.text(3), $0.number(0)) }) {
        try store.database.run("REPLACE INTO messages VALUES (?, ?, ?)", .text($0), .text($1), .number($2 ?? 0))
      }
      try each(in: source, "record, rowid FROM extensions", store.decode) { (state: ExtensionState) in
        try store.save(state)
      }
      try each(in: source, "record, rowid FROM server", store.decode) { (server: ServerSnapshot) in
        try store.save(server)
      }
      try each(in: source, "record, rowid FROM phones", store.decode) { (phone: Phone) in try store.save(phone) }
      try each(in: source, "record, rowid FROM phone_messages", store.decode) { (message: PhoneMessage) in
        try store.save(message)
      }
      try copyCalendars(from: source, to: store)
    }
    return pendingCount
  }

  private static func copyCalendars(from source: Database, to store: Store) throws {
    try each(in: source, "record, rowid FROM calendar_sources", store.decode) { (calendars: CalendarSource) in
      try store.save(calendars)
    }
    try each(in: source, "record, rowid FROM events", store.decode) { (event: CalendarEvent) in try store.save(event) }
    try each(in: source, "record, rowid FROM reminder_ledgers", store.decode) { (stored: ReminderLedger) in
      // A request that was lost with the damage would pass for one that has been cancelled. So the dates that are still
      // to come are planned again.
      var ledger = stored
      ledger.digest = "recovered"
      ledger.planned.removeAll { $0 > SystemClock.now }
      try store.save(ledger)
    }
  }

  /// Reads a pending row, and adds the clock's `shift`, which a countdown's column lacks.
  private static func pending(_ row: Row, shift: Span, for store: Store) throws -> Pending {
    var pending = try store.pending(row)
    if pending.isCountingDown { pending.due = pending.due.map { min($0 + shift, .latest) } }
    return pending
  }

  /// The shift from its own table, or else its copy in the boot record. After a graft, that table has its first name.
  private static func clockShift(of source: Database) -> Span {
    let copies = ["boot", Schema.firstTables[0]].flatMap { table in
      (try? source.rows("SELECT record FROM \(table)") { try Value(cbor: $0.blob(0))["shift"]?.number }) ?? []
    }
    let microseconds = (try? source.number("SELECT shift FROM clock_shift")).map(Double.init) ?? copies.first
    return microseconds.flatMap { Span(seconds: $0 / 1e6) } ?? .zero
  }

  /// Gives a showing a history entry if it has lost its own, since history would otherwise hand out that serial again.
  private static func reserveSerial(of showing: Showing, in store: Store) throws {
    guard try store.entry(serial: showing.serial) == nil else { return }
    var entry = HistoryEntry()
    entry.serial = showing.serial
    entry.key = showing.key
    entry.date = showing.date
    entry.describe(showing.request.content)
    try store.save(&entry)
  }

  /// Walks a table, stepping over the rows and pages that cannot be read.
  private static func each<T>(
    in source: Database, _ selection: String, _ read: (Row) throws -> T, _ keep: (T) throws -> Void
  ) throws {
    var lastRow = 0
    var failures = 0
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
