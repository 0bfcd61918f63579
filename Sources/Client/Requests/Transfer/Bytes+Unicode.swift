internal import FoundationEssentials
internal import PopcueBasics

extension [UInt8] {
  /// A whole text file as UTF-8. A file with no byte order mark is taken to be that already.
  package func asUTF8() throws -> [UInt8] {
    guard let encoding = markedEncoding else { return self }
    let text = String(bytes: self, encoding: encoding)
    return Array(try text.required(tr("the file looks like UTF-16 or UTF-32, but is damaged or is not text")).utf8)
  }

  /// Whether a file that starts like this has to go through ``asUTF8()``.
  var needsConversion: Bool { markedEncoding != nil }

  /// The encoding that a byte order mark at the start names, unless that is UTF-8.
  fileprivate var markedEncoding: String.Encoding? {
    if starts(with: [0xFF, 0xFE, 0, 0]) || starts(with: [0, 0, 0xFE, 0xFF]) { return .utf32 }
    return starts(with: [0xFF, 0xFE]) || starts(with: [0xFE, 0xFF]) ? .utf16 : nil
  }
}
