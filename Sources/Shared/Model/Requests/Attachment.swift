package import PopcueBasics

/// A file that comes with a notification.
package struct Attachment: Record {
  package enum Kind: String, NamedCase {
    case image, audio, video, other

    package init(path: String) {
      self = FileType(path: path)?.kind ?? .other
    }

    package var sizeLimit: Int {
      switch self {
      case .audio: 5 << 20
      case .image: 10 << 20
      case .video, .other: 50 << 20
      }
    }
  }

  package var id: String = ""
  package var path: String = ""
  /// Overrides what the file's extension says.
  package var declaredKind: Kind?
  /// Apple's uniform type identifier, for apps that read it back.
  package var uniformType: String = ""
  package var hidesThumbnail: Bool = false

  package init() {}

  package var kind: Kind { declaredKind ?? Kind(path: path) }

  package mutating func map(_ field: inout FieldMap) {
    field("id", &id)
    field("path", &path)
    field("kind", &declaredKind)
    field("type", &uniformType)
    field("thumbnail-hidden", &hidesThumbnail)
  }
}
