internal import CPopcueSQLite
internal import PopcueBasics
internal import PopcueSystem

/// A value for a statement's parameter.
enum Parameter: ExpressibleByNilLiteral {
  case null
  case integer(Int64)
  case text(String)
  case blob([UInt8])

  init(nilLiteral: ()) { self = .null }

  static func number(_ number: Int?) -> Parameter { number.map { .integer(Int64($0)) } ?? .null }
  static func date(_ date: Instant?) -> Parameter { date.map { .integer($0.microseconds) } ?? .null }
  static func optional(_ text: String?) -> Parameter { text.map { .text($0) } ?? .null }
  static func id<Kind>(_ id: Identifier<Kind>?) -> Parameter { .optional(id?.text) }
  static func flag(_ isSet: Bool) -> Parameter { isSet ? .integer(1) : .null }
  static func record(_ record: some Record) -> Parameter { .blob(record.cbor) }
}

/// The current row of a query. It is valid only inside the closure that receives it.
struct Row {
  fileprivate let statement: OpaquePointer

  func isNull(_ column: Int32) -> Bool { sqlite3_column_type(statement, column) == SQLITE_NULL }

  func number(_ column: Int32) -> Int? {
    isNull(column) ? nil : Int(sqlite3_column_int64(statement, column))
  }

  /// The date is clamped to the years that Popcue handles, whatever the file says.
  func date(_ column: Int32) -> Instant? {
    number(column).map { min(max(Instant(microseconds: Int64($0)), .epoch - .longest), .latest) }
  }

  func text(_ column: Int32) -> String { String(decoding: blob(column), as: UTF8.self) }

  func id<Kind>(_ column: Int32) -> Identifier<Kind> { Identifier(text(column)) }

  func byteCount(_ column: Int32) -> Int { Int(sqlite3_column_bytes(statement, column)) }

  func blob(_ column: Int32) -> [UInt8] {
    let bytes = sqlite3_column_blob(statement, column)
    return Array(UnsafeRawBufferPointer(start: bytes, count: byteCount(column)))
  }
}

/// One SQLite connection, with its statements cached.
final class Database {
  let path: String
  /// Whether SQLite has reported that the file is corrupt.
  private(set) var isDamaged: Bool = false
  /// How many statements have failed.
  private(set) var failureCount: Int = 0
  private let handle: OpaquePointer
  private var statements: [String: OpaquePointer] = [:]

  /// SQLite opens `address` if that is given, as a URI or `:memory:`, and otherwise `path`. Failures name `path`.
  init(path: String, address: String? = nil, readOnly: Bool = false) throws {
    var handle: OpaquePointer?
    let mode = readOnly ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE
    let code = sqlite3_open_v2(address ?? path, &handle, mode | SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_URI, nil)
    guard code == SQLITE_OK, let handle else {
      sqlite3_close(handle)
      throw Failure(.storage, tr("cannot open the store \(path.quoted): \(String(cString: sqlite3_errstr(code)))"))
    }
    self.handle = handle
    self.path = path
    sqlite3_busy_timeout(handle, 1000)
  }

  deinit {
    for statement in statements.values { sqlite3_finalize(statement) }
    sqlite3_close(handle)
  }

  var lastRow: Int { Int(sqlite3_last_insert_rowid(handle)) }
  var totalChanges: Int { Int(sqlite3_total_changes(handle)) }

  /// Makes closing the connection leave the files exactly as they are.
  func skipCheckpointOnClose() {
    popcue_skip_checkpoint_on_close(handle)
  }

  /// Replaces every page with those of `source`, in one transaction.
  func overwrite(with source: Database) throws {
    guard let backup = sqlite3_backup_init(handle, "main", source.handle, "main") else {
      try check(sqlite3_errcode(handle))
      return
    }
    let code = sqlite3_backup_step(backup, -1)
    sqlite3_backup_finish(backup)
    if code == SQLITE_CORRUPT || code == SQLITE_NOTADB { source.isDamaged = true }
    guard code != SQLITE_DONE else { return }
    throw Failure(.storage, tr("cannot use the store \(path.quoted): \(String(cString: sqlite3_errstr(code)))"))
  }

  /// Runs statements that are not worth caching, or must not be cached.
  func script(_ sql: String) throws {
    try check(sqlite3_exec(handle, sql, nil, nil, nil))
  }

  func run(_ sql: String, _ parameters: Parameter...) throws {
    try each(sql, parameters) { _ in true }
  }

  func rows<T>(_ sql: String, _ parameters: Parameter..., read: (Row) throws -> T?) throws -> [T] {
    var results: [T] = []
    try each(sql, parameters) { row in
      if let result = try read(row) { results.append(result) }
      return true
    }
    return results
  }

  /// Returns the first column of the query's first row.
  func number(_ sql: String, _ parameters: Parameter...) throws -> Int? {
    var result: Int?
    try each(sql, parameters) { row in
      result = row.number(0)
      return false
    }
    return result
  }

  /// Passes rows to `body` until it returns false.
  func each(_ sql: String, _ parameters: [Parameter], _ body: (Row) throws -> Bool) throws {
    let statement = try prepared(sql)
    defer {
      sqlite3_reset(statement)
      sqlite3_clear_bindings(statement)
    }
    for (index, parameter) in zip(1..<sqlite3_bind_parameter_count(statement) + 1, parameters) {
      try check(bind(parameter, at: index, in: statement))
    }
    while try check(sqlite3_step(statement)) == SQLITE_ROW, try body(Row(statement: statement)) {}
  }

  func transaction<T>(_ body: () throws -> T) throws -> T {
    try run("BEGIN")
    do {
      let result = try body()
      try run("COMMIT")
      return result
    } catch {
      if sqlite3_get_autocommit(handle) == 0 { try? run("ROLLBACK") }
      throw error
    }
  }

  private func prepared(_ sql: String) throws -> OpaquePointer {
    if let statement = statements[sql] { return statement }
    var statement: OpaquePointer?
    try check(sqlite3_prepare_v3(handle, sql, -1, UInt32(SQLITE_PREPARE_PERSISTENT), &statement, nil))
    guard let statement else { throw Failure(.storage, tr("an empty statement was prepared")) }
    statements[sql] = statement
    return statement
  }

  private func bind(_ parameter: Parameter, at index: Int32, in statement: OpaquePointer) -> Int32 {
    let copying = unsafeBitCast(-1, to: sqlite3_destructor_type.self)
    return switch parameter {
    case .null: sqlite3_bind_null(statement, index)
    case .integer(let number): sqlite3_bind_int64(statement, index, number)
    case .text(let text): sqlite3_bind_text(statement, index, text, Int32(clamping: text.utf8.count), copying)
    case .blob(let bytes): sqlite3_bind_blob(statement, index, bytes, Int32(clamping: bytes.count), copying)
    }
  }

  @discardableResult
  private func check(_ code: Int32) throws -> Int32 {
    if code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE { return code }
    failureCount += 1
    if code == SQLITE_CORRUPT || code == SQLITE_NOTADB { isDamaged = true }
    // SQLite says only "disk I/O error" for many faults, even for a full disk, so the system's own error is used.
    let number = code == SQLITE_IOERR ? sqlite3_system_errno(handle) : 0
    let cause = number == 0 ? String(cString: sqlite3_errmsg(handle)) : errorText(number)
    throw Failure(.storage, tr("cannot use the store \(path.quoted): \(cause)"))
  }
}
