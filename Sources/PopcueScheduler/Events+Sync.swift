package import PopcueModel

// A sync first compares a file with what was synced from it, and then stores the differences as items of an import.
extension Events {
  /// Checks a line in full. It stores nothing.
  package func judge(_ line: Request) throws -> LineVerdict {
    try router.catchUp(with: line.key)
    return try parts.syncedLines.judge(parts.admission.planLine(line))
  }

  package func syncedLines(of file: String, after cursor: Key?, limit: Int) throws -> [SyncedLine] {
    try parts.syncedLines.lines(of: file, after: cursor, limit: limit)
  }

  /// Storing a line twice does no more than storing it once, since a crash may have it done again.
  func sync(_ line: Pending) throws {
    var request = line.request
    try router.catchUp(with: line.key)
    let known = try parts.syncedLines.known(request)
    guard known != request.origin else { return }
    let keepsTime = known?.timeDigest == request.origin?.timeDigest
    guard let old = try ownRequest(line.key, of: request.origin?.file) else {
      if !keepsTime, line.due != nil { _ = try store(line) }
      return
    }
    if keepsTime {
      request.schedule.takeDates(of: old.schedule)
      request.created = old.created
      try parts.rescheduler.edit(to: request, isMoved: false)
    } else if line.due == nil {
      _ = try cancel(line.key)
    } else {
      let goesOn = try parts.timetable.pending(line.key).contains { $0.slot == .main }
      let keepsRhythm = goesOn && request.schedule.hasSameRhythm(as: old.schedule)
      try parts.rescheduler.edit(to: request, isMoved: !keepsRhythm)
    }
  }

  func remove(_ line: SyncedLine) throws {
    try router.catchUp(with: line.key)
    if try ownRequest(line.key, of: line.origin.file) != nil { _ = try cancel(line.key) }
    try router.route()
    try parts.syncedLines.forget(line)
  }

  private func ownRequest(_ key: Key, of file: String?) throws -> Request? {
    try currentRequest(key).flatMap { $0.origin?.file == file ? $0 : nil }
  }
}
