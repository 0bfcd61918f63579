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
    var reader = FieldMap(reading: fields, strict: strict)
    self.init()
    map(&reader)
    if let failure = reader.failure { throw failure }
    if strict, let key = reader.pairs.map(\.key).min() { throw Failure(unknownKey: key, known: Self.keys) }
  }

  package init(from reader: inout CBORReader) throws {
    guard reader.isAtMap else {
      try self.init(reader.next(), strict: false)
      return
    }
    var decoder = try FieldMap(decoding: &reader)
    self.init()
    map(&decoder)
    if let failure = decoder.failure { throw failure }
  }

  package var value: Value { Value(pairs: pairs) }

  var pairs: [FieldMap.Pair] {
    var writer = FieldMap(.writing)
    var copy = self
    copy.map(&writer)
    return writer.pairs
  }

  package func encode(into bytes: inout [UInt8]) {
    var copy = self
    FieldMap.encode(&copy, into: &bytes)
  }

  private static var keys: [String] {
    var lister = FieldMap(.listing)
    var blank = Self()
    blank.map(&lister)
    return lister.pairs.map(\.key)
  }

  /// A blank record, filled in by `fill`.
  package static func with(_ fill: (inout Self) throws -> Void) rethrows -> Self {
    var record = Self()
    try fill(&record)
    return record
  }
}
