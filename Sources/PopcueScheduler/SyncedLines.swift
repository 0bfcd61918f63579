internal import PopcueModel

/// What syncing would do with one line.
package struct LineVerdict: Sendable {
  package enum Change: Sendable { case new, changed, unchanged }

  package let change: Change
  /// None of its dates is still to come.
  package let hasPassed: Bool
  /// The words of its time are those that were synced, so they are not read again.
  package let keepsTime: Bool
}

/// Remembers the lines of each synced file, and tells new and changed ones from those that it knows.
struct SyncedLines {
  private let store: any SyncStore
  private let timetable: Timetable

  init(store: any SyncStore, timetable: Timetable) {
    self.store = store
    self.timetable = timetable
  }

  /// The line as it was last synced.
  func known(_ request: Request) throws -> SyncOrigin? {
    try request.origin.flatMap { try store.syncedLine(request.key, file: $0.file)?.origin }
  }

  func lines(of file: String, after cursor: Key?, limit: Int) throws -> [SyncedLine] {
    try store.syncedLines(file: file, after: cursor, limit: limit)
  }

  /// A line never takes the place of a request from anywhere else.
  func judge(_ line: Pending) throws -> LineVerdict {
    let origin = line.request.origin
    let known = try known(line.request)
    let holder = try timetable.pending(line.key).first?.request
    // Which words of a line are its time may differ between versions, so its text alone tells that it is the same.
    let isSame = known != nil && known?.digest == origin?.digest
    if !isSame, let holder, holder.origin?.file != origin?.file { throw Failure.idInUse(by: holder) }
    // A time that is not read again may still be to come, whatever its words would mean today.
    let keepsTime = isSame || known?.timeDigest == origin?.timeDigest
    return LineVerdict(
      change: known == nil ? .new : isSame ? .unchanged : .changed,
      hasPassed: line.due == nil && !(keepsTime && holder != nil), keepsTime: keepsTime)
  }

  func remember(_ request: Request) throws {
    if let line = SyncedLine(request) { try store.save(line) }
  }

  func forget(_ request: Request) throws {
    if let line = SyncedLine(request) { try forget(line) }
  }

  func forget(_ line: SyncedLine) throws {
    try store.delete(line)
  }
}

extension SyncedLine {
  fileprivate init?(_ request: Request) {
    guard let origin = request.origin else { return nil }
    self.init()
    key = request.key
    self.origin = origin
    title = request.content.headline.shortened(toBytes: 200)
  }
}
