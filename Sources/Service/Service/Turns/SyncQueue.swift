internal import Dispatch
internal import PopcueBasics
internal import PopcueDesktop
internal import PopcueSystem

/// Holds work back until the commits in one log are on the disk. All the work that waits at once shares one sync.
///
/// A failure is final for the queue, since after a failed sync the kernel may drop the pages and report success the
/// next time.
final class SyncQueue {
  /// SQLite holds no lock on its log, so this second descriptor for the log does no harm.
  let log: OpenFile
  private let loop: EventLoop
  private let worker: DispatchQueue
  private var waiting: [(Failure?) -> Void] = []
  private var isSyncing = false
  private var hasSyncedFolder = false
  private var failure: Failure?

  init(logPath: String, loop: EventLoop, worker: DispatchQueue) throws {
    log = try OpenFile(logPath, flags: 0)
    self.loop = loop
    self.worker = worker
  }

  var isIdle: Bool { waiting.isEmpty && !isSyncing }
  var isReadyToStart: Bool { !waiting.isEmpty && !isSyncing }

  func afterSync(_ handler: @escaping (Failure?) -> Void) {
    waiting.append(handler)
  }

  /// Starts one sync for all the waiting handlers. `vet` sees the result first, and may turn it into a failure.
  func start(vet: @escaping (Failure?) -> Failure?) {
    let batch = waiting
    waiting = []
    isSyncing = true
    let synced = loop.callback { [self] (result: Failure?) in
      isSyncing = false
      let outcome = failure ?? vet(result)
      if let outcome { fail(outcome) }
      for handler in batch { handler(outcome) }
    }
    let folder = hasSyncedFolder ? nil : log.name.parentPath
    hasSyncedFolder = true
    worker.async { [log] in
      synced(
        Failure.catching {
          try folder.map(Files.syncFolder)
          try log.sync()
        })
    }
  }

  /// Fails the waiting handlers, and every later sync.
  func fail(_ reason: Failure) {
    failure = reason
    let batch = waiting
    waiting = []
    for handler in batch { handler(reason) }
  }
}
