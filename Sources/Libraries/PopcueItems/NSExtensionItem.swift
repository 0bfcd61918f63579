import Foundation
internal import PopcueBasics
package import PopcueModel

/// What an extension is given, or hands back.
open class NSExtensionItem: NSObject, @unchecked Sendable {
  /// The subject, if whoever shares has given one.
  open var attributedTitle: NSAttributedString?
  /// Its text. It is handed back only by an item that has no attachments.
  open var attributedContentText: NSAttributedString?
  /// Its texts, links and files.
  open var attachments: [NSItemProvider]?

  /// Makes an empty one.
  public override init() {}

  package convenience init(_ items: [SharedItem], subject: String = "") {
    self.init()
    attributedTitle = subject.nonEmpty.map(NSAttributedString.init)
    attributedContentText = items.compactMap(\.text).joined(separator: "\n").nonEmpty.map(NSAttributedString.init)
    attachments = items.map(NSItemProvider.init)
  }
}

extension [SharedItem] {
  /// From extension items, item providers, or what those take.
  package init(sharing things: [Any]) throws {
    self = try things.flatMap { thing -> [NSItemProvider] in
      guard let item = thing as? NSExtensionItem else {
        return [thing as? NSItemProvider ?? NSItemProvider(object: thing)]
      }
      if let attachments = item.attachments, !attachments.isEmpty { return attachments }
      return item.attributedContentText.map { [NSItemProvider(object: $0)] } ?? []
    }.map { try $0.sharedItem() }
  }
}
