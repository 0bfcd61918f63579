package import PopcueBasics

/// A request that has yet to fire.
package struct Pending: Record {
  /// A snooze or a nag waits beside the request's own schedule, and so leaves its rhythm alone.
  package enum Slot: String, NamedCase {
    case main, snooze, nag
    /// The date of the next early warning, and the end of a pause.
    case warning, resumption
    /// A reminder whose popup was closed, which can be brought back until the row's date.
    case closed

    /// Read as `main`, a newer kind of follow-up would take the place of its own request.
    package static let fallback: Slot? = .snooze

    /// The scheduler keeps it for its own use, so it is neither listed with the others nor exported.
    package var isDerived: Bool { self == .warning || self == .resumption || self == .closed }
  }

  /// What decides when it fires, and so which changes make it need a new plan.
  package enum Basis: Int, Sendable {
    case elapsed = 0
    case date = 1
    case calendar = 2
    case listedDays = 3
    case region = 4
    /// It never fires. A basis of its own lets the store find these rows by an index.
    case closed = 5
  }

  package var request: Request = Request()
  package var slot: Slot = .main
  /// `nil` while it is paused or waits for a place.
  package var due: Instant?
  /// The instant from which `due` was searched for.
  package var plannedAfter: Instant = .epoch
  /// The clock time of the last occurrence, or of its making, so that moving west does not bring that round again.
  package var lastWallTime: Int?
  package var firedCount: Int = 0
  /// The history entries of its id after this mark belong to this request.
  package var mark: HistoryMark = .start
  package var pausedAt: Instant?
  package var pausedUntil: Instant?
  package var dueBeforePause: Instant?
  /// For any slot but the main one: it waits for a date on the clock, not for time to elapse.
  package var isDated: Bool = false
  /// For a snooze: it stands for a date that was put off before it came, and so is still warned of.
  package var isPostponed: Bool = false
  /// Whether the last sure location was within the region.
  package var isInside: Bool?
  /// The row in the store, which orders pages.
  package var row: Int = 0

  package init() {}

  package var key: Key { request.key }

  package var basis: Basis {
    guard slot != .closed else { return .closed }
    guard slot == .main else { return isDated ? .date : .elapsed }
    switch request.schedule.trigger {
    case .interval: return .elapsed
    case .now, .push, .date: return .date
    case .calendar(let rule): return rule.listedDays.isEmpty ? .calendar : .listedDays
    case .region: return .region
    }
  }

  package mutating func map(_ field: inout FieldMap) {
    request.map(&field)
    field("slot", &slot, default: .main)
    field("next", &due)
    field("planned-after", &plannedAfter, default: .epoch)
    field("last-wall-time", &lastWallTime)
    field("fired", &firedCount)
    field("mark", &mark, default: .start)
    field("paused-at", &pausedAt)
    field("paused-until", &pausedUntil)
    field("dated", &isDated)
    field("postponed", &isPostponed)
    field("next-before-pause", &dueBeforePause)
    field("inside", &isInside)
  }
}

extension [Pending] {
  /// What an edit of one id changes: the row that is to come, or else the `showing` that has fired and is unanswered.
  package func editTarget(orElse showing: @autoclosure () throws -> Showing? = nil) rethrows -> Pending? {
    if let row = first(where: { $0.slot == .main }) ?? first { return row }
    guard let showing = try showing(), showing.purpose == nil, !showing.request.isWarning else { return nil }
    return .with { $0.request = showing.request }
  }
}
