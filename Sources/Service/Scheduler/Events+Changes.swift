package import PopcueBasics
package import PopcueModel
internal import PopcueStore

// The events that change or withdraw requests. An event about all of an app's requests returns the number of its order,
// and `orderEnded` follows with that number.
extension Events {
  /// Returns whether there was anything to withdraw.
  package func cancel(_ key: Key, pending: Bool = true, delivered: Bool = true) throws -> Bool {
    var order = BulkOrder()
    order.includesPending = pending
    order.includesDelivered = delivered
    order.lastRow = .max
    order.lastSerial = .max
    return try router.parts(for: key).orders.withdraw(key, under: order)
  }

  /// Withdraws everything of one app or, with `nil`, of every app.
  package func cancelAll(app: AppID?, list: String? = nil, pending: Bool = true, delivered: Bool = true) throws -> Int {
    var order = BulkOrder()
    order.app = app
    order.list = list
    order.includesPending = pending
    order.includesDelivered = delivered
    return try parts.orders.begin(order)
  }

  /// Puts off the key's showing. If there is none, or with `pendingOnly`, it puts off the request's next date.
  ///
  /// `due` names the date that is meant, and `serial` the showing.
  package func snooze(_ key: Key, _ end: Expiry, pendingOnly: Bool = false, due: Instant? = nil, serial: Int? = nil)
    throws
  {
    try require(end.date(from: now) > now, tr("a snooze must be longer than 0"))
    let parts = try router.parts(for: key)
    let showing = try pendingOnly || due != nil ? nil : parts.showings.showing(key)
    guard serial == nil || serial == showing?.serial else { throw Failure.nothingToAnswer(key, isPending: false) }
    guard let showing else { return try parts.rescheduler.postpone(key, end, due: due) }
    try parts.answers.snooze(showing, end)
  }

  package func skip(_ key: Key, due: Instant? = nil) throws {
    try router.parts(for: key).rescheduler.skip(key, due: due)
  }

  /// Shows a reminder again whose popup was closed today.
  package func reopen(_ key: Key) throws {
    let parts = try router.parts(for: key)
    guard let request = try parts.closed.request(key) else {
      throw Failure(.unknownID, tr("no reminder with the id \(key.id.quoted) was closed today"))
    }
    try parts.showings.deliver(Occurrence(request: request, due: now))
  }

  /// Says when a request fires next, which may be after its pause has ended.
  package func receipt(for key: Key) throws -> Receipt {
    var receipt = Receipt()
    receipt.key = key
    receipt.due = try parts.rescheduler.nextDate(of: key)
    return receipt
  }

  // MARK: Done

  /// Marks the key's showing as done, or else its next date, and returns the date that it has marked.
  ///
  /// `due` names the date that is meant, and `serial` the showing or the missed occurrence.
  @discardableResult
  package func markDone(_ key: Key, due: Instant? = nil, serial: Int? = nil) throws -> Instant {
    let doneMarker = try router.parts(for: key).doneMarker
    if let serial { return try doneMarker.complete(key, serial: serial) }
    return try due.map { try doneMarker.complete(key, due: $0) } ?? doneMarker.completeSoonest(key)
  }

  package func clearMissed(_ key: Key, serial: Int) throws {
    try router.parts(for: key).doneMarker.clear(key, serial: serial)
  }

  // MARK: Timers

  /// Gives a timer more time. One that has run out is snoozed for that long.
  package func extend(_ key: Key, by span: Span) throws {
    try require(span > .zero, tr("a timer must be extended by more than 0"))
    guard try request(key).schedule.isTimer else { throw Failure.notTimer(key) }
    let isRunning = try parts.timetable.pending(key).contains(where: \.isTimer)
    try isRunning ? parts.rescheduler.extend(key, by: span) : snooze(key, .after(span))
  }

  /// Has a timer run from its start, also if it is paused or has run out.
  package func restart(_ key: Key) throws {
    guard var timer = try currentOrClosedRequest(key) else { throw Failure.nothingToEdit(key) }
    guard timer.schedule.isTimer else { throw Failure.notTimer(key) }
    timer.created = now
    timer.schedule.from = nil
    try parts.orders.exempt(key)
    try parts.admission.checkRoom(for: timer)
    guard try parts.rescheduler.edit(to: timer, isMoved: true) else { throw Failure.neverFires }
    try parts.pauses.resume(key, .byHand)
  }

  // MARK: Edits

  /// The request that an edit would change: the pending request, or else that of an unanswered showing.
  package func request(_ key: Key) throws -> Request {
    guard let request = try currentRequest(key) else { throw Failure.nothingToEdit(key) }
    return request
  }

  /// `copies` is the edited request with its files copied, if the edit names new ones.
  package func edit(_ edit: RequestEdit, takingFilesOf copies: Request? = nil) throws -> Receipt {
    let old = try request(edit.key)
    var new = try parts.apps.screen(edit.applied(to: old))
    if let copies {
      new.content.icon = copies.content.icon
      new.content.sound = copies.content.sound
      new.content.attachments = copies.content.attachments
      new.fileFolder = copies.fileFolder
    }
    let isMoved =
      !new.schedule.hasSameRhythm(as: old.schedule)
      || (edit.set["in"] ?? edit.set["cycle"] != nil && new.schedule.isTimer)
    if isMoved {
      new.created = now
      try parts.admission.checkRoom(for: new)
    }
    if let origin = old.origin, origin.lineDates == nil, isMoved || !new.schedule.hasSameDates(as: old.schedule) {
      let main = try parts.timetable.pending(edit.key).first { $0.slot == .main }
      new.origin?.lineDates = LineDates(old.schedule, row: main)
      try parts.syncedLines.noteEdit(of: new)
    }
    guard try parts.rescheduler.edit(to: new, isMoved: isMoved) else { throw Failure.neverFires }
    return try receipt(for: edit.key)
  }

  /// The request that has this key, even if all that remains of it is a popup that was closed today.
  func currentOrClosedRequest(_ key: Key) throws -> Request? {
    try currentRequest(key) ?? parts.closed.request(key)
  }

  private func currentRequest(_ key: Key) throws -> Request? {
    let parts = try router.parts(for: key)
    return try parts.timetable.pending(key).editTarget(orElse: parts.showings.showing(key))?.request
  }
}
