internal import PopcueModel
internal import PopcueSystem

extension String {
  /// The contents of the file of this name, or of standard input for `-`.
  package func readAsFile(limit: Int) throws -> [UInt8] {
    let file = try self == "-" ? OpenFile.standardInput() : OpenFile(reading: self)
    // A pipe has no size, so it is refused only once it has given too much.
    try Limits.check(count: file.size, "bytes in \(self == "-" ? file.name : quoted)", atMost: limit)
    return try file.readAll(limit: limit)
  }

  /// The same as text, without a byte order mark.
  package func readAsText(limit: Int) throws -> String {
    let text = String(decoding: try readAsFile(limit: limit).asUTF8(), as: UTF8.self)
    return text.removingPrefix("\u{FEFF}") ?? text
  }
}
