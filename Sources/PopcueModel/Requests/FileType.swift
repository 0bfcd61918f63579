/// A type of file that can be attached: Apple's list, and the free formats that are usual on Linux.
package struct FileType: Sendable {
  package static let all: [FileType] = [
    FileType(.image, "png", "public.png"), FileType(.image, "jpg jpeg", "public.jpeg"),
    FileType(.image, "gif", "com.compuserve.gif"), FileType(.image, "webp", "org.webmproject.webp"),
    FileType(.image, "svg", "public.svg-image"), FileType(.image, "bmp", nil),
    FileType(.audio, "aiff aif", "public.aiff-audio"), FileType(.audio, "wav", "com.microsoft.waveform-audio"),
    FileType(.audio, "mp3", "public.mp3"), FileType(.audio, "m4a", "public.mpeg-4-audio"),
    FileType(.audio, "ogg oga opus", "org.xiph.ogg-audio"), FileType(.audio, "flac", "org.xiph.flac"),
    FileType(.video, "mpg mpeg", "public.mpeg"), FileType(.video, "m2v", "public.mpeg-2-video"),
    FileType(.video, "mp4 m4v", "public.mpeg-4"), FileType(.video, "mov", "com.apple.quicktime-movie"),
    FileType(.video, "avi", "public.avi"), FileType(.video, "webm", "org.webmproject.webm"),
    FileType(.video, "mkv ogv", nil),
  ]

  package let kind: Attachment.Kind
  package let extensions: [String]
  /// Apple's uniform type identifier. `nil` for a type that the Swift library does not take.
  package let identifier: String?

  private init(_ kind: Attachment.Kind, _ extensions: String, _ identifier: String?) {
    self.kind = kind
    self.extensions = extensions.pieces(separatedBy: " ")
    self.identifier = identifier
  }

  package init?(path: String) {
    let fileExtension = path.fileExtension
    guard let type = Self.all.first(where: { $0.extensions.contains(fileExtension) }) else { return nil }
    self = type
  }
}
