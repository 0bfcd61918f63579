internal import PopcueModel
internal import PopcueTime
internal import PopcueWire

/// What needs an answer, what was missed since yesterday, and what comes next.
final class TodayListing: Listing {
  private static let sectionSize = 5

  private let source: ListingSource
  private let unanswered: PagedList<Showing>
  private let missed: PagedList<HistoryEntry>
  private let next: PagedList<Pending>

  init(from source: ListingSource) {
    self.source = source
    let reader = source.reader
    var recent = Query()
    recent.onlyMissed = true
    recent.since = Self.startOfYesterday(source.actions.time)
    // Some of these two are left out of the rows.
    next = PagedList(Interface.listPending, first: 3 * Self.sectionSize, reader: reader)
    missed = PagedList(Interface.history, recent, first: 20 * Self.sectionSize, reader: reader)
    unanswered = PagedList(
      Interface.listDelivered, .with { $0.onlyAwaitingAnswer = true }, first: Self.sectionSize, reader: reader)
  }

  var isLoaded: Bool { unanswered.isLoaded && missed.isLoaded && next.isLoaded }

  var rows: [Row] {
    let keys = Set(unanswered.items.map(\.key))
    let since = Self.startOfYesterday(source.actions.time)
    // One whose popup has only expired is still delivered, and in the first section if it needs an answer.
    let lost = missed.items.filter { ($0.count > 1 || $0.outcome != .shown) && $0.listedDate >= since }
    let coming = source.pending(in: next).filter { $0.due != nil && !($0.slot == .nag && keys.contains($0.key)) }
    var allMissed = Place(.history)
    allMissed.onlyMissed = true
    return Row.section(
      "Needs an Answer", source.showings(in: unanswered).map { Row($0, showsApp: true) },
      more: source.more(of: unanswered))
      + Row.section(
        "Missed", lost.prefix(Self.sectionSize).map { Row($0, showsDay: true) },
        more: lost.count > Self.sectionSize || missed.hasMore ? source.link("Show All Missed", to: allMissed) : nil)
      + Row.section(
        "Next", coming.prefix(Self.sectionSize).map { Row($0, showsDay: true) },
        more: coming.count > Self.sectionSize ? source.link("Show All Upcoming", to: Place(.upcoming)) : nil)
  }

  func reload() {
    next.reload()
    missed.reload()
    unanswered.reload()
  }

  func loadMore() {}

  private static func startOfYesterday(_ time: LocalTime) -> Instant {
    time.zone.instants(at: WallTime(day: time.today - 1, time: 0)).first
  }
}
