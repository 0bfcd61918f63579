package import PopcueBasics
package import PopcueModel
internal import PopcueTime

/// The first date of a pending request that quiet hours will hold back.
package struct HeldDate: Sendable {
  /// From its next date. That is enough to meet every date of a weekly rule.
  private static let lookAhead: Span = .days(8)

  package let date: Instant
  /// When that quiet ends.
  package let end: Instant
  /// It is the request's next date, and not a later one.
  package let isNext: Bool

  /// `nil` if the request gets through quiet hours, or has no date in them soon.
  package init?(of pending: Pending, in hours: QuietHours, _ time: TimeContext) {
    let request = pending.request
    guard hours != QuietHours(), !request.content.level.isPressing, request.lane != .critical, !request.isQuestion
    else { return nil }
    let schedule = pending.slot == .main ? request.schedule : Schedule()
    let quietZone = hours.zone(time.systemZone)
    var next = pending.due
    var firedCount = pending.firedCount
    while let due = next, due - (pending.due ?? due) <= Self.lookAhead {
      if let end = hours.end(ofQuietAt: due, in: quietZone) {
        date = due
        self.end = end
        isNext = due == pending.due
        return
      }
      guard let start = hours.start(after: due, in: quietZone) else { return nil }
      let run = schedule.run(
        from: due, through: start - Span(microseconds: 1), firedCount: firedCount, in: time.zone(of: schedule))
      firedCount += run.count
      next = run.next
    }
    return nil
  }

  /// `quiet hours hold it back until 07:00`, with the date if that is not the next one.
  package func inWords(_ time: TimeContext) -> String {
    let until = time.brief(end, seenFrom: date)
    return isNext
      ? tr("quiet hours hold it back until \(until)")
      : tr("quiet hours hold back \(time.readable(date)) until \(until)")
  }
}
