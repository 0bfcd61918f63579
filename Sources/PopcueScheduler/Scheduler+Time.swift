internal import PopcueModel
package import PopcueTime

// Keeping stored dates right when the clock or the zone changes.
extension Scheduler {
  /// Smaller differences between the two clocks are noise from reading them.
  private static let smallestClockChange: Span = .milliseconds(50)
  private static let replansPerTurn = 200

  package func zoneChanged(to zone: Zone) throws {
    memory.zone = zone
    if zone.fingerprint != memory.bootSnapshot.zoneFingerprint { startReplanning() }
  }

  /// Every turn begins here, so that nothing is decided on dates from before the clock was set.
  func followClock(_ clock: ClockReading) throws {
    let change = clock.bootDate - memory.bootSnapshot.bootDate
    guard !memory.bootSnapshot.bootID.isEmpty, change.magnitude >= Self.smallestClockChange else { return }
    memory.bootSnapshot.bootDate = clock.bootDate
    try records.save(memory.bootSnapshot)
    try records.shiftElapsed(by: change)
    for var showing in try records.heldShowings(until: .latest - .seconds(1)) {
      showing.heldUntil = showing.heldUntil.map { $0 + change }
      try records.save(showing)
    }
    (memory.pacers, memory.launches, memory.closedProgress, memory.lastClosing) = ([:], [:], [:], .epoch)
    memory.nextOffers = memory.nextOffers.mapValues { $0 + change }
    memory.serverSearch.retryDate = memory.serverSearch.retryDate.map { $0 + change }
    if change < .zero { startReplanning() }
  }

  func continueReplanning() throws {
    while let (basis, row) = memory.replanning.first {
      let slice = try records.pending(basis: basis, afterRow: row, limit: Self.replansPerTurn)
      for pending in slice where pending.due != nil { try replan(pending) }
      if let last = slice.last, slice.count == Self.replansPerTurn {
        memory.replanning[0].afterRow = last.row
        return
      }
      memory.replanning.removeFirst()
      if memory.replanning.isEmpty {
        memory.bootSnapshot.zoneFingerprint = memory.zone.fingerprint
        try records.save(memory.bootSnapshot)
      }
    }
  }

  /// The date of a calendar rule under the current zone, never one that has already fired.
  func replannedDate(of pending: Pending) -> Instant? {
    let zone = zone(of: pending)
    var start = pending.firedCount == 0 ? min(pending.plannedAfter, now) : pending.plannedAfter
    if let wall = pending.lastWallTime, pending.request.schedule.trigger.rule?.isHourly == false {
      start = max(start, zone.instants(at: WallTime(seconds: wall)).first)
    }
    return pending.request.schedule.firstDate(from: start, in: zone)
  }

  private func startReplanning() {
    memory.replanning = [(.calendar, 0), (.listedDays, 0)]
  }

  private func replan(_ pending: Pending) throws {
    // With no date left, the change has carried the clock past it, and it is shown now rather than never.
    let due = replannedDate(of: pending) ?? now
    guard due != pending.due else { return }
    var pending = pending
    pending.due = due
    try store(pending)
  }
}
