internal import PopcueBasics
internal import PopcueModel
internal import PopcuePhrases
internal import PopcueRequests
internal import PopcueTime
internal import PopcueWire

/// One date of a reminder, as a row shows it: still to come, or showing.
enum ListedReminder {
  case pending(Pending)
  case shown(Showing)

  var request: Request {
    switch self {
    case .pending(let pending): pending.request
    case .shown(let showing): showing.request
    }
  }

  var key: Key { request.key }
  var title: String { request.content.headline.inQuotes }

  /// A paused repeat has no next date to complete, and a cycle has steps instead.
  var canBeDone: Bool {
    guard request.isReminder, request.canBeDoneWithoutButton || request.actions.doneButton != nil else { return false }
    guard case .pending(let pending) = self else { return true }
    return request.schedule.trigger.cycle == nil
      && (pending.withoutHolidayPause.due != nil || !request.schedule.repeats)
  }

  /// The order for a change to this date alone.
  func order(to change: Rescheduling.Change) -> Rescheduling {
    var order = Rescheduling(change, of: key)
    switch self {
    case .pending(let pending): order.due = pending.withoutHolidayPause.due
    case .shown(let showing): order.serial = showing.serial
    }
    return order
  }

  /// Whoever deletes a snooze, a nag or a popup of a repeat does not mean all the dates to come.
  var removal: HeldChange {
    switch self {
    case .pending(let pending):
      request.schedule.repeats && pending.slot != .main && pending.due != nil ? .skip(pending) : .delete(pending)
    case .shown(let showing) where request.schedule.repeats || request.isWarning: .dismiss(showing)
    case .shown(let showing): .delete(.with { ($0.request, $0.mark) = (request, HistoryMark(after: showing.serial)) })
    }
  }

  /// The change that moves it to the same time of another day. Throws if it cannot go there.
  func move(toDay day: Int, _ time: LocalTime) throws -> HeldChange {
    let old: Instant? =
      switch self {
      case .pending(let pending): pending.due ?? (request.schedule.repeats ? nil : pending.dueBeforePause)
      case .shown(let showing): request.occurrence ?? showing.due
      }
    guard let old, request.schedule.trigger.cycle == nil else {
      throw Failure(.invalid, tr("\(title) has no date to move"))
    }
    let wall = WallTime(day: day, time: time.zone.wallTime(at: old).time)
    let date = time.zone.instants(at: wall).first
    try require(date > time.now, tr("\(title) is for \(time.clock(old)), which has passed on that day"))
    guard !request.schedule.repeats, request.event == nil else {
      try require(date > old && !request.isWarning, tr("\(title) repeats, so it can only be put off to a later day"))
      return .putOff(self, until: date)
    }
    var moved = request
    moved.schedule.takeDates(of: .with { ($0.trigger, $0.zone) = (Moment.wall(wall).trigger, time.context.pinnedZone) })
    // A snoozed date that goes back to its first day has nothing to edit.
    return moved == request ? .putOff(self, until: date) : .move(self, RequestEdit(from: request, to: moved), to: date)
  }
}
