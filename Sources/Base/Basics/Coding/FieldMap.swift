/// Carries a record's properties to or from a dictionary. A property that has its default value is left out.
package struct FieldMap {
  enum Mode {
    case writing, reading, strictReading
    /// Collects every key, whether or not its property is set.
    case listing
    /// Collects the keys that are set although a sandbox may not set them.
    case findingClosedKeys
  }

  /// The fields that have been written, or those that are left to read.
  private(set) var fields: [String: Value]
  private(set) var failure: Failure?
  private(set) var closedKeys: [String] = []
  private let mode: Mode
  private var isOpen = false

  init(_ mode: Mode, fields: [String: Value] = [:]) {
    self.mode = mode
    self.fields = fields
  }

  package var isReading: Bool { mode == .reading || mode == .strictReading }

  package mutating func callAsFunction<T: ValueConvertible>(_ key: String, _ property: inout T, default blank: T) {
    map(key, &property) { $0 != blank }
  }

  /// Maps a property that is written whatever its value.
  package mutating func always<T: ValueConvertible>(_ key: String, _ property: inout T) {
    map(key, &property) { _ in true }
  }

  package mutating func callAsFunction(_ key: String, _ property: inout String) {
    self(key, &property, default: "")
  }

  package mutating func callAsFunction<Kind>(_ key: String, _ property: inout Identifier<Kind>) {
    self(key, &property, default: "")
  }

  package mutating func callAsFunction(_ key: String, _ property: inout Bool) {
    self(key, &property, default: false)
  }

  package mutating func callAsFunction(_ key: String, _ property: inout Int) {
    self(key, &property, default: 0)
  }

  package mutating func callAsFunction<T: ValueConvertible>(_ key: String, _ property: inout T?) {
    map(key, &property) { $0 != nil }
  }

  package mutating func callAsFunction<T: ValueConvertible>(_ key: String, _ property: inout [T]) {
    map(key, &property) { !$0.isEmpty }
  }

  package mutating func callAsFunction<T: ValueConvertible>(_ key: String, _ property: inout [String: T]) {
    map(key, &property) { !$0.isEmpty }
  }

  /// Maps fields that a program in a sandbox may set. All other fields are closed to sandboxes, so a new field is safe
  /// by default.
  package mutating func openToSandboxes(_ mapFields: (inout FieldMap) -> Void) {
    isOpen = true
    mapFields(&self)
    isOpen = false
  }

  /// Makes the reading of the record fail. Only the first reason is kept.
  package mutating func refuse(_ reason: Failure) {
    failure = failure ?? reason
  }

  private mutating func map<T: ValueConvertible>(_ key: String, _ property: inout T, isSet: (T) -> Bool) {
    switch mode {
    case .listing: fields[key] = .null
    case .findingClosedKeys: if !isOpen, isSet(property) { closedKeys.append(key) }
    case .writing: if isSet(property) { fields[key] = property.value }
    case .reading, .strictReading:
      if let value = fields.removeValue(forKey: key) { read(value, of: key, into: &property) }
    }
  }

  private mutating func read<T: ValueConvertible>(_ value: Value, of key: String, into property: inout T) {
    do {
      property = try T(value, strict: mode == .strictReading)
    } catch is NewerCase {
      // The property keeps its default.
    } catch {
      refuse(Failure(error).at(key.quoted))
    }
  }
}
