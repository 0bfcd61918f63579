internal import PopcueBasics
internal import PopcueModel
internal import PopcueStore

/// Checks a request from outside, gives it an id and finds its first date. Nothing is written, so a refusal leaves no
/// trace.
struct Admission {
  let store: any NamingStore
  let timetable: Timetable
  let apps: AppRegistry

  func admit(_ request: Request) throws -> Pending {
    var pending = try plan(request)
    pending.request.origin = nil
    pending.request.startsApp = try request.startsApp ?? apps.isLeftToAnswer(request) ? true : nil
    if request.schedule.trigger == .push { try apps.requirePush(of: pending.key.app) }
    // A silent push shows nothing, and so needs no permission.
    guard !request.isSilentPush else { return pending }
    try apps.requirePermission(of: pending.key.app, needingAuthorization: pending.request.needsAuthorization)
    try checkRoom(for: pending.request)
    return pending
  }

  /// Throws if the request's app has too many pending requests. A full app may still replace one of them.
  func checkRoom(for request: Request) throws {
    guard !request.schedule.trigger.isImmediate,
      try timetable.pendingCount(app: request.key.app) >= Limits.pendingPerApp
    else { return }
    var growth = Growth()
    try count(.with { $0.request = request }, in: &growth)
  }

  /// Checks an item of an import in full, so that the import cannot be refused when half of it is stored.
  func prepare(_ item: inout ImportItem) throws {
    if let app = item.app {
      try Limits.check(identifier: app.id, tr("the app id"))
      try app.identity.validate()
      try app.settings.validate()
      try app.holidays.validate()
    }
    if let change = item.categories {
      try require(change.removed.isEmpty && !change.replacesAll, tr("an import cannot remove categories"))
      try apps.check(change)
    }
    guard var pending = item.pending else { return }
    try require(!pending.slot.isDerived && !pending.request.isWarning, tr("an early warning cannot be imported alone"))
    try require(pending.pausedUntil == nil || pending.pausedAt != nil, tr("'paused-until' needs 'paused-at'"))
    try pending.holidays.validate()
    // The id is a long one: the file's other requests are not stored yet, so a clash of short ids would go unnoticed.
    if pending.key.id.isEmpty {
      pending.request.nonce = randomLetters(10)
      pending.request.key.id = pending.request.madeUpID(length: 10)
    }
    if item.isSynced, pending.due == nil {
      item.pending = try planLine(pending.request)
    } else if pending.due == nil, pending.pausedAt == nil {
      try require(pending.slot == .main, tr("a snooze or a nag needs its date in 'next'"))
      item.pending = try plan(pending.request)
    } else {
      pending.request.dropWithheldButtons()
      pending.request.detachFromCalendar()
      try pending.request.validate()
      pending.request = try apps.screen(pending.request)
      item.pending = try timetable.planner.adopt(pending)
    }
  }

  /// Checks and plans a line of a synced file. If all its dates have passed, the result has no `due`, which is no
  /// error.
  func planLine(_ request: Request) throws -> Pending {
    let trigger = request.schedule.trigger
    try require(!trigger.isImmediate && trigger.region == nil, tr("a synced request needs 'in', 'at' or 'calendar'"))
    try require(request.origin != nil && !request.key.id.isEmpty, tr("a synced request needs its id and its file"))
    do {
      var pending = try plan(request)
      if pending.due ?? .latest < pending.plannedAfter { pending.due = nil }
      return pending
    } catch let failure as Failure where failure == .neverFires {
      return .with { $0.request = request }
    }
  }

  /// Adds a request to its app's growth, unless it replaces a stored request. Throws if the app would be too full.
  func count(_ pending: Pending, in growth: inout Growth) throws {
    guard pending.slot == .main, !pending.request.schedule.trigger.isImmediate else { return }
    let app = pending.key.app
    let stored = try growth.stored[app] ?? timetable.pendingCount(app: app)
    growth.stored[app] = stored
    guard try stored == 0 || !store.pending(pending.key).contains(where: { $0.slot == .main }) else { return }
    let added = growth.added[app, default: 0] + 1
    growth.added[app] = added
    try Limits.check(
      count: stored + added, tr("too many pending requests for \(app.quoted)"), atMost: Limits.pendingPerApp)
  }

  private func plan(_ request: Request) throws -> Pending {
    try request.validate()
    var request = try apps.screen(request)
    request.dropWithheldButtons()
    request.occurrence = nil
    request.endedStep = nil
    request.isWarning = false
    request.detachFromCalendar()
    if request.key.id.isEmpty { request.key.id = try idOfTag(of: request) ?? freeID(for: request) }
    return try timetable.holidays.enrolling(timetable.planner.plan(request))
  }

  /// The id of the showing that holds the request's tag, so that the request updates that showing. `nil` if taking the
  /// id would cancel a pending request, or answer a caller that waits for the holder.
  private func idOfTag(of request: Request) throws -> RequestID? {
    guard request.schedule.trigger == .now, let tag = request.tag,
      let holder = try store.showing(app: request.key.app, tag: tag), !holder.request.isAwaited,
      try store.pending(holder.key).isEmpty
    else { return nil }
    return holder.key.id
  }

  /// The shortest made-up id that no other request has used. A request with the same nonce gets the same id again.
  private func freeID(for request: Request) throws -> RequestID {
    var request = request
    if request.nonce.count < 12 { request.nonce = randomLetters(12) }
    for length in 4..<12 {
      let key = Key(app: request.key.app, id: request.madeUpID(length: length))
      let holder = try store.pending(key).first?.request ?? store.showing(key)?.request
      if try holder.map({ $0.nonce == request.nonce }) ?? (store.latestEntry(key) == nil) { return key.id }
    }
    return request.madeUpID(length: 12)
  }
}
