/// The bytes of a text, taken one by one. The next chunk is read only when a byte of it is needed, so reading never
/// blocks on a pipe too soon.
package struct ByteSource {
  /// The number of the line that the next byte is on. Any of CR, LF and CRLF ends a line.
  package private(set) var line: Int = 1
  private var chunk: [UInt8]
  private var position = 0
  private var previous = UInt8(ascii: "\n")
  private var readChunk: (() throws -> [UInt8])?

  package init(_ bytes: [UInt8], thenReading readChunk: (() throws -> [UInt8])? = nil) {
    chunk = bytes
    self.readChunk = readChunk
  }

  package var isAtLineStart: Bool { previous == UInt8(ascii: "\n") || previous == UInt8(ascii: "\r") }

  /// The bytes that have been read and not yet taken, for a message to quote.
  package var upcoming: ArraySlice<UInt8> { chunk[position...] }

  /// The next byte, or `nil` at the end.
  package mutating func peek() throws -> UInt8? {
    if position == chunk.count, let readChunk {
      (chunk, position) = (try readChunk(), 0)
      if chunk.isEmpty { self.readChunk = nil }
    }
    return position < chunk.count ? chunk[position] : nil
  }

  /// Takes the next byte if `isWanted` holds for it.
  package mutating func take(if isWanted: (UInt8) -> Bool = { _ in true }) throws -> UInt8? {
    guard let byte = try peek(), isWanted(byte) else { return nil }
    if byte == UInt8(ascii: "\r") || (byte == UInt8(ascii: "\n") && previous != UInt8(ascii: "\r")) { line += 1 }
    previous = byte
    position += 1
    return byte
  }

  /// Takes the next byte if it is this character.
  package mutating func skip(_ character: Unicode.Scalar) throws -> Bool {
    try take { $0 == UInt8(ascii: character) } != nil
  }
}
