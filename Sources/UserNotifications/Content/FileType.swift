internal import PopcueModel

/// A type of file that can be attached: Apple's list, and the free formats that are usual on Linux.
struct FileType {
  let identifier: String
  let extensions: [String]

  static let all: [FileType] = [
    ("public.png", "png"), ("public.jpeg", "jpg jpeg"), ("com.compuserve.gif", "gif"), ("org.webmproject.webp", "webp"),
    ("public.svg-image", "svg"), ("public.aiff-audio", "aiff aif"), ("com.microsoft.waveform-audio", "wav"),
    ("public.mp3", "mp3"), ("public.mpeg-4-audio", "m4a"), ("org.xiph.ogg-audio", "ogg oga opus"),
    ("org.xiph.flac", "flac"), ("public.mpeg", "mpg mpeg"), ("public.mpeg-2-video", "m2v"),
    ("public.mpeg-4", "mp4 m4v"), ("com.apple.quicktime-movie", "mov"), ("public.avi", "avi"),
    ("org.webmproject.webm", "webm"),
  ].map { FileType(identifier: $0, extensions: $1.pieces(separatedBy: " ")) }

  private static let imageSignatures: [[UInt8]] = [
    [0x89, 0x50], [0xFF, 0xD8], Array("GIF8".utf8), Array("RIFF".utf8),
  ]

  var kind: Attachment.Kind { Attachment.Kind(path: "." + extensions[0]) }

  /// Images are often saved under another format's extension, so any image's signature will do.
  func couldStart(with bytes: [UInt8]) -> Bool {
    guard kind == .image, extensions != ["svg"] else { return !bytes.isEmpty }
    return Self.imageSignatures.contains { bytes.starts(with: $0) }
  }
}

extension FileType {
  init?(path: String) {
    guard let type = Self.all.first(where: { $0.extensions.contains(path.fileExtension) }) else { return nil }
    self = type
  }
}
