package import PopcueModel
internal import PopcueTime

// Requests that come from a file. Each is checked first, so that storing them all cannot be refused half way.
extension Scheduler {
  /// Checks an item, and gives its request an id and a date on this machine. It stores nothing.
  package func prepare(_ item: inout ImportItem) throws {
    if let app = item.app {
      try Limits.check(identifier: app.id, "app id")
      try app.identity.validate()
    }
    if let change = item.categories {
      try require(change.removed.isEmpty && !change.replacesAll, "an import cannot remove categories")
      try check(change)
    }
    guard var pending = item.pending else { return }
    // Short ids could collide within the file, where the store cannot see it.
    if pending.key.id.isEmpty {
      pending.request.nonce = randomLetters(10)
      pending.request.key.id = pending.request.madeUpID(length: 10)
    }
    guard pending.due != nil || pending.pausedAt != nil else {
      try require(pending.slot == .main, "a snooze or a nag needs its date in 'next'")
      item.pending = try plan(pending.request)
      return
    }
    try pending.request.validate()
    _ = try pending.request.schedule.zone.map(environment.zone)
    try require(pending.firedCount >= 0 && pending.due ?? now <= .latest, "its count or its date is out of range")
    try require(abs(pending.lastWallTime ?? 0) <= Instant.latest.unixSeconds, "its last wall time is out of range")
    if pending.plannedAfter == .epoch, pending.slot == .main { pending.plannedAfter = now }
    if pending.due != nil, [.calendar, .listedDays].contains(pending.basis) {
      pending.due = replannedDate(of: pending) ?? pending.due
    }
    item.pending = pending
  }

  /// Stores an item that has been through ``prepare(_:)``.
  package func unpack(_ item: ImportItem) throws {
    if let app = item.app { try adopt(app) }
    if let categories = item.categories { try change(categories) }
    guard var pending = item.pending else { return }
    try records.register(app: pending.key.app)
    if pending.slot == .main { try makeWay(for: pending.key) }
    if pending.slot == .main, pending.request.schedule.trigger.isImmediate {
      _ = try showNow(pending.request, due: pending.due ?? now)
    } else {
      pending.mark = try records.latestSerial()
      try store(pending)
    }
  }

  /// Whether storing a request would add to its app's count.
  package func needsRoom(_ pending: Pending) throws -> Bool {
    try pending.slot == .main && !records.pending(pending.key).contains { $0.slot == .main }
  }
}
