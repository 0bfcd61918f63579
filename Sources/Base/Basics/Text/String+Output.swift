// Text that a program wrote for a terminal.
extension String {
  package static let cutMark: String = "[…]\n"

  /// The end of the text, within `limit` bytes and after a ``cutMark``. The cut falls between lines if a whole line
  /// fits.
  package func keepingEnd(toBytes limit: Int) -> String {
    guard utf8.count > limit else { return self }
    let end = utf8.suffix(limit - Self.cutMark.utf8.count).drop(while: UTF8.isContinuation)
    let lines = end.drop { $0 != UInt8(ascii: "\n") }.dropFirst()
    return Self.cutMark + String(decoding: lines.isEmpty ? end : lines, as: UTF8.self)
  }

  /// The text without the escape sequences that set a terminal's colours or control it otherwise.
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
        // This sequence sets a title or a link, and ends at a bell or at the next escape.
        rest = rest.drop { ![0x07, escape, UInt8(ascii: "\n")].contains($0) }
        if rest.first == 0x07 { rest.removeFirst() }
      default:
        rest = rest.drop { (0x20...0x2F).contains($0) }.dropFirst()
      }
    }
    return String(decoding: kept, as: UTF8.self)
  }
}
