package import PopcueBasics

/// A stored request that has yet to fire.
package struct Pending: Record {
  /// Which of a request's rows this is. A snooze or a nag has a row beside the main one, and so leaves the request's
  /// own schedule alone.
  package enum Slot: String, NamedCase {
    case main, snooze, nag
    /// These rows hold the date of the next early warning, and of the end of a pause.
    case warning, resumption
    /// A reminder whose popup was closed, which can be brought back until the row's date.
    case closed
    /// This row holds the date at which the event of a reminder that has been shown is over.
    case ending

    /// A slot from a newer version is read as a snooze. Read as `main`, its row would take the place of the request's
    /// main row.
    package static let fallback: Slot? = .snooze

    /// The scheduler keeps such a row for its own use, so the row is neither listed with the others nor exported.
    package var isDerived: Bool { self == .warning || self == .resumption || self == .closed || self == .ending }
  }

  /// What decides when a row fires, and so which changes make its date need planning again.
  package enum Basis: Int, Sendable {
    case elapsed = 0
    case date = 1
    case calendar = 2
    case listedDays = 3
    case region = 4
    /// The row of a closed reminder never fires. A basis of its own lets the store find these rows by an index.
    case closed = 5
  }

  package var request: Request = Request()
  package var slot: Slot = .main
  /// When the row next fires. `nil` while it is paused or waits for a region.
  package var due: Instant?
  /// The instant at which the search for `due` started.
  package var plannedAfter: Instant = .epoch
  /// The local time of the last occurrence, or of the request's creation, so that moving to a zone further west does
  /// not fire that time again.
  package var lastWallTime: Int?
  package var firedCount: Int = 0
  /// The history entries with this request's id that come after this mark belong to this request.
  package var mark: HistoryMark = .start
  package var pausedAt: Instant?
  package var pausedUntil: Instant?
  package var dueBeforePause: Instant?
  /// The holidays that are under way or still ahead, soonest first.
  package var holidays: [Holiday] = []
  /// The row is paused only because its next date is within one of its holidays.
  package var isOnHoliday: Bool = false
  /// For any slot but the main one: the row waits for a date on the clock, not for time to elapse.
  package var isDated: Bool = false
  /// For a snooze: the row stands for a date that was put off before it came, and so still gets early warnings.
  package var isPostponed: Bool = false
  /// Whether the last location that left no doubt was inside the region.
  package var isInside: Bool?
  /// The row's number in the store, by which pages are sorted.
  package var row: Int = 0

  package init() {}

  package var key: Key { request.key }

  /// Whether the row is a repeat that leaves out the dates within some calendar's events.
  package var keepsToCalendars: Bool {
    slot == .main && request.schedule.repeats && !request.schedule.exceptedCalendars.isEmpty
  }

  /// Whether the machine has to be awake at the row's date, or after its pause. A nag wakes nothing, or a laptop in a
  /// bag would never rest.
  package var wakesMachine: Bool { request.wakesMachine && [.main, .snooze, .resumption].contains(slot) }

  /// Whether the row is a timer's own, and so counts down.
  package var isTimer: Bool { slot == .main && request.schedule.isTimer }

  /// The time that a paused timer has left.
  package var timeLeftInPause: Span? {
    guard isTimer, let pausedAt, let dueBeforePause else { return nil }
    return max(dueBeforePause - pausedAt, .zero)
  }

  package var basis: Basis {
    guard slot != .closed else { return .closed }
    guard slot == .main else { return isDated ? .date : .elapsed }
    switch request.schedule.trigger {
    case .interval, .cycle: return .elapsed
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
    field("holidays", &holidays)
    field("on-holiday", &isOnHoliday)
    field("dated", &isDated)
    field("postponed", &isPostponed)
    field("next-before-pause", &dueBeforePause)
    field("inside", &isInside)
  }
}

extension [Pending] {
  /// What an edit changes, given the rows of one id: the main row, or else another row, or else the request of the
  /// unanswered `showing`.
  package func editTarget(orElse showing: @autoclosure () throws -> Showing? = nil) rethrows -> Pending? {
    if let row = first(where: { $0.slot == .main }) ?? first { return row }
    guard let showing = try showing(), showing.purpose == nil, !showing.request.isWarning else { return nil }
    return .with { $0.request = showing.request }
  }
}
