internal import PopcueBasics
package import PopcueModel

// A sync first compares a file with what was synced from it, and then stores the differences as items of an import.
// Storing an item twice does no more than storing it once, since the work may be repeated after a crash.
extension Events {
  /// Checks a line in full, and works out what syncing it would do. Nothing is stored.
  package func plan(line: Request, movedFrom formerFile: String? = nil) throws -> LinePlan {
    return try router.parts(for: line.key).linePlanner.plan(parts.admission.planLine(line), movedFrom: formerFile)
  }

  package func precedent(_ key: Key, of file: String) throws -> (precedent: Precedent, isPending: Bool)? {
    try parts.linePlanner.precedent(key, of: file)
  }

  package func syncedFiles() throws -> [String] {
    try parts.syncedLines.files()
  }

  /// A page of a file's lines, including the lines that have left the file and may return.
  package func syncedLines(of file: String, after cursor: Key?, limit: Int) throws -> [SyncedLine] {
    try parts.syncedLines.lines(of: file, after: cursor, limit: limit)
  }

  func sync(_ line: Pending, movedFrom formerFile: String?) throws {
    let plan: LinePlan
    do { plan = try router.parts(for: line.key).linePlanner.plan(line, movedFrom: formerFile) } catch let failure
      as Failure
      where failure.code == .invalid
    {
      // The line's id was taken after the comparison. The next sync reports that, since this sync must not fail half
      // way.
      return
    }
    guard plan.change != .unchanged else { return }
    if try plan.isReturning || !isOwnID(line.key, of: plan.file) {
      for row in (plan.main.map { [$0] } ?? []) + plan.followUps { _ = try store(row.unstored(as: plan.request)) }
    } else if plan.isMoved, plan.main == nil {
      _ = try cancel(line.key)
    } else {
      try parts.rescheduler.write(plan.request, main: plan.main, isMoved: plan.isMoved)
    }
    try remember(plan.request)
    if let former = try parts.syncedLines.known(line.key, of: formerFile) { try parts.syncedLines.forget(former) }
  }

  /// Withdraws a line that has left its file. Unless `forgetting`, its pending rows are kept in case the line returns.
  func remove(_ line: SyncedLine, forgetting: Bool) throws {
    let known = try router.parts(for: line.key).syncedLines.known(line.key, of: line.origin.file)
    var rows: [Pending] = []
    if try isOwnID(line.key, of: line.origin.file) {
      rows = try parts.timetable.pending(line.key)
      if rows.allSatisfy({ $0.slot == .main }), let showing = try parts.showings.showing(line.key),
        !showing.request.isWarning
      {
        rows.append(Pending(.snooze, of: showing.request, at: showing.due))
      }
      _ = try cancel(line.key)
    }
    guard let known, !forgetting else { return try parts.syncedLines.forget(line) }
    if known.removedAt == nil { try parts.syncedLines.keepForReturn(known, rows: rows) }
  }

  func remember(_ line: Request) throws {
    try parts.syncedLines.remember(line)
  }

  /// Whether the request that now has this key was synced from `file`.
  private func isOwnID(_ key: Key, of file: String?) throws -> Bool {
    try currentOrClosedRequest(key)?.origin?.file == file
  }
}

extension Pending {
  /// A copy to store as a new row. A snooze or a nag takes on the form of `line`.
  fileprivate func unstored(as line: Request) -> Pending {
    var pending = self
    pending.row = 0
    if slot != .main { pending.request = request.taking(line) }
    return pending
  }
}
