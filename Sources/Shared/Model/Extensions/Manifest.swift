package import PopcueBasics

/// What an extension's `.extension` file says.
package struct Manifest: Record {
  package enum Point: String, NamedCase { case service, content, widget, share, action }

  /// The file's name, without its folder and its ending.
  package var id: ExtensionID = ""
  package var path: String = ""
  package var point: Point?
  package var app: AppID = ""
  /// The program's absolute path, then its arguments.
  package var command: [String] = []
  package var name: String = ""
  package var icon: String = ""
  package var categories: [CategoryID] = []
  package var hidesDefaultContent: Bool = false
  package var mimeTypes: [String] = []
  package var mostItems: Int?
  /// Why the extension cannot be run. `nil` if it can.
  package var fault: String?
  /// What in the file is ignored, such as a misspelt key.
  package var remarks: [String] = []

  package init() {}

  /// The folder that holds the manifest and the extension's own files.
  package var folder: String { path.parentPath }

  /// Whether this is a content extension for `request`. An extension that names no category draws all of its app's
  /// requests.
  package func draws(_ request: Request) -> Bool {
    point == .content && app == request.key.app && request.content.verbatim == nil
      && (categories.isEmpty || categories.contains(request.content.category))
  }

  /// Whether the extension takes this many items, and the media type of each.
  package func accepts(_ items: [SharedItem]) -> Bool {
    let patterns = mimeTypes.map { $0.lowercased() }
    return items.count <= mostItems ?? .max
      && items.map { $0.type.lowercased() }.allSatisfy { type in
        patterns.isEmpty || patterns.contains(where: [type, type.pieces(separatedBy: "/")[0] + "/*", "*/*"].contains)
      }
  }

  package mutating func map(_ field: inout FieldMap) {
    field("id", &id)
    field("path", &path)
    field("point", &point)
    field("app", &app)
    field("exec", &command)
    field("name", &name)
    field("icon", &icon)
    field("categories", &categories)
    field("hides-default-content", &hidesDefaultContent)
    field("mime-types", &mimeTypes)
    field("max-items", &mostItems)
    field("fault", &fault)
    field("remarks", &remarks)
  }
}

extension Failure {
  package init(unknownExtension id: ExtensionID, among ids: [ExtensionID]) {
    self.init(.unknownID, tr("no extension has the name \(id.quoted).") + id.text.suggestion(from: ids.map(\.text)))
  }
}
