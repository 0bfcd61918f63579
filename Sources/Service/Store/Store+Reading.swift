internal import PopcueBasics

/// A table of records.
enum Table: String {
  case boot, server, apps, categories, pending, showings, history, responses, quiet, channels, extensions, orders
  case syncedLines = "synced_lines"
  case calendarSources = "calendar_sources"
  case events
  case reminderLedgers = "reminder_ledgers"
  case phones
  case phoneMessages = "phone_messages"

  /// The SQL that selects the record, its row number and, where columns hold them, its dates.
  var selection: String {
    switch self {
    case .pending: "SELECT record, rowid, due + countdown * \(Store.clockShift) FROM pending"
    case .showings: "SELECT record, rowid, deadline + \(Store.clockShift), ring_end + \(Store.clockShift) FROM showings"
    default: "SELECT record, rowid FROM " + rawValue
    }
  }

  fileprivate var hasFolders: Bool { self == .pending || self == .showings || self == .responses }
}

/// Notes the rows of a query whose record cannot be decoded.
struct RowFilter {
  fileprivate var unreadable: [(row: Int, problem: String)] = []

  mutating func read<T>(_ row: Row, with decode: (Row) throws -> T) -> T? {
    do {
      return try decode(row)
    } catch {
      unreadable.append((row.number(1) ?? 0, Failure(error).description))
      return nil
    }
  }
}

// Reading records. A record that cannot be decoded is moved to the table `set_aside`, so that it stops nothing else.
extension Store {
  package func setAsideCount() throws -> Int {
    try database.number("SELECT count(*) FROM set_aside") ?? 0
  }

  func records<T>(in table: Table, _ clauses: String, _ parameters: Parameter..., read: (Row) throws -> T) throws -> [T]
  {
    try records(of: table, query: "\(table.selection) \(clauses)", parameters, read: read)
  }

  /// `query` has to select the same columns as ``Table/selection``.
  func records<T>(of table: Table, query: String, _ parameters: [Parameter], read: (Row) throws -> T) throws
    -> [T]
  {
    try settingAsideUnreadableRows(of: table) { filter in
      var records: [T] = []
      try database.each(query, parameters) { row in
        if let record = filter.read(row, with: read) { records.append(record) }
        return true
      }
      return records
    }
  }

  func record<T: Record>(in table: Table, _ clauses: String, _ parameters: Parameter...) throws -> T? {
    try records(of: table, query: "\(table.selection) \(clauses)", parameters) { try decode($0) as T }.first
  }

  /// Passes every record of a table to `body`, which may save it in the same row.
  func forEach<T>(in table: Table, read: (Row) throws -> T, _ body: (T) throws -> Void) throws {
    var last = 0
    while true {
      let batch = try records(in: table, "WHERE rowid > ? ORDER BY rowid LIMIT 500", .number(last)) { row in
        (row: row.number(1) ?? 0, record: try read(row))
      }
      guard let end = batch.last else { return }
      for item in batch { try body(item.record) }
      last = end.row
    }
  }

  /// Runs `query` again until it meets no unreadable row, so that a limit counts only readable rows.
  func settingAsideUnreadableRows<T>(of table: Table, _ query: (inout RowFilter) throws -> T) throws -> T {
    while true {
      var filter = RowFilter()
      let result = try query(&filter)
      if filter.unreadable.isEmpty { return result }
      for (row, problem) in filter.unreadable { try setAside(row: row, of: table, because: problem) }
    }
  }

  /// Decodes the record in the first column.
  func decode<T: Record>(_ row: Row) throws -> T {
    try T(cbor: row.blob(0))
  }

  private func setAside(row: Int, of table: Table, because problem: String) throws {
    let name = table.rawValue
    try database.run(
      "INSERT INTO set_aside SELECT ?, ?, \(table.hasFolders ? "folder" : "NULL"), record FROM \(name) WHERE rowid = ?",
      .text(name), .text(problem), .number(row))
    try database.run("DELETE FROM \(name) WHERE rowid = ?", .number(row))
    hasSetRowAside = true
  }
}
