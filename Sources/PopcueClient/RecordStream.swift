internal import Glibc
package import PopcueModel
package import PopcueSystem

/// Records over a private stream, as a line of JSON each.
package final class RecordStream<Incoming: Record> {
  private let file: OpenFile
  private var buffer: [UInt8] = []

  package init(_ file: OpenFile) {
    self.file = file
  }

  package var descriptor: Int32 { file.descriptor }

  /// The records that one read completes, or `nil` once the other end has gone.
  package func read() throws -> [Incoming]? {
    guard let chunk = try? file.read(), !chunk.isEmpty else { return nil }
    buffer += chunk
    guard chunk.contains(UInt8(ascii: "\n")) else { return [] }
    let lines = buffer.split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false)
    buffer = Array(lines.last ?? [])
    return try lines.dropLast().map { try Incoming(Value(json: $0), strict: false) }
  }

  /// Blocks until there is a record, and returns the latest.
  package func readFirst() throws -> Incoming? {
    while let records = try read() { if let record = records.last { return record } }
    return nil
  }

  /// If the other end has gone, the next read says so.
  package func write(_ record: some Record) {
    var rest = Array((record.value.json + "\n").utf8)[...]
    while !rest.isEmpty,
      let count = try? systemCall(
        "write", { rest.withUnsafeBytes { send(descriptor, $0.baseAddress, $0.count, Int32(MSG_NOSIGNAL)) } })
    {
      rest = rest.dropFirst(count)
    }
  }
}
