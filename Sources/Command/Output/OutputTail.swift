import PopcueBasics
import PopcueModel

/// The end of a program's output, however long that is.
struct OutputTail {
  /// Well within what a popup is given, so that the last line is among it.
  private static let shownBytes = 4 << 10

  private(set) var totalCount: Int = 0
  private let capacity: Int
  private var bytes: [UInt8] = []

  init(capacity: Int = Limits.bodyBytes) {
    self.capacity = capacity
  }

  mutating func append(_ chunk: [UInt8]) {
    totalCount += chunk.count
    bytes += chunk
    if bytes.count > 4 * capacity { bytes.removeFirst(bytes.count - capacity) }
  }

  /// `nil` if it is more than the capacity.
  var whole: String? { totalCount > capacity ? nil : String(decoding: bytes, as: UTF8.self) }

  /// As a terminal would have left them: without colour codes, and without what was written over.
  func lastLines(_ count: Int) -> String {
    var lines = String(decoding: bytes.suffix(capacity), as: UTF8.self).withoutTerminalCodes.pieces(separatedBy: "\n")
      .map { $0.pieces(separatedBy: "\r").last { !$0.isEmpty } ?? "" }
    while lines.last?.trimmed.isEmpty == true { lines.removeLast() }
    return lines.suffix(count).joined(separator: "\n").keepingEnd(toBytes: Self.shownBytes)
  }
}
