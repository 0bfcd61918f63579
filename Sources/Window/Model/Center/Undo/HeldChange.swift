internal import PopcueBasics
internal import PopcueModel
internal import PopcueRequests
internal import PopcueWire

/// An app's delivered notifications, or one thread of them, as far as they had come.
struct DeliveredGroup {
  let app: AppID
  var thread: ThreadID?
  let name: String
  let lastSerial: Int

  func contains(_ showing: Showing) -> Bool {
    showing.serial <= lastSerial && showing.key.app == app
      && thread.map { $0 == showing.request.content.thread } ?? true
  }
}

/// Something that the user has asked for and can still undo, because the service has yet to hear of it.
enum HeldChange {
  case delete(Pending)
  case skip(Pending)
  case dismiss(Showing)
  case clear(DeliveredGroup)
  case unsubscribe(ChannelStatus)
  case complete(ListedReminder)
  case completeMissed(HistoryEntry)
  case clearMissed(HistoryEntry)
  /// Gives a single date another day.
  case move(ListedReminder, RequestEdit, to: Instant)
  /// Snoozes one date of a repeat.
  case putOff(ListedReminder, until: Instant)
  case pause(ListedReminder)

  var message: String {
    switch self {
    case .delete(let pending): tr("Deleted \(pending.request.content.headline.inQuotes)")
    case .skip(let pending): tr("Skipped \(pending.request.content.headline.inQuotes)")
    case .dismiss(let showing): tr("Dismissed \(showing.request.content.headline.inQuotes)")
    case .clear(let group): tr("Cleared \(group.name.inQuotes)")
    case .unsubscribe(let status): tr("Unsubscribed from \(status.url.lastPathPiece.inQuotes)")
    case .complete(let reminder): tr("Marked \(reminder.title) as done")
    case .completeMissed(let entry): tr("Marked \(entry.title.inQuotes) as done")
    case .clearMissed(let entry): tr("Cleared \(entry.title.inQuotes)")
    case .move(let reminder, _, _), .putOff(let reminder, _): tr("Moved \(reminder.title)")
    case .pause(let reminder): tr("Paused \(reminder.title)", context: "a title")
    }
  }

  /// The key of the request that it is about, if that must not fire while the change is held.
  var key: Key? {
    switch self {
    case .delete(let pending), .skip(let pending): pending.key
    case .complete(let reminder), .move(let reminder, _, _), .putOff(let reminder, _), .pause(let reminder):
      reminder.key
    case .dismiss, .clear, .unsubscribe, .completeMissed, .clearMissed: nil
    }
  }

  func hides(_ showing: Showing) -> Bool {
    switch self {
    case .delete(let pending): pending.key == showing.key
    case .dismiss(let gone), .complete(.shown(let gone)), .move(.shown(let gone), _, _), .putOff(.shown(let gone), _):
      gone.serial == showing.serial
    case .clear(let group): group.contains(showing)
    case .skip, .unsubscribe, .complete, .completeMissed, .clearMissed, .move, .putOff, .pause: false
    }
  }

  /// Whether it has this entry no longer listed as missed.
  func settles(_ entry: HistoryEntry) -> Bool {
    switch self {
    case .completeMissed(let missed), .clearMissed(let missed): missed.serial == entry.serial
    case .complete(.shown(let showing)): showing.serial == entry.serial
    default: false
    }
  }

  @MainActor func carryOut(on service: any ServiceAccess, then done: @escaping @MainActor (Failure?) -> Void) {
    func reschedule(_ order: Rescheduling) { service.call(Interface.reschedule, order) { done($0.failure) } }
    switch self {
    case .delete(let pending):
      service.delete(pending, then: done)
    case .skip(let pending):
      reschedule(ListedReminder.pending(pending).order(to: .skip))
    case .complete(let reminder):
      reschedule(reminder.order(to: .done))
    case .completeMissed(let entry):
      reschedule(Rescheduling(.done, of: entry))
    case .clearMissed(let entry):
      reschedule(Rescheduling(.clear, of: entry))
    case .move(_, let edit, _):
      service.call(Interface.edit, edit) { done($0.failure) }
    case .putOff(let reminder, let date):
      reschedule(reminder.order(to: .snooze).ending(.at(date)))
    case .pause(let reminder):
      reschedule(Rescheduling(.pause, of: reminder.key))
    case .dismiss(let showing):
      service.dismiss([showing], then: done)
    case .clear(let group):
      service.clear(group, after: [Int64(group.lastSerial + 1)], then: done)
    case .unsubscribe(let status):
      service.call(Interface.unsubscribe, .with { $0.url = status.url }) { done($0.failure) }
    }
  }
}

extension Pending {
  /// It is a new request that has taken the other's id.
  func replaces(_ other: Pending) -> Bool { slot == .main && mark > other.mark }
}

extension ServiceAccess {
  fileprivate func delete(_ pending: Pending, then done: @escaping @MainActor (Failure?) -> Void) {
    call(Interface.listPending, Query(app: pending.key.app, id: pending.key.id)) { [self] result in
      guard let rows = try? result.get().items, !rows.contains(where: { $0.replaces(pending) }) else {
        return done(result.failure)
      }
      call(Interface.cancel, Selection(pending.key)) { done($0.failure) }
    }
  }

  /// Each is dismissed and not withdrawn, so that its app is told, and a nag that only Done ends goes on.
  fileprivate func clear(
    _ group: DeliveredGroup, after cursor: [Int64], then done: @escaping @MainActor (Failure?) -> Void
  ) {
    var query = Query(app: group.app)
    query.after = cursor
    query.limit = 100
    call(Interface.listDelivered, query) { [self] result in
      guard let page = try? result.get() else { return done(result.failure) }
      dismiss(page.items.filter(group.contains)) { [self] failure in
        if failure != nil || page.cursor.isEmpty { done(failure) } else { clear(group, after: page.cursor, then: done) }
      }
    }
  }

  /// One that has been answered in the meantime is no failure.
  fileprivate func dismiss(_ showings: [Showing], then done: @escaping @MainActor (Failure?) -> Void) {
    guard let last = showings.last?.serial else { return done(nil) }
    var first: Failure?
    for showing in showings {
      call(Interface.respond, RemoteAnswer(Answer(.dismiss), to: showing.key, serial: showing.serial)) { result in
        if let failure = result.failure, failure.code != .unknownID { first = first ?? failure }
        if showing.serial == last { done(first) }
      }
    }
  }
}
