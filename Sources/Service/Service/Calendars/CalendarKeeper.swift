internal import PopcueBasics
internal import PopcueBus
internal import PopcueCalendars
internal import PopcueDesktop
internal import PopcueFiles
internal import PopcueModel
internal import PopcueScheduler
internal import PopcueStore
internal import PopcueSystem
internal import PopcueTime

/// Has a follower for each source of calendars, and has them read when their time comes, when the machine wakes and
/// when the network changes. With no source it has no timer and no socket.
final class CalendarKeeper {
  /// A new address is seldom of use at once, since routes and name servers follow it.
  private static let networkSettlingTime: Span = .seconds(3)

  let folder: DataFolder
  let runner: TurnRunner
  let loop: EventLoop
  private let sessions: Sessions
  private var followers: [SourceID: SourceFollower] = [:]
  private var alarm: Alarm?
  private var network: (monitor: NetworkMonitor, source: EventLoop.Source)?
  private var networkTimer: EventLoop.Source?

  init(folder: DataFolder, runner: TurnRunner, sessions: Sessions, loop: EventLoop) {
    self.folder = folder
    self.runner = runner
    self.sessions = sessions
    self.loop = loop
  }

  var isIdle: Bool { followers.isEmpty }
  var busAddress: String? { sessions.current?.bus.address }
  var window: Range<Instant> { zone.calendarWindow(at: SystemClock.now) }
  var nextMidnight: Instant { zone.startOfDay(1, from: SystemClock.now) }
  var sources: [CalendarSource] { runner.scheduler?.calendarSources ?? [] }

  func source(_ id: SourceID) -> CalendarSource? { sources.first { $0.id == id } }

  /// The source that is being added from this address, if any.
  func newcomer(at address: String) -> CalendarSource? {
    followers.values.map(\.source).first { $0.address == address && source($0.id) == nil }
  }

  /// Follows the sources of a store that has just been opened.
  func start() {
    for source in sources { run(SourceFollower.Job(attempt: .afterAbsence), on: source) }
    removeStrayCopies()
  }

  func stop() {
    let stopped = followers.values
    followers = [:]
    for follower in stopped { follower.stop(because: .replaced) }
    jobEnded()
  }

  func run(_ job: SourceFollower.Job, on source: CalendarSource) {
    // A source that has been removed does not wait for a slow server.
    if source.isRemoved {
      followers.removeValue(forKey: source.id)?.stop(because: Failure(.unknownID, tr("the calendar was removed")))
    }
    let follower = followers[source.id] ?? SourceFollower(source, keeper: self)
    followers[source.id] = follower
    follower.run(job)
  }

  /// Whole days and floating times move with the zone.
  func zoneChanged() {
    for follower in followers.values { follower.run(SourceFollower.Job(attempt: .copyOnly, forcesLayout: true)) }
  }

  /// Completes the task of the reminder with this id, in the first calendar where that can be done.
  func completeTask(_ id: RequestID, ended: @escaping (Cause?) -> Void) {
    let task = (try? runner.read { store, _ in try store.events(withID: id) })?.first { $0.item != nil }
    guard let task, let follower = followers[task.source] else {
      return ended(Cause(.described, detail: tr("the task is no longer in its calendar")))
    }
    follower.run(SourceFollower.Job(task: (task, { ended($0.map { Cause(.described, detail: $0.description) }) })))
  }

  /// Lets go of the followers whose sources are not stored, and sets the alarm for the rest.
  func jobEnded() {
    let count = followers.count
    followers = followers.filter { $0.value.isBusy || source($0.key) != nil }
    if followers.count < count { removeStrayCopies() }
    alarm = followers.isEmpty ? nil : alarm ?? (try? Alarm(in: loop) { [unowned self] in alarmRang() })
    alarm?.set(for: nextDate)
    network = followers.values.contains(where: \.source.kind.isOnWeb) ? network ?? watchNetwork() : nil
  }

  func removeStrayCopies() {
    guard runner.scheduler != nil else { return }
    for name in Files.names(in: folder.calendars) where followers[SourceID(name)] == nil {
      // A hidden file is a copy that is being written.
      if !name.hasPrefix(".") || !followers.values.contains(where: \.isBusy) {
        Files.remove(folder.copy(of: SourceID(name)))
      }
    }
  }

  private var zone: Zone { runner.scheduler?.zone ?? .utc }
  private var nextDate: Instant? { followers.values.compactMap(\.nextDate).min() }

  /// The alarm also rings when the machine wakes and when the clock is set. Every source is read then.
  private func alarmRang() {
    let now = SystemClock.now
    let isOnTime = nextDate.map { (.zero...Span.minutes(1)).contains(now - $0) } ?? false
    for follower in followers.values where !isOnTime || follower.nextDate ?? .latest <= now {
      follower.run(SourceFollower.Job(attempt: isOnTime ? .usual : .afterAbsence))
    }
    alarm?.set(for: nextDate)
  }

  private func watchNetwork() -> (NetworkMonitor, EventLoop.Source)? {
    guard let monitor = NetworkMonitor() else { return nil }
    let source = loop.watch(monitor.descriptor) { [unowned self] in
      guard monitor.hasChanged() else { return }
      networkTimer = loop.after(Self.networkSettlingTime) { [unowned self] in
        for follower in followers.values where follower.source.kind.isOnWeb && !follower.source.health.needsLogin {
          follower.run(SourceFollower.Job(attempt: .afterAbsence))
        }
      }
    }
    return (monitor, source)
  }
}
