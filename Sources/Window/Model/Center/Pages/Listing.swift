internal import PopcueBasics
internal import PopcueModel

/// The rows of one place in the centre.
@MainActor protocol Listing: AnyObject {
  var isLoaded: Bool { get }
  var rows: [Row] { get }
  func reload()
  /// Its end is coming into view.
  func loadMore()
}

/// What listings are made from.
@MainActor struct ListingSource {
  /// Rows to a page. Laying out that many takes about a frame or two.
  static let pageSize: Int = 30

  let reader: Reader
  let apps: AppDirectory
  let undo: UndoStack
  let actions: CenterActions

  func pending(in list: PagedList<Pending>) -> [Pending] { undo.applied(to: list.items, isWhole: !list.hasMore) }

  /// A summary stands for others that are listed themselves.
  func showings(in list: PagedList<Showing>) -> [Showing] {
    list.items.filter { $0.purpose != .summary && !undo.hides($0) }
  }

  func more<Item>(of list: PagedList<Item>) -> RowAction? {
    list.hasMore ? RowAction(tr("Show More")) { list.loadMore(Self.pageSize) } : nil
  }

  func link(_ title: String, to place: Place) -> RowAction { RowAction(title) { [actions] in actions.go(place) } }
}
