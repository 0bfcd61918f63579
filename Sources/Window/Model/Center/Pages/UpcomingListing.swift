internal import PopcueBasics
internal import PopcueModel
internal import PopcueWire

/// Pending requests by day, and then those that have no date.
final class UpcomingListing: Listing {
  private enum Group: Hashable {
    case day(Int)
    case paused, atPlace
  }

  private let source: ListingSource
  private let list: PagedList<Pending>

  init(at place: Place, from source: ListingSource) {
    self.source = source
    list = PagedList(
      Interface.listPending, .with { $0.list = place.list }, first: ListingSource.pageSize, reader: source.reader)
  }

  var isLoaded: Bool { list.isLoaded }

  var rows: [Row] {
    let time = source.actions.time
    let date = { (row: Pending) in row.listedDate(at: time.now) }
    var rows = source.pending(in: list)
    if rows.contains(where: { $0.due == nil && date($0) != nil }) {
      rows.sort { date($0) ?? .latest < date($1) ?? .latest }
    }
    let groups = rows.grouped { pending in
      date(pending).map { Group.day(time.day(of: $0)) } ?? (pending.pausedAt == nil ? .atPlace : .paused)
    }
    return groups.flatMap { group, members in
      let title =
        switch group {
        case .day(let day): time.heading(day: day)
        case .paused: tr("Paused")
        case .atPlace: tr("At a Place")
        }
      return Row.section("\(group)", titled: title, members.map { Row($0, showsDay: false) })
    }
  }

  func reload() { list.reload() }
  func loadMore() { list.loadMore(ListingSource.pageSize) }
}
