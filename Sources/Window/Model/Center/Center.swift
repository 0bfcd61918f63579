internal import PopcueBasics
internal import PopcueModel
internal import PopcueWire

/// The notification centre, without its widgets: where the user is, and that place's rows as the service has them.
@MainActor package final class Center {
  /// Between a change and the reading that follows, since changes come in bursts.
  private static let pauses: ClosedRange<Span> = .milliseconds(60)...(.seconds(3))
  private static let retryDelay: Span = .seconds(5)

  package private(set) var place: Place = Place(.today)
  package private(set) var rows: [Row] = []
  package let undo: UndoStack
  package let actions: CenterActions
  package let selection: RowSelection
  package let preferences: Preferences
  package let extensions: ExtensionWatch
  package let widgets: WidgetShelf
  package weak var display: (any CenterDisplay)? {
    didSet { actions.display = display }
  }

  private let service: any ServiceAccess
  private let reader: Reader
  private let apps: AppDirectory
  private let lists: PagedList<ReminderList>
  private var listing: (any Listing)?
  private var isStale = false
  /// How long the refresh that is planned waits.
  private var plannedDelay: Span?
  private var readingStart: Instant?
  private var lastReadingTime: Span = .zero
  /// Changes that were done before the reading that is under way began.
  private var doneBeforeReading: [Int] = []

  package init(service: any ServiceAccess, clock: @escaping @MainActor () -> LocalTime) {
    self.service = service
    reader = Reader(service: service)
    apps = AppDirectory(reader: reader)
    undo = UndoStack(service: service, clock: clock)
    actions = CenterActions(service: service, undo: undo, clock: clock)
    selection = RowSelection(actions: actions)
    lists = PagedList(Interface.listLists, first: Limits.requestsAtOnce, reader: reader)
    preferences = Preferences(apps: apps, reader: reader, actions: actions)
    extensions = ExtensionWatch(service: service)
    widgets = WidgetShelf(extensions: extensions, actions: actions)
    widgets.onChange = { [unowned self] in redraw() }
    extensions.onChange = { [unowned self] in
      widgets.follow()
      redraw()
    }
    extensions.reload()
    actions.go = { [unowned self] in go(to: $0) }
    actions.changed = { [unowned self] in serviceChanged() }
    undo.onChange = { [unowned self] in redraw() }
    undo.ringing = { [unowned self] in rows.compactMap(\.ringingAlarm) }
    selection.onChange = { [unowned self] in redraw() }
    undo.onOffer = { [unowned self] in display?.offerUndo($0) }
    undo.onDone = { [unowned self] in actions.finished(with: $0) }
    reader.onProgress = { [unowned self] in progressed() }
    listing = makeListing()
    preferences.reload()
  }

  package var isLoaded: Bool { listing?.isLoaded ?? true }
  /// Why the pages cannot be read, while they cannot.
  package var problem: String? { reader.failure?.sentence }

  /// The lists to choose from. The one on show stays, even when its last reminder has gone.
  package var listNames: [String] {
    let names = lists.items.map(\.name).filter { $0.listKey != place.list?.listKey } + [place.list].compactMap { $0 }
    return names.sorted { $0.listKey < $1.listKey }
  }

  package func look(of row: Row) -> RowLook {
    var look = RowMaker(apps: apps, actions: actions).look(of: row)
    selection.adapt(&look, of: row)
    return look
  }

  package func planHoliday() -> HolidayPlan { HolidayPlan(for: place.list, among: listNames, actions: actions) }

  package func go(to new: Place) {
    guard new != place else { return }
    place = new
    listing = makeListing()
    widgets.isOnShow = isAtToday
    if isAtToday { extensions.reload() }
    actions.currentList = place.list ?? ""
    selection.setActive(false)
  }

  /// The end of the list is coming into view.
  package func loadMore() { listing?.loadMore() }

  /// Something may have changed: the service has said so or has restarted, or time has passed.
  package func serviceChanged() {
    isStale = true
    extensions.reload()
    planRefresh(after: pause)
  }

  /// Does what could still be undone. `done` follows the answers to that and to every earlier call, with whether all
  /// went well.
  package func finish(then done: @escaping (Bool) -> Void) {
    let failures = actions.failureCount
    widgets.isOnShow = false
    undo.commitAll { [self] in
      service.call(Interface.listApps, Query(app: Key.defaultApp)) { [self] _ in
        if actions.failureCount != failures { reopen() }
        done(actions.failureCount == failures)
      }
    }
  }

  /// The window is on show again after ``finish(then:)``.
  package func reopen() { widgets.isOnShow = isAtToday }

  package func redraw() {
    let listed = listing?.rows ?? []
    // Widgets that came first would be pushed down a moment later.
    let hasWidgets = isAtToday && (isLoaded || problem != nil)
    rows = (listed + (hasWidgets ? widgets.rows(onEmptyPage: listed.isEmpty) : [])).boxed
    selection.follow(rows)
    display?.update()
  }

  private var isAtToday: Bool { place.page == .today && !place.isSearch }

  private func progressed() {
    apps.update()
    actions.ownApp = apps[Key.defaultApp]?.app ?? App()
    if reader.isIdle, reader.failure == nil { undo.forget(doneBeforeReading) }
    if reader.isIdle, let start = readingStart.take() { lastReadingTime = actions.time.now - start }
    redraw()
    if isStale || reader.failure != nil { planRefresh(after: isStale ? pause : Self.retryDelay) }
  }

  /// A busy service must not spend most of its time on the same search.
  private var pause: Span { min(max(Self.pauses.lowerBound, lastReadingTime * 2), Self.pauses.upperBound) }

  private func planRefresh(after delay: Span) {
    guard reader.isIdle, delay < plannedDelay ?? .longest else { return }
    plannedDelay = delay
    service.after(delay) { [self] in
      guard plannedDelay == delay else { return }
      plannedDelay = nil
      readingStart = actions.time.now
      isStale = false
      doneBeforeReading = undo.doneNumbers
      apps.reload()
      lists.reload()
      listing?.reload()
      preferences.reload()
    }
  }

  private func makeListing() -> (any Listing)? {
    let source = ListingSource(reader: reader, apps: apps, undo: undo, actions: actions)
    guard !place.isSearch else { return SearchListing(for: place.search, from: source) }
    return switch place.page {
    case .today: TodayListing(from: source, preferences: preferences)
    case .delivered: DeliveredListing(from: source)
    case .upcoming: UpcomingListing(at: place, from: source)
    case .history: HistoryListing(at: place, from: source)
    case .settings: nil
    }
  }
}
