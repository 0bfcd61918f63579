internal import PopcueBasics
internal import PopcueModel
internal import PopcueWire

/// What has some words in it, among all that is upcoming, delivered and in history.
final class SearchListing: Listing {
  private static let sectionSize = 6

  private let source: ListingSource
  private let upcoming: PagedList<Pending>
  private let delivered: PagedList<Showing>
  private let history: PagedList<HistoryEntry>

  init(for words: String, from source: ListingSource) {
    self.source = source
    let query = Query.with { $0.search = words.shortened(toBytes: Limits.identifierBytes) }
    upcoming = PagedList(Interface.listPending, query, first: Self.sectionSize, reader: source.reader)
    delivered = PagedList(Interface.listDelivered, query, first: Self.sectionSize, reader: source.reader)
    history = PagedList(Interface.history, query, first: Self.sectionSize, reader: source.reader)
  }

  var isLoaded: Bool { upcoming.isLoaded && delivered.isLoaded && history.isLoaded }

  var rows: [Row] {
    Row.section(
      "upcoming", titled: tr("Upcoming"), source.pending(in: upcoming).map { Row($0, showsDay: true) },
      more: source.more(of: upcoming))
      + Row.section(
        "delivered", titled: tr("Delivered"), source.showings(in: delivered).map { Row($0, showsApp: true) },
        more: source.more(of: delivered))
      + Row.section(
        "history", titled: tr("History"), history.items.map { Row($0, showsDay: true) }, more: source.more(of: history))
  }

  func reload() {
    upcoming.reload()
    delivered.reload()
    history.reload()
  }

  func loadMore() {}
}
