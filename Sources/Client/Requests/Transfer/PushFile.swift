package import PopcueBasics
package import PopcueModel
internal import PopcueSystem

/// Cuts a file or a pipe into APNs payloads as they come: one on each line, or each over several.
package struct PushFile {
  package typealias Payload = Result<Request, Failure>

  private enum Place {
    case between
    case inObject(depth: Int)
    case inString(depth: Int, isEscaped: Bool)
    /// After a fault, until a line starts with a brace.
    case lost
  }

  /// Spaces and UTF-32 make a file larger than the payload in it.
  private static let mostBytes = 4 * Limits.userInfoBytes
  private static let tooLarge = Failure(.overLimit, "the payload is over the limit of \(Limits.userInfoBytes) bytes")
  /// With a byte order mark's.
  private static let fillers = Array(" \t\r\n,[]\u{1E}\u{1A}\u{FEFF}".utf8)

  private var place: Place = .between
  private var bytes: [UInt8] = []
  private var line = 1
  private var startLine = 1
  private var previous = UInt8(ascii: "\n")
  /// The last payload was on one line, so this one should be too.
  private var isOneALine = false

  /// `-` is standard input. Only a payload that is too large, or what `body` throws, ends the reading early.
  package static func read(_ path: String, _ body: (Payload) throws -> Void) throws {
    let file = try path == "-" ? OpenFile.standardInput() : OpenFile(reading: path)
    var reader = PushFile()
    var count = 0
    var decoder = TextDecoder()
    while true {
      let chunk = try file.read()
      let payloads = reader.take(try decoder.take(chunk, isLast: chunk.isEmpty))
      for payload in payloads + (chunk.isEmpty ? reader.finish() : []) {
        count += 1
        try body(payload)
      }
      if reader.isOverLimit { throw tooLarge.at("line \(reader.startLine)") }
      guard !chunk.isEmpty else { return try require(count > 0, "expected a payload, found none") }
    }
  }

  var isOverLimit: Bool { bytes.count > Self.mostBytes }

  mutating func take(_ chunk: [UInt8]) -> [Payload] {
    var payloads: [Payload] = []
    for byte in chunk where !isOverLimit {
      if byte == UInt8(ascii: "{"), Self.endsLine(previous), startsAfresh { payloads += finish() }
      bytes.append(byte)
      if let payload = advance(by: byte) { payloads.append(payload) }
      if Self.endsLine(byte), !(byte == UInt8(ascii: "\n") && previous == UInt8(ascii: "\r")) { line += 1 }
      previous = byte
    }
    return payloads
  }

  mutating func finish() -> [Payload] {
    defer { place = .between }
    switch place {
    case .between, .lost: return []
    case .inObject, .inString: return [fault("not valid JSON (the object is never closed)")]
    }
  }

  /// Whether a brace at the start of this line begins a payload, whatever has come before.
  private var startsAfresh: Bool {
    guard case .inObject = place, !isOneALine else { return true }
    return !":[,".utf8.contains(bytes.last { $0 > 0x20 } ?? 0)
  }

  private mutating func advance(by byte: UInt8) -> Payload? {
    switch (place, Unicode.Scalar(byte)) {
    case (.between, "{"):
      bytes = [byte]
      startLine = line
      place = .inObject(depth: 1)
    case (.between, _) where !Self.fillers.contains(byte):
      startLine = line
      return fault("expected a JSON object")
    case (.inObject(1), "}"):
      place = .between
      isOneALine = line == startLine
      return Result { try Request(pushPayload: JSONItems.Item(line: startLine, bytes: bytes[...]).payload()) }
        .mapError { Failure($0).at("line \(startLine)") }
    case (.inObject(let depth), "{"): place = .inObject(depth: depth + 1)
    case (.inObject(let depth), "}"): place = .inObject(depth: depth - 1)
    case (.inObject(let depth), "\""): place = .inString(depth: depth, isEscaped: false)
    case (.inString, "\n"): return fault("not valid JSON (a string is never closed)")
    case (.inString(let depth, false), "\""): place = .inObject(depth: depth)
    case (.inString(let depth, let isEscaped), let scalar):
      place = .inString(depth: depth, isEscaped: !isEscaped && scalar == "\\")
    case (.between, _), (.inObject, _), (.lost, _): break
    }
    return nil
  }

  private mutating func fault(_ text: String) -> Payload {
    place = .lost
    return .failure(Failure(.invalid, "line \(startLine): \(text)"))
  }

  private static func endsLine(_ byte: UInt8) -> Bool { byte == UInt8(ascii: "\n") || byte == UInt8(ascii: "\r") }
}
