internal import PopcueBus
internal import PopcueDesktop
internal import PopcueModel
internal import PopcueScheduler
internal import PopcueStore
internal import PopcueSystem
internal import PopcueWire

/// Stores a file of parcels, all or none, in slices short enough not to hold up a reminder.
///
/// Every parcel is checked before any is stored. The checked parcels are then written to the inbox, which is the
/// moment of no return: if the service dies while storing them, its next run finds them there.
final class Intake {
  private static let sliceSize = 200

  /// The file in the inbox that holds the parcels, once there is one.
  private(set) var inboxFile: String?
  private unowned let service: Service
  private let finished: (Result<Int, Failure>) -> Void
  private var reader: CBORReader
  private var checked: [UInt8] = []
  private var copiedFolders: [String] = []
  private var newRequests: [String: Int] = [:]
  private var requestCount = 0
  private var pause: EventLoop.Source?

  init(_ bytes: [UInt8], inboxFile: String?, service: Service, finished: @escaping (Result<Int, Failure>) -> Void) {
    (reader, self.inboxFile, self.service, self.finished) = (CBORReader(bytes), inboxFile, service, finished)
  }

  func start() {
    next(checkSlice)
  }

  private func next(_ step: @escaping () throws -> Void) {
    pause = service.loop.after(.zero) { [unowned self] in
      if let failure = Failure.catching(step) { end(.failure(failure)) }
    }
  }

  private func readSlice() throws -> [Parcel] {
    var parcels: [Parcel] = []
    while parcels.count < Self.sliceSize, !reader.isAtEnd { parcels.append(try Parcel(reader.next(), strict: false)) }
    return parcels
  }

  private func checkSlice() throws {
    var parcels = try readSlice()
    try service.turn { scheduler in
      for index in parcels.indices {
        do { try check(&parcels[index], with: scheduler) } catch {
          throw parcels[index].line == 0 ? error : Failure(error).at("line \(parcels[index].line)")
        }
      }
    }
    let withFiles = parcels.indices.filter { parcels[$0].pending?.request.content.files.isEmpty == false }
    guard !withFiles.isEmpty else { return keep(parcels) }
    service.copyFiles(of: withFiles.compactMap { parcels[$0].pending?.request }) { [unowned self] result in
      next { [unowned self] in
        for (index, request) in zip(withFiles, try result.get()) { parcels[index].pending?.request = request }
        copiedFolders += parcels.compactMap { $0.pending?.request.fileFolder }
        keep(parcels)
      }
    }
  }

  private func check(_ parcel: inout Parcel, with scheduler: Scheduler) throws {
    parcel.pending?.request.fileFolder = nil
    try scheduler.prepare(&parcel)
    guard let pending = parcel.pending else { return }
    try pending.request.content.requireSendableHints()
    requestCount += 1
    guard try scheduler.needsRoom(pending) else { return }
    newRequests[pending.key.app, default: 0] += 1
    try scheduler.checkRoom(for: newRequests[pending.key.app] ?? 1, in: pending.key.app)
  }

  private func keep(_ parcels: [Parcel]) {
    let isOnlySlice = checked.isEmpty
    for parcel in parcels { checked += parcel.value.cbor }
    guard reader.isAtEnd else { return next(checkSlice) }
    let bytes = checked
    (reader, checked) = (CBORReader(bytes), [])
    // One slice is one transaction, which is all or nothing by itself.
    guard !isOnlySlice, inboxFile == nil else { return next(storeSlice) }
    let path = service.host.folder.newInboxFile()
    inboxFile = path
    let written = service.loop.callback { [unowned self] (failure: Failure?) in
      guard let failure else { return next(storeSlice) }
      Files.remove(path)
      inboxFile = nil
      end(.failure(failure))
    }
    service.fileWorker.run { written(Failure.catching { try Files.replace(path, with: bytes, durably: true) }) }
  }

  private func storeSlice() throws {
    let parcels = try readSlice()
    try service.turn { scheduler in for parcel in parcels { try scheduler.unpack(parcel) } }
    copiedFolders = []
    guard reader.isAtEnd else { return next(storeSlice) }
    service.syncs.afterSync { [unowned self] failure in end(failure.map { .failure($0) } ?? .success(requestCount)) }
  }

  private func end(_ result: Result<Int, Failure>) {
    (reader, checked) = (CBORReader([]), [])
    if case .failure = result, inboxFile == nil { service.removeFolders(copiedFolders) }
    finished(result)
  }
}
