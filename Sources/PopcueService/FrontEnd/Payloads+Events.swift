internal import PopcueModel
internal import PopcueScheduler
internal import PopcueWire

// What each payload of the interface asks of the scheduler.

extension Selection {
  /// Each once.
  var keys: [Key] {
    var seen: Set<Key> = []
    return ids.map { Key(app: app ?? Key.defaultApp, id: $0) }.filter { seen.insert($0).inserted }
  }

  func cancel(_ keys: some Sequence<Key>, in events: borrowing Events) throws -> Tally {
    var tally = Tally()
    for key in keys {
      if try events.cancel(key, pending: includesPending, delivered: includesDelivered) {
        tally.count += 1
      } else {
        tally.unknown.append(key.id)
      }
    }
    return tally
  }
}

extension Rescheduling {
  func apply(to events: borrowing Events) throws -> Receipt {
    switch change {
    case .snooze: try events.snooze(key, for: span ?? .zero, pendingOnly: isAboutPending)
    case .skip: try events.skip(key)
    case .pause: try events.setPaused(true, key)
    case .resume: try events.setPaused(false, key)
    case nil: throw Failure(.invalid, "'change' is missing")
    }
    var receipt = Receipt()
    receipt.key = key
    receipt.due = try events.nextDate(of: key)
    return receipt
  }
}

extension AppChange {
  /// All of it but `forgets`, which takes more than one turn.
  func apply(to events: borrowing Events) throws {
    try Limits.check(identifier: app, "app id")
    if let badgeCount { try events.setBadge(badgeCount, of: app, needingAuthorization: needsAuthorization) }
    if opensSettings { try events.openSettings(of: app) }
    try events.configure(app, authorization: authorization, settings: settings)
  }
}

extension HistoryEntry {
  /// As callers get it.
  var worded: HistoryEntry {
    var entry = self
    entry.reason = cause?.inWords ?? reason
    return entry
  }
}

extension Receipt {
  /// As callers get it.
  var worded: Receipt {
    var receipt = self
    receipt.reason = cause?.inWords ?? reason
    return receipt
  }
}
