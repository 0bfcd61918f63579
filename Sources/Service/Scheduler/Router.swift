internal import PopcueModel

/// The only way to reach the parts during a turn. Each use first passes on the handoffs that are waiting, so that no
/// part is ever called while earlier work is unfinished, and no caller has to remember that.
struct Router {
  private let all: Parts

  init(parts: Parts) {
    all = parts
  }

  var turn: Turn { all.turn }

  var parts: Parts {
    get throws {
      while let handoff = turn.nextHandoff() { try route(handoff) }
      return all
    }
  }

  /// The parts, for work on one key. Any order that is under way is applied to the key first, since it was given
  /// earlier.
  func parts(for key: Key) throws -> Parts {
    try parts.orders.apply(to: key)
    return try parts
  }

  /// Finds a showing, as it is once any order that is under way has been applied to it.
  func showing(_ find: (Parts) throws -> Showing?) throws -> Showing? {
    guard let showing = try find(parts) else { return nil }
    return try parts.orders.all.isEmpty ? showing : find(parts(for: showing.key))
  }

  private func route(_ handoff: Handoff) throws {
    switch handoff {
    case .deliver(let occurrence):
      all.waker.delivered(occurrence, serial: try all.showings.deliver(occurrence))
    case .nag(let occurrence):
      try all.showings.nag(occurrence)
    case .tell(let notice):
      let request = notice.request(hasCommand: all.environment.hasCommand)
      try all.showings.deliver(
        Occurrence(request: request, due: all.turn.now, purpose: .notice, quotedApp: notice.quotedApp))
    case .withdraw(let key, let code):
      try all.showings.withdraw(key, because: code)
    case .withdrawWarning(let key):
      try all.revisions.withdrawWarning(key)
    case .edited(let request, let old):
      try all.revisions.edited(request, from: old)
    case .presenterLeft(let app):
      try all.showings.presenterLeft(app: app)
    case .review(let app, let reasons):
      try all.review.begin(app: app, reasons, lastSerial: all.history.latestSerial())
      if reasons.contains(.settings) { try all.summaries.settingsChanged(of: app) }
    case .queueGrew(let app, let lane):
      try all.summaries.makeRoom(among: all.queue.overflow(of: app, in: lane))
    case .pauseEnded(let key, let date):
      try all.pauses.resume(key, .reachingEnd(date))
    case .done(let key, let date):
      try all.rescheduler.countFromDone(key, at: date)
    case .regionsChanged:
      all.regions.regionsChanged()
    case .eventEnded(let key, let late):
      try all.eventReminders.ended(key, late: late)
    case .joined(let id):
      try all.eventReminders.joined(id)
    }
  }
}
