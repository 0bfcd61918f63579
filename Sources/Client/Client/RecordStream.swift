internal import Glibc
package import PopcueBasics
package import PopcueSystem

/// Records over a private stream, as a line of JSON each.
package final class RecordStream<Incoming: Record> {
  private let file: OpenFile
  /// The other end is a program of ours.
  private var splitter = LineSplitter(limit: .max)

  package init(_ file: OpenFile) {
    self.file = file
  }

  package var descriptor: Int32 { file.descriptor }

  /// The records that one read completes, or `nil` once the other end has gone.
  package func read() throws -> [Incoming]? {
    guard let chunk = try? file.read(), !chunk.isEmpty else { return nil }
    return try splitter.take(chunk).compactMap { line in
      guard case .whole(let bytes) = line else { return nil }
      return try Incoming(Value(json: bytes), strict: false)
    }
  }

  /// Blocks until there is a record, and returns the latest.
  package func readFirst() throws -> Incoming? {
    while let records = try read() { if let record = records.last { return record } }
    return nil
  }

  /// If the other end has gone, the next read says so.
  package func write(_ record: some Record) {
    var rest = record.value.jsonLine[...]
    while !rest.isEmpty,
      let count = try? systemCall(
        tr("cannot write"), { rest.withUnsafeBytes { send(descriptor, $0.baseAddress, $0.count, Int32(MSG_NOSIGNAL)) } }
      )
    {
      rest = rest.dropFirst(count)
    }
  }
}
