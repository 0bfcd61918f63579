internal import Dispatch
internal import PopcueBasics
internal import PopcueDesktop
internal import PopcueModel
internal import PopcueSystem

/// Reads and decodes the items of an import on the worker queue, one slice ahead of the loop. It holds no more
/// than that slice in memory.
final class ImportSpool {
  struct Slice: Sendable {
    var items: [ImportItem] = []
    var isLast: Bool = false
  }

  /// The spool's files and its place in them. Only the worker queue touches a tape.
  private final class Tape: @unchecked Sendable {
    var sliceSize: Int
    private var open: (@Sendable () throws -> OpenFile)?
    private var source: (file: OpenFile, offset: Int, size: Int)?
    private var reader = CBORReader([])
    private var kept: SpillBuffer
    private var keepingFailure: Failure?

    init(scratch: String, sliceSize: Int, reading open: @escaping @Sendable () throws -> OpenFile) {
      kept = SpillBuffer(spillingTo: scratch)
      self.sliceSize = sliceSize
      self.open = open
    }

    private var isRead: Bool { source.map { $0.offset >= $0.size } ?? true }

    func readSlice() throws -> Slice {
      if let file = try open.take()?() { start(reading: file) }
      var items: [ImportItem] = []
      var room = sliceSize * ImportSpool.usualItemBytes
      while items.count < sliceSize, room > 0, !(reader.isAtEnd && isRead) {
        var ahead = reader
        do {
          items.append(try ahead.next())
          room -= reader.remainingCount - ahead.remainingCount
          reader = ahead
        } catch {
          // The item may go on in the part of the file that has yet to be read.
          guard !isRead else { throw error }
          try readMore()
        }
      }
      return Slice(items: items, isLast: reader.isAtEnd && isRead)
    }

    func keep(_ bytes: [UInt8]) {
      keepingFailure = keepingFailure ?? Failure.catching { try kept.append(bytes) }
    }

    func rewind(savingTo path: String?) throws {
      start(reading: nil)
      if let keepingFailure { throw keepingFailure }
      if path == nil, let bytes = kept.takeFromMemory() { return reader.append(bytes) }
      start(reading: try path.map { try kept.take(as: $0) } ?? kept.take())
    }

    func close() {
      start(reading: nil)
      kept.discard()
    }

    private func start(reading file: OpenFile?) {
      source = file.map { ($0, 0, $0.size) }
      reader = CBORReader([])
    }

    private func readMore() throws {
      guard let (file, offset, size) = source else { return }
      let chunk = try file.read(upTo: min(size - offset, max(1 << 20, reader.remainingCount)), at: offset)
      source?.offset = chunk.isEmpty ? size : offset + chunk.count
      reader.append(chunk)
    }
  }

  /// Checking a slice is one turn, which a reminder may have to wait for. A synced line takes far longer than an item.
  static let itemsToCheck = 2000
  static let linesToCompare = 400
  /// The size of a slice while items are stored. It is larger since each commit writes most of the index of dates
  /// again, and a turn that stores can end early for a reminder.
  private static let itemsToStore = 6000
  /// A slice may take this many bytes for each item, so a slice of larger items holds fewer of them.
  private static let usualItemBytes = 256

  private let tape: Tape
  private let worker: DispatchQueue
  private let loop: EventLoop
  private var ready: Result<Slice, Failure>?
  private var waiting: ((Result<Slice, Failure>) -> Void)?

  init(
    scratch: String, sliceSize: Int, worker: DispatchQueue, loop: EventLoop,
    reading open: @escaping @Sendable () throws -> OpenFile
  ) {
    self.worker = worker
    self.loop = loop
    tape = Tape(scratch: scratch, sliceSize: sliceSize, reading: open)
    readAhead()
  }

  /// Passes `handler` the next slice, as soon as that has been read.
  func next(then handler: @escaping (Result<Slice, Failure>) -> Void) {
    guard let slice = ready.take() else {
      waiting = handler
      return
    }
    if (try? slice.get().isLast) == false { readAhead() }
    handler(slice)
  }

  /// Saves items, to be read again after `rewind`.
  func keep(_ items: [ImportItem]) {
    // The loop encodes them, since the worker is the busier of the two: it is decoding the next slice.
    worker.async { [tape, bytes = items.flatMap { $0.cbor }] in tape.keep(bytes) }
  }

  func enlargeSlicesForStoring() {
    worker.async { [tape] in tape.sliceSize = Self.itemsToStore }
  }

  /// Starts reading the items that were kept. With a `path`, they are first written durably to that file.
  func rewind(savingTo path: String?, then done: @escaping (Failure?) -> Void) {
    let saved = loop.callback(done)
    worker.async { [tape] in
      let failure = Failure.catching { try tape.rewind(savingTo: path) }
      if failure != nil, let path { Files.remove(path) }
      saved(failure)
    }
    readAhead()
  }

  func close(returningMemory: Bool) {
    // Memory is returned in a later round, since the last slice is in the worker's heap and the loop still holds it.
    let closed = loop.callback { [worker] (_: Void) in worker.async(execute: ThisProcess.returnUnusedMemory) }
    worker.async { [tape] in
      tape.close()
      if returningMemory { closed(()) }
    }
  }

  private func readAhead() {
    let arrived = loop.callback { [self] (slice: Result<Slice, Failure>) in
      ready = slice
      if let handler = waiting.take() { next(then: handler) }
    }
    worker.async { [tape] in arrived(Result.of(tape.readSlice)) }
  }
}
