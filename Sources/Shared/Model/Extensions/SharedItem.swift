package import PopcueBasics

/// A text, a link or a file that is being shared.
package struct SharedItem: Record {
  package static let mostAtOnce: Int = 1000
  package static let textBytes: Int = 256 << 10
  package static let textType: String = "text/plain"
  package static let linkType: String = "text/uri-list"

  /// The item's media type. If it is empty for a file, the sheet works it out.
  package var type: String = ""
  package var text: String?
  package var url: String?
  package var path: String?

  package init() {}

  package init(text: String) {
    type = Self.textType
    self.text = text
  }

  package init(url: String) {
    type = Self.linkType
    self.url = url
  }

  package init(path: String, type: String = "") {
    self.type = type
    self.path = path
  }

  /// The text, the link or the path.
  package var content: String { text ?? url ?? path ?? "" }

  package mutating func map(_ field: inout FieldMap) {
    field("type", &type)
    field("text", &text)
    field("url", &url)
    field("path", &path)
  }
}

extension [SharedItem] {
  package func validate() throws {
    try Limits.check(count: count, tr("too many items"), atMost: SharedItem.mostAtOnce)
    try Limits.check(
      count: reduce(0) { $0 + ($1.text?.utf8.count ?? 0) }, tr("too many bytes of text"), atMost: SharedItem.textBytes)
    for item in self {
      let given = [item.text, item.url, item.path].compactMap { $0 }
      try require(given.count == 1, tr("an item has exactly one of 'text', 'url' and 'path'"))
      try Limits.check(exact: item.type, tr("the item's type"), bytes: Limits.identifierBytes)
      try Limits.check(exact: item.url ?? "", tr("the link"), bytes: Limits.bodyBytes)
      try Limits.check(exact: item.path ?? "", tr("the file's path"), bytes: Limits.titleBytes)
    }
  }
}
