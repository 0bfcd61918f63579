import PopcueBasics
import PopcueModel
import PopcueScheduler
import PopcueStore

/// Keeps its own account of what was promised, and throws when the scheduler departs from it.
struct Auditor {
  private struct Promise {
    let key: Key
    let trigger: Trigger
    let repeats: Bool
    let madeAt: ClockReading
    let boot: Int
  }

  let store: Store
  let sliceSize: Int
  private(set) var counts: [String: Int] = [:]
  /// The key of the popup that is being clicked.
  var clicked: Key?
  /// The key that is being marked as done, whose next date may therefore be in history early.
  var markedDone: Key?
  /// The titles of the occurrences whose tokens are being read.
  var tappedTitles: [String] = []
  private(set) var answers: [Int: Answer] = [:]
  /// Accepted requests that have yet to appear in history, by their titles.
  private var promises: [String: Promise] = [:]
  private var commandsRun: Set<Int> = []
  /// A snooze counts elapsed time, so setting the clock back can bring it before the date that it put off.
  private var wasSnoozed: Set<String> = []
  /// While a repeat is paused, its rhythm goes by the clock, even if that is set.
  var wasPaused: Set<String> = []
  /// A pause with a date goes by the clock, so setting that forward past the date also shortens a countdown.
  var hadDatedPause: Set<String> = []
  /// For each app, the newest request that an order to withdraw everything has covered. Titles count requests.
  private var withdrawnThrough: [AppID: Int] = [:]
  private var cancelledByID: Set<Key> = []
  /// The snoozes in the store after the last turn.
  private var snoozes: [Pending] = []
  private var messageSerials: [String: Int] = [:]
  private var bootDate: Instant = .epoch

  init(store: Store, sliceSize: Int) {
    self.store = store
    self.sliceSize = sliceSize
  }

  // MARK: What was asked

  mutating func accepted(_ request: Request, at clock: ClockReading, boot: Int) {
    promises[request.content.title] = Promise(
      key: request.key, trigger: request.schedule.trigger, repeats: request.schedule.repeats, madeAt: clock, boot: boot)
  }

  mutating func moved(_ request: Request, at clock: ClockReading, boot: Int) {
    // A snooze that was there before still comes at its own time.
    let title = request.content.title
    if wasSnoozed.contains(title) { promises[title] = nil }
    if promises[title] != nil { accepted(request, at: clock, boot: boot) }
  }

  /// By their titles.
  var unfired: [String: Key] { promises.filter { !$0.value.trigger.isImmediate }.mapValues(\.key) }

  mutating func cancelling(_ key: Key?) {
    cancelledByID = key.map { [$0] } ?? []
  }

  mutating func withdrewAll(of app: AppID, throughRequest number: Int) {
    withdrawnThrough[app] = number
  }

  // MARK: After each turn

  mutating func check(_ effects: [Effect], changes: Int, at clock: ClockReading, boot: Int) throws {
    try checkSize(changes, of: effects, at: clock)
    var entries: [HistoryEntry] = []
    for effect in effects {
      switch effect {
      case .publish(let entry):
        entries.append(entry)
        try check(entry, at: clock, boot: boot)
      case .notify(let ticket, let popup):
        try check(popup, for: ticket)
      case .run(let command):
        try require(commandsRun.insert(command.serial).inserted, "a command was run twice")
      default:
        break
      }
    }
    try checkSnoozes(against: entries)
    try checkSummaries(against: entries, effects)
  }

  /// After a burst the store holds far more than a turn may write.
  private mutating func checkSize(_ changes: Int, of effects: [Effect], at clock: ClockReading) throws {
    defer { bootDate = clock.bootDate }
    // Setting the clock shifts every countdown in one statement, and "Show all" fills a queue.
    guard clock.bootDate == bootDate else { return }
    let showsAll = effects.contains { effect in
      if case .publish(let entry) = effect {
        entry.key.id.text.hasPrefix("popcue:") && entry.answer != nil
      } else {
        false
      }
    }
    let limit = 40 * sliceSize + 100 + (showsAll ? 4 * Limits.queuedPopups : 0)
    try require(changes <= limit, "one turn wrote \(changes) rows")
  }

  private mutating func check(_ entry: HistoryEntry, at clock: ClockReading, boot: Int) throws {
    if let earlier = answers[entry.serial] {
      try require(entry.answer == earlier && entry.outcome == .answered, "\(entry.key) got a second outcome")
    } else if let answer = entry.answer {
      let isMeant =
        entry.isFromPhone ? tappedTitles.contains(entry.title) : entry.key == clicked || answer.id == "snooze"
      try require(isMeant, "\(entry.key) was answered by a click on another")
      if entry.isFromPhone { counts["answers from the phone", default: 0] += 1 }
      answers[entry.serial] = answer
      counts["answers", default: 0] += 1
    }
    let needsCause = [.missed, .skipped, .replaced, .cancelled].contains(entry.outcome)
    try require(!needsCause || entry.cause != nil, "\(entry.key) ended with no cause")
    try require(entry.reason.isEmpty, "a sentence was stored")
    if entry.cause?.code == .inOverflowSummary { counts["overflows", default: 0] += 1 }
    if entry.outcome == .cancelled, Int(entry.title) != nil, entry.cause?.code != .outdated {
      let isCovered = cancelledByID.contains(entry.key) || isWithdrawn(entry.title, of: entry.key.app)
      try require(isCovered, "\(entry.key) was cancelled by an order from before it")
    }
    guard !entry.isWarning, let promise = promises.removeValue(forKey: entry.title), entry.outcome == .queued else {
      return
    }
    try require(!isWithdrawn(entry.title, of: entry.key.app), "\(entry.key) fired after it was withdrawn")
    let isEarly =
      switch promise.trigger {
      case .interval where hadDatedPause.contains(entry.title) || (promise.repeats && wasPaused.contains(entry.title)):
        entry.due ?? clock.wall > clock.wall
      case .interval(let span): promise.boot == boot && clock.uptime - promise.madeAt.uptime < span
      case .date(let date): clock.wall < date && !wasSnoozed.contains(entry.title)
      case .now: false
      default: entry.due ?? clock.wall > clock.wall
      }
    try require(!isEarly || entry.key == markedDone || tappedTitles.contains(entry.title), "\(entry.key) fired early")
  }

  private mutating func check(_ popup: Popup, for ticket: Ticket) throws {
    try require(!popup.body.contains("<&>"), "text was not escaped")
    guard ticket.key.id == "popcue:overdue" else { return }
    counts["summaries", default: 0] += 1
  }

  /// A summary is not sent while there is more of its crowd to add.
  private func checkSummaries(against entries: [HistoryEntry], _ effects: [Effect]) throws {
    for entry in entries where effects.contains(.sendingEnded(serial: entry.serial, Cause(.inOverdueSummary))) {
      let app = entry.key.app
      // One that fired later in this very turn begins another crowd.
      let next = try store.showings(.overdue, app: app, limit: 1).first
      let hasMore = next != nil && !entries.contains { $0.serial == next?.serial }
      let summary = try store.showing(Key(app: app, id: "popcue:overdue"))
      try require(!hasMore || summary?.life.stage != .queued, "a summary is sent before its crowd is complete")
    }
  }

  /// A snooze leaves its row only by firing, by being put off again, or with an entry that says why.
  private mutating func checkSnoozes(against entries: [HistoryEntry]) throws {
    let earlier = snoozes
    snoozes = try Simulation.keys.flatMap(store.pending).filter { $0.slot == .snooze }
    for old in earlier {
      let new = snoozes.first { $0.key == old.key }
      let wasTakenOver = entries.contains { $0.key == old.key && $0.answer != nil && $0.willReturn }
      guard let new, wasTakenOver, new.due != old.due else { continue }
      let isAccountedFor = entries.contains { $0.key == old.key && $0.answer == nil }
      try require(isAccountedFor, "a snooze of \(old.key) was erased with no history")
    }
    for snooze in snoozes { wasSnoozed.insert(snooze.request.content.title) }
  }

  private func isWithdrawn(_ title: String, of app: AppID) -> Bool {
    Int(title) ?? .max <= withdrawnThrough[app, default: 0]
  }

  // MARK: After each event

  func checkNothingIsLost() throws {
    for (title, promise) in promises where !promise.key.id.text.hasPrefix("burst") {
      let isPending = try store.pending(promise.key).contains { $0.request.content.title == title }
      try require(isPending, "\(promise.key) is neither pending nor in history")
    }
  }

  func checkTimer(of scheduler: Scheduler, at now: Instant) throws {
    if let next = try store.earliestDue(after: now) {
      try require(scheduler.nextWake ?? .latest <= next, "the timer is not set for the next request")
    }
    let isBehind = try store.earliestDue(after: nil) ?? .latest <= now
    try require(
      !isBehind || scheduler.hasBacklog
        || (scheduler.awaitsTaps && scheduler.nextWake ?? .latest <= now + Limits.tapWait)
        || scheduler.nextWake ?? .latest <= now,
      "a request is due, and nothing will fire it")
  }

  func checkQueuesAreBounded() throws {
    for app in Simulation.apps {
      for lane in Lane.allCases where lane != .update {
        // Each of the two summaries may come on top.
        let excess = try store.queuedSerials(
          in: lane, app: app, newestFirst: true, skipping: Limits.queuedPopups + 2, limit: 1)
        try require(excess.isEmpty, "the queue of \(app) has grown past its limit")
      }
    }
  }

  // MARK: Once all is calm

  func checkNoDeadButtons(on server: SimulatedServer) throws {
    for (id, ticket) in server.screen where !server.lostTrackOf.contains(id) {
      try require(store.holder(of: id) != nil, "\(ticket.key) left a popup with dead buttons")
    }
  }

  /// History may have been pruned of it since, but never gets it a second time.
  mutating func checkIsInHistoryOnce(_ message: String, of app: AppID) throws {
    let serial = try store.latestEntry(Key(app: app, id: "\(app.text.digest)/\(message)"))?.serial
    let first = try (messageSerials[message] ?? serial).required("the message \(message) was lost")
    try require(serial ?? first == first, "the message \(message) was stored twice")
    messageSerials[message] = first
  }

  func checkEverythingArrived(on server: SimulatedServer, at now: Instant) throws {
    let showings = try store.allShowings()
    for showing in showings {
      try require(
        !isWithdrawn(showing.request.content.title, of: showing.key.app), "\(showing.key) was not withdrawn")
      switch showing.life.state {
      case .shown(let popup, _):
        try require(server.screen[popup.number] != nil, "\(showing.key) counts as shown, but has no popup")
      case .folded:
        try require(showing.key.id != "urgent", "an urgent one is folded")
        let thread = try store.showings(app: showing.key.app, thread: showing.request.content.thread, limit: .max)
        try require(thread.contains { $0.life.state != .folded }, "\(showing.key) is folded behind nothing")
      case .due, .transforming, .overdue, .replayed, .awaitingApp, .queued, .held:
        // A full queue takes over two minutes to drain.
        try require(now - showing.date < .seconds(170), "\(showing.key) is stuck at \(showing.life.stage)")
      case .hushed:
        throw Failure(.invalid, "\(showing.key) is still held back after the quiet has ended")
      case .evicted, .listed:
        break
      }
    }
    try checkNoDeadButtons(on: server)
    for (title, promise) in promises {
      let isPending = try store.pending(promise.key).contains { $0.request.content.title == title }
      try require(isPending, "\(promise.key) is neither pending nor in history")
      try require(!isWithdrawn(title, of: promise.key.app), "\(promise.key) was not withdrawn")
    }
  }
}

extension Store {
  func holder(of popup: Int) throws -> Showing? {
    try showing(popup: popup, sinceSession: serverSnapshot().firstSession)
  }

  func allShowings() throws -> [Showing] {
    var query = Query()
    var showings: [Showing] = []
    repeat {
      let page = try deliveredPage(query)
      showings += page.items
      query.after = page.cursor
    } while !query.after.isEmpty
    return showings
  }
}
