/// A struct that names its fields once, for reading and for writing.
///
/// The names are part of the D-Bus interface and of the store's format: add to them, never rename.
package protocol Record: ValueConvertible {
  init()
  mutating func map(_ field: inout FieldMap)
}

extension Record {
  package init(_ value: Value, strict: Bool) throws {
    guard let fields = value.fields else { throw value.mismatch("a dictionary") }
    var reader = FieldMap(fields: Array(fields), mode: strict ? .strictReading : .reading)
    self.init()
    map(&reader)
    try reader.finish()
  }

  package var value: Value {
    var writer = FieldMap(fields: [], mode: .writing)
    var copy = self
    copy.map(&writer)
    return .fields(Dictionary(writer.fields) { $1 })
  }

  /// A blank record, filled in by `fill`.
  package static func with(_ fill: (inout Self) throws -> Void) rethrows -> Self {
    var record = Self()
    try fill(&record)
    return record
  }
}

/// Carries a record's properties to or from a dictionary. A property at its default is left out.
package struct FieldMap {
  fileprivate enum Mode { case writing, reading, strictReading }

  /// Few of a record's fields are present, so looking through them is quicker than hashing every name.
  fileprivate var fields: [(key: String, value: Value)]
  fileprivate let mode: Mode
  fileprivate var knownKeys: [String] = []
  fileprivate var failure: Failure?

  package var isReading: Bool { mode != .writing }

  package mutating func callAsFunction<T: ValueConvertible>(_ key: String, _ property: inout T, default blank: T?) {
    guard isReading else {
      if property != blank { fields.append((key, property.value)) }
      return
    }
    guard !fields.isEmpty else { return }
    if mode == .strictReading { knownKeys.append(key) }
    guard let index = fields.firstIndex(where: { $0.key == key }) else { return }
    let value = fields.remove(at: index).value
    do {
      property = try T(value, strict: mode == .strictReading)
    } catch is NewerCase {
      return
    } catch {
      refuse(Failure(error).at(key.quoted))
    }
  }

  /// Maps a property that is written whatever its value.
  package mutating func always<T: ValueConvertible>(_ key: String, _ property: inout T) {
    self(key, &property, default: nil)
  }

  package mutating func callAsFunction(_ key: String, _ property: inout String) { self(key, &property, default: "") }
  package mutating func callAsFunction(_ key: String, _ property: inout Bool) { self(key, &property, default: false) }
  package mutating func callAsFunction(_ key: String, _ property: inout Int) { self(key, &property, default: 0) }

  package mutating func callAsFunction<T: ValueConvertible>(_ key: String, _ property: inout T?) {
    if isReading || property != nil { always(key, &property) }
  }

  package mutating func callAsFunction<T: ValueConvertible>(_ key: String, _ property: inout [T]) {
    if isReading || !property.isEmpty { always(key, &property) }
  }

  package mutating func callAsFunction<T: ValueConvertible>(_ key: String, _ property: inout [String: T]) {
    if isReading || !property.isEmpty { always(key, &property) }
  }

  package mutating func refuse(_ reason: Failure) {
    failure = failure ?? reason
  }

  fileprivate func finish() throws {
    if let failure { throw failure }
    if mode == .strictReading, let key = fields.map(\.key).min() {
      throw Failure(unknownKey: key, known: knownKeys)
    }
  }
}
