package import PopcueBasics
package import PopcueModel
package import PopcueStore
package import PopcueTime

/// Makes every decision and does no I/O of its own.
///
/// Everything that can happen is a method of ``Events``, which exists only inside ``turn(at:_:)``. A turn reads and
/// writes the store in one transaction, and returns the effects to perform. Their results come back as further events.
package final class Scheduler {
  private let store: any SchedulerStore
  private let parts: Parts
  private let router: Router
  private let backlog: Backlog

  /// When the next turn is due even if nothing happens.
  package private(set) var nextWake: Instant?
  /// Whether a backlog remains. If so, ``Events/continueBacklog()`` should follow once other events have had their
  /// turn.
  package private(set) var hasBacklog: Bool = false

  /// `sliceSize` is about how many rows one slice of the backlog writes.
  package init(store: any SchedulerStore, environment: any HostEnvironment, sliceSize: Int = 100) {
    self.store = store
    parts = Parts(store: store, environment: environment, turn: Turn(sliceSize: sliceSize))
    router = Router(parts: parts)
    backlog = Backlog(router: router)
  }

  /// Handles an event, then whatever has come due. If the turn throws, nothing has changed.
  package func turn<T>(at clock: ClockReading, _ event: (borrowing Events) throws -> T) throws -> (T, [Effect]) {
    let (outcome, effects) = try parts.turn.run(at: clock.wall) {
      try store.transaction {
        let steps = TurnSteps(router: router)
        try steps.follow(clock)
        let result = try event(Events(router: router, backlog: backlog, clock: clock))
        return (result: result, wake: try steps.settle(), hasBacklog: try backlog.isWaiting())
      }
    }
    nextWake = outcome.wake
    hasBacklog = outcome.hasBacklog
    return (outcome.result, effects)
  }

  /// Whether what is overdue waits for the phone's taps to be read.
  package var awaitsTaps: Bool { parts.tapListener.isAwaited }
  package var server: ServerTraits? { parts.server.traits }
  package var isLocked: Bool { parts.showings.isLocked }

  /// Whether the service may exit, because nothing is pending, shown, badged, running, followed or connected.
  package func isIdle(at date: Instant) throws -> Bool {
    try !hasBacklog && !parts.outbox.hasClients && parts.server.flights.isEmpty && parts.timetable.isEmpty()
      && parts.showings.isIdle(at: date) && !parts.history.hasRunningCommands() && !parts.apps.hasBadges()
      && parts.spotlight.isIdle && !parts.alarms.isRinging && wantedChannels().isEmpty && calendarSources.isEmpty
      && parts.courier.isIdle && !parts.tapListener.isFollowing
  }

  /// Every source, also one that has been removed and still has events.
  package var calendarSources: [CalendarSource] { parts.sources.all }
  package var zone: Zone { parts.timetable.zone }

  package var phone: Phone? { parts.phoneBook.phone }

  package func channels() throws -> [Channel] { try parts.channels.all() }
  /// The channels whose streams should be open.
  package func wantedChannels() throws -> [Channel] { try parts.channels.wanted() }
  package func showing(serial: Int) throws -> Showing? { try parts.showings.showing(serial: serial) }

  package func extensions() throws -> [ExtensionStatus] {
    try parts.extensions.all().map { listed in
      var status = listed
      status.isConcealed =
        try parts.showings.isLocked && parts.apps.app(listed.manifest.app).settings.previews != .always
      return status
    }
  }

  /// Why a queued notification will not reach a server within moments, if that is known.
  package func delay(ofShowing serial: Int) throws -> Cause? {
    guard !parts.server.isAbsent else { return Cause(.noServer) }
    guard parts.server.flights[serial] == nil, let showing = try showing(serial: serial) else { return nil }
    guard showing.life.stage != .transforming else { return Cause(.inExtension) }
    let isPaced = showing.life.stage == .queued && parts.queue.nextTurn(of: showing.key.app, in: showing.lane) != nil
    return isPaced ? Cause(.paced) : nil
  }

  /// Whether the occurrence of `key` after `mark` has yet to be answered. Throws if the store lacks that occurrence.
  package func awaitsAnswer(to key: Key, after mark: HistoryMark) throws -> Bool {
    try parts.history.awaitedEntry(of: key, after: mark, pending: parts.timetable.pending(key))?.endsWait != true
  }

  package func status(of app: App) throws -> AppStatus {
    let identity = parts.apps.identity(of: app)
    var status = AppStatus()
    status.app = app
    status.displayName = identity.name
    status.displayIcon = identity.icon
    status.launcher = parts.apps.launcher(of: app)
    status.isRunning = parts.outbox.client(of: app.id) != nil
    status.pendingCount = try parts.timetable.pendingCount(app: app.id)
    status.waitingResponses = try parts.outbox.waitingCount(app: app.id)
    return status
  }
}
