package import PopcueBasics

/// Categories to store for an app, and categories to remove.
package struct CategoryChange: Record {
  package var app: AppID = Key.defaultApp
  package var categories: [Category] = []
  package var removed: [CategoryID] = []
  /// All of the app's other categories are removed.
  package var replacesAll: Bool = false

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field.always("app", &app)
    field("categories", &categories)
    field("remove", &removed)
    field("replace", &replacesAll)
  }
}
