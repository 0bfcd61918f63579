internal import PopcueBasics

/// A queue in which popups wait for the server. Earlier lanes go first. The numbers are stored.
package enum Lane: Int, CaseIterable, Comparable, Sendable {
  case critical = 1
  /// Somebody is waiting for the answer.
  case question = 2
  /// A change to a popup that is open.
  case update = 3
  /// Time-sensitive notifications, and Popcue's own notices and summaries.
  case timeSensitive = 4
  case scheduled = 5
  case other = 6

  /// Popups of this lane do not wait for catching up or summarizing to end, and the newest goes first.
  package var isPressing: Bool { self == .critical || self == .question }

  package static func < (first: Lane, second: Lane) -> Bool { first.rawValue < second.rawValue }
}

extension Request {
  /// The lane of the request's first popup.
  package var lane: Lane {
    let content = content
    if content.isCritical || content.isAlarm { return .critical }
    if isQuestion || isAwaited { return .question }
    if content.level == .timeSensitive { return .timeSensitive }
    return schedule.trigger.isImmediate ? .other : .scheduled
  }

  /// The thread whose popup the request shares. Critical notifications, alarms and questions share none, since they
  /// must not vanish behind a newer notification.
  package var sharedThread: ThreadID? { lane == .critical || isQuestion ? nil : content.thread.nonEmpty }

  /// A name that an app's notifications share so that each takes the place of the last, as for a volume key.
  package var tag: String? {
    let names = ["x-dunst-stack-tag", "x-canonical-private-synchronous", "private-synchronous", "synchronous"]
    return content.hints.first { names.contains($0.name) }?.text
  }
}

extension Content {
  package var isCritical: Bool { level == .critical || hasCriticalHint }
}

extension Showing {
  package var lane: Lane {
    if life.popup != nil { return .update }
    let lane = request.lane
    if lane.isPressing { return lane }
    if purpose != nil { return .timeSensitive }
    // A silent repeat, such as a popup restored after a restart, goes in the `other` lane, so that it does not delay a
    // reminder that nobody has seen.
    return isSilentRepeat ? .other : lane
  }
}
