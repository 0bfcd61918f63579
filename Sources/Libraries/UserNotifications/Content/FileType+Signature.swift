internal import PopcueModel

extension FileType {
  private static let imageSignatures: [[UInt8]] = [
    [0x89, 0x50], [0xFF, 0xD8], Array("GIF8".utf8), Array("RIFF".utf8),
  ]

  /// Images are often saved under another format's extension, so any image's signature will do.
  func couldStart(with bytes: [UInt8]) -> Bool {
    guard kind == .image, extensions != ["svg"] else { return !bytes.isEmpty }
    return Self.imageSignatures.contains { bytes.starts(with: $0) }
  }
}
