package import PopcueBasics
internal import PopcueSystem

/// The JSON objects of a file or a pipe, read as they come: one on each line, each over several lines, or in an array.
package struct JSONFile {
  package struct Object: Sendable {
    /// The line on which it starts.
    package let line: Int
    package let value: Value
  }

  /// What may stand between objects. Files that were joined together each bring their own byte order mark.
  private static let fillers = Array(" \t\r\n,\u{1E}\u{1A}\u{FEFF}".utf8)

  private var reader: JSONReader
  /// The line on which an array began that is still open.
  private var arrayLine: Int?

  package init(_ source: ByteSource) {
    reader = JSONReader(source)
  }

  /// A failure names its line. After one, call ``skipFaultyObject(withinBytes:)`` to go on.
  package mutating func nextObject(within limit: JSONLimit, members: [String: JSONLimit] = [:]) throws -> Object? {
    guard try findObject() else { return nil }
    let line = reader.source.line
    do {
      return Object(line: line, value: try reader.value(within: limit, members: members))
    } catch let failure as Failure {
      throw failure.at(tr("line \(failure == JSONReader.unclosedString ? reader.source.line : line)"))
    }
  }

  /// Has the next object end with its line if `last` did, so that one that is cut short does not swallow its neighbour.
  mutating func expectLayout(of last: Object) {
    reader.expectsOneObjectALine = reader.source.line == last.line
  }

  /// Moves on to the next object. Returns false if that is more than `limit` bytes away.
  mutating func skipFaultyObject(withinBytes limit: Int) throws -> Bool {
    guard try reader.skipFaultyObject(withinBytes: limit) else { return false }
    // The skipping may have passed the end of an array.
    if arrayLine != nil, try reader.source.peek() == nil { arrayLine = nil }
    return true
  }

  /// Returns false at the end of the file.
  private mutating func findObject() throws -> Bool {
    while let byte = try reader.source.peek() {
      switch Unicode.Scalar(byte) {
      case "{": return true
      case "[" where arrayLine == nil: arrayLine = reader.source.line
      case "]" where arrayLine != nil: arrayLine = nil
      case _ where Self.fillers.contains(byte): break
      default: throw strayText.at(tr("line \(reader.source.line)"))
      }
      _ = try reader.source.take()
    }
    guard let line = arrayLine.take() else { return false }
    throw Failure(.invalid, tr("the array is never closed. Is the file cut short?")).at(tr("line \(line)"))
  }

  private var strayText: Failure {
    let start = reader.source.upcoming.prefix(40).prefix { $0 != UInt8(ascii: "\n") }
    guard !start.contains(0) else { return JSONReader.notUTF8 }
    return Failure(
      .invalid, tr("expected a JSON object, found \(String(decoding: start, as: UTF8.self).trimmed.quoted)"))
  }
}

extension ByteSource {
  /// The text of a file as UTF-8. `progress` gets the number of bytes read so far, and may throw to end the reading.
  ///
  /// A file in UTF-16 or UTF-32 is converted as a whole, and may hold `limit` bytes.
  init(reading file: OpenFile, limit: Int, progress: @escaping (Int) throws -> Void = { _ in }) throws {
    var chunk = try file.read()
    guard chunk.markedEncoding == nil else {
      chunk += try file.readAll(limit: limit)
      try progress(chunk.count)
      self.init(try chunk.asUTF8())
      return
    }
    var count = chunk.count
    try progress(count)
    self.init(chunk) {
      let chunk = try file.read()
      count += chunk.count
      try progress(count)
      return chunk
    }
  }
}
