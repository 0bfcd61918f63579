internal import PopcueBasics
internal import PopcueModel
internal import PopcueRequests
internal import PopcueWire

/// Whether it is quiet, what needs an answer, what was missed since yesterday, what comes next, any holidays, and what
/// was closed. What comes next includes the rest of today's events, and timers that are paused.
final class TodayListing: Listing {
  private static let sectionSize = 5
  private static let mostEvents = 50

  private let source: ListingSource
  private let preferences: Preferences
  private let closed: PagedList<Pending>
  private let unanswered: PagedList<Showing>
  private let missed: PagedList<HistoryEntry>
  private let next: PagedList<Pending>
  private let undated: PagedList<Pending>
  private var events: PagedList<CalendarEvent>
  /// The day that `events` are of.
  private var day: Int

  init(from source: ListingSource, preferences: Preferences) {
    self.source = source
    self.preferences = preferences
    let reader = source.reader
    var recent = Query()
    recent.onlyMissed = true
    recent.since = Self.startOfYesterday(source.actions.time)
    day = source.actions.time.today
    events = Self.events(onDay: day, from: source)
    // Some of these three are left out of the rows.
    next = PagedList(Interface.listPending, first: 6 * Self.sectionSize, reader: reader)
    undated = PagedList(
      Interface.listPending, .with { $0.onlyUndated = true }, first: 6 * Self.sectionSize, reader: reader)
    missed = PagedList(Interface.history, recent, first: 20 * Self.sectionSize, reader: reader)
    closed = PagedList(Interface.listPending, .with { $0.onlyClosed = true }, first: Self.sectionSize, reader: reader)
    unanswered = PagedList(
      Interface.listDelivered, .with { $0.onlyAwaitingAnswer = true }, first: Self.sectionSize, reader: reader)
  }

  var isLoaded: Bool {
    unanswered.isLoaded && missed.isLoaded && next.isLoaded && undated.isLoaded && closed.isLoaded && events.isLoaded
  }

  var rows: [Row] {
    let keys = Set(unanswered.items.map(\.key))
    let since = Self.startOfYesterday(source.actions.time)
    let serials = Set(unanswered.items.map(\.serial))
    // One whose popup has only expired is still delivered, and in the first section if it needs an answer.
    let lost = missed.items.filter {
      ($0.count > 1 || ($0.outcome != .shown && !serials.contains($0.serial))) && $0.listedDate >= since
        && !source.undo.settles($0)
    }
    let time = source.actions.time
    let coming = source.pending(in: next).filter { $0.due != nil && !($0.slot == .nag && keys.contains($0.key)) }
    let timers = source.pending(in: undated).filter {
      $0.due == nil && $0.listedDate(at: time.now) != nil
    }
    let (upcoming, hasMore) = upcoming(coming, timers: timers)
    let holidays = source.actions.ownApp.holidays.filter { $0.until > time.now }.map { holiday in
      Row(holiday.look(endedBy: source.actions), in: "holidays", as: holiday.value.json)
    }
    var allMissed = Place(.history)
    allMissed.onlyMissed = true
    let quiet = preferences.quietNow.map { [Row($0, in: "quiet", as: "state")] } ?? []
    return Row.section("quiet", titled: tr("Quiet Hours"), quiet)
      + Row.section(
        "unanswered", titled: tr("Needs an Answer"), source.showings(in: unanswered).map { Row($0, showsApp: true) },
        more: source.more(of: unanswered))
      + Row.section(
        "missed", titled: tr("Missed"),
        lost.prefix(Self.sectionSize).map { Row($0, showsDay: true, isAmongMissed: true) },
        more: lost.count > Self.sectionSize || missed.hasMore ? source.link(tr("Show All Missed"), to: allMissed) : nil)
      + Row.section(
        "next", titled: tr("Next"), upcoming,
        more: hasMore ? source.link(tr("Show All Upcoming"), to: Place(.upcoming)) : nil)
      + Row.section("holidays", titled: tr("Holidays"), holidays)
      + Row.section(
        "closed", titled: tr("Closed Today"), closed.items.map { Row($0, showsDay: false) },
        more: source.more(of: closed))
  }

  func reload() {
    next.reload()
    undated.reload()
    missed.reload()
    closed.reload()
    unanswered.reload()
    guard case let today = source.actions.time.today, today != day else { return events.reload() }
    (day, events) = (today, Self.events(onDay: today, from: source))
  }

  func loadMore() {}

  /// Today's events that are not over, and the first few reminders, in the order of their times. An event's row stands
  /// for its reminder too.
  private func upcoming(_ coming: [Pending], timers: [Pending]) -> (rows: [Row], hasMore: Bool) {
    let now = source.actions.time.now
    let today = Array(events.items).merged.filter { $0.times.coveredEnd > now }
    let ids = Set(today.map(\.id))
    let others = coming.filter { $0.request.event == nil || !ids.contains($0.key.id) }
    let dated =
      today.map { event in (date: event.times.start, row: Row(event, reminder: coming.first { $0.key.id == event.id }))
      }
      + (others.prefix(Self.sectionSize) + timers).map {
        (date: $0.listedDate(at: now) ?? .latest, row: Row($0, showsDay: true))
      }
    return (dated.sorted { $0.date < $1.date }.map(\.row), others.count > Self.sectionSize)
  }

  private static func events(onDay day: Int, from source: ListingSource) -> PagedList<CalendarEvent> {
    let time = source.actions.time
    let query = Query(during: time.instant(day: day, time: 0)..<time.instant(day: day + 1, time: 0))
    return PagedList(Interface.listEvents, query, first: mostEvents, reader: source.reader)
  }

  private static func startOfYesterday(_ time: LocalTime) -> Instant {
    time.instant(day: time.today - 1, time: 0)
  }
}
