internal import PopcueBasics
internal import PopcueModel
internal import PopcueScheduler
internal import PopcueTime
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
    switch try checkedChange() {
    case .snooze:
      try events.snooze(key, snoozeEnd, pendingOnly: isAboutPending, due: due, serial: serial)
    case .skip: try events.skip(key, due: due)
    case .pause: try events.pause(key, until: until)
    case .resume: try events.resume(key)
    case .reopen: try events.reopen(key)
    }
    return try events.receipt(for: key)
  }

  /// Returns the number of the order.
  func applyToAll(in events: borrowing Events) throws -> Int {
    try require(key.id.isEmpty, "give either 'id' or 'all'")
    switch try checkedChange() {
    case .pause: return try events.pauseAll(app: key.app, until: until)
    case .resume: return try events.resumeAll(app: key.app)
    case .snooze, .skip, .reopen: throw Failure(.invalid, "'all' goes only with pause and resume")
    }
  }

  private var snoozeEnd: Expiry { until.map { .at($0) } ?? .after(span ?? .zero) }

  private func checkedChange() throws -> Change {
    try require(span == nil || until == nil, "give only one of 'for' and 'until'")
    try require(until == nil || change == .snooze || change == .pause, "'until' goes only with snooze and pause")
    try require(due == nil || change == .snooze || change == .skip, "'next' goes only with snooze and skip")
    try require(
      serial == nil || (change == .snooze && due == nil), "'serial' goes only with snooze, and not with 'next'")
    return try change.required("'change' is missing")
  }
}

extension QuietChange {
  func apply(to events: borrowing Events, now: Instant) throws -> QuietStatus {
    guard self != QuietChange() else { return events.quietStatus }
    try require(span == nil || until == nil, "give only one of 'for' and 'until'")
    var hours = isOff ? QuietHours() : events.quietStatus.hours
    hours.daily = daily ?? hours.daily
    if let end = until ?? span.map({ now + $0 }) {
      try require(end > now, "the quiet must end at a time that is to come")
      hours.until = end
      hours.isElapsed = span != nil
    }
    try events.setQuiet(hours)
    return events.quietStatus
  }
}

extension SyncOrder {
  /// The items of a caller that gave its requests in the call. Each is numbered by its place, and its fields are its text.
  func encodedItems() throws -> [UInt8] {
    try requests.required("'requests' is missing").enumerated().flatMap { index, given in
      var dates = Schedule()
      dates.takeDates(of: given.schedule)
      var item = ImportItem()
      item.line = index + 1
      item.pending = .with { $0.request = given }
      item.pending?.request.becomeLine(of: file, text: given.value.json, timeText: dates.value.json)
      return item.cbor
    }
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

extension Request {
  /// As callers get it. `settings` gives those of an app.
  mutating func prepareForCaller(settings: (String) throws -> Settings) rethrows {
    removeSecrets()
    if hasStockSnooze { self = try following(settings(key.app)) }
  }
}

extension HistoryEntry {
  /// As callers get it.
  var worded: HistoryEntry {
    var entry = self
    entry.reason = ([cause] + faults).compactMap { $0?.inWords.nonEmpty }.joined(separator: "; ")
    return entry
  }
}

extension Receipt {
  /// As callers get it.
  var worded: Receipt {
    var receipt = self
    receipt.reason = cause?.inWords ?? ""
    return receipt
  }
}
