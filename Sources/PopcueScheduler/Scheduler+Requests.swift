package import PopcueModel
internal import PopcueTime

// Adding, withdrawing and moving requests.
extension Scheduler {
  package func add(_ request: Request) throws -> Receipt {
    var pending = try plan(request)
    let request = pending.request
    try requirePermission(of: request.key.app, needingAuthorization: request.needsAuthorization)
    if !request.schedule.trigger.isImmediate, try records.pendingCount(app: request.key.app) >= Limits.pendingPerApp {
      // A full app may still replace a request.
      try checkRoom(for: needsRoom(pending) ? 1 : 0, in: request.key.app)
    }
    try records.register(app: request.key.app)
    try makeWay(for: request.key)
    pending.mark = try records.latestSerial()
    var receipt = Receipt.with { ($0.key, $0.mark) = (request.key, pending.mark) }
    guard request.schedule.trigger.isImmediate else {
      try store(pending)
      receipt.due = pending.due
      return receipt
    }
    let entry = try showNow(request, due: pending.due ?? now)
    receipt.mark = entry.serial - 1
    (receipt.status, receipt.reason) =
      entry.outcome == .queued || entry.outcome == .shown ? (.queued, "") : (.suppressed, entry.reason)
    return receipt
  }

  /// A request is refused before anything of it is written, so the others can share its transaction.
  package func add(_ requests: [Request]) throws -> [Refusal] {
    try requests.enumerated().compactMap { index, request in
      guard let failure = Failure.catching({ _ = try add(request) }) else { return nil }
      if failure.code == .storage { throw failure }
      return .with { ($0.index, $0.failure) = (index, failure) }
    }
  }

  /// Checks a request, names it if need be, and finds its first date. It stores nothing.
  func plan(_ request: Request) throws -> Pending {
    try request.validate()
    var pending = Pending()
    pending.request = request
    if request.key.id.isEmpty { pending.request.key.id = try freeID(for: request) }
    pending.plannedAfter = min(request.created ?? now, now)
    let zone = try request.schedule.zone.map(environment.zone) ?? memory.zone
    pending.due = request.schedule.firstDate(from: pending.plannedAfter, in: zone)
    guard pending.due != nil || pending.basis == .region else {
      throw Failure(.neverFires, "it would never fire: none of its dates is still to come")
    }
    return pending
  }

  package func checkRoom(for count: Int, in app: String) throws {
    try Limits.check(
      count: records.pendingCount(app: app) + count, "pending requests for \(app.quoted)", atMost: Limits.pendingPerApp)
  }

  package func cancel(_ selection: Selection) throws -> Tally {
    var tally = Tally()
    var keys = selection.ids.map { Key(app: selection.app ?? Key.defaultApp, id: $0) }
    if selection.isAll {
      let pending = try selection.includesPending ? records.pendingKeys(app: selection.app, limit: -1) : []
      let delivered = try selection.includesDelivered ? records.showingKeys(app: selection.app, limit: -1) : []
      keys = pending + delivered
    }
    var seen: Set<Key> = []
    for key in keys where seen.insert(key).inserted {
      let showing = try selection.includesDelivered ? records.showing(key) : nil
      let pending = try records.pending(key).filter {
        $0.slot == .nag ? selection.includesDelivered : selection.includesPending
      }
      for item in pending { try drop(item, as: .cancelled, because: "withdrawn before it was due") }
      if let showing { try retire(showing, as: .cancelled, because: "withdrawn") }
      if showing == nil, pending.isEmpty { tally.unknown.append(key.id) } else { tally.count += 1 }
    }
    return tally
  }

  package func change(_ change: CategoryChange) throws {
    for id in try check(change) { try records.deleteCategory(id, app: change.app) }
    for category in change.categories { try records.save(category, app: change.app) }
  }

  /// Returns the ids of the categories that go.
  @discardableResult
  func check(_ change: CategoryChange) throws -> [String] {
    try Limits.check(identifier: change.app, "app id")
    let ids = try records.categories(app: change.app).map(\.id)
    let removed = change.replacesAll ? ids : change.removed
    if let id = removed.first(where: { !ids.contains($0) }) {
      throw Failure(.unknownID, "no category has the id \(id.quoted).\(id.suggestion(from: ids))")
    }
    let count = Set(ids).subtracting(removed).union(change.categories.map(\.id)).count
    try Limits.check(count: count, "categories for \(change.app.quoted)", atMost: Limits.categoriesPerApp)
    for category in change.categories { try category.validate() }
    return removed
  }

  func makeWay(for key: Key) throws {
    for old in try records.pending(key) { try drop(old, as: .replaced, because: "a new request took its id") }
  }

  func store(_ pending: Pending) throws {
    try records.save(pending)
    noteChange(to: pending)
  }

  func discard(_ pending: Pending) throws {
    try records.delete(pending)
    noteChange(to: pending)
  }

  /// Removes a pending request and says why in history. A nag is no occurrence of its own, so it goes in silence.
  func drop(_ pending: Pending, as outcome: HistoryEntry.Outcome, because reason: String) throws {
    try discard(pending)
    if pending.slot != .nag { try record(outcome, of: pending.request, due: pending.due, because: reason) }
  }

  func scheduleFollowUp(_ slot: Pending.Slot, of request: Request, at date: Instant) throws {
    try store(.with { ($0.request, $0.slot, $0.due) = (request, slot, min(date, .latest)) })
  }

  func stopNagging(_ key: Key) throws {
    for pending in try records.pending(key) where pending.slot == .nag { try discard(pending) }
  }

  func announce(_ app: String) {
    if !effects.suffix(4).contains(.announce(app: app)) { effects.append(.announce(app: app)) }
  }

  private func noteChange(to pending: Pending) {
    if pending.basis == .region { memory.regionsMayHaveChanged = true }
    announce(pending.key.app)
  }

  private func freeID(for request: Request) throws -> String {
    var request = request
    if request.nonce.count < 12 { request.nonce = randomLetters(12) }
    for length in 4..<12 {
      let key = Key(app: request.key.app, id: request.madeUpID(length: length))
      let holder = try records.pending(key).first?.request ?? records.showing(key)?.request
      if try holder.map({ $0.nonce == request.nonce }) ?? (records.latestEntry(key) == nil) { return key.id }
    }
    return request.madeUpID(length: 12)
  }
}
