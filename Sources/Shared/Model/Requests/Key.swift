package import PopcueBasics

/// Names a request. Identifiers are per app.
package struct Key: Record, Hashable {
  /// The app that the command line speaks for, unless told otherwise.
  package static let defaultApp: String = "popcue"

  package var app: String = Key.defaultApp
  package var id: String = ""

  package init() {}

  package init(app: String, id: String) {
    self.app = app
    self.id = id
  }

  package mutating func map(_ field: inout FieldMap) {
    field.always("app", &app)
    field("id", &id)
  }

  package static func == (a: Key, b: Key) -> Bool {
    Identifier(a.app) == Identifier(b.app) && Identifier(a.id) == Identifier(b.id)
  }

  package func hash(into hasher: inout Hasher) {
    hasher.combine(Identifier(app))
    hasher.combine(Identifier(id))
  }
}
