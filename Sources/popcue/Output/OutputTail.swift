import PopcueModel

/// The end of a program's output, however long that is.
struct OutputTail {
  static let cutMark: String = "[…]\n"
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
    var lines = String(decoding: Self.withoutEscapes(bytes.suffix(capacity)), as: UTF8.self).pieces(separatedBy: "\n")
      .map { $0.pieces(separatedBy: "\r").last { !$0.isEmpty } ?? "" }
    while lines.last?.trimmed.isEmpty == true { lines.removeLast() }
    var room = Self.shownBytes
    let fitting = lines.suffix(count).reversed().prefix { line in
      room -= line.utf8.count + 1
      return room >= 0
    }
    guard fitting.isEmpty, let last = lines.suffix(count).last else {
      return fitting.reversed().joined(separator: "\n")
    }
    return String(decoding: last.utf8.suffix(Self.shownBytes).drop(while: UTF8.isContinuation), as: UTF8.self)
  }

  private static func withoutEscapes(_ text: ArraySlice<UInt8>) -> [UInt8] {
    let escape: UInt8 = 0x1B
    var rest = text
    var kept: [UInt8] = []
    while let byte = rest.popFirst() {
      guard byte == escape else {
        kept.append(byte)
        continue
      }
      switch rest.first.map(Unicode.Scalar.init) {
      case "[":
        rest = rest.dropFirst().drop { (0x20...0x3F).contains($0) }.dropFirst()
      case "]":
        // A title or a link, up to a bell or to the escape that ends it.
        rest = rest.drop { ![0x07, escape, UInt8(ascii: "\n")].contains($0) }
        if rest.first == 0x07 { rest.removeFirst() }
      default:
        rest = rest.drop { (0x20...0x2F).contains($0) }.dropFirst()
      }
    }
    return kept
  }
}
