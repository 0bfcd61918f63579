internal import PopcueBasics
package import PopcueSystem

extension String {
  /// The file of this name, or standard input for `-`. A pipe has no size, so its reader has to keep to the limit.
  package func openAsFile(limit: Int) throws -> OpenFile {
    let file = try self == "-" ? OpenFile.standardInput() : OpenFile(reading: self)
    try Limits.check(count: file.size, tr("too many bytes in \(self == "-" ? file.name : quoted)"), atMost: limit)
    return file
  }

  /// Its contents.
  package func readAsFile(limit: Int) throws -> [UInt8] {
    try openAsFile(limit: limit).readAll(limit: limit)
  }

  /// The same as text, without a byte order mark.
  package func readAsText(limit: Int) throws -> String {
    let text = String(decoding: try readAsFile(limit: limit).asUTF8(), as: UTF8.self)
    return text.removingPrefix("\u{FEFF}") ?? text
  }
}
