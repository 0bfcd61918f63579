/// What an extension's `.extension` file says.
package struct Manifest: Record {
  package enum Point: String, Choice { case service, content, widget, share, action }

  /// The file's name, without its folder and its ending.
  package var id: String = ""
  package var path: String = ""
  package var point: Point?
  package var app: String = ""
  /// The program's absolute path, then its arguments.
  package var command: [String] = []
  package var name: String = ""
  package var icon: String = ""
  package var categories: [String] = []
  package var hidesDefaultContent: Bool = false
  package var mimeTypes: [String] = []
  package var mostItems: Int?
  /// Why it cannot be run.
  package var fault: String?

  package init() {}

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
  }
}

/// What is stored about an extension: the user's choice, and how its last run went.
package struct ExtensionState: Record {
  package var id: String = ""
  package var isEnabled: Bool = true
  package var lastFailure: Cause?

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field("id", &id)
    field.always("enabled", &isEnabled)
    field("last-failure", &lastFailure)
  }
}

package struct ExtensionStatus: Record {
  package var manifest: Manifest = Manifest()
  package var isEnabled: Bool = true
  package var lastFailure: Cause?

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    manifest.map(&field)
    field.always("enabled", &isEnabled)
    field("last-failure", &lastFailure)
  }
}

extension Failure {
  package init(unknownExtension id: String, among ids: [String]) {
    self.init(.unknownID, "no extension has the name \(id.quoted).\(id.suggestion(from: ids))")
  }
}
