internal import PopcueDesktop
internal import PopcueModel
internal import PopcueSystem

/// Decodes and encodes an import's items on the worker, one slice ahead of the loop.
final class ImportSpool {
  struct Slice: Sendable {
    var items: [ImportItem] = []
    var isLast: Bool = false
  }

  /// Only the worker touches it.
  private final class Tape: @unchecked Sendable {
    var reader: CBORReader
    var kept: [UInt8] = []

    init(_ bytes: [UInt8]) { reader = CBORReader(bytes) }

    func readSlice() throws -> Slice {
      var items: [ImportItem] = []
      while items.count < 1000, !reader.isAtEnd { items.append(try ImportItem(reader.next(), strict: false)) }
      return Slice(items: items, isLast: reader.isAtEnd)
    }
  }

  private let tape: Tape
  private let worker: Worker
  private let loop: EventLoop
  private var ready: Result<Slice, Failure>?
  private var waiting: ((Result<Slice, Failure>) -> Void)?

  init(_ bytes: [UInt8], worker: Worker, loop: EventLoop) {
    (tape, self.worker, self.loop) = (Tape(bytes), worker, loop)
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
    worker.run { [tape] in for item in items { tape.kept += item.value.cbor } }
  }

  /// Goes on to read the items that were kept, once they are on the disk at `path` if that is given.
  func rewind(savingTo path: String?, then done: @escaping (Failure?) -> Void) {
    let saved = loop.callback(done)
    worker.run { [tape] in
      let failure = Failure.catching { try path.map { try Files.replace($0, with: tape.kept, durably: true) } }
      if failure != nil, let path { Files.remove(path) }
      (tape.reader, tape.kept) = (CBORReader(tape.kept), [])
      saved(failure)
    }
    readAhead()
  }

  func close() {
    worker.run { [tape] in
      (tape.reader, tape.kept) = (CBORReader([]), [])
      ThisProcess.returnUnusedMemory()
    }
  }

  private func readAhead() {
    let arrived = loop.callback { [self] (slice: Result<Slice, Failure>) in
      ready = slice
      if let handler = waiting.take() { next(then: handler) }
    }
    worker.run { [tape] in arrived(Result(catching: tape.readSlice).mapError(Failure.init)) }
  }
}
