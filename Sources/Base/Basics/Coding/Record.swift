/// A struct that names its fields once, for reading and for writing.
///
/// The names are part of the D-Bus interface and of the store's format: add to them, never rename.
package protocol Record: ValueConvertible {
  init()
  mutating func map(_ field: inout FieldMap)
}

extension Record {
  package init(_ value: Value, strict: Bool) throws {
    guard let fields = value.fields else { throw value.mismatch(tr("a dictionary")) }
    var reader = FieldMap(strict ? .strictReading : .reading, fields: fields)
    self.init()
    map(&reader)
    if let failure = reader.failure { throw failure }
    if strict, let key = reader.fields.keys.min() { throw Failure(unknownKey: key, known: Self.keys) }
  }

  package var value: Value { .fields(mapped(.writing).fields) }

  /// Every field that such a record can have, in the order of ``map(_:)``.
  package static var declaredFields: [DeclaredField] { Self().mapped(.listing).declared }

  package static var keys: [String] { declaredFields.map(\.key).sorted() }

  /// The keys that are set in this record, although a sandbox may not set them.
  package var keysClosedToSandboxes: [String] { Array(mapped(.findingClosedKeys).fields.keys) }

  private func mapped(_ mode: FieldMap.Mode) -> FieldMap {
    var field = FieldMap(mode, fields: Dictionary(minimumCapacity: 12))
    var copy = self
    copy.map(&field)
    return field
  }

  /// A blank record, filled in by `fill`.
  package static func with(_ fill: (inout Self) throws -> Void) rethrows -> Self {
    var record = Self()
    try fill(&record)
    return record
  }
}
