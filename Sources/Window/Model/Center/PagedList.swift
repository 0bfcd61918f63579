internal import PopcueBasics
internal import PopcueModel
internal import PopcueWire

/// The start of one of the service's lists, read only as far as somebody has looked. Letting go of it stops its reading.
@MainActor final class PagedList<Item: Record> {
  /// Whether it has been read as far as was first wanted.
  private(set) var isLoaded = false

  private let method: Method<Query, Page<Item>>
  private let query: Query
  private let reader: Reader
  private var wanted: Int
  /// One more than is wanted, if there is one, which tells that there are more.
  private var loaded: [Item] = []
  private var cursor: [Int64] = []
  /// Counts readings from the start. A page of an earlier one is dropped.
  private var pass = 0
  private var isReading = false

  init(_ method: Method<Query, Page<Item>>, _ query: Query = Query(), first count: Int, reader: Reader) {
    self.method = method
    self.query = query
    self.reader = reader
    wanted = count
    reload()
  }

  var items: ArraySlice<Item> { loaded.prefix(wanted) }
  var hasMore: Bool { loaded.count > wanted }

  /// What it has stays until the new reading is whole, so that a scrolled list keeps its length.
  func reload() {
    pass += 1
    read(after: [], replacingWith: isLoaded ? [] : nil)
    if !isLoaded { loaded = [] }
  }

  func loadMore(_ count: Int) {
    guard hasMore else { return }
    wanted += count
    guard !isReading else { return }
    if cursor.isEmpty { reader.onProgress() } else { read(after: cursor, replacingWith: nil) }
  }

  /// Without a `replacement`, each page is shown as it comes.
  private func read(after start: [Int64], replacingWith replacement: [Item]?) {
    var next = query
    next.after = start
    next.limit = min(wanted - (start.isEmpty ? 0 : (replacement ?? loaded).count), Limits.requestsAtOnce) + 1
    isReading = true
    reader.read(method, next) { [weak self, pass] page in
      guard let self, pass == self.pass else { return false }
      isReading = false
      guard let page else { return false }
      let all = (replacement ?? loaded) + page.items
      let isDone = page.cursor.isEmpty || all.count > wanted
      if isDone || replacement == nil {
        loaded = all
        cursor = page.cursor
      }
      isLoaded = isLoaded || isDone
      if !isDone { read(after: page.cursor, replacingWith: replacement.map { _ in all }) }
      return isDone || (replacement == nil && !page.items.isEmpty)
    }
  }
}
