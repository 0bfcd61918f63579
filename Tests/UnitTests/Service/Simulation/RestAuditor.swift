import PopcueBasics
import PopcueModel
import PopcueScheduler
import PopcueStore
import PopcueTime

/// Keeps its own account of quiet hours, pauses, early warnings and the ringing of alarms.
struct RestAuditor {
  static let night = QuietHours.Daily.with {
    $0.start = 22 * 3600
    $0.end = 7 * 3600
  }
  static let leads: [CalendarSpan] = [CalendarSpan(.minutes(5)), CalendarSpan(.seconds(20))]

  let store: Store
  var quiet = QuietHours()
  var markedDone: Key?
  var tappedTitles: [String] = []
  private var isRinging = false
  private(set) var counts: [String: Int] = [:]
  /// Requests that have yet to fire and are paused, by their titles.
  private var pauses: [String: (key: Key, end: Instant)] = [:]
  /// Setting the clock back does not bring round a warning whose time had passed.
  private var latestDate = Instant.epoch

  init(store: Store) {
    self.store = store
  }

  func isQuiet(at now: Instant, in zone: Zone) -> Bool {
    let time = zone.wallTime(at: now).time
    return now < quiet.until ?? now || (!quiet.ranges.isEmpty && !(Self.night.end..<Self.night.start).contains(time))
  }

  mutating func paused(_ requests: [String: Key], until end: Instant?) {
    for (title, key) in requests { pauses[title] = (key, end ?? .latest) }
  }

  mutating func resumed(where isCovered: (Key) -> Bool) {
    pauses = pauses.filter { !isCovered($0.value.key) }
  }

  mutating func check(_ effects: [Effect], at now: Instant, in zone: Zone, nextWake: Instant?) throws {
    latestDate = max(latestDate, now)
    pauses = pauses.filter { now < $0.value.end }
    for case .ring(let sound) in effects { isRinging = sound != nil }
    let end = try store.longestRinging()?.ringEnd
    try require(end ?? now <= now + Limits.ringTime, "an alarm will ring for too long")
    // Alarms whose time is up may take a few turns to give up.
    try require(nextWake ?? .latest <= now || isRinging == (end != nil), "what is heard is not what rings")
    for case .publish(let entry) in effects {
      if entry.cause?.code == .quietHours { counts["hushed", default: 0] += 1 }
      if entry.cause?.code == .rangOut { counts["missed alarms", default: 0] += 1 }
      guard entry.outcome == .queued else { continue }
      try require(
        entry.isWarning || entry.key == markedDone || tappedTitles.contains(entry.title) || pauses[entry.title] == nil,
        "\(entry.key) fired while it was paused")
      if entry.isWarning { counts["warnings", default: 0] += 1 }
    }
    for case .notify(let ticket, let popup) in effects where popup.replaces == nil {
      if ticket.key.id == "popcue:quiet" { counts["quiet summaries", default: 0] += 1 }
      guard isQuiet(at: now, in: zone), let showing = try store.showing(serial: ticket.serial) else { continue }
      let isExempt =
        showing.key.id == "urgent" || showing.purpose != nil || showing.life.hasBeenShown || showing.ringEnd != nil
      try require(isExempt, "\(ticket.key) broke into the quiet")
    }
  }

  /// The rows that follow from others are there exactly when those need them.
  func checkRows() throws {
    for key in Simulation.keys {
      let rows = try store.pending(key)
      let warning = rows.first { $0.slot == .warning }?.due
      let warns = rows.contains { ($0.due != nil || $0.isOnHoliday) && !$0.request.schedule.warnings.isEmpty }
      try require(warning == nil || warns, "\(key) has a warning of nothing")
      for row in rows {
        // A countdown that the clock carries into a holiday is paused only when it comes due.
        let isWithin = row.basis != .elapsed && row.holidays.contains { row.due.map($0.covers) == true }
        try require(!isWithin, "\(key) will fire during its holiday")
        try require(!row.isOnHoliday || row.pausingHoliday != nil, "\(key) is paused for no holiday")
      }
      let ends = Set(rows.compactMap(\.pausedUntil))
      let resumption = rows.first { $0.slot == .resumption }?.due
      try require(resumption.map(ends.contains) ?? ends.isEmpty, "the pause of \(key) will not end as was asked")
    }
  }

  /// Every warning that is still ahead has been planned, and no pause has outlived its end.
  func checkOnceCalm(at now: Instant) throws {
    for key in Simulation.keys {
      let rows = try store.pending(key)
      try require(rows.allSatisfy { $0.pausedUntil ?? .latest > now }, "\(key) is still paused")
      let unfired = rows.filter { $0.slot == .main || $0.isPostponed }
      guard let row = unfired.min(by: { $0.due ?? .latest < $1.due ?? .latest }), let due = row.due,
        let next = row.request.schedule.warnings.map({ due - $0.rest }).filter({ $0 > latestDate }).min()
      else { continue }
      try require(rows.first { $0.slot == .warning }?.due ?? .latest <= next, "\(key) will not warn in time")
    }
  }
}
