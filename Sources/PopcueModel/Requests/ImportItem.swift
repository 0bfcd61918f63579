/// One item of an import or of the inbox.
package struct ImportItem: Record {
  /// Where it stood in the user's file, for messages.
  package var line: Int = 0
  package var pending: Pending?
  package var categories: CategoryChange?
  package var app: App?

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field("line", &line)
    field("request", &pending)
    field("categories", &categories)
    field("app", &app)
  }
}
