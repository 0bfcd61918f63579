internal import PopcueBasics
internal import PopcueCalendars
internal import PopcueDesktop
internal import PopcueDispatcher
internal import PopcueFiles
internal import PopcueModel
internal import PopcueScheduler
internal import PopcueSystem

/// Reads one source of calendars, one job after another, and knows when it is next due. Each job runs
/// `popcue-calendar` on a thread of its own, and then lays out what that has found.
final class SourceFollower {
  struct Job {
    var attempt: ReadingAttempt = .usual
    /// The occurrences are laid out even if the source is unchanged, because its settings are not.
    var forcesLayout: Bool = false
    /// A change that is stored only if the source can be read with it, such as a new login.
    var trial: ((inout CalendarSource) throws -> Void)?
    /// A task to complete first, and who is to hear how that went.
    var task: (event: CalendarEvent, ended: (Failure?) -> Void)?
    /// They get a failure if the trial or the layout fails. Any other failure is in the source's health.
    var waiters: [(Failure?) -> Void] = []

    fileprivate var isPlain: Bool { trial == nil && task == nil }
  }

  private static let pollingPeriod: Span = .minutes(15)
  private static let longestBackOff: Span = .hours(1)

  /// The source as it was last stored, or as it will be if its first reading succeeds.
  private(set) var source: CalendarSource
  /// When the next reading is due. It is `nil` while there is a job.
  private(set) var nextDate: Instant?
  private unowned let keeper: CalendarKeeper
  private var jobs: [Job] = []
  private var layout: EventLayout?
  private lazy var watch: SourceWatch = SourceWatch(loop: keeper.loop) { [unowned self] in run(Job()) }
  /// The range that the stored occurrences are known to be right for.
  private var laidOut: Range<Instant>?
  private var failureCount = 0

  init(_ source: CalendarSource, keeper: CalendarKeeper) {
    self.source = source
    self.keeper = keeper
  }

  var isBusy: Bool { !jobs.isEmpty }

  /// Queues a job. Plain jobs that wait together become one.
  func run(_ job: Job) {
    guard job.isPlain, jobs.count > 1, var last = jobs.last, last.isPlain else {
      jobs.append(job)
      if jobs.count == 1 { start() }
      return
    }
    if last.attempt == .copyOnly || job.attempt == .usual { last.attempt = job.attempt }
    last.forcesLayout = last.forcesLayout || job.forcesLayout
    last.waiters += job.waiters
    jobs[jobs.count - 1] = last
  }

  /// Gives up every job. The follower must not be used again.
  func stop(because failure: Failure) {
    layout = nil
    let dropped = jobs
    jobs = []
    for job in dropped {
      job.task?.ended(failure)
      for waiter in job.waiters { waiter(failure) }
    }
  }

  private func start() {
    guard let job = jobs.first else { return }
    nextDate = nil
    source = keeper.source(source.id) ?? source
    guard !source.isRemoved else { return lay(Reading(), range: nil) }
    let window = keeper.window
    var order = ReadingOrder()
    order.source = source
    if let failure = Failure.catching({ try job.trial?(&order.source) }) { return finish(with: failure) }
    order.copyPath = keeper.folder.copy(of: source.id)
    order.fetches = job.attempt != .copyOnly
    order.skipsUnchanged = laidOut == window && !job.forcesLayout && job.trial == nil
    (order.from, order.until) = (window.lowerBound, window.upperBound)
    order.busAddress = keeper.busAddress
    order.task = job.task?.event
    watch.prepare(for: source)
    let received = keeper.loop.callback { [weak self, weak keeper] (reading: Reading) in
      // A source that was removed meanwhile may just have got a new copy.
      if let self, isBusy { take(reading, of: window) } else { keeper?.removeStrayCopies() }
    }
    startThread { [order] in received(CalendarProgram.read(order)) }
  }

  private func take(_ reading: Reading, of window: Range<Instant>) {
    jobs[0].task.take()?.ended(reading.isTaskDone ? nil : reading.taskFailure ?? reading.failure)
    guard let job = jobs.first else { return }
    let stored = keeper.source(source.id)
    // The copy may have changed even if this reading is of no use, so the next one has to list it.
    if reading.hasContents || reading.failure != nil { laidOut = nil }
    // This job was queued while the source was being added, and that has failed.
    guard stored != nil || job.trial != nil else { return finish(with: nil) }
    // A new account is taken even if one of its calendars fails.
    let isUsable = stored == nil && reading.calendars.contains(where: \.fault.isEmpty)
    if job.trial != nil, let failure = reading.failure, !isUsable { return finish(with: failure) }
    let failure = Failure.catching {
      var changed = stored ?? source
      try job.trial?(&changed)
      try keeper.runner.turn(needsDisk: job.trial != nil) { events in
        try events.check(changed)
        try events.note(reading, of: changed, as: job.attempt)
      }
    }
    guard failure == nil, isBusy else { return finish(with: failure) }
    source = keeper.source(source.id) ?? source
    if job.attempt != .copyOnly { failureCount = reading.failure == nil ? 0 : failureCount + 1 }
    watch.follow(source, places: reading.watched, busAddress: keeper.busAddress)
    guard reading.hasContents || job.forcesLayout else { return finish(with: nil) }
    // What was wrong with a reading is found out anew each time, so that it is forgotten once it has been put right.
    let isClean = reading.hasContents && reading.problems.isEmpty && reading.calendars.allSatisfy(\.fault.isEmpty)
    lay(reading, range: isClean ? window : nil)
  }

  private func lay(_ reading: Reading, range: Range<Instant>?) {
    laidOut = nil
    layout = EventLayout(reading, of: source, runner: keeper.runner, loop: keeper.loop) { [weak self] failure in
      guard let self else { return }
      layout = nil
      if failure == nil { laidOut = range } else { failureCount += 1 }
      finish(with: failure)
    }
  }

  private func finish(with failure: Failure?) {
    guard isBusy else { return }
    let job = jobs.removeFirst()
    if jobs.isEmpty { nextDate = plannedDate } else { start() }
    withExtendedLifetime(self) {
      for waiter in job.waiters { waiter(failure) }
      keeper.jobEnded()
    }
  }

  /// A file is watched, and is read by the clock only to move the five weeks on. A refused login waits longest, since
  /// servers lock out those who keep trying.
  private var plannedDate: Instant {
    let now = SystemClock.now
    guard failureCount > 0 else {
      return source.kind.isOnDisk && watch.isWorking ? keeper.nextMidnight : now + Self.pollingPeriod
    }
    let backOff = source.health.needsLogin ? Self.longestBackOff : .minutes(1 << min(failureCount - 1, 6))
    let report = source.reportDate.map { max($0, now + .minutes(1)) }
    return min(now + min(backOff, Self.longestBackOff), report ?? .latest)
  }
}
