/// A type with an obvious default, so that a record's field of this type need not state one.
package protocol Blankable: ValueConvertible {
  var isBlank: Bool { get }
}

extension Bool: Blankable {
  package var isBlank: Bool { !self }
}

extension Int: Blankable {
  package var isBlank: Bool { self == 0 }
}

extension String: Blankable {
  package var isBlank: Bool { isEmpty }
}

extension Identifier: Blankable {
  package var isBlank: Bool { isEmpty }
}

extension Optional: Blankable where Wrapped: ValueConvertible {
  package var isBlank: Bool { if case .none = self { true } else { false } }
}

extension Array: Blankable where Element: ValueConvertible {
  package var isBlank: Bool { count == 0 }
}

extension Dictionary: Blankable where Key == String, Value: ValueConvertible {
  package var isBlank: Bool { isEmpty }
}
