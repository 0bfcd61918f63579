package import PopcueBasics

package struct CategoryChange: Record {
  package var app: AppID = Key.defaultApp
  package var categories: [Category] = []
  package var removed: [CategoryID] = []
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
