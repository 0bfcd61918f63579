internal import PopcueBasics

/// A type of file, by its names on Apple's systems and on Linux.
package struct FileType: Sendable {
  /// The types that can be attached: Apple's list, and the free formats that are usual on Linux.
  package static let all: [FileType] = [
    FileType(.image, "png", "public.png", "image/png"),
    FileType(.image, "jpg jpeg", "public.jpeg", "image/jpeg"),
    FileType(.image, "gif", "com.compuserve.gif", "image/gif"),
    FileType(.image, "webp", "org.webmproject.webp", "image/webp"),
    FileType(.image, "svg", "public.svg-image", "image/svg+xml"),
    FileType(.image, "bmp", nil, "image/bmp"),
    FileType(.audio, "aiff aif", "public.aiff-audio", "audio/x-aiff"),
    FileType(.audio, "wav", "com.microsoft.waveform-audio", "audio/x-wav"),
    FileType(.audio, "mp3", "public.mp3", "audio/mpeg"),
    FileType(.audio, "m4a", "public.mpeg-4-audio", "audio/mp4"),
    FileType(.audio, "ogg oga opus", "org.xiph.ogg-audio", "audio/ogg"),
    FileType(.audio, "flac", "org.xiph.flac", "audio/flac"),
    FileType(.video, "mpg mpeg", "public.mpeg", "video/mpeg"),
    FileType(.video, "m2v", "public.mpeg-2-video", "video/mpeg"),
    FileType(.video, "mp4 m4v", "public.mpeg-4", "video/mp4"),
    FileType(.video, "mov", "com.apple.quicktime-movie", "video/quicktime"),
    FileType(.video, "avi", "public.avi", "video/x-msvideo"),
    FileType(.video, "webm", "org.webmproject.webm", "video/webm"),
    FileType(.video, "mkv ogv", nil, "video/x-matroska"),
  ]

  /// The types that can be attached, and the kinds of document that are often shared.
  package static let shareable: [FileType] =
    all + [
      FileType(.other, "txt", "public.plain-text", SharedItem.textType),
      FileType(.other, "html htm", "public.html", "text/html"),
      FileType(.other, "vcf", "public.vcard", "text/vcard"),
      FileType(.other, "json", "public.json", "application/json"),
      FileType(.other, "pdf", "com.adobe.pdf", "application/pdf"),
      FileType(.other, "zip", "public.zip-archive", "application/zip"),
    ]

  package static let unknownMediaType: String = "application/octet-stream"

  /// Guesses a file's media type from its name alone. The share sheet asks the desktop instead, which knows many more
  /// types.
  package static func mediaType(named path: String) -> String {
    FileType(path: path, among: shareable)?.mediaType ?? unknownMediaType
  }

  package let kind: Attachment.Kind
  package let extensions: [String]
  /// Apple's uniform type identifier. `nil` for a type that the Swift library does not take.
  package let identifier: String?
  package let mediaType: String

  private init(_ kind: Attachment.Kind, _ extensions: String, _ identifier: String?, _ mediaType: String) {
    self.kind = kind
    self.extensions = extensions.pieces(separatedBy: " ")
    self.identifier = identifier
    self.mediaType = mediaType
  }

  package init?(path: String, among types: [FileType] = FileType.all) {
    let fileExtension = path.fileExtension
    guard let type = types.first(where: { $0.extensions.contains(fileExtension) }) else { return nil }
    self = type
  }
}
