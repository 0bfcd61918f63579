/// The shape that every model value takes on the bus, in the store and in JSON.
package enum Value: Hashable, Sendable {
  case null
  case bool(Bool)
  case integer(Int64)
  case real(Double)
  case text(String)
  case list([Value])
  case fields([String: Value])

  package subscript(key: String) -> Value? { fields?[key] }

  package var fields: [String: Value]? { if case .fields(let fields) = self { fields } else { nil } }
  package var list: [Value]? { if case .list(let list) = self { list } else { nil } }
  package var text: String? { if case .text(let text) = self { text } else { nil } }

  package var number: Double? {
    switch self {
    case .integer(let number): Double(number)
    case .real(let number): number
    default: nil
    }
  }

  /// Levels of nesting: 0 for a plain value.
  package var depth: Int {
    guard let children = list ?? fields.map({ Array($0.values) }) else { return 0 }
    return 1 + children.reduce(0) { max($0, $1.depth) }
  }

  /// The failure for finding this value in place of what was `expected`.
  package func mismatch(_ expected: String) -> Failure {
    let found =
      switch self {
      case .null: "null"
      case .bool(let flag): "\(flag)"
      case .integer(let number): "\(number)"
      case .real(let number): "\(number)"
      case .text(let text): text.quoted
      case .list: tr("a list")
      case .fields: tr("a dictionary")
      }
    return Failure(.invalid, tr("expected \(expected), found \(found)"))
  }
}

/// A type that can be written as a ``Value``, and read back from one.
package protocol ValueConvertible: Equatable, Sendable {
  /// With `strict`, an unknown key is an error. Otherwise the key is taken to come from a newer version, and is
  /// ignored.
  init(_ value: Value, strict: Bool) throws
  var value: Value { get }
}

extension Value: ValueConvertible {
  package init(_ value: Value, strict: Bool) { self = value }
  package var value: Value { self }
}

extension String: ValueConvertible {
  package init(_ value: Value, strict: Bool) throws {
    guard let text = value.text else { throw value.mismatch(tr("text")) }
    self = text
  }

  package var value: Value { .text(self) }
}

extension Bool: ValueConvertible {
  package init(_ value: Value, strict: Bool) throws {
    guard case .bool(let flag) = value else { throw value.mismatch(tr("true or false")) }
    self = flag
  }

  package var value: Value { .bool(self) }
}

extension Int: ValueConvertible {
  /// The largest `Int` that can be read back. Counters have to stop here, since a larger number could still be written.
  package static let largestStored: Int = 1 << 53 - 1

  /// Refuses a number beyond 53 bits. JSON keeps that many exactly, and they leave room to add without overflow.
  package init(_ value: Value, strict: Bool) throws {
    guard let number = value.number, number.isFinite else { throw value.mismatch(tr("a whole number")) }
    guard abs(number) < 0x1p53 else { throw Failure(tooLarge: value.json, limit: Self.largestStored) }
    guard let whole = Int(exactly: number) else { throw value.mismatch(tr("a whole number")) }
    self = whole
  }

  package var value: Value { .integer(Int64(self)) }
}

extension Int64: ValueConvertible {
  package init(_ value: Value, strict: Bool) throws {
    guard case .integer(let number) = value else { throw value.mismatch(tr("a whole number")) }
    self = number
  }

  package var value: Value { .integer(self) }
}

extension Double: ValueConvertible {
  package init(_ value: Value, strict: Bool) throws {
    guard let number = value.number, number.isFinite else { throw value.mismatch(tr("a number")) }
    self = number
  }

  package var value: Value { .real(self) }
}

extension Span: ValueConvertible {
  package init(_ value: Value, strict: Bool) throws {
    guard let span = value.number.flatMap(Span.init(seconds:)) else { throw value.mismatch(tr("a number of seconds")) }
    self = span
  }

  package var value: Value { .real(seconds) }
}

extension Instant: ValueConvertible {
  package init(_ value: Value, strict: Bool) throws {
    self = try .epoch + Span(value, strict: strict)
  }

  package var value: Value { (self - .epoch).value }
}

extension Optional: ValueConvertible where Wrapped: ValueConvertible {
  package init(_ value: Value, strict: Bool) throws {
    if case .null = value { self = nil } else { self = try Wrapped(value, strict: strict) }
  }

  package var value: Value { self?.value ?? .null }
}

extension Array: ValueConvertible where Element: ValueConvertible {
  package init(_ value: Value, strict: Bool) throws {
    guard let list = value.list else { throw value.mismatch(tr("a list")) }
    self = try list.compactMap { item in
      do { return try Element(item, strict: strict) } catch is NewerCase { return nil }
    }
  }

  // A key path on a generic type would be built anew for each call.
  package var value: Value { .list(map { $0.value }) }
}

extension Dictionary: ValueConvertible where Key == String, Value: ValueConvertible {
  package init(_ value: PopcueBasics.Value, strict: Bool) throws {
    guard let fields = value.fields else { throw value.mismatch(tr("a dictionary")) }
    self = try fields.compactMapValues { item in
      do { return try Value(item, strict: strict) } catch is NewerCase { return nil }
    }
  }

  package var value: PopcueBasics.Value { .fields(mapValues { $0.value }) }
}

/// An enumeration that is written as the name of its case.
package protocol NamedCase: ValueConvertible, CaseIterable, RawRepresentable<String> {
  /// What a case from a newer version is read as. With `nil`, a field that has such a case keeps its default, and a
  /// list leaves the item out.
  static var fallback: Self? { get }
}

/// Thrown when reading that is not strict meets an enum case that this version lacks.
struct NewerCase: Error {}

extension NamedCase {
  package static var fallback: Self? { nil }

  package init(_ value: Value, strict: Bool) throws {
    guard let choice = value.text.flatMap({ Self(rawValue: $0) ?? (strict ? nil : Self.fallback) }) else {
      if !strict, value.text != nil { throw NewerCase() }
      let names = Self.allCases.map(\.rawValue).joined(separator: ", ")
      throw value.mismatch(tr("one of \(names)"))
    }
    self = choice
  }

  package var value: Value { .text(rawValue) }
}
