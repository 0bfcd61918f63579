/// An id that compares byte by byte, as the store does. `String` would treat a composed and a decomposed "é" as equal.
///
/// `Kind` says what the id names, so that one kind of id cannot be passed for another.
package struct Identifier<Kind>: Hashable, Comparable, Sendable {
  package var text: String

  package init(_ text: String) {
    self.text = text
  }

  package var isEmpty: Bool { text.isEmpty }
  package var nonEmpty: Identifier? { isEmpty ? nil : self }
  package var quoted: String { text.quoted }

  package static func == (a: Identifier, b: Identifier) -> Bool {
    a.text.utf8.elementsEqual(b.text.utf8)
  }

  package static func < (a: Identifier, b: Identifier) -> Bool {
    a.text.utf8.lexicographicallyPrecedes(b.text.utf8)
  }

  package func hash(into hasher: inout Hasher) {
    var text = text
    text.withUTF8 { hasher.combine(bytes: UnsafeRawBufferPointer($0)) }
  }
}

extension Identifier: ExpressibleByStringInterpolation, CustomStringConvertible {
  package init(stringLiteral text: String) {
    self.init(text)
  }

  package var description: String { text }
}

extension Identifier: ValueConvertible {
  package init(_ value: Value, strict: Bool) throws {
    self.init(try String(value, strict: strict))
  }

  package var value: Value { .text(text) }
}
