package import PopcueBasics

package struct CategoryChange: Record {
  package var app: String = Key.defaultApp
  package var categories: [Category] = []
  package var removed: [String] = []
  /// The app's other categories go.
  package var replacesAll: Bool = false

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field.always("app", &app)
    field("categories", &categories)
    field("remove", &removed)
    field("replace", &replacesAll)
  }
}
