internal import PopcueBasics
internal import PopcueDesktop
internal import PopcueDispatcher
internal import PopcueFiles
internal import PopcueModel
internal import PopcueScheduler
internal import PopcueSystem

/// Stores a file of items, all or none, in slices short enough not to hold up a reminder.
///
/// Every item is checked before any is stored. The checked items are then written to the inbox, which commits the
/// import: if the service dies while storing them, its next run finds them there.
///
/// All or none also bounds the speed, since reading, checking and storing cannot overlap.
final class ImportJob {
  /// A turn ends after this many effects. An item that replaces or shows something costs far more than a new request,
  /// and its effects are the measure of that.
  private static let effectsPerTurn = 100
  /// A turn ends early when a reminder comes due, but stores at least this many items, so that a stream of reminders
  /// cannot stall the import.
  private static let leastItemsPerTurn = 50
  /// A turn also ends after this long, since callers wait for it, and a slice of synced lines takes many times as long
  /// as a slice of new requests.
  private static let longestTurn: Span = .milliseconds(100)

  /// The file in the inbox that holds the items, once there is one.
  private(set) var inboxFile: String?
  private let folder: DataFolder
  private let runner: TurnRunner
  private let vault: FileVault
  private let steps: JobSteps
  private let spool: ImportSpool
  private let finished: (Result<Int, Failure>) -> Void
  /// The folders of files that the job has copied, and has to remove if it fails before it is committed.
  private var copiedFolders: [String] = []
  private var growth = Growth()
  private var requestCount = 0
  private var itemCount = 0
  private var sliceCount = 0

  /// Starts the job. `finished` gets the number of requests once all are committed, though perhaps not yet synced.
  init(
    _ spool: ImportSpool, inboxFile: String?, folder: DataFolder, runner: TurnRunner, vault: FileVault, loop: EventLoop,
    finished: @escaping (Result<Int, Failure>) -> Void
  ) {
    self.spool = spool
    self.inboxFile = inboxFile
    self.folder = folder
    self.runner = runner
    self.vault = vault
    self.finished = finished
    steps = JobSteps(spool: spool, runner: runner, loop: loop)
    steps.onFailure = { [unowned self] in end(.failure($0)) }
    steps.withNextSlice { [unowned self] in try check($0) }
  }

  /// Whether the items are few enough for one transaction. That is all or nothing by itself, and needs no inbox file.
  private var fitsOneTurn: Bool { sliceCount == 1 && itemCount <= Self.effectsPerTurn }

  // MARK: Checking

  private func check(_ slice: ImportSpool.Slice) throws {
    var items = slice.items
    growth.startTurn()
    try runner.turn(needsDisk: true) { events in
      for index in items.indices {
        do { try check(&items[index], in: events) } catch {
          throw items[index].line == 0 ? error : Failure(error).at(tr("line \(items[index].line)"))
        }
      }
    }
    let withFiles = items.indices.filter { items[$0].pending?.request.content.files.isEmpty == false }
    guard !withFiles.isEmpty else { return keep(items, isLast: slice.isLast) }
    vault.copyFiles(of: withFiles.compactMap { items[$0].pending?.request }) { [unowned self] result in
      steps.next { [unowned self] in
        for (index, request) in zip(withFiles, try result.get()) { items[index].pending?.request = request }
        copiedFolders += items.compactMap { $0.pending?.request.fileFolder }
        keep(items, isLast: slice.isLast)
      }
    }
  }

  private func check(_ item: inout ImportItem, in events: borrowing Events) throws {
    // The home folder may have moved since the file was left in the inbox.
    if let inboxFile, let request = item.pending?.request {
      let copies = request.fileFolder.map { "\(folder.files)/\($0)" } ?? DataFolder.filesOfInboxFile(inboxFile)
      item.pending?.request.content.findCopies(in: copies)
    }
    item.pending?.request.fileFolder = nil
    try events.prepare(&item)
    guard let pending = item.pending else { return }
    try pending.request.content.requireSendableHints()
    requestCount += 1
    try events.count(pending, in: &growth)
  }

  /// Adds checked items to the spool. After the last slice, it commits the import and starts storing.
  private func keep(_ items: [ImportItem], isLast: Bool) {
    spool.keep(items)
    sliceCount += 1
    itemCount += items.count
    guard isLast else { return steps.withNextSlice { [unowned self] in try check($0) } }
    let journal = fitsOneTurn || inboxFile != nil ? nil : folder.newInboxFile()
    spool.enlargeSlicesForStoring()
    spool.rewind(savingTo: journal) { [unowned self] failure in
      if let failure { return end(.failure(failure)) }
      inboxFile = inboxFile ?? journal
      storeNextSlice()
    }
  }

  // MARK: Storing

  /// Checking makes items larger, so items that have to be stored in one turn may come back as several slices.
  /// `earlier` gathers those slices.
  private func storeNextSlice(after earlier: [ImportItem] = []) {
    steps.withNextSlice { [unowned self] slice in
      let items = earlier.isEmpty ? slice.items : earlier + slice.items
      guard !fitsOneTurn || slice.isLast else { return storeNextSlice(after: items) }
      try store(items[...], isLast: slice.isLast)
    }
  }

  private func store(_ items: ArraySlice<ImportItem>, isLast: Bool) throws {
    var rest = items
    if !fitsOneTurn { runner.cache.widen() }
    let deadline = min(runner.scheduler?.nextWake ?? .latest, SystemClock.now + Self.longestTurn)
    try runner.turn(needsDisk: true) { events in
      while let item = rest.popFirst() {
        try events.unpack(item)
        let isOutOfTime = items.count - rest.count >= Self.leastItemsPerTurn && deadline <= SystemClock.now
        if !fitsOneTurn, isOutOfTime || events.effectCount >= Self.effectsPerTurn { break }
      }
    }
    copiedFolders = []
    guard rest.isEmpty else { return steps.next { [unowned self, rest] in try store(rest, isLast: isLast) } }
    if isLast { end(.success(requestCount)) } else { storeNextSlice() }
  }

  private func end(_ result: Result<Int, Failure>) {
    growth = Growth()
    spool.close(returningMemory: !fitsOneTurn)
    if case .failure = result, inboxFile == nil { vault.remove(folders: copiedFolders) }
    finished(result)
  }
}
