package import PopcueBasics

/// A list that some pending request is in. A list exists only for as long as that is so.
package struct ReminderList: Record {
  package var name: String = ""

  package init() {}

  package mutating func map(_ field: inout FieldMap) {
    field.always("name", &name)
  }
}
