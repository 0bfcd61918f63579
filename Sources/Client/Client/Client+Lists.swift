package import PopcueModel
internal import PopcueSystem
package import PopcueWire

extension Client {
  /// Every item of a list, or the first `query.limit`.
  package func all<Item>(_ method: Method<Query, Page<Item>>, _ query: Query) throws -> [Item] {
    var items: [Item] = []
    try each(method, query) { items.append($0) }
    return items
  }

  /// Holds two pages at a time: the service reads the next while `body` gets the items of the last.
  package func each<Item>(_ method: Method<Query, Page<Item>>, _ query: Query, _ body: (Item) throws -> Void) throws {
    var next: Query? = query
    var last: (page: Page<Item>, file: OpenFile?)?
    func passOnLast() throws {
      guard let (page, file) = last.take() else { return }
      try page.forEachItem(packedIn: file, body)
    }
    while let query = next {
      // Most lists have one page, for which a file is not worth making.
      let file = query.after.isEmpty ? nil : try OpenFile.inMemory()
      let page = try call(method, query, files: file.map { [Interface.packedFile: $0] } ?? [:], meanwhile: passOnLast)
      last = (page, file)
      next = query.continuing(after: page)
    }
    try passOnLast()
  }
}
