package import PopcueModel
package import PopcuePopup
package import PopcueTime

/// What the scheduler may ask about the machine.
package protocol HostEnvironment {
  func zone(named name: String) throws -> Zone
  /// The name and icon in an app's desktop entry, if it has one.
  func desktopEntry(of app: String) -> Identity?
  /// Whether the full view and the centre can be opened.
  var hasWindows: Bool { get }
}

/// Makes every decision and does no I/O of its own.
///
/// Each event is a method, called inside ``turn(at:_:)``. A turn reads and writes ``Records`` in one transaction and
/// returns the effects to perform. Their results come back as further events.
package final class Scheduler {
  /// All that is not stored. A turn that fails leaves it as it was.
  struct Memory {
    var bootSnapshot = BootSnapshot()
    var zone: Zone = .utc
    var replanning: [(basis: Pending.Basis, afterRow: Int)] = []
    var nextPruning: Instant = .epoch
    var turnsSincePruning = 0

    var server: Server?
    var serverSearch = ServerSearch()
    var inFlight: [Key: Flight] = [:]
    var pacers: [String: Pacer] = [:]
    var lastClosing: Instant = .epoch
    var activationTokens: [Int: String] = [:]
    var closedProgress: [Key: (value: Int, date: Instant)] = [:]
    var summaries: [String: [String]] = [:]
    var isLocked = false

    var clients: [(name: String, registration: ClientRegistration)] = []
    /// The client that is handling each response.
    var offers: [Int: String] = [:]
    var nextOffers: [String: Instant] = [:]
    var launches: [String: Instant] = [:]

    var followsLocation = false
    var regionsMayHaveChanged = true
  }

  let records: any Records
  let environment: any HostEnvironment
  var memory = Memory()
  var effects: [Effect] = []
  private(set) var now: Instant = .epoch

  /// When the next turn is due even if nothing happens.
  package private(set) var nextWake: Instant?

  package init(records: any Records, environment: any HostEnvironment) {
    self.records = records
    self.environment = environment
  }

  /// Handles an event, then whatever has come due. If it throws, nothing has changed.
  package func turn<T>(at clock: ClockReading, _ event: (Scheduler) throws -> T) throws -> (T, [Effect]) {
    let before = memory
    now = clock.wall
    defer { effects = [] }
    do {
      let (result, wake) = try records.transaction {
        try followClock(clock)
        let result = try event(self)
        return (result, try settle())
      }
      nextWake = wake
      return (result, effects)
    } catch {
      memory = before
      throw error
    }
  }

  /// The first event. It takes up where the last run left off.
  package func started(bootID: String, clock: ClockReading, zone: Zone) throws {
    memory.bootSnapshot = try records.bootSnapshot()
    if memory.bootSnapshot.bootID != bootID {
      // Elapsed time cannot be measured across a reboot, so the wall dates stand.
      (memory.bootSnapshot.bootID, memory.bootSnapshot.bootDate) = (bootID, clock.bootDate)
      try records.save(memory.bootSnapshot)
    }
    try followClock(clock)
    try zoneChanged(to: zone)
    for var entry in try records.entriesWithRunningCommands() {
      (entry.command, entry.reason) = (.unknown, "the service stopped before the command was seen to end")
      try record(&entry)
    }
    try releaseHolds(until: .latest)
    for app in try records.apps() {
      if app.badgeCount > 0 { announceBadge(of: app) }
      try dispatchResponses(of: app.id)
    }
  }

  /// Nothing is pending, shown, badged, running or connected, so the service may exit.
  package func isIdle(at date: Instant) throws -> Bool {
    try memory.clients.isEmpty && memory.inFlight.isEmpty
      && !memory.closedProgress.values.contains { date - $0.date < Self.progressRest }
      && records.pendingKeys(app: nil, limit: 1).isEmpty
      && [.waiting, .shown].allSatisfy { try records.showings($0, app: nil, limit: 1).isEmpty }
      && records.entriesWithRunningCommands().isEmpty && records.apps().allSatisfy { $0.badgeCount == 0 }
  }

  package var server: ServerTraits? { memory.server?.traits }
  package var isLocked: Bool { memory.isLocked }

  /// Does what the passing of time calls for, and returns when to do so again.
  private func settle() throws -> Instant? {
    try continueReplanning()
    try fireDue()
    try releaseHolds(until: now)
    let nextPopup = try sendWaitingPopups()
    let nextOffer = try dispatchHeldResponses()
    try reviewRegions()
    try pruneIfDue()
    guard memory.replanning.isEmpty else { return now }
    return try [records.earliestDue(), records.earliestHold(), nextPopup, nextOffer].compactMap { $0 }.filter {
      $0 < .latest
    }
    .min()
  }

  // MARK: History

  func record(_ entry: inout HistoryEntry) throws {
    try records.save(&entry)
    effects.append(.publish(entry))
  }

  @discardableResult
  func record(
    _ outcome: HistoryEntry.Outcome, of request: Request, due: Instant?, count: Int = 1, because reason: String = ""
  ) throws -> HistoryEntry {
    var entry = HistoryEntry()
    (entry.key, entry.outcome, entry.reason, entry.date, entry.due, entry.count) = (
      request.key, outcome, reason, now, due, count
    )
    entry.describe(request.content)
    try record(&entry)
    return entry
  }

  func amendEntry(_ serial: Int, _ change: (inout HistoryEntry) -> Void) throws {
    guard let original = try records.entry(serial: serial) else { return }
    var entry = original
    change(&entry)
    if entry.outcome != original.outcome { entry.date = now }
    if entry != original { try record(&entry) }
  }

  /// Pruning rides on other turns, so that it never wakes the service.
  private func pruneIfDue() throws {
    memory.turnsSincePruning += 1
    guard now >= memory.nextPruning || memory.turnsSincePruning >= 200 else { return }
    (memory.nextPruning, memory.turnsSincePruning) = (now + .hours(1), 0)
    try records.pruneHistory(
      throughSerial: records.latestSerial() - Limits.historyEntries, before: now - Limits.historyAge)
    memory.closedProgress = memory.closedProgress.filter { now - $0.value.date < Self.progressRest }
    memory.pacers = memory.pacers.filter { !$0.value.isRested(at: now) }
  }

  /// The entry that a wait for `key` is about, if it exists yet, and the serial that later ones come after.
  package func awaitAnswer(to key: Key, after mark: Int?) throws -> (entry: HistoryEntry?, mark: Int) {
    let pending = try records.pending(key)
    var showing = try records.showing(key)
    if showing?.request.isAwaited == false {
      showing?.request.isAwaited = true
      try showing.map(records.save)
    }
    if let mark { return (try records.firstEntry(key, after: mark), mark) }
    let start = pending.first { $0.slot == .main }?.mark ?? 0
    let latest = try showing.flatMap { try records.entry(serial: $0.serial) } ?? records.latestEntry(key)
    if let latest, latest.serial > start { return (latest, latest.serial - 1) }
    guard !pending.isEmpty else { throw Failure.unknown(key) }
    return (nil, start)
  }
}

extension HistoryEntry {
  /// History keeps enough of the text to recognise it by.
  mutating func describe(_ content: Content) {
    title = content.title
    body = content.body.shortened(toBytes: Limits.titleBytes)
  }
}

extension Failure {
  static func unknown(_ key: Key, as description: String = "has the id") -> Failure {
    let app = key.app == Key.defaultApp ? "" : " of \(key.app.quoted)"
    return Failure(.unknownID, "no notification\(app) \(description) \(key.id.quoted)")
  }
}
