internal import PopcueModel
internal import PopcueWire

/// What became of each occurrence, by day, newest first.
final class HistoryListing: Listing {
  private let source: ListingSource
  private let list: PagedList<HistoryEntry>
  private let onlyMissed: Bool

  init(at place: Place, from source: ListingSource) {
    self.source = source
    onlyMissed = place.onlyMissed
    var query = Query(app: place.reminder?.app, id: place.reminder?.id)
    query.onlyMissed = place.onlyMissed
    list = PagedList(Interface.history, query, first: ListingSource.pageSize, reader: source.reader)
  }

  var isLoaded: Bool { list.isLoaded }

  var rows: [Row] {
    let time = source.actions.time
    let days = list.items.filter { !onlyMissed || !source.undo.settles($0) }.grouped { time.day(of: $0.pastDate) }
      .sorted { $0.name > $1.name }
    return days.flatMap { day, entries in
      Row.section(
        "day \(day)", titled: time.heading(day: day),
        entries.map { Row($0, showsDay: false, isAmongMissed: onlyMissed) })
    }
  }

  func reload() { list.reload() }
  func loadMore() { list.loadMore(ListingSource.pageSize) }
}
