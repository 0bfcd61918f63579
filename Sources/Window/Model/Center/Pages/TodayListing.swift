internal import PopcueBasics
internal import PopcueModel
internal import PopcueWire

/// Whether it is quiet, what needs an answer, what was missed since yesterday, what comes next, and what was closed.
final class TodayListing: Listing {
  private static let sectionSize = 5

  private let source: ListingSource
  private let preferences: Preferences
  private let closed: PagedList<Pending>
  private let unanswered: PagedList<Showing>
  private let missed: PagedList<HistoryEntry>
  private let next: PagedList<Pending>

  init(from source: ListingSource, preferences: Preferences) {
    self.source = source
    self.preferences = preferences
    let reader = source.reader
    var recent = Query()
    recent.onlyMissed = true
    recent.since = Self.startOfYesterday(source.actions.time)
    // Some of these two are left out of the rows.
    next = PagedList(Interface.listPending, first: 3 * Self.sectionSize, reader: reader)
    missed = PagedList(Interface.history, recent, first: 20 * Self.sectionSize, reader: reader)
    closed = PagedList(Interface.listPending, .with { $0.onlyClosed = true }, first: Self.sectionSize, reader: reader)
    unanswered = PagedList(
      Interface.listDelivered, .with { $0.onlyAwaitingAnswer = true }, first: Self.sectionSize, reader: reader)
  }

  var isLoaded: Bool { unanswered.isLoaded && missed.isLoaded && next.isLoaded && closed.isLoaded }

  var rows: [Row] {
    let keys = Set(unanswered.items.map(\.key))
    let since = Self.startOfYesterday(source.actions.time)
    // One whose popup has only expired is still delivered, and in the first section if it needs an answer.
    let lost = missed.items.filter { ($0.count > 1 || $0.outcome != .shown) && $0.listedDate >= since }
    let coming = source.pending(in: next).filter { $0.due != nil && !($0.slot == .nag && keys.contains($0.key)) }
    var allMissed = Place(.history)
    allMissed.onlyMissed = true
    let quiet = preferences.quietNow.map { [Row($0, in: "quiet", as: "state")] } ?? []
    return Row.section("quiet", titled: tr("Quiet Hours"), quiet)
      + Row.section(
        "unanswered", titled: tr("Needs an Answer"), source.showings(in: unanswered).map { Row($0, showsApp: true) },
        more: source.more(of: unanswered))
      + Row.section(
        "missed", titled: tr("Missed"), lost.prefix(Self.sectionSize).map { Row($0, showsDay: true) },
        more: lost.count > Self.sectionSize || missed.hasMore ? source.link(tr("Show All Missed"), to: allMissed) : nil)
      + Row.section(
        "next", titled: tr("Next"), coming.prefix(Self.sectionSize).map { Row($0, showsDay: true) },
        more: coming.count > Self.sectionSize ? source.link(tr("Show All Upcoming"), to: Place(.upcoming)) : nil)
      + Row.section(
        "closed", titled: tr("Closed Today"), closed.items.map { Row($0, showsDay: false) },
        more: source.more(of: closed))
  }

  func reload() {
    next.reload()
    missed.reload()
    closed.reload()
    unanswered.reload()
  }

  func loadMore() {}

  private static func startOfYesterday(_ time: LocalTime) -> Instant {
    time.instant(day: time.today - 1, time: 0)
  }
}
