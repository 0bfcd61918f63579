internal import PopcueBasics
internal import PopcueDesktop
internal import PopcueDispatcher
internal import PopcueModel
internal import PopcueScheduler
internal import PopcueSystem
internal import PopcueWire

/// Compares the lines of a file with what was synced from it, in slices, and stores nothing.
///
/// The comparison leaves the differences in its spool, from which an ``ImportJob`` stores all of them or none.
final class SyncComparison {
  private static let knownLinesPerTurn = 500

  private let file: String
  private let forgets: Bool
  private let spool: ImportSpool
  private let runner: TurnRunner
  private let steps: JobSteps
  private let finished: (Result<SyncReport, Failure>) -> Void
  /// The number of each line that has been compared so far.
  private var lineNumbers: [Key: Int] = [:]
  /// The keys of the lines that were synced before, by their apps and the digests of their text.
  ///
  /// Lines are matched by their text because a made-up id starts with words of the title, and another version of Popcue
  /// may find another title in the same line.
  private var knownKeys: [AppID: [String: Key]] = [:]
  /// The keys of this file's known lines, by their apps and titles. A line without an id counts as new once its time is
  /// changed, but keeps its title.
  private var titledKeys: [AppID: [String: Key]] = [:]
  /// For each pending line of a file that no longer exists, the path of that file. If such a line turns up in this
  /// file, it has moved here and is not added twice.
  private var formerFiles: [Key: String] = [:]
  /// New lines that have the title of a known line. The known line is their precedent if it has left the file.
  private var namesakes: [(line: Int, known: Key)] = []
  private var report = SyncReport()

  init(
    _ spool: ImportSpool, order: SyncOrder, runner: TurnRunner, loop: EventLoop,
    finished: @escaping (Result<SyncReport, Failure>) -> Void
  ) {
    file = order.file
    forgets = order.forgets
    self.spool = spool
    self.runner = runner
    self.finished = finished
    steps = JobSteps(spool: spool, runner: runner, loop: loop)
    steps.onFailure = { finished(.failure($0)) }
    steps.next { [unowned self] in
      let files = try runner.turn(needsDisk: true) { try $0.syncedFiles() }
      // This file comes last, so that its own lines win.
      try findKnown(in: files.filter { $0 != file && $0.isAbsolutePath && !Files.exists($0) } + [file], after: nil)
    }
  }

  private func knownLines(of file: String, after cursor: Key?) throws -> [SyncedLine] {
    try runner.turn(needsDisk: true) { try $0.syncedLines(of: file, after: cursor, limit: Self.knownLinesPerTurn) }
  }

  /// The lines of another file that are still pending. A line that has finished there must not keep the same words from
  /// firing in this file.
  private func stillPending(_ lines: [SyncedLine], in otherFile: String) throws -> [SyncedLine] {
    try runner.turn(needsDisk: true) { events in
      try lines.filter { try $0.removedAt == nil && events.precedent($0.key, of: otherFile)?.isPending == true }
    }
  }

  /// Indexes the lines that were synced from `files`, a slice at a time, and then starts comparing.
  private func findKnown(in files: [String], after cursor: Key?) throws {
    guard let first = files.first else { return steps.withNextSlice { [unowned self] in try compare($0) } }
    let known = try knownLines(of: first, after: cursor)
    for line in try first == file ? known : stillPending(known, in: first) {
      knownKeys[line.key.app, default: [:]][line.origin.digest] = line.key
      formerFiles[line.key] = first == file ? nil : first
      if first == file, line.removedAt == nil || titledKeys[line.key.app]?[line.title] == nil {
        titledKeys[line.key.app, default: [:]][line.title] = line.key
      }
    }
    let hasMore = known.count == Self.knownLinesPerTurn
    steps.next { [unowned self] in
      try findKnown(in: hasMore ? files : Array(files.dropFirst()), after: hasMore ? known.last?.key : nil)
    }
  }

  private func compare(_ slice: ImportSpool.Slice) throws {
    var differences: [ImportItem] = []
    try runner.turn(needsDisk: true) { events in
      for item in slice.items where report.unclear == nil {
        do { differences += try difference(item, in: events).map { [$0] } ?? [] } catch {
          throw Failure(error).at(tr("line \(item.line)"))
        }
      }
    }
    spool.keep(differences)
    guard slice.isLast || report.unclear != nil else {
      return steps.withNextSlice { [unowned self] in try compare($0) }
    }
    steps.next { [unowned self] in try findPrecedents(of: namesakes[...]) }
  }

  private func findPrecedents(of namesakes: ArraySlice<(line: Int, known: Key)>) throws {
    guard !namesakes.isEmpty else {
      return try report.isComplete ? findRemoved(after: nil) : finished(.success(report))
    }
    try runner.turn(needsDisk: true) { events in
      for (line, key) in namesakes.prefix(Self.knownLinesPerTurn) {
        let found = try lineNumbers[key] == nil ? events.precedent(key, of: file) : nil
        // Only a pending line is a precedent: the bounds of a finished line would end the new line before it starts.
        var precedent = found.flatMap { $0.isPending ? $0.precedent : nil } ?? Precedent()
        precedent.line = line
        report.precedents.append(precedent)
      }
    }
    steps.next { [unowned self] in try findPrecedents(of: namesakes.dropFirst(Self.knownLinesPerTurn)) }
  }

  /// Notes a line in the report. Returns the item to store for the line, or `nil` if there is nothing to store.
  private func difference(_ item: ImportItem, in events: borrowing Events) throws -> ImportItem? {
    guard var request = item.pending?.request, let origin = request.origin, origin.file == file else {
      throw Failure(.invalid, tr("it is no request of \(file.quoted)"))
    }
    request.key = knownKeys[request.key.app]?[origin.digest] ?? request.key
    if let earlier = lineNumbers.updateValue(item.line, forKey: request.key) {
      throw Failure(.invalid, tr("line \(earlier) has the id \(request.key.id.quoted) too, and only one would be kept"))
    }
    try request.content.requireSendableHints()
    let plan = try events.plan(line: request, movedFrom: formerFiles[request.key])
    if item.takesPrecedent, !plan.keepsTime, try awaitsPrecedent(request, line: item.line, in: events) { return nil }
    guard !item.isUnclear || plan.keepsTime else {
      report.unclear = item.line
      return nil
    }
    report.note(plan, line: item.line)
    guard plan.change != .unchanged else { return nil }
    var difference = ImportItem()
    difference.line = item.line
    difference.pending = .with { $0.request = request }
    difference.isSynced = true
    difference.formerFile = formerFiles[request.key]
    return difference
  }

  /// Whether the sender has to read this line's time again with a ``Precedent``, which then goes into the report.
  private func awaitsPrecedent(_ request: Request, line: Int, in events: borrowing Events) throws -> Bool {
    if var precedent = try events.precedent(request.key, of: formerFiles[request.key] ?? file)?.precedent {
      precedent.line = line
      if precedent.matters { report.precedents.append(precedent) }
      return precedent.matters
    }
    guard let known = SyncedLine(request).flatMap({ titledKeys[$0.key.app]?[$0.title] }) else { return false }
    namesakes.append((line, known))
    return true
  }

  /// Finds the known lines that have left the file, a slice at a time, and then ends the comparison.
  private func findRemoved(after cursor: Key?) throws {
    let known = try knownLines(of: file, after: cursor)
    let absent = known.filter { lineNumbers[$0.key] == nil }
    let removed = absent.filter { $0.removedAt == nil }
    report.removedCount += removed.count
    report.removed += removed.prefix(SyncReport.mostDescribed - report.removed.count)
    spool.keep(
      absent.filter { forgets || $0.removedAt == nil || $0.hasLapsed(at: SystemClock.now) }.map { line in
        .with {
          $0.removedLine = line
          $0.forgetsLine = forgets
        }
      })
    guard known.count < Self.knownLinesPerTurn else {
      return steps.next { [unowned self] in try findRemoved(after: known.last?.key) }
    }
    for (key, file) in formerFiles where lineNumbers[key] == nil { report.leftInLostFiles[file, default: 0] += 1 }
    spool.rewind(savingTo: nil) { [unowned self] failure in finished(failure.map { .failure($0) } ?? .success(report)) }
  }
}

extension SyncReport {
  fileprivate mutating func note(_ plan: LinePlan, line: Int) {
    if plan.hasPassed { passed.append(line) }
    switch plan.change {
    case .new where !plan.hasPassed: added.append(line)
    case .changed: changed.append(line)
    case .new, .unchanged:
      if !plan.hasPassed { unchangedCount += 1 }
      return
    }
    guard (plan.change == .new ? added : changed).count <= Self.mostDescribed else { return }
    var outcome = Outcome()
    outcome.line = line
    outcome.schedule = plan.main?.request.schedule ?? Schedule()
    outcome.schedule.times = outcome.schedule.times.map { $0 - (plan.main?.firedCount ?? 0) }
    outcome.next = plan.nextDate
    outcome.isPaused = plan.main?.pausedAt != nil
    outcomes.append(outcome)
  }
}
