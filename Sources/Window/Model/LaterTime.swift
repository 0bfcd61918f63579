internal import PopcueBasics
internal import PopcueModel
internal import PopcueTime

/// A time to which the full view offers to put a reminder off.
package struct LaterTime {
  /// An evening that has begun, or is about to, offers its later hours.
  private static let eveningTimes = [0, 2, 4].map { Vocabulary.evening + $0 * 3600 }
  private static let shortestWait: Span = .minutes(15)

  package let title: String
  let end: Expiry

  /// An hour from now, this evening unless that is over, and tomorrow morning.
  static func offered(at time: LocalTime) -> [LaterTime] {
    let evening = eveningTimes.map { time.instant(day: time.today, time: $0) }.first { $0 > time.now + shortestWait }
    let morning = time.instant(day: time.today + 1, time: Vocabulary.morning)
    let times: [LaterTime?] = [
      LaterTime(title: tr("In an Hour"), end: .after(.hours(1))),
      evening.map { LaterTime(title: tr("This Evening, \(time.clock($0))"), end: .at($0)) },
      LaterTime(title: tr("Tomorrow, \(time.clock(morning))"), end: .at(morning)),
    ]
    return times.compactMap { $0 }
  }
}
