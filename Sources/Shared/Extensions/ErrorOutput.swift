internal import PopcueBasics

/// The end of what an extension has written to its standard error.
struct ErrorOutput {
  /// Enough to reach back over a stack trace.
  private static let keptBytes = 32 << 10
  private static let lineBytes = 400
  private static let crashLabels: Set<String> = [
    "Fatal error", "Precondition failed", "Assertion failed", "*** Program crashed",
  ]

  /// Of all that it has written, in bytes.
  private(set) var count: Int = 0
  private var tail: [UInt8] = []

  mutating func append(_ chunk: [UInt8]) {
    count += chunk.count
    tail += chunk
    if tail.count > 2 * Self.keptBytes { tail.removeFirst(tail.count - Self.keptBytes) }
  }

  /// Its last line or, since Swift follows that with a stack trace, the one that says why a Swift program crashed.
  var lastWords: String? {
    let lines = String(decoding: tail, as: UTF8.self).trimmed.pieces(separatedBy: "\n")
    let crash = lines.first { $0.pieces(separatedBy: ":").contains { Self.crashLabels.contains($0.trimmed) } }
    return (crash ?? lines.last)?.shortened(toBytes: Self.lineBytes).nonEmpty
  }
}
