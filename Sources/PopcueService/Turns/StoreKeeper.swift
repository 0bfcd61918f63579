internal import PopcueDesktop
internal import PopcueFiles
internal import PopcueModel
internal import PopcueStore
internal import PopcueSystem

/// One opening of the store. It knows what is on the disk, and whether the files are still the ones that it opened.
///
/// While they cannot be written, the store is a copy in memory, which is written back once they can.
final class StoreKeeper {
  private enum Condition {
    case sound(SyncQueue)
    case failing(Failure)
  }

  /// Writes that nobody waits for are synced after this many.
  private static let mostUnsyncedChanges = 500
  /// A log longer than the first is folded into the main file at a quiet moment, and than the second at once.
  private static let longLog = 4 << 20
  private static let longestLog = 16 << 20

  let store: Store
  let recovery: Recovery?
  /// A sync or a checkpoint has failed, or went to files that are no longer the store.
  var onFailure: (Failure) -> Void = { _ in }
  private let folder: DataFolder
  private let loop: EventLoop
  private let worker: Worker
  /// `nil` only while the disk has no room for the lock file.
  private var lock: OpenFile?
  private var condition: Condition
  private var files: StoreFiles
  /// It stays set even if the files are put back, since a reply may have been refused by then.
  private var wasReplaced = false
  private var syncedChangeCount = 0
  private var checkpointedChangeCount = -1

  init(folder: DataFolder, lock: OpenFile?, isDamaged: Bool, loop: EventLoop, worker: Worker) throws {
    self.folder = folder
    self.lock = lock
    self.loop = loop
    self.worker = worker
    var opened = isDamaged ? nil : try Self.open(folder, loop: loop, worker: worker)
    recovery = opened == nil ? try Recovery(ofStore: folder.store) : nil
    opened = try opened ?? Self.open(folder, loop: loop, worker: worker)
    guard let opened else { throw Failure.damagedAgain(folder) }
    store = opened.store
    condition = opened.condition
    files = StoreFiles(in: folder)
  }

  /// Why nothing can be stored, while that is so.
  var problem: Failure? { if case .failing(let failure) = condition { failure } else { nil } }
  var isIdle: Bool { syncs?.isIdle ?? true }
  private var syncs: SyncQueue? { if case .sound(let syncs) = condition { syncs } else { nil } }

  // MARK: Syncing

  func afterSync(_ handler: @escaping (Failure?) -> Void) {
    switch condition {
    case .sound(let syncs): syncs.afterSync(handler)
    case .failing(let failure): handler(failure)
    }
  }

  /// Called after each batch of events.
  func syncIfNeeded() {
    guard let syncs else { return }
    if syncs.isIdle, abs(store.changeCount - syncedChangeCount) > Self.mostUnsyncedChanges { syncs.afterSync { _ in } }
    if !syncs.isIdle { syncedChangeCount = store.changeCount }
    syncs.startIfNeeded { [weak self] failure in self?.vet(failure) }
  }

  var hasLongLog: Bool { isLog(longerThan: Self.longLog) }

  /// The log is synced first, on the worker, which leaves the loop less to wait for.
  func checkpoint(if isStillQuiet: @escaping () -> Bool) {
    afterSync { [weak self] failure in
      if failure == nil, isStillQuiet() { self?.checkpointNow() }
    }
  }

  /// A sync counts only if the file that it went to is still the store's.
  private func vet(_ failure: Failure?) -> Failure? {
    guard !isReplaced else {
      onFailure(.replaced)
      return .replaced
    }
    if let failure {
      onFailure(failure)
    } else if isLog(longerThan: Self.longestLog) {
      checkpointNow()
    }
    return failure
  }

  private func isLog(longerThan size: Int) -> Bool {
    store.changeCount != checkpointedChangeCount && syncs?.log.size ?? 0 > size
  }

  private func checkpointNow() {
    guard problem == nil, !isReplaced else { return }
    let failure = Failure.catching(store.checkpoint)
    checkpointedChangeCount = store.changeCount
    files.noteOwnChanges()
    if let failure { onFailure(failure) }
  }

  // MARK: A disk that fails

  func moveToMemory(because failure: Failure) throws {
    guard let syncs else { return }
    try store.moveToMemory()
    condition = .failing(failure)
    syncs.fail(failure)
  }

  /// Returns whether the store is on the disk again.
  func tryToMoveToDisk() -> Bool {
    guard problem != nil, !isReplaced else { return false }
    defer { files.noteOwnChanges() }
    do {
      lock = try lock ?? folder.lock()
      guard lock != nil else { return false }
      try store.moveToDisk()
      condition = .sound(try SyncQueue(logPath: folder.storeLog, loop: loop, worker: worker))
      return true
    } catch {
      if !store.isInMemory { try? store.moveToMemory() }
      return false
    }
  }

  // MARK: Files that are taken away

  var isReplaced: Bool {
    if !files.areUnchanged { wasReplaced = true }
    return wasReplaced
  }

  /// Every use of the store goes through here, so that its own writes are not taken for another's.
  func use<T>(_ body: (Store) throws -> T) rethrows -> T {
    let changeCount = store.changeCount
    defer { if store.changeCount != changeCount, !store.isInMemory { files.noteOwnCommit() } }
    return try body(store)
  }

  /// From here on it writes to no file.
  func disown() {
    store.disownFiles()
    syncs?.fail(.replaced)
  }

  func moveStaleLogAside() {
    files.moveStaleLogAside()
  }

  /// `nil` if the store is damaged.
  private static func open(_ folder: DataFolder, loop: EventLoop, worker: Worker) throws
    -> (store: Store, condition: Condition)?
  {
    do {
      let store = try Store(path: folder.store, filesFolder: folder.files)
      return (store, .sound(try SyncQueue(logPath: folder.storeLog, loop: loop, worker: worker)))
    } catch is Store.Damaged {
      return nil
    } catch {
      guard let copy = try? Store(copyOf: folder.store, filesFolder: folder.files) else { throw error }
      return (copy, .failing(Failure(error)))
    }
  }
}

extension Failure {
  static let replaced: Failure = Failure(.storage, "the data folder was replaced or removed meanwhile. Try again.")

  static func damagedAgain(_ folder: DataFolder) -> Failure {
    Failure(.storage, "the store \(folder.store.quoted) is damaged again straight after its recovery")
  }
}
