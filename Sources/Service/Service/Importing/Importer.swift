internal import Dispatch
internal import PopcueBasics
internal import PopcueDesktop
internal import PopcueFiles
internal import PopcueModel
internal import PopcueScheduler
internal import PopcueSystem
internal import PopcueWire

/// Takes in imports, syncs, and the requests that were left in the inbox, one file at a time.
final class Importer {
  typealias Completion = (Result<Int, Failure>) -> Void

  private static let longestRest: Span = .minutes(1)

  /// While this is set, no more files are taken from the inbox, since the service is about to leave.
  var isWindingDown: Bool = false {
    didSet { startNext() }
  }

  private let folder: DataFolder
  private let runner: TurnRunner
  private let vault: FileVault
  private let loop: EventLoop
  private let worker: DispatchQueue
  private var job: ImportJob?
  private var imports: [(file: OpenFile, done: Completion)] = []
  private var comparison: SyncComparison?
  private var syncs: [() -> Void] = []
  /// The inbox files from the last listing that have yet to be imported, oldest first.
  private var inbox: ArraySlice<String> = []
  private var mayHaveNewFiles = true
  private var isListing = false
  /// How many inbox files have been stored, but stay until the commit is durable. A listing would find them again.
  private var awaitingRemoval = 0
  /// Inbox files that have been dealt with but cannot be removed, which later listings skip.
  private var stuck: Set<String> = []
  /// The wait before the inbox is tried again after the store has failed.
  private var rest: (length: Span, timer: EventLoop.Source?) = (.zero, nil)

  init(folder: DataFolder, runner: TurnRunner, vault: FileVault, loop: EventLoop, worker: DispatchQueue) {
    self.folder = folder
    self.runner = runner
    self.vault = vault
    self.loop = loop
    self.worker = worker
  }

  /// Whether work is under way. Files that await removal do not count while the disk fails, which may be for ever.
  var isBusy: Bool { job != nil || comparison != nil || isListing || (awaitingRemoval > 0 && runner.problem == nil) }
  var isIdle: Bool { !isBusy && rest.timer == nil }

  /// Queues an import. `done` gets the number of requests once they are on the disk.
  func importFile(_ file: OpenFile, then done: @escaping Completion) {
    imports.append((file, done))
    startNext()
  }

  /// Queues a sync of a file's lines. `done` gets the report once the changes are on the disk.
  func sync(_ order: SyncOrder, lines: OpenFile, then done: @escaping (Result<SyncReport, Failure>) -> Void) {
    syncs.append { [unowned self] in
      let spool = newSpool(sliceSize: ImportSpool.linesToCompare) { lines }
      comparison = SyncComparison(spool, order: order, runner: runner, loop: loop) { [unowned self] result in
        comparison = nil
        guard case .success(let report) = result, !order.isDryRun, report.isComplete else {
          spool.close(returningMemory: true)
          done(result)
          return startNext()
        }
        start(spool, inboxFile: nil) { [unowned self] stored, journal in
          importEnded(stored, journal: journal) { done($0.map { _ in report }) }
        }
      }
    }
    startNext()
  }

  func inboxChanged() {
    mayHaveNewFiles = true
    startNext()
  }

  /// Reads the inbox afresh. Call it when the store has been opened anew, or can be written again.
  func startOver() {
    inbox = []
    rest = (.zero, nil)
    inboxChanged()
  }

  private func startNext() {
    guard job == nil, comparison == nil, !isListing else { return }
    if !imports.isEmpty {
      let (file, done) = imports.removeFirst()
      let spool = newSpool { file }
      start(spool, inboxFile: nil) { [unowned self] in importEnded($0, journal: $1, then: done) }
    } else if isWindingDown || rest.timer != nil {
      startSync()
    } else if let path = inbox.popFirst() {
      let spool = newSpool { try OpenFile(regular: path, limit: Limits.importBytes) }
      start(spool, inboxFile: path) { [unowned self] result, _ in inboxFileEnded(result, path: path) }
    } else if mayHaveNewFiles, awaitingRemoval == 0 {
      listInbox()
    } else if awaitingRemoval == 0 || runner.problem != nil {
      // A sync goes last, since the inbox may hold the rest of an earlier sync, which would undo the later one.
      startSync()
    }
  }

  private func newSpool(
    sliceSize: Int = ImportSpool.itemsToCheck, reading open: @escaping @Sendable () throws -> OpenFile
  ) -> ImportSpool {
    ImportSpool(scratch: folder.newScratchFolder(), sliceSize: sliceSize, worker: worker, loop: loop, reading: open)
  }

  private func startSync() {
    if !syncs.isEmpty { syncs.removeFirst()() }
  }

  private func start(
    _ spool: ImportSpool, inboxFile: String?, then done: @escaping (Result<Int, Failure>, _ inboxFile: String?) -> Void
  ) {
    job = ImportJob(spool, inboxFile: inboxFile, folder: folder, runner: runner, vault: vault, loop: loop) {
      [unowned self] result in
      done(result, job.take()?.inboxFile)
      startNext()
    }
  }

  private func listInbox() {
    mayHaveNewFiles = false
    isListing = true
    let listed = loop.callback { [unowned self] (paths: [String]) in
      isListing = false
      inbox = stuck.isEmpty ? paths[...] : paths.filter { !stuck.contains($0) }[...]
      startNext()
    }
    worker.async { [folder] in listed(folder.inboxFiles) }
  }

  // MARK: Endings

  private func importEnded(_ result: Result<Int, Failure>, journal: String?, then done: @escaping Completion) {
    let explained = { (failure: Failure) in
      journal == nil || failure.code != .storage || failure == .replaced
        ? failure
        : Failure(failure.code, tr("\(failure). The import is kept, and is finished as soon as that is fixed"))
    }
    if let journal { inboxFileEnded(result, path: journal) }
    switch result {
    case .success: runner.afterSync { failure in done(failure.map { .failure(explained($0)) } ?? result) }
    case .failure(let failure): done(.failure(explained(failure)))
    }
  }

  private func inboxFileEnded(_ result: Result<Int, Failure>, path: String) {
    switch result {
    case .success:
      rest.length = .zero
      removeOnceDurable(path)
    case .failure(let failure) where failure.code == .storage:
      retryLater()
    case .failure(let failure):
      setAside(path, because: failure)
    }
  }

  /// Removes an inbox file once its items are on the disk. The next file does not wait, so many share a disk sync.
  private func removeOnceDurable(_ path: String) {
    awaitingRemoval += 1
    let removed = loop.callback { [unowned self] (isStuck: Bool) in
      awaitingRemoval -= 1
      if isStuck { stuck.insert(path) }
      startNext()
    }
    runner.whenDurable { [worker] isDurable in
      guard isDurable else { return removed(false) }
      worker.async {
        for name in [path, DataFolder.filesOfInboxFile(path)] { Files.remove(name) }
        removed(Files.exists(path))
      }
    }
  }

  /// Leaves a file in the inbox for a later try. The files after it wait too, since one may replace another's requests.
  private func retryLater() {
    inbox = []
    rest.length = min(max(.seconds(2), rest.length * 2), Self.longestRest)
    rest.timer = loop.after(rest.length) { [unowned self] in
      rest.timer = nil
      inboxChanged()
    }
  }

  /// Renames an inbox file that was refused, so that it is not tried again, and tells the person.
  private func setAside(_ path: String, because failure: Failure) {
    let kept = path + ".refused"
    guard (try? Files.move(path, to: kept)) != nil else {
      if Files.exists(path) { stuck.insert(path) }
      return
    }
    runner.feed { $0.tell(.inboxFileRefused(keptAs: kept, failure)) }
  }
}
