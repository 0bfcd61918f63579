package import PopcueModel
internal import PopcuePopup
internal import PopcueTime

struct Server {
  /// The bus's id and the server's unique name. A popup's id means nothing without it.
  var identity: String
  var traits: ServerTraits
}

struct ServerSearch {
  var isUnderWay: Bool = false
  var failures: Int = 0
  /// Nothing means that the next waiting popup sets off a search.
  var retryDate: Instant?
  /// The newest history entry when the last search failed. A newer one is worth another try.
  var lastSerial: Int = 0
}

/// A `Notify` that has not returned.
struct Flight {
  var ticket: Ticket
  var popup: Popup
}

/// Lets a burst through, then one popup every so often.
struct Pacer {
  private static let burst = 30
  private static let spacing: Span = .milliseconds(500)

  /// When the allowance will be whole again.
  private var restedAt: Instant = .epoch

  var nextTurn: Instant { restedAt - Self.spacing * (Self.burst - 1) }

  func isRested(at date: Instant) -> Bool { restedAt <= date }

  mutating func spend(at date: Instant) {
    restedAt = max(restedAt, date) + Self.spacing
  }
}

// Handing popups to the notification server.
extension Scheduler {
  /// Few enough that one app's flood is never queued in the server ahead of another's reminder.
  private static let flightsPerApp = 4
  private static let flightsInAll = 64

  package func serverAppeared(identity: String, _ information: ServerInformation) throws {
    let isSameServer = identity == memory.bootSnapshot.server
    if !isSameServer { try serverVanished() }
    memory.server = Server(identity: identity, traits: ServerTraits(information))
    memory.serverSearch = ServerSearch()
    memory.bootSnapshot.server = identity
    try records.save(memory.bootSnapshot)
    if isSameServer { try reclaimPopups(stillOpen: true) }
    for app in try records.appsWithWaitingShowings() {
      let overdue = try records.showings(.waiting, app: app, limit: 1000).filter { showing in
        now - showing.due > Self.overdueAfter && !showing.request.schedule.trigger.isImmediate && !showing.hasBeenShown
          && reasonTooLate(showing.request, due: showing.due) == nil
      }
      for var showing in overdue {
        showing.isOverdue = true
        try records.save(showing)
      }
      try summarizeIfMany(overdue, of: app)
    }
  }

  package func serverVanished() throws {
    (memory.server, memory.inFlight, memory.activationTokens) = (nil, [:], [:])
    try reclaimPopups(stillOpen: false)
    for var showing in try records.showings(.evicted, app: nil, limit: -1) { try enqueue(&showing) }
    try retryFailedPopups()
  }

  /// The bus could not start a server. With `isWorthRetrying`, it knows of one, which may start later.
  package func serverNotFound(isWorthRetrying: Bool) throws {
    memory.serverSearch.isUnderWay = false
    memory.serverSearch.failures += 1
    memory.serverSearch.retryDate = isWorthRetrying ? now + Self.backOff(memory.serverSearch.failures + 2) : .latest
    memory.serverSearch.lastSerial = try records.latestSerial()
  }

  package func notifyReturned(_ ticket: Ticket, popup id: Int) throws {
    guard let flight = land(ticket) else { return }
    // An id that the server has handed out again is no longer the old holder's.
    if var holder = try records.showing(popup: id), holder.serial != ticket.serial {
      holder.popup = nil
      try expire(holder)
    }
    guard var showing = try records.showing(serial: ticket.serial), showing.phase == .waiting,
      flight.popup.replaces == nil || showing.popup != nil
    else { return effects.append(.close(popup: id)) }

    if let sound = flight.popup.soundToPlay { effects.append(.play(sound)) }
    if showing.popup != id { closePopup(of: &showing) }
    (showing.popup, showing.buttons, showing.hasBeenShown, showing.failedAttempts) = (id, flight.popup.buttons, true, 0)
    if showing.revision == ticket.revision {
      (showing.phase, showing.isSilent) = (.shown, true)
      showing.heldUntil = flight.popup.expiryToEnforce.map { now + $0 }
      effects.append(.handoverEnded(serial: showing.serial, problem: nil))
    } else if flight.popup.carriesSound {
      showing.isSilent = true
    }
    try records.save(showing)
    try amendEntry(showing.serial) { ($0.outcome, $0.reason) = (.shown, "") }
  }

  package func notifyFailed(_ ticket: Ticket, reason: String) throws {
    guard land(ticket) != nil, var showing = try records.showing(serial: ticket.serial), showing.phase == .waiting
    else {
      return
    }
    showing.failedAttempts += 1
    // A server may be refusing the replacement, not the notification.
    if showing.failedAttempts > 1 { closePopup(of: &showing) }
    showing.heldUntil = now + Self.backOff(showing.failedAttempts)
    try records.save(showing)
    let problem = "the notification server did not take it: \(reason.shortened(toBytes: 200))"
    try amendEntry(showing.serial) { if $0.outcome == .queued { $0.reason = problem } }
    effects.append(.handoverEnded(serial: showing.serial, problem: problem))
  }

  /// Why a queued notification will not reach a server within moments, if that is known.
  package func delay(of key: Key) throws -> String? {
    guard memory.server != nil else {
      return memory.serverSearch.isUnderWay ? nil : "no notification server is running"
    }
    guard let showing = try records.showing(key), showing.phase == .waiting, !showing.awaitsApp,
      memory.inFlight[key] == nil
    else { return nil }
    return showing.heldUntil == .latest
      ? "the screen is locked" : "the app is sending popups faster than they are shown"
  }

  /// Returns when to try again, if something has to wait for a time rather than for an event.
  func sendWaitingPopups() throws -> Instant? {
    let apps = try records.appsWithWaitingShowings()
    guard let server = memory.server else { return apps.isEmpty ? nil : try searchForServer() }
    if !apps.isEmpty, case let calm = memory.lastClosing + server.traits.pauseAfterClosing, now < calm { return calm }
    return try apps.compactMap { try sendWaitingPopups(of: $0, to: server) }.min()
  }

  private func sendWaitingPopups(of app: String, to server: Server) throws -> Instant? {
    var flights = memory.inFlight.keys.count { $0.app == app }
    let ready = try records.readyShowings(app: app, limit: 2 * Self.flightsPerApp)
    var hasChangedQueue = false
    for var showing in ready where memory.inFlight[showing.key] == nil {
      guard flights < Self.flightsPerApp, memory.inFlight.count < Self.flightsInAll else { return nil }
      if try setAside(&showing) {
        hasChangedQueue = true
        continue
      }
      // Progress is the exception: a new popup for every step would be worse than losing the buttons.
      if server.traits.updateDropsButtons, showing.popup != nil, showing.request.content.progress == nil,
        try !actions(of: showing.request).isEmpty
      {
        closePopup(of: &showing)
        try records.save(showing)
      }
      if showing.popup == nil {
        let pacer = memory.pacers[app] ?? Pacer()
        guard pacer.nextTurn <= now else { return pacer.nextTurn }
        memory.pacers[app, default: pacer].spend(at: now)
      }
      guard let popup = try popup(for: showing) else { continue }
      let ticket = Ticket(key: showing.key, serial: showing.serial, revision: showing.revision, server: server.identity)
      memory.inFlight[showing.key] = Flight(ticket: ticket, popup: popup)
      effects.append(.notify(ticket, popup))
      flights += 1
    }
    return hasChangedQueue ? now : nil
  }

  /// Takes a showing out of the queue if it should no longer, or not yet, appear.
  private func setAside(_ showing: inout Showing) throws -> Bool {
    guard showing.popup == nil else { return false }
    if let reason = reasonTooLate(showing.request, due: showing.due) {
      try stopNagging(showing.key)
      if showing.hasBeenShown { try expire(showing) } else { try retire(showing, as: .missed, because: reason) }
      return true
    }
    guard memory.isLocked, try !rights(of: showing).showsWhileLocked else { return false }
    showing.heldUntil = .latest
    try records.save(showing)
    return true
  }

  private func searchForServer() throws -> Instant? {
    let search = memory.serverSearch
    guard !search.isUnderWay else { return nil }
    if let date = search.retryDate, date > now, try records.latestSerial() == search.lastSerial { return date }
    memory.serverSearch.isUnderWay = true
    effects.append(.findServer)
    return nil
  }

  private func land(_ ticket: Ticket) -> Flight? {
    memory.inFlight[ticket.key]?.ticket == ticket ? memory.inFlight.removeValue(forKey: ticket.key) : nil
  }

  /// After a restart of either side, clicks may have been lost, so the popups that matter are shown again.
  private func reclaimPopups(stillOpen: Bool) throws {
    for var showing in try records.showingsWithPopups() {
      if !stillOpen { showing.popup = nil }
      if try showing.phase == .waiting
        || (showing.phase == .shown && ([showing] + thread(of: showing)).contains(where: matters))
      {
        try bringBack(showing)
        continue
      }
      // One that may still be open keeps its id, so that it can be clicked and withdrawn.
      for var member in try thread(of: showing).filter({ $0.phase == .folded }) + [showing] {
        (member.phase, member.heldUntil) = (.listed, nil)
        try records.save(member)
      }
    }
  }

  func matters(_ showing: Showing) throws -> Bool {
    let request = showing.request
    return try request.isAwaited || !request.commands.isEmpty || !request.schedule.trigger.isImmediate
      || showing.purpose != nil || !actions(of: request).isEmpty
  }

  /// A popup has gone, which may leave room in a server that limits how many are open.
  func fillVacancies(of app: String) throws {
    guard let traits = memory.server?.traits else { return }
    if traits.refusesWhenFull { try retryFailedPopups(limit: 1) }
    guard let limit = traits.popupsPerApp, var next = try records.showings(.evicted, app: app, limit: 1).first else {
      return
    }
    let open = try [.shown, .waiting].map { try records.showings($0, app: app, limit: limit).count }.reduce(0, +)
    if open < limit { try enqueue(&next) }
  }

  private func retryFailedPopups(limit: Int = .max) throws {
    let failed = try records.heldShowings(until: .latest).filter { $0.failedAttempts > 0 && $0.phase == .waiting }
    for var showing in failed.sorted(by: { $0.serial < $1.serial }).prefix(limit) { try enqueue(&showing) }
  }

  /// A little over a second at first, which outlasts Plasma's ban on repeats, and doubling to about a minute.
  private static func backOff(_ failures: Int) -> Span {
    .milliseconds(1100) * (1 << min(failures - 1, 6))
  }
}
