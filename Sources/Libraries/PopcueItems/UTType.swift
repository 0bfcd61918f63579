internal import PopcueBasics
internal import PopcueModel

/// A uniform type identifier. Apple's common ones are known, and any media type serves as one too.
public struct UTType: Hashable, Sendable {
  /// Anything.
  public static let item: UTType = UTType(identifier: "public.item")
  /// Any text or file.
  public static let data: UTType = UTType(identifier: "public.data")
  /// Any kind of text.
  public static let text: UTType = UTType(identifier: "public.text")
  /// Text without formatting.
  public static let plainText: UTType = UTType(identifier: "public.plain-text")
  /// A link, or a file's URL.
  public static let url: UTType = UTType(identifier: "public.url")
  /// A file's URL.
  public static let fileURL: UTType = UTType(identifier: "public.file-url")
  /// Any picture.
  public static let image: UTType = UTType(identifier: "public.image")
  /// A PNG picture.
  public static let png: UTType = UTType(identifier: "public.png")
  /// A JPEG picture.
  public static let jpeg: UTType = UTType(identifier: "public.jpeg")
  /// Any sound.
  public static let audio: UTType = UTType(identifier: "public.audio")
  /// Any film.
  public static let movie: UTType = UTType(identifier: "public.movie")
  /// A PDF document.
  public static let pdf: UTType = UTType(identifier: "com.adobe.pdf")
  /// Anything that a person would look at or listen to.
  public static let content: UTType = UTType(identifier: "public.content")
  /// A web page.
  public static let html: UTType = UTType(identifier: "public.html")
  /// A JSON text.
  public static let json: UTType = UTType(identifier: "public.json")
  /// A contact.
  public static let vCard: UTType = UTType(identifier: "public.vcard")
  /// A GIF picture.
  public static let gif: UTType = UTType(identifier: "com.compuserve.gif")
  /// A WebP picture.
  public static let webP: UTType = UTType(identifier: "org.webmproject.webp")
  /// An SVG drawing.
  public static let svg: UTType = UTType(identifier: "public.svg-image")
  /// An MP3 sound.
  public static let mp3: UTType = UTType(identifier: "public.mp3")
  /// A WAV sound.
  public static let wav: UTType = UTType(identifier: "com.microsoft.waveform-audio")
  /// An MPEG-4 sound.
  public static let mpeg4Audio: UTType = UTType(identifier: "public.mpeg-4-audio")
  /// Any film, with or without sound.
  public static let video: UTType = UTType(identifier: "public.video")
  /// An MPEG-4 film.
  public static let mpeg4Movie: UTType = UTType(identifier: "public.mpeg-4")
  /// A QuickTime film.
  public static let quickTimeMovie: UTType = UTType(identifier: "com.apple.quicktime-movie")
  /// A ZIP archive.
  public static let zip: UTType = UTType(identifier: "public.zip-archive")

  private static let families: [String: String] = [
    text.identifier: "text/", image.identifier: "image/", audio.identifier: "audio/", movie.identifier: "video/",
    video.identifier: "video/",
  ]
  /// Other names that web servers give to known types.
  private static let mediaAliases: [String: String] = [
    "image/jpg": "image/jpeg", "audio/mp3": "audio/mpeg", "audio/wav": "audio/x-wav", "audio/aiff": "audio/x-aiff",
    "audio/x-m4a": "audio/mp4",
  ]
  /// Starts the identifier of a type that is known only by the ending of its files' names.
  private static let dynamicPrefix = "dyn."

  /// Such as `public.png`.
  public let identifier: String

  /// `nil` unless it has the form of an identifier, such as `public.png`, or of a media type.
  public init?(_ identifier: String) {
    guard identifier.contains(where: "./".contains), !identifier.contains(where: \.isWhitespace) else { return nil }
    self.init(identifier: identifier)
  }

  /// The type with this media type. `nil` if the text is not one, or the type does not conform to `supertype`.
  public init?(mimeType: String, conformingTo supertype: UTType = .data) {
    let given = mimeType.pieces(separatedBy: ";")[0].trimmed.lowercased()
    let mediaType = Self.mediaAliases[given] ?? given
    let parts = mediaType.pieces(separatedBy: "/")
    guard parts.count == 2, !parts.contains("") else { return nil }
    self.init(FileType.shareable.first { $0.mediaType == mediaType }?.identifier ?? mediaType)
    guard conforms(to: supertype) else { return nil }
  }

  /// The type of files with this ending. `nil` if the text is not one, or the type does not conform to `supertype`.
  public init?(filenameExtension: String, conformingTo supertype: UTType = .data) {
    let ending = filenameExtension.lowercased()
    guard !ending.isEmpty, !ending.contains(where: "./".contains) else { return nil }
    let known = FileType.shareable.first { $0.extensions.contains(ending) }
    self.init(known.map { $0.identifier ?? $0.mediaType } ?? Self.dynamicPrefix + ending)
    guard conforms(to: supertype) else { return nil }
  }

  init(identifier: String) {
    self.identifier = identifier == "public.utf8-plain-text" ? "public.plain-text" : identifier
  }

  /// `nil` for a family of types, and for one that is not known.
  public var preferredMIMEType: String? { fileType?.mediaType ?? (identifier.contains("/") ? identifier : nil) }
  /// `nil` for a family of types, and for one that is not known.
  public var preferredFilenameExtension: String? {
    fileType?.extensions.first ?? identifier.removingPrefix(Self.dynamicPrefix)
  }

  /// Whether it is that type, or one of that family.
  public func conforms(to type: UTType) -> Bool {
    if [self, .item, .data, .content].contains(type) || (self == .fileURL && type == .url) {
      return true
    }
    guard let mediaType = preferredMIMEType else { return false }
    return mediaType == type.preferredMIMEType || Self.families[type.identifier].map(mediaType.hasPrefix) == true
  }

  private var fileType: FileType? {
    FileType.shareable.first { $0.identifier == identifier || $0.mediaType == identifier }
  }
}
