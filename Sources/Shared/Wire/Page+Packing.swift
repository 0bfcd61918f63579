internal import PopcueBasics
package import PopcueModel
package import PopcueSystem

// Sending a page over the bus takes several times as long as all other work on it. So a caller may pass a file, and get
// the page's items in that file. A long list would take three times as long without that.
extension Page {
  /// Moves the items into the file, as a sequence of CBOR items.
  package mutating func pack(into file: OpenFile) throws {
    // A call that is made again after a crash brings the same file, which may be partly written.
    try file.rewind()
    try file.write(items.flatMap { $0.cbor })
    packedCount = items.count
    items = []
  }

  /// Passes each item to `body`, whether the service put the items into `file` or left them in the page.
  package func forEachItem(packedIn file: OpenFile?, _ body: (Item) throws -> Void) throws {
    for item in items { try body(item) }
    guard let file, packedCount > 0 else { return }
    var reader = CBORReader(try file.readAll(limit: Limits.importBytes, from: 0))
    for _ in 0..<packedCount { try body(reader.next()) }
  }
}
