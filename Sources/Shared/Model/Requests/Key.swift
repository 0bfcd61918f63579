package import PopcueBasics

/// Names a request by its app and its id. Different apps may use the same id.
package struct Key: Record, Hashable {
  /// The app that the command line speaks for, unless told otherwise.
  package static let defaultApp: AppID = "popcue"

  package var app: AppID = Key.defaultApp
  package var id: RequestID = ""

  package init() {}

  package init(app: AppID, id: RequestID) {
    self.app = app
    self.id = id
  }

  package mutating func map(_ field: inout FieldMap) {
    field.always("app", &app)
    field("id", &id)
  }

}
