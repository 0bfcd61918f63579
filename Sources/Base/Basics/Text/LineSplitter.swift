/// Cuts a stream into lines, holding no more than one line's limit of it.
package struct LineSplitter: Sendable {
  package enum Line: Equatable, Sendable {
    case whole([UInt8])
    /// Given once, as soon as the limit is passed, with how it starts. The rest of that line is skipped.
    case tooLong(start: [UInt8])
  }

  private static let keptStart = 200

  private let limit: Int
  private var partial: [UInt8] = []
  /// How much has gone by of a line that is too long, while it lasts.
  package private(set) var skippedCount: Int?

  package init(limit: Int) {
    self.limit = limit
  }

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

  /// At the end of the stream too, whose last line may lack its break. A blank line is none.
  package mutating func endLine() -> [Line] {
    defer {
      partial = []
      skippedCount = nil
    }
    return partial.contains { $0 > 0x20 } ? [.whole(partial)] : []
  }
}
