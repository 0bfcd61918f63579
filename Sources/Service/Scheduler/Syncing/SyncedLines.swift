internal import PopcueModel
internal import PopcueStore

/// Remembers the lines of each synced file, and for a day the lines that have left it.
struct SyncedLines {
  private let store: any SyncStore
  private let turn: Turn

  init(store: any SyncStore, turn: Turn) {
    self.store = store
    self.turn = turn
  }

  /// The line as it was last synced.
  func known(_ key: Key, of file: String?) throws -> SyncedLine? {
    try file.flatMap { try store.syncedLine(key, file: $0) }.flatMap { $0.hasLapsed(at: turn.now) ? nil : $0 }
  }

  func files() throws -> [String] { try store.syncedFiles() }

  func lines(of file: String, after cursor: Key?, limit: Int) throws -> [SyncedLine] {
    try store.syncedLines(file: file, after: cursor, limit: limit)
  }

  func remember(_ request: Request) throws {
    if let line = SyncedLine(request) { try store.save(line) }
  }

  /// Stores a line's own dates when an edit changes them, since the request may end under the edit and the line then
  /// needs them.
  func noteEdit(of request: Request) throws {
    guard var line = try known(request.key, of: request.origin?.file) else { return }
    line.origin.lineDates = request.origin?.lineDates
    try store.save(line)
  }

  func keepForReturn(_ removed: SyncedLine, rows: [Pending]) throws {
    var line = removed
    line.removedAt = turn.now
    line.removedRows = rows
    try store.save(line)
  }

  func forget(_ request: Request) throws {
    if let line = SyncedLine(request) { try forget(line) }
  }

  func forget(_ line: SyncedLine) throws {
    try store.delete(line)
  }
}
