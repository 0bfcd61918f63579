internal import PopcueDesktop
internal import PopcueModel
internal import PopcueScheduler
internal import PopcueSystem
internal import PopcueWire

/// Compares the lines of a file with what was synced from it, in slices, and stores nothing.
///
/// It leaves the differences in its spool, from which an ``ImportJob`` stores all or none.
final class SyncComparison {
  private static let knownLinesPerTurn = 500

  private let file: String
  private let spool: ImportSpool
  private let runner: TurnRunner
  private let steps: JobSteps
  private let finished: (Result<SyncReport, Failure>) -> Void
  private var lineNumbers: [Key: Int] = [:]
  /// The keys of the lines that were synced before, by their apps and the digests of their text.
  ///
  /// A made-up id starts with words of the title, and another version may find another title in the same line.
  private var knownKeys: [String: [String: Key]] = [:]
  private var report = SyncReport()

  init(
    _ spool: ImportSpool, file: String, runner: TurnRunner, loop: EventLoop,
    finished: @escaping (Result<SyncReport, Failure>) -> Void
  ) {
    self.file = file
    self.spool = spool
    self.runner = runner
    self.finished = finished
    steps = JobSteps(spool: spool, runner: runner, loop: loop)
    steps.onFailure = { finished(.failure($0)) }
    steps.next { [unowned self] in try findKnown(after: nil) }
  }

  private func knownLines(after cursor: Key?) throws -> [SyncedLine] {
    try runner.turn(needsDisk: true) { try $0.syncedLines(of: file, after: cursor, limit: Self.knownLinesPerTurn) }
  }

  private func findKnown(after cursor: Key?) throws {
    let known = try knownLines(after: cursor)
    for line in known { knownKeys[line.key.app, default: [:]][line.origin.digest] = line.key }
    guard known.count < Self.knownLinesPerTurn else {
      return steps.next { [unowned self] in try findKnown(after: known.last?.key) }
    }
    steps.withNextSlice { [unowned self] in try compare($0) }
  }

  private func compare(_ slice: ImportSpool.Slice) throws {
    var differences: [ImportItem] = []
    try runner.turn(needsDisk: true) { events in
      for item in slice.items where report.unclear == nil {
        do { differences += try difference(item, in: events).map { [$0] } ?? [] } catch {
          throw Failure(error).at("line \(item.line)")
        }
      }
    }
    guard report.unclear == nil else { return steps.next { [unowned self] in finished(.success(report)) } }
    spool.keep(differences)
    guard slice.isLast else { return steps.withNextSlice { [unowned self] in try compare($0) } }
    steps.next { [unowned self] in try findRemoved(after: nil) }
  }

  /// `nil` if there is nothing to store for it.
  private func difference(_ item: ImportItem, in events: borrowing Events) throws -> ImportItem? {
    guard var request = item.pending?.request, let origin = request.origin, origin.file == file else {
      throw Failure(.invalid, "it is no request of \(file.quoted)")
    }
    request.key = knownKeys[request.key.app]?[origin.digest] ?? request.key
    if let earlier = lineNumbers.updateValue(item.line, forKey: request.key) {
      throw Failure(.invalid, "line \(earlier) has the id \(request.key.id.quoted) too, and only one would be kept")
    }
    try request.content.requireSendableHints()
    let verdict = try events.judge(request)
    guard !item.isUnclear || verdict.keepsTime else {
      report.unclear = item.line
      return nil
    }
    if verdict.hasPassed { report.passed.append(item.line) }
    switch verdict.change {
    case .new: if !verdict.hasPassed { report.added.append(item.line) }
    case .changed: report.changed.append(item.line)
    case .unchanged:
      if !verdict.hasPassed { report.unchangedCount += 1 }
      return nil
    }
    var difference = ImportItem()
    difference.line = item.line
    difference.pending = .with { $0.request = request }
    difference.isSynced = true
    return difference
  }

  private func findRemoved(after cursor: Key?) throws {
    let known = try knownLines(after: cursor)
    let removed = known.filter { lineNumbers[$0.key] == nil }
    report.removedCount += removed.count
    report.removed += removed.prefix(SyncReport.mostRemovedNamed - report.removed.count)
    spool.keep(removed.map { line in .with { $0.removedLine = line } })
    guard known.count < Self.knownLinesPerTurn else {
      return steps.next { [unowned self] in try findRemoved(after: known.last?.key) }
    }
    spool.rewind(savingTo: nil) { [unowned self] failure in finished(failure.map { .failure($0) } ?? .success(report)) }
  }
}
