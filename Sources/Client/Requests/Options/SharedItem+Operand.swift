internal import PopcueBasics
internal import PopcueFiles
package import PopcueModel
internal import PopcueSystem

extension SharedItem {
  private static let pipedBytes = 50 << 20

  /// A file, a URL, or `-` for standard input.
  package init(operand: String) throws {
    guard operand != "-" else {
      self = try Self.piped(operand.readAsFile(limit: Self.pipedBytes))
      return
    }
    guard Files.exists(operand) || !operand.hasScheme || operand.hasPrefix("file://") else {
      self.init(url: operand)
      return
    }
    self.init(path: try operand.asPath())
    guard Files.exists(content) else {
      throw Failure(
        .badFile, tr("there is no file \(operand.quoted). A link begins as https:// does, and text follows --text."))
    }
    if !Files.isFolder(content) { _ = try OpenFile(regular: content, limit: .max) }
  }

  /// What is too long for a text, or is none, becomes a file.
  private static func piped(_ bytes: [UInt8]) throws -> SharedItem {
    try require(!bytes.isEmpty, tr("standard input is empty"))
    if let plain = try? bytes.asUTF8(), plain.count <= textBytes, !plain.contains(0),
      let text = String(validating: plain, as: UTF8.self)
    {
      let unmarked = text.removingPrefix("\u{FEFF}") ?? text
      return SharedItem(text: unmarked.withoutFinalLineEnding)
    }
    let file = try DataFolder().newScratchFile(named: "Shared")
    try file.write(bytes)
    return SharedItem(path: file.name)
  }
}
