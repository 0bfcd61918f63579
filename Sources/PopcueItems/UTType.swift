internal import PopcueModel

/// A uniform type identifier. Apple's common ones are known, and any media type serves as one too.
public struct UTType: Hashable, Sendable {
  /// Anything.
  public static let item: UTType = UTType("public.item")
  /// Any text or file.
  public static let data: UTType = UTType("public.data")
  /// Any kind of text.
  public static let text: UTType = UTType("public.text")
  /// Text without formatting.
  public static let plainText: UTType = UTType("public.plain-text")
  /// A link, or a file's URL.
  public static let url: UTType = UTType("public.url")
  /// A file's URL.
  public static let fileURL: UTType = UTType("public.file-url")
  /// Any picture.
  public static let image: UTType = UTType("public.image")
  /// A PNG picture.
  public static let png: UTType = UTType("public.png")
  /// A JPEG picture.
  public static let jpeg: UTType = UTType("public.jpeg")
  /// Any sound.
  public static let audio: UTType = UTType("public.audio")
  /// Any film.
  public static let movie: UTType = UTType("public.movie")
  /// A PDF document.
  public static let pdf: UTType = UTType("com.adobe.pdf")

  private static let families: [String: String] = [
    text.identifier: "text/", image.identifier: "image/", audio.identifier: "audio/", movie.identifier: "video/",
    "public.video": "video/",
  ]

  /// Such as `public.png`.
  public let identifier: String

  /// Takes any identifier.
  public init(_ identifier: String) {
    self.identifier = identifier == "public.utf8-plain-text" ? "public.plain-text" : identifier
  }

  /// Apple's identifier for a media type, where it has a common one.
  public init(mimeType: String) {
    self.init(FileType.shareable.first { $0.mediaType == mimeType }?.identifier ?? mimeType)
  }

  /// `nil` for a family of types, and for one that is not known.
  public var preferredMIMEType: String? { fileType?.mediaType ?? (identifier.contains("/") ? identifier : nil) }
  /// `nil` for a family of types, and for one that is not known.
  public var preferredFilenameExtension: String? { fileType?.extensions.first }

  /// Whether it is that type, or one of that family.
  public func conforms(to type: UTType) -> Bool {
    if [self, .item, .data, UTType("public.content")].contains(type) || (self == .fileURL && type == .url) {
      return true
    }
    guard let mediaType = preferredMIMEType else { return false }
    return mediaType == type.preferredMIMEType || Self.families[type.identifier].map(mediaType.hasPrefix) == true
  }

  private var fileType: FileType? {
    FileType.shareable.first { $0.identifier == identifier || $0.mediaType == identifier }
  }
}
