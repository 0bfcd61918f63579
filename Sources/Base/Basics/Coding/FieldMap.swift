/// One key of a record, as the record's `map` declares it.
package struct DeclaredField: Sendable {
  package let key: String
  package let type: any ValueConvertible.Type
  /// What the field holds in a blank record.
  package let blankValue: Value
  package let isOpenToSandboxes: Bool
}

/// Carries a record's properties to or from a dictionary. A property that has its default value is left out.
package struct FieldMap {
  enum Mode {
    case writing, reading, strictReading
    /// Collects every field, whether or not its property is set.
    case listing
    /// Collects the keys that are set although a sandbox may not set them.
    case findingClosedKeys
  }

  /// The fields that have been written, or those that are left to read.
  private(set) var fields: [String: Value]
  private(set) var declared: [DeclaredField] = []
  private(set) var failure: Failure?
  private let mode: Mode
  /// The ``bit(for:)`` of every key that is there to read. Most fields are absent, and this spares hashing their keys.
  /// A long list would take a fifth longer without it.
  private let keyBits: UInt64
  private var isOpen = false

  init(_ mode: Mode, fields: [String: Value] = [:]) {
    self.mode = mode
    self.fields = fields
    keyBits = fields.keys.reduce(0) { $0 | Self.bit(for: $1) }
  }

  package var isReading: Bool { mode == .reading || mode == .strictReading }

  package mutating func callAsFunction<T: Blankable>(_ key: String, _ property: inout T) {
    if visits(key, isSet: !property.isBlank) { carry(key, &property) }
  }

  package mutating func callAsFunction<T: ValueConvertible>(_ key: String, _ property: inout T, default usual: T) {
    if visits(key, isSet: property != usual) { carry(key, &property) }
  }

  /// Maps a property that is written whatever its value.
  package mutating func always<T: ValueConvertible>(_ key: String, _ property: inout T) {
    if visits(key, isSet: true) { carry(key, &property) }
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

  /// Whether this pass may have anything to do for a field.
  private func visits(_ key: String, isSet: @autoclosure () -> Bool) -> Bool {
    switch mode {
    case .listing: true
    case .writing: isSet()
    case .findingClosedKeys: !isOpen && isSet()
    case .reading, .strictReading: keyBits & Self.bit(for: key) != 0
    }
  }

  private mutating func carry<T: ValueConvertible>(_ key: String, _ property: inout T) {
    guard mode != .listing else {
      declared.append(DeclaredField(key: key, type: T.self, blankValue: property.value, isOpenToSandboxes: isOpen))
      return
    }
    guard isReading else {
      fields[key] = property.value
      return
    }
    // Only a strict reading has to know which keys are left over.
    guard let value = mode == .strictReading ? fields.removeValue(forKey: key) : fields[key] else { return }
    do {
      property = try T(value, strict: mode == .strictReading)
    } catch is NewerCase {
      // The property keeps its default.
    } catch {
      refuse(Failure(error).at(key.quoted))
    }
  }

  private static func bit(for key: String) -> UInt64 {
    1 &<< (UInt64(key.utf8.first ?? 0) &* 5 &+ UInt64(key.utf8.count))
  }
}
