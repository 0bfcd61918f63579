/// An id that compares byte by byte, as the store does. `String` takes a composed and a decomposed "é" for the same.
package struct Identifier: Hashable, Sendable {
  package let text: String

  package init(_ text: String) {
    self.text = text
  }

  package static func == (a: Identifier, b: Identifier) -> Bool {
    a.text.utf8.elementsEqual(b.text.utf8)
  }

  package func hash(into hasher: inout Hasher) {
    var text = text
    text.withUTF8 { hasher.combine(bytes: UnsafeRawBufferPointer($0)) }
  }
}

extension String {
  /// Whether this is the same id as `other`, byte by byte.
  package func isSameID(as other: String) -> Bool {
    Identifier(self) == Identifier(other)
  }
}
