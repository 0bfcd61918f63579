internal import PopcueDesktop
internal import PopcueModel
internal import PopcueStore
internal import PopcueSystem

/// Holds work back until what has been committed is on the disk. Everything that waits at once shares one sync.
final class SyncQueue {
  /// Writes that nobody waits for are synced after this many, which also keeps the log short.
  private static let mostUnsyncedChanges = 500

  private let loop: EventLoop
  private let store: Store
  private let log: OpenFile
  private let worker: Worker
  private var waiting: [(Failure?) -> Void] = []
  private var isSyncing = false
  private var syncedChangeCount = 0

  init(store: Store, path: String, loop: EventLoop) throws {
    self.store = store
    self.loop = loop
    log = try OpenFile(reading: path + "-wal")
    worker = try Worker()
    try Files.syncFolder(path.parentPath)
  }

  var isIdle: Bool { waiting.isEmpty && !isSyncing }

  func afterSync(_ handler: @escaping (Failure?) -> Void) {
    waiting.append(handler)
  }

  /// Called after each batch of events.
  func startIfNeeded() {
    guard !isSyncing, !waiting.isEmpty || abs(store.changeCount - syncedChangeCount) > Self.mostUnsyncedChanges else {
      return
    }
    let batch = waiting
    (waiting, isSyncing, syncedChangeCount) = ([], true, store.changeCount)
    let synced = loop.callback { (failure: Failure?) in for handler in batch { handler(failure) } }
    let finished = loop.callback { [unowned self] (isLogTooLong: Bool) in
      if isLogTooLong { try? store.checkpoint() }
      isSyncing = false
    }
    worker.run { [log] in
      synced(Failure.catching(log.sync))
      finished(log.size > 4 << 20)
    }
  }
}
