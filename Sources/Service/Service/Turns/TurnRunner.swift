internal import Dispatch
internal import PopcueBasics
internal import PopcueDesktop
internal import PopcueDispatcher
internal import PopcueFiles
internal import PopcueScheduler
internal import PopcueStore
internal import PopcueSystem
internal import PopcueTime

/// Runs the scheduler's turns, for events, the alarm and the backlog, and keeps them going when the store fails.
final class TurnRunner: SchedulerRunner {
  typealias Event = (borrowing Events) throws -> Void

  enum Report {
    case effects([Effect])
    /// The store is being replaced or recovered. Until `reopened`, events are dropped.
    case closed
    /// There is a new scheduler, which knows nothing of the server, the screen or the clients.
    case reopened
    /// The data folder can be written again.
    case recovered
    /// The service has to stop, since no store can be opened.
    case ended(Failure?)
  }

  private enum State {
    case open(StoreKeeper, Scheduler)
    /// The store is damaged, or its files were taken away.
    case waiting(FolderWait, previous: StoreKeeper)
    case closed
  }

  private static let retryDelay: Span = .seconds(2)

  var report: (Report) -> Void = { _ in }
  /// Counts openings of the store. A serial from one opening means nothing in the next.
  private(set) var opening: Int = 0
  /// Counts turns and changes of state, so that other components can tell whether anything has happened.
  private(set) var activity: Int = 0
  private(set) lazy var cache: CacheWidth = CacheWidth(loop: loop) { [unowned self] in keeper?.store }
  private let folder: DataFolder
  private let environment: any HostEnvironment
  private let loop: EventLoop
  private let worker: DispatchQueue
  private var state: State = .closed
  private var alarm: Alarm?
  private var retryTimer: EventLoop.Source?
  /// The uptime until which the alarm and the backlog wait after a failed `feed`, so that the loop does not spin on it.
  private var restUntil: Span = .zero
  /// The uptime at which a damaged store was last recovered.
  private var lastRecovery: Span?
  private var setAsideCount = 0
  /// The handlers of `whenDurable` that wait for a failing disk to work again.
  private var awaitingDisk: [(_ isDurable: Bool) -> Void] = []

  init(folder: DataFolder, environment: any HostEnvironment, loop: EventLoop) throws {
    self.folder = folder
    self.environment = environment
    self.loop = loop
    worker = DispatchQueue(label: "org.popcue.disk")
    alarm = try Alarm(in: loop) { [unowned self] in feed { _ in } }
  }

  /// Turns word popups and refusals in this. The rest of the service words only what is stored or logged, in English.
  var locale: TextLocale = .fromEnvironment()

  private var keeper: StoreKeeper? { if case .open(let keeper, _) = state { keeper } else { nil } }
  var scheduler: Scheduler? { if case .open(_, let scheduler) = state { scheduler } else { nil } }
  /// Why nothing can be stored, while that is so.
  var problem: Failure? { keeper?.problem }
  var isSyncing: Bool { keeper?.isIdle == false }
  var isIdle: Bool { problem == nil && (try? scheduler?.isIdle(at: SystemClock.now)) == true }

  // MARK: Turns

  @discardableResult
  func turn<T>(
    needsDisk: Bool, _ event: (borrowing Events) throws -> T,
    first: (T) -> Void
  ) throws -> T {
    if needsDisk, let problem { throw problem }
    let (result, effects) = try withStore(retries: !needsDisk) { _, scheduler in
      try locale.apply { try scheduler.turn(at: SystemClock.reading, event) }
    }
    activity += 1
    first(result)
    report(.effects(effects))
    return result
  }

  /// Runs a turn for an event that no caller waits on. While there is no store the event is dropped, and the report
  /// `reopened` makes up for that.
  func feed(_ event: Event) {
    guard let failure = Failure.catching({ try turn(needsDisk: false, event) }), keeper != nil else { return }
    log("an event was dropped: \(failure)")
    restUntil = SystemClock.uptime + Self.retryDelay
  }

  /// Drops the event if the store has been reopened since `opening`, since its serial would now name something else.
  func feed(in opening: Int, _ event: Event) {
    if opening == self.opening { feed(event) }
  }

  func read<T>(_ body: (Store, Scheduler) throws -> T) throws -> T {
    try withStore(retries: true, body)
  }

  func startTimer(_ delay: Span, _ handler: @escaping () -> Void) -> AnyObject { loop.after(delay, handler) }
  func expectManyReads() { cache.widen() }

  /// Returns whether a call can be served now. If not, the report `reopened` or `ended` follows.
  func prepareForCall() -> Bool {
    checkFiles()
    guard case .waiting(let wait, _) = state else { return true }
    wait.isWanted = true
    return false
  }

  /// Does one slice of the backlog and sets the alarm, after each batch of events. Returns whether more of the backlog
  /// is ready to run.
  func beforeSleeping(mayWork: Bool) -> Bool {
    let isRested = SystemClock.uptime >= restUntil
    if mayWork, isRested, scheduler?.hasBacklog == true { feed { try $0.continueBacklog() } }
    tellOfRowsSetAside()
    alarm?.set(
      for: isRested
        ? scheduler?.nextWake : SystemClock.now + (restUntil - SystemClock.uptime))
    return mayWork && isRested && scheduler?.hasBacklog == true
  }

  /// Runs `body` on the open store. If the disk fails, the store moves to memory, where `retries` runs `body` again.
  private func withStore<T>(retries: Bool, _ body: (Store, Scheduler) throws -> T) throws -> T {
    checkFiles()
    guard case .open(let keeper, let scheduler) = state else { throw Failure.replaced }
    // The count shows whether SQLite has failed. The code `storage` does not, since a caller may also be refused with
    // that code for something that the store no longer has.
    let failureCount = keeper.store.failureCount
    do {
      return try keeper.use { try body($0, scheduler) }
    } catch let failure as Failure where keeper.store.failureCount != failureCount && keeper.problem == nil {
      storeFailed(failure)
      guard retries, problem != nil else { throw failure }
      return try keeper.use { try body($0, scheduler) }
    }
  }

  private func tellOfRowsSetAside() {
    guard let store = keeper?.store, store.hasSetRowAside else { return }
    store.hasSetRowAside = false
    // The store's count decides, not the flag: a failed turn rolls back the rows that it set aside, but leaves the flag
    // set.
    guard let count = try? store.setAsideCount(), count > setAsideCount else { return }
    setAsideCount = count
    tell(.rowsSetAside(count: count))
  }

  private func tell(_ notice: OwnNotice) {
    log("\(notice.title). \(notice.body)")
    feed { $0.tell(notice) }
  }

  // MARK: Durability

  /// Calls `handler` once the commits so far are on the disk, or with the reason why they are not.
  func afterSync(_ handler: @escaping (Failure?) -> Void) {
    guard let keeper else { return handler(.replaced) }
    keeper.afterSync(handler)
  }

  /// Like `afterSync`, but waits until a failing disk works again. `handler` gets false if the store is given up first.
  func whenDurable(_ handler: @escaping (_ isDurable: Bool) -> Void) {
    afterSync { [unowned self, opening] failure in
      guard failure != nil, keeper != nil, opening == self.opening else { return handler(failure == nil) }
      if problem == nil { whenDurable(handler) } else { awaitingDisk.append(handler) }
    }
  }

  func startSyncIfNeeded() {
    keeper?.syncIfNeeded()
  }

  /// Tries to write back a store that is in memory, which would otherwise be lost.
  func saveBeforeLeaving() {
    _ = keeper?.tryToMoveToDisk()
  }

  // MARK: A disk that fails

  /// Goes on with a copy in memory. If the store is damaged or cannot be copied, it is closed and opened anew.
  private func storeFailed(_ failure: Failure) {
    checkFiles()
    guard let keeper, keeper.problem == nil else { return }
    do {
      guard !keeper.store.isDamaged else { throw failure }
      try keeper.moveToMemory(because: failure)
      beginFailing()
    } catch {
      log("\(error)")
      letGo(of: keeper, isWanted: true)
    }
  }

  /// Tells the person that nothing can be stored, and starts retrying the disk. The notice gets a later turn, since the
  /// failed turn may still be under way.
  private func beginFailing() {
    activity += 1
    retryTimer = loop.after(.zero) { [unowned self] in
      if let problem { tell(.cannotStore(problem)) }
      retryLater()
    }
  }

  private func retryLater() {
    retryTimer = loop.after(Self.retryDelay) { [unowned self] in
      checkFiles()
      guard let keeper, keeper.problem != nil else { return }
      guard keeper.tryToMoveToDisk() else { return retryLater() }
      log("the store can be written again")
      endWaitsForDisk(isDurable: true)
      feed { try $0.storeIsWritableAgain() }
      report(.recovered)
    }
  }

  private func endWaitsForDisk(isDurable: Bool) {
    let handlers = awaitingDisk
    awaitingDisk = []
    for handler in handlers { handler(isDurable) }
  }

  // MARK: Opening

  /// Opens the store and starts a scheduler on it. `lock` is `nil` if the disk has no room for the lock file.
  func open(holding lock: OpenFile?, isDamaged: Bool = false) throws {
    let keeper = try StoreKeeper(folder: folder, lock: lock, isDamaged: isDamaged, loop: loop, worker: worker)
    keeper.onFailure = { [unowned self] in storeFailed($0) }
    state = .open(keeper, Scheduler(store: keeper.store, environment: environment))
    opening += 1
    setAsideCount = 0
    if keeper.problem != nil { beginFailing() }
    do {
      try turn(needsDisk: false) { try $0.started(bootID: SystemClock.bootID, zone: .local) }
    } catch {
      // If this turn has found the store damaged, a recovery is already on its way.
      guard keeper.store.isDamaged else { throw error }
    }
    guard let recovery = keeper.recovery else { return }
    lastRecovery = SystemClock.uptime
    tell(.storeRecovered(pendingCount: recovery.pendingCount, keptFolder: recovery.keptFolder))
  }

  /// Lets go of the store if its files are no longer the ones that were opened.
  func checkFiles() {
    guard let keeper, keeper.isReplaced else { return }
    log("\(folder.path.quoted) was changed from outside")
    letGo(of: keeper, isWanted: false)
  }

  /// Stops using the store, and opens it anew once the data folder has stopped changing.
  private func letGo(of keeper: StoreKeeper, isWanted: Bool) {
    let wait = FolderWait(for: folder, isWanted: isWanted, loop: loop) { [unowned self] isThere in
      guard isThere else { return report(.ended(nil)) }
      if let failure = Failure.catching(reopen) { report(.ended(failure)) }
    }
    state = .waiting(wait, previous: keeper)
    activity += 1
    retryTimer = nil
    keeper.disown()
    endWaitsForDisk(isDurable: false)
    report(.closed)
  }

  private func reopen() throws {
    let (isDamaged, wasReplaced) = closePrevious()
    // A second recovery so soon would only copy the same rows again.
    if isDamaged, let lastRecovery, SystemClock.uptime - lastRecovery < .seconds(10) {
      throw Failure.damagedAgain(folder)
    }
    guard case .taken(let lock) = folder.tryToLock() else { return report(.ended(nil)) }
    try open(holding: lock, isDamaged: isDamaged)
    if wasReplaced, let count = try keeper?.store.pendingCount() { tell(.storeReplaced(pendingCount: count)) }
    report(.reopened)
  }

  /// Releases the old connection and its lock, which have to go before new ones are taken.
  private func closePrevious() -> (isDamaged: Bool, wasReplaced: Bool) {
    guard case .waiting(_, let previous) = state else { return (false, false) }
    state = .closed
    previous.moveStaleLogAside()
    let wasReplaced = previous.isReplaced
    return (previous.store.isDamaged && !wasReplaced, wasReplaced)
  }
}
