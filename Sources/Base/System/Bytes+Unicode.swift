internal import Glibc
internal import PopcueBasics

extension [UInt8] {
  /// The encoding that a byte order mark at the start names, unless that is UTF-8.
  package var markedEncoding: String? {
    if starts(with: [0xFF, 0xFE, 0, 0]) || starts(with: [0, 0, 0xFE, 0xFF]) { return "UTF-32" }
    return starts(with: [0xFF, 0xFE]) || starts(with: [0xFE, 0xFF]) ? "UTF-16" : nil
  }

  /// A whole text file as UTF-8. A file with no byte order mark is taken to be that already.
  package func asUTF8() throws -> [UInt8] {
    guard let encoding = markedEncoding else { return self }
    guard let converter = iconv_open("UTF-8", encoding), Int(bitPattern: converter) != -1 else {
      throw Failure(.unavailable, tr("this system cannot convert \(encoding). Save the file as UTF-8."))
    }
    defer { iconv_close(converter) }
    return try withUnsafeBytes { source in
      try [UInt8](unsafeUninitializedCapacity: 2 * count) { result, length in
        var input = UnsafeMutablePointer(mutating: source.baseAddress?.assumingMemoryBound(to: CChar.self))
        var output = UnsafeMutableRawPointer(result.baseAddress)?.assumingMemoryBound(to: CChar.self)
        var (inputLeft, room) = (source.count, result.count)
        let status = iconv(converter, &input, &inputLeft, &output, &room)
        try require(status >= 0, tr("the file looks like \(encoding), but is damaged or is not text"))
        length = result.count - room
      }
    }
  }
}
