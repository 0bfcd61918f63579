package import PopcueBasics

/// The input or the output of a method that has none.
package struct Nothing: Record {
  package init() {}
  package mutating func map(_ field: inout FieldMap) {}
}
