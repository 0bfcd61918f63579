package import PopcueModel

// The life of a showing, from its delivery to its removal.
extension Scheduler {
  /// How long a running app has to say how a notification is presented.
  private static let presentationDeadline: Span = .seconds(1)
  /// A closed progress popup comes back after updates have stopped for this long.
  static let progressRest: Span = .minutes(1)

  /// Shows an immediate request: as an update in place if its id is on the screen, else anew.
  func showNow(_ request: Request, due: Instant) throws -> HistoryEntry {
    if let closed = memory.closedProgress.removeValue(forKey: request.key), let value = request.content.progress,
      (closed.value..<100).contains(value), now - closed.date < Self.progressRest
    {
      memory.closedProgress[request.key] = (value, now)
      var entry = try records.latestEntry(request.key) ?? HistoryEntry()
      (entry.outcome, entry.reason) = (.suppressed, "its progress popup was closed")
      return entry
    }
    guard var showing = try records.showing(request.key), showing.phase != .listed, !showing.awaitsApp,
      !request.needsAuthorization || request.content.progress != nil, request.schedule.trigger == .now,
      showing.request.content.thread == request.content.thread
    else { return try deliver(request, due: due) }

    if request.content.sound != showing.request.content.sound { showing.isSilent = false }
    let isAwaited = showing.request.isAwaited
    (showing.request, showing.due, showing.isOverdue, showing.count) = (request, due, false, 1)
    if isAwaited { showing.request.isAwaited = true }
    if showing.phase == .folded { try records.save(showing) } else { try enqueue(&showing) }
    if let count = request.content.badge {
      try setBadge(count, of: request.key.app, needingAuthorization: request.needsAuthorization)
    }
    try startNagging(request)
    try amendEntry(showing.serial) { $0.describe(request.content) }
    return try records.entry(serial: showing.serial) ?? .with { $0.serial = showing.serial }
  }

  /// Starts a new showing, which supersedes any other of the same id.
  @discardableResult
  func deliver(
    _ request: Request, due: Instant, count: Int = 1, purpose: Showing.Purpose? = nil, subject: String = ""
  ) throws -> HistoryEntry {
    if let old = try records.showing(request.key) { try retire(old, as: .replaced, because: "shown again unanswered") }
    try stopNagging(request.key)
    guard
      try purpose == .authorization
        || records.app(request.key.app).admits(needingAuthorization: request.needsAuthorization)
    else {
      return try record(.suppressed, of: request, due: due, count: count, because: "the app's notifications are off")
    }
    let entry = try record(.queued, of: request, due: due, count: count)
    var showing = Showing()
    (showing.serial, showing.request, showing.purpose, showing.subject) = (entry.serial, request, purpose, subject)
    (showing.due, showing.date, showing.count) = (due, now, count)
    showing.isOverdue = now - due > Self.overdueAfter && !request.schedule.trigger.isImmediate
    if purpose == nil, let client = client(of: request.key.app, where: \.decidesPresentation) {
      (showing.awaitsApp, showing.heldUntil) = (true, now + Self.presentationDeadline)
      try records.save(showing)
      effects.append(.askToPresent(showing, client: client))
    } else {
      try present(showing, as: .full)
    }
    return try records.entry(serial: entry.serial) ?? entry
  }

  /// The app's answer to being asked how to present a notification.
  package func appDecided(_ reply: ClientReply) throws {
    guard let showing = try records.showing(serial: reply.serial), showing.awaitsApp else { return }
    try present(showing, as: reply.presentation)
  }

  private func present(_ showing: Showing, as presentation: Presentation) throws {
    var showing = showing
    let request = showing.request
    let rights = try rights(of: showing)
    (showing.awaitsApp, showing.heldUntil, showing.isSilent) = (false, nil, !presentation.sound)
    if presentation.badge, let count = request.content.badge {
      try setBadge(count, of: request.key.app, needingAuthorization: request.needsAuthorization)
    }
    let isVisible = request.content.hasText || !request.content.attachments.isEmpty
    if isVisible, presentation.banner, rights.showsPopups {
      try enqueue(&showing)
      try arrangeThread(of: showing)
      return try startNagging(request)
    }
    if presentation.sound, let sound = rights.sound(for: request.content) { effects.append(.play(sound)) }
    showing.phase = .listed
    let isListed = isVisible && (presentation.list || presentation.banner) && rights.keepsList
    if isListed { try records.save(showing) } else { try records.delete(showing) }
    let reason =
      !isVisible ? "it has nothing to show" : rights.showsPopups ? "the app asked for no popup" : "delivered quietly"
    try amendEntry(showing.serial) { ($0.outcome, $0.reason) = (.suppressed, reason) }
    effects.append(.handoverEnded(serial: showing.serial, problem: reason))
  }

  /// Has the showing sent to the server: in place if it has a popup, else as a new one.
  func enqueue(_ showing: inout Showing) throws {
    (showing.phase, showing.heldUntil) = (.waiting, nil)
    showing.revision += 1
    try records.save(showing)
  }

  /// Puts back a popup that has gone without being answered.
  func bringBack(_ showing: Showing) throws {
    var showing = showing
    closePopup(of: &showing)
    try enqueue(&showing)
  }

  /// Forgets the popup first, so that the signals caused by closing it are ignored.
  func closePopup(of showing: inout Showing) {
    guard let popup = showing.popup else { return }
    showing.popup = nil
    (memory.activationTokens[popup], memory.lastClosing) = (nil, now)
    if memory.server != nil { effects.append(.close(popup: popup)) }
  }

  func remove(_ showing: Showing) throws {
    var showing = showing
    closePopup(of: &showing)
    try records.delete(showing)
    if showing.phase != .listed { try arrangeThread(of: showing) }
    try fillVacancies(of: showing.key.app)
    if showing.purpose == .authorization { effects.append(.authorizationSettled(try records.app(showing.subject))) }
  }

  func retire(_ showing: Showing, as outcome: HistoryEntry.Outcome, because reason: String) throws {
    try remove(showing)
    try amendEntry(showing.serial) { ($0.outcome, $0.reason) = (outcome, reason) }
  }

  /// The popup has gone unanswered. The notification stays in the delivered list, where it can still be answered.
  func expire(_ showing: Showing) throws {
    let hidden = try showing.phase == .listed ? [] : thread(of: showing).filter { $0.phase == .folded }
    for var member in hidden + [showing] {
      closePopup(of: &member)
      (member.phase, member.heldUntil) = (.listed, nil)
      let isKept =
        try rights(of: member).keepsList && !member.request.content.isTransient && member.purpose != .authorization
      if isKept { try records.save(member) } else { try remove(member) }
      try amendEntry(member.serial) { ($0.outcome, $0.hasExpired) = (.shown, true) }
    }
    try fillVacancies(of: showing.key.app)
  }

  func releaseHolds(until date: Instant) throws {
    for held in try records.heldShowings(until: date) {
      guard var showing = try records.showing(serial: held.serial) else { continue }
      if showing.awaitsApp {
        let isInFront = client(of: showing.key.app, where: \.isInForeground) != nil
        try present(showing, as: isInFront ? Presentation() : .full)
      } else if showing.phase == .shown {
        if showing.heldUntil ?? now <= now { try expire(showing) }
      } else {
        showing.heldUntil = nil
        try records.save(showing)
      }
    }
  }

  /// The screen was locked or unlocked.
  package func lockChanged(to isLocked: Bool) throws {
    guard isLocked != memory.isLocked else { return }
    let visible = try records.showingsWithPopups().filter { $0.phase != .listed }
    let before = try visible.map(popup(for:))
    memory.isLocked = isLocked
    for (var showing, popup) in zip(visible, before) where try self.popup(for: showing) != popup {
      try enqueue(&showing)
    }
    for var showing in try records.heldShowings(until: .latest) where !isLocked && showing.heldUntil == .latest {
      try enqueue(&showing)
    }
  }
}
