internal import PopcueModel
internal import PopcueTime

// Turning pending requests into showings when their time comes.
extension Scheduler {
  /// A turn fires no more than this, so that a backlog cannot hold up the bus.
  private static let firingsPerTurn = 100
  /// Later than this, a notification says when it was due.
  static let overdueAfter: Span = .seconds(2)
  /// More overdue notifications than this, for one app, become a summary.
  private static let mostOverduePopups = 5
  static let summaryID: String = "popcue:overdue"

  func fireDue() throws {
    let due = try records.pending(dueBy: now, limit: Self.firingsPerTurn)
    guard !due.isEmpty else {
      memory.summaries = [:]
      return
    }
    var overdue: [String: [Int]] = [:]
    for candidate in due {
      // Firing one may have replaced another of the same id.
      guard let pending = try records.pending(candidate.key).first(where: { $0.slot == candidate.slot }),
        let date = pending.due, date <= now
      else { continue }
      let run = run(of: pending, from: date, through: now)
      try advance(pending, past: run)
      if let serial = try fire(pending, run), now - run.latest > Self.overdueAfter {
        overdue[pending.key.app, default: []].append(serial)
      }
    }
    for (app, serials) in overdue.sorted(by: { $0.key < $1.key }) {
      try summarizeIfMany(serials.compactMap(records.showing(serial:)), of: app)
    }
    if due.count < Self.firingsPerTurn { memory.summaries = [:] }
  }

  func zone(of pending: Pending) -> Zone {
    pending.request.schedule.zone.flatMap { try? environment.zone(named: $0) } ?? memory.zone
  }

  func run(of pending: Pending, from due: Instant, through end: Instant) -> Schedule.Run {
    let schedule = pending.slot == .main ? pending.request.schedule : Schedule()
    return schedule.run(from: due, through: end, firedCount: pending.firedCount, in: zone(of: pending))
  }

  /// Moves a request on to its next date, or removes it if it has none.
  func advance(_ pending: Pending, past run: Schedule.Run) throws {
    guard let next = run.next else { return try discard(pending) }
    var pending = pending
    pending.lastWallTime = zone(of: pending).wallTime(at: run.latest).seconds
    (pending.due, pending.plannedAfter) = (next, run.latest)
    pending.firedCount += run.count
    try store(pending)
  }

  /// Returns the serial of the new history entry, if a showing may have been made.
  private func fire(_ pending: Pending, _ run: Schedule.Run) throws -> Int? {
    let request = pending.request
    if let reason = reasonTooLate(request, due: run.latest) {
      try record(.missed, of: request, due: run.latest, count: run.count, because: reason)
      return nil
    }
    if pending.slot == .nag, var showing = try records.showing(request.key), request.content.thread.isEmpty {
      closePopup(of: &showing)
      showing.due = now
      (showing.isSilent, showing.isOverdue, showing.awaitsApp) = (false, false, false)
      try enqueue(&showing)
      try amendEntry(showing.serial) { $0.hasExpired = false }
      try startNagging(request)
      return nil
    }
    return try deliver(request, due: run.latest, count: run.count).serial
  }

  func reasonTooLate(_ request: Request, due: Instant) -> String? {
    guard let limit = request.schedule.lateLimit, now - due > max(limit, .seconds(1)) else { return nil }
    return "\((now - due).approximate) late, and its limit is \(limit.spelling())"
  }

  func startNagging(_ request: Request) throws {
    if let nag = request.schedule.nag { try scheduleFollowUp(.nag, of: request, at: now + nag) }
  }

  /// Leaves a crowd of overdue notifications in the delivered list, behind one popup that names them.
  func summarizeIfMany(_ overdue: [Showing], of app: String) throws {
    let crowd = overdue.filter { [.waiting, .folded].contains($0.phase) && !$0.hasBeenShown && $0.purpose == nil }
    let earlier = memory.summaries[app] ?? []
    guard let first = crowd.first, crowd.count + earlier.count > Self.mostOverduePopups else { return }
    for var showing in crowd {
      if showing.awaitsApp, let count = showing.request.content.badge {
        try setBadge(count, of: app, needingAuthorization: showing.request.needsAuthorization)
      }
      (showing.phase, showing.awaitsApp, showing.heldUntil, showing.isOverdue) = (.listed, false, nil, true)
      try records.save(showing)
      try amendEntry(showing.serial) { ($0.outcome, $0.reason) = (.shown, "in a summary of overdue notifications") }
    }
    let titles = earlier + crowd.map { $0.request.content.title.shortened(toBytes: 80) }
    memory.summaries[app] = titles

    var summary = Request()
    summary.key = Key(app: app, id: Self.summaryID)
    summary.needsAuthorization = first.request.needsAuthorization
    summary.content.title = "\(titles.count) overdue notifications"
    let rest = titles.count - Self.mostOverduePopups
    summary.content.body = (titles.prefix(Self.mostOverduePopups) + ["and \(rest) more"]).joined(separator: "\n")
    summary.content.defaultActionTitle = "Show all"
    summary.content.sound = crowd.lazy.compactMap(\.request.content.sound).first.map { _ in Sound() }
    if crowd.contains(where: { $0.request.content.level == .critical }) { summary.content.level = .critical }
    try deliver(summary, due: now, purpose: .summary)
  }

  /// Brings out what a summary stood for.
  func showOverdue(of app: String, token: String?) throws {
    guard !environment.hasWindows else { return effects.append(.openCenter(activationToken: token)) }
    for var showing in try records.showings(.listed, app: app, limit: 1000)
    where showing.isOverdue && !showing.hasBeenShown {
      showing.isSilent = true
      try enqueue(&showing)
      try arrangeThread(of: showing)
    }
  }
}
