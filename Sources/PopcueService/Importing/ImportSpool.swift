internal import PopcueDesktop
internal import PopcueModel
internal import PopcueSystem

/// Reads, decodes and encodes the items of an import on the worker, one slice ahead of the loop.
final class ImportSpool {
  struct Slice: Sendable {
    var items: [ImportItem] = []
    var isLast: Bool = false
  }

  /// Only the worker touches it.
  private final class Tape: @unchecked Sendable {
    var open: (@Sendable () throws -> OpenFile)?
    var reader = CBORReader([])
    var kept: [UInt8] = []
    var sliceSize = ImportSpool.itemsToCheck

    func readSlice() throws -> Slice {
      if let file = try open.take()?() {
        reader = CBORReader(try file.readAll(limit: Limits.importBytes, from: 0))
        // Checking adds to each item.
        kept.reserveCapacity(2 * reader.remainingCount)
      }
      let end = reader.remainingCount - sliceSize * ImportSpool.usualItemBytes
      var items: [ImportItem] = []
      items.reserveCapacity(min(sliceSize, reader.remainingCount / 32))
      while items.count < sliceSize, !reader.isAtEnd, reader.remainingCount > end {
        items.append(try ImportItem(from: &reader))
      }
      return Slice(items: items, isLast: reader.isAtEnd)
    }
  }

  private static let itemsToCheck = 2000
  /// Each commit writes most of the index of dates again, and a turn that stores can end early for a reminder.
  private static let itemsToStore = 6000
  /// A slice of larger items has fewer.
  private static let usualItemBytes = 256

  private let tape = Tape()
  private let worker: Worker
  private let loop: EventLoop
  private var ready: Result<Slice, Failure>?
  private var waiting: ((Result<Slice, Failure>) -> Void)?

  init(worker: Worker, loop: EventLoop, reading open: @escaping @Sendable () throws -> OpenFile) {
    self.worker = worker
    self.loop = loop
    tape.open = open
    readAhead()
  }

  func next(then handler: @escaping (Result<Slice, Failure>) -> Void) {
    guard let slice = ready.take() else {
      waiting = handler
      return
    }
    if (try? slice.get().isLast) == false { readAhead() }
    handler(slice)
  }

  func keep(_ items: [ImportItem]) {
    worker.run { [tape] in for item in items { item.encode(into: &tape.kept) } }
  }

  func enlargeSlicesForStoring() {
    worker.run { [tape] in tape.sliceSize = Self.itemsToStore }
  }

  /// Goes on to read the items that were kept, once they are on the disk at `path` if that is given.
  func rewind(savingTo path: String?, then done: @escaping (Failure?) -> Void) {
    let saved = loop.callback(done)
    worker.run { [tape] in
      let failure = Failure.catching {
        guard let path else { return }
        try Files.makeFolder(path.parentPath)
        try Files.replace(path, with: tape.kept, durably: true)
      }
      if failure != nil, let path { Files.remove(path) }
      tape.reader = CBORReader(tape.kept)
      tape.kept = []
      saved(failure)
    }
    readAhead()
  }

  func close(returningMemory: Bool) {
    // The last slice is in the worker's heap, and the loop lets go of it only after this.
    let closed = loop.callback { [worker] (_: Void) in worker.run(ThisProcess.returnUnusedMemory) }
    worker.run { [tape] in
      tape.reader = CBORReader([])
      tape.kept = []
      if returningMemory { closed(()) }
    }
  }

  private func readAhead() {
    let arrived = loop.callback { [self] (slice: Result<Slice, Failure>) in
      ready = slice
      if let handler = waiting.take() { next(then: handler) }
    }
    worker.run { [tape] in arrived(Result.of(tape.readSlice)) }
  }
}
