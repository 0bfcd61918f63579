internal import PopcueBasics
internal import PopcueModel
internal import PopcueWire

/// Every app, and the categories of those whose notifications are on show.
@MainActor final class AppDirectory {
  /// By id.
  private(set) var all: [AppStatus] = []

  private let reader: Reader
  private let stored: PagedList<AppStatus>
  /// Popcue's own notices come from an app that may never have been stored.
  private let own: PagedList<AppStatus>
  private var positions: [AppID: Int] = [:]
  private var categories: [AppID: PagedList<Category>] = [:]

  init(reader: Reader) {
    self.reader = reader
    own = PagedList(Interface.listApps, Query(app: Key.defaultApp), first: 1, reader: reader)
    stored = PagedList(Interface.listApps, first: Limits.largestCount, reader: reader)
  }

  var isLoaded: Bool { stored.isLoaded }

  subscript(id: AppID) -> AppStatus? { positions[id].map { all[$0] } }

  func name(of id: AppID) -> String { self[id]?.displayName.nonEmpty ?? id.text }

  func reload() {
    own.reload()
    stored.reload()
    for list in categories.values { list.reload() }
  }

  /// Takes in what has been read.
  func update() {
    let hasOwn = stored.items.contains { $0.app.id == Key.defaultApp }
    all = (hasOwn ? [] : Array(own.items)) + stored.items
    positions = Dictionary(all.enumerated().map { ($1.app.id, $0) }) { first, _ in first }
  }

  /// The first time, this has an app's categories read, and their buttons follow.
  func notice(of showing: Showing, time: LocalTime) -> Notice {
    let app = showing.key.app
    let id = showing.request.content.category
    if !id.isEmpty, categories[app] == nil {
      categories[app] = PagedList(
        Interface.listCategories, Query(app: app), first: Limits.categoriesPerApp, reader: reader)
    }
    let category = categories[app]?.items.first { $0.id == id }
    return Notice(showing, category: category, app: self[app], time: time)
  }
}
