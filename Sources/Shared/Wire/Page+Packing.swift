internal import PopcueBasics
package import PopcueModel
package import PopcueSystem

// The bus takes several times as long over a page as all else does. So a caller may pass a file to get the items in.
extension Page {
  /// Moves the items into the file, as a sequence of CBOR items.
  package mutating func pack(into file: OpenFile) throws {
    // A call that is made again after a crash brings the same file.
    try file.rewind()
    try file.write(items.flatMap(\.cbor))
    packedCount = items.count
    items = []
  }

  /// A service may have left the file unused.
  package func forEachItem(packedIn file: OpenFile?, _ body: (Item) throws -> Void) throws {
    for item in items { try body(item) }
    guard let file, packedCount > 0 else { return }
    var reader = CBORReader(try file.readAll(limit: Limits.importBytes, from: 0))
    for _ in 0..<packedCount { try body(reader.next()) }
  }
}
