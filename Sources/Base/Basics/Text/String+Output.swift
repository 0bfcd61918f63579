// Text that a program wrote for a terminal.
extension String {
  package static let cutMark: String = "[…]\n"

  /// Cuts its start, between lines if one fits, and marks the cut.
  package func keepingEnd(toBytes limit: Int) -> String {
    guard utf8.count > limit else { return self }
    let end = utf8.suffix(limit - Self.cutMark.utf8.count).drop(while: UTF8.isContinuation)
    let lines = end.drop { $0 != UInt8(ascii: "\n") }.dropFirst()
    return Self.cutMark + String(decoding: lines.isEmpty ? end : lines, as: UTF8.self)
  }

  /// Without the sequences that colour and steer a terminal.
  package var withoutTerminalCodes: String {
    let escape: UInt8 = 0x1B
    var rest = Array(utf8)[...]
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
    return String(decoding: kept, as: UTF8.self)
  }
}
