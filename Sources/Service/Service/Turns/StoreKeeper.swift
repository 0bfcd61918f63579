internal import Dispatch
internal import PopcueBasics
internal import PopcueDesktop
internal import PopcueFiles
internal import PopcueStore
internal import PopcueSystem

/// One opening of the store. It tracks which commits are on the disk, and whether the files are still those it opened.
///
/// While the files cannot be written, the store is a copy in memory, which is written back as soon as they can be.
final class StoreKeeper {
  private enum Condition {
    case sound(SyncQueue)
    case failing(Failure)
  }

  /// Writes that nobody waits for are synced once this many rows have changed.
  private static let mostUnsyncedChanges = 500
  /// The log is checkpointed in the background once it is longer than `longLog`, and at once beyond `longestLog`.
  private static let longLog = 4 << 20
  private static let longestLog = 16 << 20

  let store: Store
  /// Set if the store was damaged, and was recovered for this opening.
  let recovery: Recovery?
  /// Called when a sync or a checkpoint has failed, or went to files that are no longer the store's.
  var onFailure: (Failure) -> Void = { _ in }
  private let folder: DataFolder
  private let loop: EventLoop
  private let worker: DispatchQueue
  /// The data folder's lock. It is `nil` only while the disk has no room for the lock file.
  private var lock: OpenFile?
  private var condition: Condition
  private var files: StoreFiles
  /// Stays set even if the old files are put back, since a call may have been refused by then.
  private var wasReplaced = false
  private var syncedChangeCount = 0
  private var isCheckpointing = false

  init(folder: DataFolder, lock: OpenFile?, isDamaged: Bool, loop: EventLoop, worker: DispatchQueue) throws {
    self.folder = folder
    self.lock = lock
    self.loop = loop
    self.worker = worker
    folder.makePrivate()
    defer { folder.makePrivate() }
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
  var isIdle: Bool { syncs?.isIdle ?? true && !isCheckpointing }
  private var syncs: SyncQueue? { if case .sound(let syncs) = condition { syncs } else { nil } }

  // MARK: Syncing

  /// Calls `handler` once the commits so far are on the disk, or with the reason why they are not.
  func afterSync(_ handler: @escaping (Failure?) -> Void) {
    switch condition {
    case .sound(let syncs): syncs.afterSync(handler)
    case .failing(let failure): handler(failure)
    }
  }

  /// Starts a sync if one is needed, and a checkpoint if the log is long. Call it after each batch of events.
  func syncIfNeeded() {
    guard let syncs else { return }
    let unsynced = abs(store.changeCount - syncedChangeCount)
    if syncs.isIdle, unsynced > Self.mostUnsyncedChanges { syncs.afterSync { _ in } }
    guard syncs.isReadyToStart else { return }
    syncedChangeCount = store.changeCount
    // A large job writes the same pages again and again, so frequent checkpoints would only slow it.
    let limit = unsynced > 2 * Self.mostUnsyncedChanges ? Self.longestLog : Self.longLog
    if !isCheckpointing, syncs.log.size > limit { beginCheckpoint(after: syncs) }
    syncs.start { [weak self] failure in self?.vet(failure) }
  }

  /// Reports and returns the failure of a sync, if any. A sync also fails if its file is no longer the store's.
  private func vet(_ result: Failure?) -> Failure? {
    let failure = isReplaced ? .replaced : result
    if let failure { onFailure(failure) }
    return failure
  }

  // MARK: Checkpoints

  /// Starts a checkpoint in which the loop only copies pages. The worker syncs the log first, and the main file last.
  private func beginCheckpoint(after syncs: SyncQueue) {
    guard (try? store.pinLog()) != nil else { return }
    isCheckpointing = true
    syncs.afterSync { [weak self] failure in
      guard let self else { return }
      guard failure == nil, writeMainFile(store.copyPinnedLog), let file = files.mainFile else {
        isCheckpointing = false
        return
      }
      let synced = loop.callback { [weak self] in self?.endCheckpoint(of: syncs, $0) }
      worker.async { synced(Failure.catching(file.sync)) }
    }
  }

  private func endCheckpoint(of syncs: SyncQueue, _ failure: Failure?) {
    isCheckpointing = false
    guard syncs === self.syncs, vet(failure) == nil else { return }
    store.unpinLog()
    // Under constant writing a background checkpoint never reaches the log's end, so the rest is copied here and now.
    if syncs.log.size > Self.longestLog { writeMainFile(store.checkpoint) }
  }

  /// Runs a write to the main file, unless the files have been replaced. Returns whether the write succeeded.
  @discardableResult
  private func writeMainFile(_ write: () throws -> Void) -> Bool {
    guard vet(nil) == nil else { return false }
    let failure = Failure.catching(write)
    files.noteOwnChanges()
    return vet(failure) == nil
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
      folder.makePrivate()
      condition = .sound(try SyncQueue(logPath: folder.storeLog, loop: loop, worker: worker))
      return true
    } catch {
      if !store.isInMemory { try? store.moveToMemory() }
      return false
    }
  }

  // MARK: Files that are taken away

  /// Whether anything but the service has changed the store's files since they were opened.
  var isReplaced: Bool {
    if !files.areUnchanged { wasReplaced = true }
    return wasReplaced
  }

  /// Every use of the store goes through here, so that the service's own writes are not taken for another program's.
  func use<T>(_ body: (Store) throws -> T) rethrows -> T {
    let changeCount = store.changeCount
    defer { if store.changeCount != changeCount, !store.isInMemory { files.noteOwnCommit() } }
    return try body(store)
  }

  /// Makes the store write to no file from now on, and fails whatever waits for a sync.
  func disown() {
    store.disownFiles()
    syncs?.fail(.replaced)
  }

  func moveStaleLogAside() {
    files.moveStaleLogAside()
  }

  /// Opens the store, or a copy in memory if its files cannot be written. Returns `nil` if the store is damaged.
  private static func open(_ folder: DataFolder, loop: EventLoop, worker: DispatchQueue) throws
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
  static let replaced: Failure = Failure(
    .storage, untranslated { tr("the data folder was replaced or removed meanwhile. Try again.") })

  static func damagedAgain(_ folder: DataFolder) -> Failure {
    Failure(.storage, tr("the store \(folder.store.quoted) is damaged again straight after its recovery"))
  }
}
