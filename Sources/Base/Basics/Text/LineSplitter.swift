/// Cuts a stream into lines. It keeps at most `limit` bytes of an unfinished line.
package struct LineSplitter: Sendable {
  package enum Line: Equatable, Sendable {
    case whole([UInt8])
    /// The start of a line that is over the limit. It is returned once, as soon as the limit is passed, and the rest of
    /// the line is skipped.
    case tooLong(start: [UInt8])
  }

  private static let keptStart = 200

  private let limit: Int
  private var partial: [UInt8] = []
  /// How many bytes of an overlong line have been skipped so far. `nil` unless a line is being skipped.
  package private(set) var skippedCount: Int?

  package init(limit: Int) {
    self.limit = limit
  }

  /// Takes the next bytes of the stream, and returns the lines that they complete.
  package mutating func take(_ chunk: [UInt8]) -> [Line] {
    var lines: [Line] = []
    let pieces = chunk.split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false)
    for (index, piece) in pieces.enumerated() {
      if let count = skippedCount {
        skippedCount = count + piece.count
      } else {
        partial += piece
      }
      if partial.count > limit {
        lines.append(.tooLong(start: Array(partial.prefix(Self.keptStart))))
        skippedCount = partial.count
        partial = []
      }
      if index < pieces.count - 1 { lines += endLine() }
    }
    return lines
  }

  /// Ends the current line and returns it, unless it is blank. Call this at the end of the stream, whose last line may
  /// lack its line break.
  package mutating func endLine() -> [Line] {
    defer {
      partial = []
      skippedCount = nil
    }
    return partial.contains { $0 > 0x20 } ? [.whole(partial)] : []
  }
}
