internal import PopcueBasics
internal import PopcueModel
internal import PopcueScheduler
internal import PopcueStore
internal import PopcueWire

// The methods that change, cancel or answer requests, and the method for quiet hours.
extension Dispatcher {
  private static let idsPerTurn = 50

  func serveChanges() {
    serve(Interface.cancel, sandbox: .open(admit: { $0.app = $1.app })) { [unowned self] in try cancel($0, call: $1) }
    serve(Interface.reschedule, sandbox: .closed) { [unowned self] in try reschedule($0, call: $1) }
    serveInOneTurn(Interface.respond, sandbox: .closed) { try $0.respond($1) }
    serve(Interface.quiet, sandbox: .closed) { [runner] change, call in
      let isChange = change != QuietChange()
      let status = try runner.turn(needsDisk: isChange) { try change.apply(to: $0) }
      if isChange { call.replyOnceSynced(status) } else { call.reply(status) }
    }
  }

  /// Gives a bulk order, which may take many turns. The reply and the caller's later calls wait for the order to end.
  func order<Output>(
    for call: Call<Output>, by event: (borrowing Events) throws -> Int, reply output: @escaping (BulkOrder) -> Output
  ) throws {
    _ = try runner.turn(needsDisk: true, event) { number in
      queue.hold(call.caller.id)
      waiting.awaitOrder(number) { [queue] result in
        switch result {
        case .success(let order): call.replyOnceSynced(output(order))
        case .failure(let failure): call.refuse(failure)
        }
        queue.release(call.caller.id)
      }
    }
  }

  private func cancel(_ selection: Selection, call: Call<Tally>) throws {
    try require(selection.isAll || selection.list == nil, tr("'list' goes only with 'all'"))
    guard selection.isAll else { return cancel(selection.keys[...], of: selection, after: Tally(), call: call) }
    try order(
      for: call,
      by: {
        try $0.cancelAll(
          app: selection.app, list: selection.list, pending: selection.includesPending,
          delivered: selection.includesDelivered)
      },
      reply: { order in .with { $0.count = order.count } })
  }

  /// Cancels one slice of the keys each time that the caller is served. The reply follows the last slice, so a crash
  /// undoes nothing that the caller was told of.
  private func cancel(_ keys: ArraySlice<Key>, of selection: Selection, after earlier: Tally, call: Call<Tally>) {
    var tally = earlier
    do {
      let slice = try runner.turn(needsDisk: true) { try selection.cancel(keys.prefix(Self.idsPerTurn), in: $0) }
      tally.count += slice.count
      tally.unknown += slice.unknown
    } catch {
      return call.refuse(Failure(error))
    }
    let rest = keys.dropFirst(Self.idsPerTurn)
    guard !rest.isEmpty else { return call.replyOnceSynced(tally) }
    queue.prepend(for: call.caller.id) { [unowned self] in cancel(rest, of: selection, after: tally, call: call) }
  }

  private func reschedule(_ change: Rescheduling, call: Call<Receipt>) throws {
    guard change.isAll else {
      return call.replyOnceSynced(try runner.turn(needsDisk: true) { try change.apply(to: $0) })
    }
    try order(
      for: call, by: { try change.applyToAll(in: $0) },
      reply: { order in
        .with {
          $0.key.app = change.key.app
          $0.count = order.count
          $0.due = order.next
        }
      })
  }
}

extension Selection {
  /// The selected keys, without repeats.
  fileprivate var keys: [Key] {
    return ids.map { Key(app: app ?? Key.defaultApp, id: $0) }.distinct(by: \.self)
  }

  fileprivate func cancel(_ keys: some Sequence<Key>, in events: borrowing Events) throws -> Tally {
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
  fileprivate func apply(to events: borrowing Events) throws -> Receipt {
    var doneDate: Instant?
    switch try checkedChange() {
    case .snooze:
      try events.snooze(key, snoozeEnd, pendingOnly: isAboutPending, due: due, serial: serial)
    case .skip: try events.skip(key, due: due)
    case .pause: try events.pause(key, from: from, until: until)
    case .resume: try events.resume(key, holidayFrom: from)
    case .reopen: try events.reopen(key)
    case .done: doneDate = try events.markDone(key, due: due, serial: serial)
    case .clear: try events.clearMissed(key, serial: serial.required(tr("'serial' is missing")))
    case .extend: try events.extend(key, by: span.required(tr("'for' is missing")))
    case .restart: try events.restart(key)
    }
    var receipt = try events.receipt(for: key)
    receipt.doneDate = doneDate
    return receipt
  }

  /// Gives a bulk order to pause or resume, and returns the order's number.
  fileprivate func applyToAll(in events: borrowing Events) throws -> Int {
    try require(key.id.isEmpty, tr("give either 'id' or 'all'"))
    switch try checkedChange() {
    case .pause: return try events.pauseAll(app: key.app, list: list, from: from, until: until)
    case .resume: return try events.resumeAll(app: key.app, list: list, holidayFrom: from)
    case .snooze, .skip, .reopen, .done, .clear, .extend, .restart:
      throw Failure(.invalid, tr("'all' goes only with pause and resume"))
    }
  }

  private var snoozeEnd: Expiry { until.map { .at($0) } ?? .after(span ?? .zero) }

  /// Returns the change, after checking that the other keys go with it.
  private func checkedChange() throws -> Change {
    try require(span == nil || until == nil, tr("give only one of 'for' and 'until'"))
    try require(until == nil || change == .snooze || change == .pause, tr("'until' goes only with snooze and pause"))
    try require(from == nil || change == .pause || change == .resume, tr("'from' goes only with pause and resume"))
    try require(list == nil || isAll, tr("'list' goes only with 'all'"))
    try require(
      due == nil || [.snooze, .skip, .done].contains(change), tr("'next' goes only with snooze, skip and done"))
    try require(
      serial == nil || ([.snooze, .done, .clear].contains(change) && due == nil),
      tr("'serial' goes only with snooze, done and clear, and not with 'next'"))
    return try change.required(tr("'change' is missing"))
  }
}

extension QuietChange {
  /// Applies the change and returns the new status. An empty change only reads the status.
  fileprivate func apply(to events: borrowing Events) throws -> QuietStatus {
    guard self != QuietChange() else { return try events.quietStatus }
    try require(span == nil || until == nil, tr("give only one of 'for' and 'until'"))
    var hours = try isOff ? QuietHours() : events.quietStatus.hours
    if !ranges.isEmpty { hours.ranges = ranges }
    if let end = until ?? span.map({ [now = events.now] in now + $0 }) {
      try require(end > events.now, tr("the quiet must end at a time that is to come"))
      hours.until = end
      hours.isElapsed = span != nil
    }
    try events.setQuiet(hours)
    return try events.quietStatus
  }
}
