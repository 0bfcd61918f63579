// swift-format-ignore-file: AlwaysUseLowerCamelCase

import Foundation
internal import PopcueBasics
internal import PopcueModel
internal import PopcueSystem

/// A uniform type identifier such as `public.png`, in place of what the file's extension says.
public let UNNotificationAttachmentOptionsTypeHintKey: String = "UNNotificationAttachmentOptionsTypeHintKey"
/// True keeps an image out of the popup. It can still be opened.
public let UNNotificationAttachmentOptionsThumbnailHiddenKey: String =
  "UNNotificationAttachmentOptionsThumbnailHiddenKey"
/// Has no effect on Linux.
public let UNNotificationAttachmentOptionsThumbnailClippingRectKey: String =
  "UNNotificationAttachmentOptionsThumbnailClippingRectKey"
/// Has no effect on Linux.
public let UNNotificationAttachmentOptionsThumbnailTimeKey: String = "UNNotificationAttachmentOptionsThumbnailTimeKey"

/// An image, a sound or a movie that goes with a notification.
///
/// The file is copied when its request is added, and the original stays. The copy is removed with the request or, if
/// the app has read the request back, when the app exits or a day has passed.
open class UNNotificationAttachment: NSObject, NSCopying, NSSecureCoding, @unchecked Sendable {
  let record: Attachment

  init(_ record: Attachment) {
    self.record = record
  }

  /// Checks the file, and throws a ``UNError`` if it will not do. An empty identifier gets a generated one.
  public convenience init(identifier: String, url: URL, options: [AnyHashable: Any]? = nil) throws {
    guard url.isFileURL else {
      throw UNError(.attachmentInvalidURL, tr("\(url.absoluteString.quoted) is not a file URL"))
    }
    let path = Files.absolute(url.path)
    let file: OpenFile
    do { file = try OpenFile(regular: path, limit: .max) } catch { throw UNError(.attachmentInvalidURL, "\(error)") }
    let hint = options?[UNNotificationAttachmentOptionsTypeHintKey] as? String
    let hinted = hint.flatMap { hint in FileType.all.first { $0.identifier == hint } }
    guard let type = hinted ?? FileType(path: path), let uniformType = type.identifier else {
      throw UNError(.attachmentUnrecognizedType, tr("\(path.quoted) is not a known type of image, sound or movie"))
    }
    guard file.size <= type.kind.sizeLimit else {
      throw UNError(
        .attachmentInvalidFileSize, tr("\(path.quoted) is over the limit of \(type.kind.sizeLimit >> 20) MB"))
    }
    guard type.couldStart(with: (try? file.read(upTo: 16)) ?? []) else {
      throw UNError(.attachmentCorrupt, tr("\(path.quoted) does not hold \(uniformType) data"))
    }
    self.init(
      .with {
        $0.id = identifier.nonEmpty ?? UUID().uuidString
        $0.path = path
        $0.declaredKind = type.kind
        $0.uniformType = uniformType
        $0.hidesThumbnail = options?[UNNotificationAttachmentOptionsThumbnailHiddenKey] as? Bool ?? false
      })
  }

  /// The name that the app gave it.
  open var identifier: String { record.id }
  /// The file. For a request that was read back, this is the stored copy.
  open var url: URL { URL(fileURLWithPath: record.path) }
  /// The file's uniform type identifier.
  open var type: String { record.uniformType.nonEmpty ?? FileType(path: record.path)?.identifier ?? "public.data" }

  open override func isEqual(_ object: Any?) -> Bool { record == (object as? UNNotificationAttachment)?.record }
  open override var hash: Int { record.id.hashValue }
  open func copy(with zone: NSZone? = nil) -> Any { self }
  open class var supportsSecureCoding: Bool { true }
  open func encode(with coder: NSCoder) { coder.encode(value: record) }

  public required init?(coder: NSCoder) {
    guard let decoded: Attachment = coder.decodeValue() else { return nil }
    record = decoded
  }
}
