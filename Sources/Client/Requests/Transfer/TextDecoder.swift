internal import PopcueBasics

/// Turns a text file into UTF-8 as it is read. Without a byte order mark, the zeros around a first ASCII character
/// tell the encoding.
struct TextDecoder {
  private var encoding: (width: Int, isBigEndian: Bool)?
  /// The start of a character, or of the file until its encoding is known.
  private var rest: [UInt8] = []

  mutating func take(_ chunk: [UInt8], isLast: Bool) throws -> [UInt8] {
    if encoding?.width == 1 { return chunk }
    rest += chunk
    guard encoding != nil || rest.count >= 4 || isLast else { return [] }
    let (width, isBigEndian) = encoding ?? Self.encoding(of: rest)
    encoding = (width, isBigEndian)
    guard width > 1 else { return rest }
    var units = stride(from: 0, through: rest.count - width, by: width).map { start in
      (0..<width).reduce(UInt32(0)) { $0 << 8 | UInt32(rest[start + (isBigEndian ? $1 : width - 1 - $1)]) }
    }
    if width == 2, let last = units.last, UTF16.isLeadSurrogate(UInt16(last)) { units.removeLast() }
    rest.removeFirst(units.count * width)
    let text =
      width == 4
      ? String(validating: units, as: UTF32.self) : String(validating: units.map(UInt16.init), as: UTF16.self)
    guard rest.isEmpty || !isLast, let text else {
      throw Failure(.invalid, "the file looks like UTF-\(width * 8), but is damaged or is not text")
    }
    return Array(text.utf8)
  }

  private static func encoding(of start: [UInt8]) -> (width: Int, isBigEndian: Bool) {
    guard start.prefix(2).contains(0) || start.starts(with: [0xFE, 0xFF]) || start.starts(with: [0xFF, 0xFE]) else {
      return (1, false)
    }
    let isBigEndian = start.first == 0 || start.starts(with: [0xFE, 0xFF])
    return (start.dropFirst(isBigEndian ? 0 : 2).starts(with: [0, 0]) ? 4 : 2, isBigEndian)
  }
}

extension [UInt8] {
  /// A whole text file as UTF-8.
  package func asUTF8() throws -> [UInt8] {
    var decoder = TextDecoder()
    return try decoder.take(self, isLast: true)
  }
}
