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

  /// No more files are taken from the inbox, since the service is on its way out.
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
  /// What is left of the last listing, oldest first.
  private var inbox: ArraySlice<String> = []
  private var mayHaveNewFiles = true
  private var isListing = false
  /// Files that are stored and are still in the inbox, until that is durable. A listing would find them again.
  private var awaitingRemoval = 0
  /// Files that have been dealt with and cannot be removed.
  private var stuck: Set<String> = []
  private var rest: (length: Span, timer: EventLoop.Source?) = (.zero, nil)

  init(folder: DataFolder, runner: TurnRunner, vault: FileVault, loop: EventLoop, worker: DispatchQueue) {
    self.folder = folder
    self.runner = runner
    self.vault = vault
    self.loop = loop
    self.worker = worker
  }

  /// A failing disk may never let a file be removed, so that is not worth staying for.
  var isBusy: Bool { job != nil || comparison != nil || isListing || (awaitingRemoval > 0 && runner.problem == nil) }
  var isIdle: Bool { !isBusy && rest.timer == nil }

  /// `done` gets the number of requests once they are on the disk.
  func importFile(_ file: OpenFile, then done: @escaping Completion) {
    imports.append((file, done))
    startNext()
  }

  /// `done` gets the report once the changes are on the disk.
  func sync(_ order: SyncOrder, lines: OpenFile, then done: @escaping (Result<SyncReport, Failure>) -> Void) {
    syncs.append { [unowned self] in
      let spool = newSpool { lines }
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

  /// The store has been opened anew, or can be written again.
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
      // A sync goes last, since the inbox may hold the rest of an earlier one, which would undo it.
      startSync()
    }
  }

  private func newSpool(reading open: @escaping @Sendable () throws -> OpenFile) -> ImportSpool {
    ImportSpool(scratch: folder.newScratchFolder(), worker: worker, loop: loop, reading: open)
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
    let kept = { (failure: Failure) in
      journal == nil || failure.code != .storage || failure == .replaced
        ? failure
        : Failure(failure.code, tr("\(failure). The import is kept, and is finished as soon as that is fixed"))
    }
    if let journal { inboxFileEnded(result, path: journal) }
    switch result {
    case .success: runner.afterSync { failure in done(failure.map { .failure(kept($0)) } ?? result) }
    case .failure(let failure): done(.failure(kept(failure)))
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

  /// The next file does not wait for this, so that many share one sync.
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

  /// The file stays, and so do those behind it, since one may replace another.
  private func retryLater() {
    inbox = []
    rest.length = min(max(.seconds(2), rest.length * 2), Self.longestRest)
    rest.timer = loop.after(rest.length) { [unowned self] in
      rest.timer = nil
      inboxChanged()
    }
  }

  private func setAside(_ path: String, because failure: Failure) {
    let kept = path + ".refused"
    guard (try? Files.move(path, to: kept)) != nil else {
      if Files.exists(path) { stuck.insert(path) }
      return
    }
    runner.feed { $0.tell(.inboxFileRefused(keptAs: kept, failure)) }
  }
}
