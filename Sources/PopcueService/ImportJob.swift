internal import PopcueDesktop
internal import PopcueFiles
internal import PopcueModel
internal import PopcueScheduler
internal import PopcueStore
internal import PopcueSystem

/// Stores a file of items, all or none, in slices short enough not to hold up a reminder.
///
/// Every item is checked before any is stored. The checked items are then written to the inbox, which is the
/// moment of no return: if the service dies while storing them, its next run finds them there.
final class ImportJob {
  /// The file in the inbox that holds the items, once there is one.
  private(set) var inboxFile: String?
  private unowned let service: Service
  private let finished: (Result<Int, Failure>) -> Void
  private let spool: ImportSpool
  private var copiedFolders: [String] = []
  private var newRequests: [String: Int] = [:]
  private var requestCount = 0
  private var sliceCount = 0
  private var pause: EventLoop.Source?

  init(_ bytes: [UInt8], inboxFile: String?, service: Service, finished: @escaping (Result<Int, Failure>) -> Void) {
    spool = ImportSpool(bytes, worker: service.fileWorker, loop: service.loop)
    (self.inboxFile, self.service, self.finished) = (inboxFile, service, finished)
  }

  func start() {
    withNextSlice(check)
  }

  /// Lets the loop turn first.
  private func next(_ step: @escaping () throws -> Void) {
    pause = service.loop.after(.zero) { [unowned self] in
      if let failure = Failure.catching(step) { end(.failure(failure)) }
    }
  }

  private func withNextSlice(_ step: @escaping (ImportSpool.Slice) throws -> Void) {
    spool.next { [unowned self] slice in next { try step(slice.get()) } }
  }

  private func check(_ slice: ImportSpool.Slice) throws {
    var items = slice.items
    try service.turn { scheduler in
      for index in items.indices {
        do { try check(&items[index], with: scheduler) } catch {
          throw items[index].line == 0 ? error : Failure(error).at("line \(items[index].line)")
        }
      }
    }
    let withFiles = items.indices.filter { items[$0].pending?.request.content.files.isEmpty == false }
    guard !withFiles.isEmpty else { return keep(items, isLast: slice.isLast) }
    service.copyFiles(of: withFiles.compactMap { items[$0].pending?.request }) { [unowned self] result in
      next { [unowned self] in
        for (index, request) in zip(withFiles, try result.get()) { items[index].pending?.request = request }
        copiedFolders += items.compactMap { $0.pending?.request.fileFolder }
        keep(items, isLast: slice.isLast)
      }
    }
  }

  private func check(_ item: inout ImportItem, with scheduler: borrowing Events) throws {
    if let inboxFile, let request = item.pending?.request {
      let copies = request.fileFolder.map { "\(service.host.folder.files)/\($0)" }
      item.pending?.request.content.findCopies(in: copies ?? DataFolder.filesOfInboxFile(inboxFile))
    }
    item.pending?.request.fileFolder = nil
    try scheduler.prepare(&item)
    guard let pending = item.pending else { return }
    try pending.request.content.requireSendableHints()
    requestCount += 1
    guard try scheduler.needsRoom(pending) else { return }
    newRequests[pending.key.app, default: 0] += 1
    try scheduler.checkRoom(for: newRequests[pending.key.app] ?? 1, in: pending.key.app)
  }

  private func keep(_ items: [ImportItem], isLast: Bool) {
    spool.keep(items)
    sliceCount += 1
    guard isLast else { return withNextSlice(check) }
    // One slice is one transaction, which is all or nothing by itself.
    let journal = sliceCount > 1 && inboxFile == nil ? service.host.folder.newInboxFile() : nil
    spool.rewind(savingTo: journal) { [unowned self] failure in
      if let failure { return end(.failure(failure)) }
      inboxFile = inboxFile ?? journal
      withNextSlice(store)
    }
  }

  private func store(_ slice: ImportSpool.Slice) throws {
    try service.turn { scheduler in for item in slice.items { try scheduler.unpack(item) } }
    copiedFolders = []
    guard slice.isLast else { return withNextSlice(store) }
    service.syncs.afterSync { [unowned self] failure in end(failure.map { .failure($0) } ?? .success(requestCount)) }
  }

  private func end(_ result: Result<Int, Failure>) {
    (pause, newRequests) = (nil, [:])
    service.store.emptyCache()
    spool.close()
    if case .failure = result, inboxFile == nil { service.removeFolders(copiedFolders) }
    finished(result)
  }
}
