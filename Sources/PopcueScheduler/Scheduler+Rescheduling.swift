package import PopcueModel
internal import PopcueTime

// Snoozing, skipping, pausing and resuming by id.
extension Scheduler {
  package func reschedule(_ order: Rescheduling) throws -> Receipt {
    let pending = try records.pending(order.key).sorted { $0.due ?? .latest < $1.due ?? .latest }
    if order.change == .snooze, !order.isAboutPending, let showing = try records.showing(order.key) {
      var snooze = Action(id: "snooze", title: "")
      snooze.snooze = try length(of: order)
      try conclude(
        showing, with: Answer(.action, id: snooze.id), action: snooze, text: nil, token: nil, tellsApp: false)
    } else if let soonest = pending.first {
      switch order.change {
      case .snooze: try postpone(soonest, by: length(of: order))
      case .skip: try skip(pending.first { $0.slot != .nag } ?? soonest)
      case .pause: for item in pending where item.pausedAt == nil { try pause(item) }
      case .resume: for item in pending { try resume(item) }
      case nil: throw Failure(.invalid, "'change' is missing")
      }
    } else {
      throw Failure.unknown(order.key, as: "that is still to come has the id")
    }
    let due = try records.pending(order.key).compactMap(\.due).min()
    return .with { ($0.key, $0.due) = (order.key, due) }
  }

  private func length(of order: Rescheduling) throws -> Span {
    guard let span = order.span, span > .zero else { throw Failure(.invalid, "a snooze must be longer than 0") }
    return span
  }

  private func date(of pending: Pending) throws -> Instant {
    guard let due = pending.due else {
      let state = pending.pausedAt == nil ? "waits for a place, not a date" : "is paused: resume it first"
      throw Failure(.invalid, "\(pending.key.id.quoted) \(state)")
    }
    return due
  }

  private func postpone(_ pending: Pending, by span: Span) throws {
    let due = try date(of: pending)
    try advance(pending, past: run(of: pending, from: due, through: due))
    try scheduleFollowUp(.snooze, of: pending.request, at: due + span)
  }

  private func skip(_ pending: Pending) throws {
    let due = try date(of: pending)
    try advance(pending, past: run(of: pending, from: due, through: due))
    try record(.skipped, of: pending.request, due: due, because: "skipped on request")
  }

  private func pause(_ pending: Pending) throws {
    var pending = pending
    (pending.pausedAt, pending.dueBeforePause, pending.due, pending.isInside) = (now, pending.due, nil, nil)
    try store(pending)
  }

  /// A countdown goes on from where it stopped. A repeat keeps its rhythm, and skips what fell in the pause.
  private func resume(_ pending: Pending) throws {
    guard let pausedAt = pending.pausedAt else { return }
    var pending = pending
    (pending.due, pending.pausedAt, pending.dueBeforePause) = (pending.dueBeforePause, nil, nil)
    if pending.request.schedule.trigger.rule != nil, pending.slot == .main {
      pending.due = replannedDate(of: pending) ?? pending.due
    }
    guard let due = pending.due else { return try store(pending) }
    if pending.slot == .main, pending.request.schedule.repeats, due <= now {
      let run = run(of: pending, from: due, through: now)
      try record(.skipped, of: pending.request, due: run.latest, count: run.count, because: "paused")
      return try advance(pending, past: run)
    }
    if pending.basis == .elapsed, pending.slot != .main || !pending.request.schedule.repeats {
      pending.due = min(now + (due - pausedAt), .latest)
    }
    try store(pending)
  }
}
