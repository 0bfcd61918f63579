internal import FoundationEssentials
internal import PopcueModel

extension [UInt8] {
  /// It starts as UTF-16 or UTF-32 does.
  var isWideText: Bool { prefix(2).contains(0) || starts(with: [0xFE, 0xFF]) || starts(with: [0xFF, 0xFE]) }

  /// A text file as UTF-8. Without a byte order mark, the zeros around a first ASCII character tell the encoding.
  package func asUTF8() throws -> [UInt8] {
    guard isWideText else { return self }
    let isBigEndian = first == 0 || starts(with: [0xFE, 0xFF])
    let width = (isBigEndian ? self : Array(dropFirst(2).prefix(2))).starts(with: [0, 0]) ? 4 : 2
    let encoding: String.Encoding =
      width == 4
      ? (isBigEndian ? .utf32BigEndian : .utf32LittleEndian) : (isBigEndian ? .utf16BigEndian : .utf16LittleEndian)
    guard count.isMultiple(of: width), let text = String(data: Data(self), encoding: encoding) else {
      throw Failure(.invalid, "the file looks like UTF-\(width * 8), but is damaged or is not text")
    }
    return Array(text.utf8)
  }
}
