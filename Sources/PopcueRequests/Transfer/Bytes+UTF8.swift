internal import PopcueModel

extension [UInt8] {
  /// It starts as UTF-16 or UTF-32 does.
  var isWideText: Bool { prefix(2).contains(0) || starts(with: [0xFE, 0xFF]) || starts(with: [0xFF, 0xFE]) }

  /// A text file as UTF-8. Without a byte order mark, the zeros around a first ASCII character tell the encoding.
  package func asUTF8() throws -> [UInt8] {
    guard isWideText else { return self }
    let isBigEndian = first == 0 || starts(with: [0xFE, 0xFF])
    let width = (isBigEndian ? self : Array(dropFirst(2).prefix(2))).starts(with: [0, 0]) ? 4 : 2
    let units = stride(from: 0, through: count - width, by: width).lazy.map { start in
      (0..<width).reduce(UInt32(0)) { $0 << 8 | UInt32(self[start + (isBigEndian ? $1 : width - 1 - $1)]) }
    }
    let text =
      width == 4
      ? String(validating: units, as: UTF32.self) : String(validating: units.map(UInt16.init), as: UTF16.self)
    guard count.isMultiple(of: width), let text else {
      throw Failure(.invalid, "the file looks like UTF-\(width * 8), but is damaged or is not text")
    }
    return Array(text.utf8)
  }
}
