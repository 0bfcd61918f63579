internal import PopcueBasics
internal import PopcueModel
internal import PopcueTime

// The dates of an entry that repeats, before any change to single occurrences.
extension Entry {
  /// How far from an occurrence's start its end or one of its alarms may be.
  var reach: Span { (end.instant - start.instant).magnitude + (alarms.map(\.reach).max() ?? .zero) }

  func rules() throws -> [RecurrenceRule] {
    try component.all(.rule).filter { !$0.word.isEmpty }.map(RecurrenceRule.init)
  }

  /// Its own start, its added dates, and its rules' dates within `range` on its wall clock, soonest first. An added
  /// date may bring its own end.
  func starts(in range: ClosedRange<Int>) throws -> [(start: EventTime, end: EventTime?)] {
    guard repeats else { return [(start, nil)] }
    let rules = try rules()
    let added = try listed(in: .addedDates).map { (start: start(namedBy: $0.start), end: $0.end) }
    // A series that was ended before its first date has none.
    let hasFirst = rules.isEmpty || rules.contains { !isPast(start, endOf: $0) }
    var all = added + (hasFirst ? [(start, nil)] : [])
    var steps = Limits.ruleSteps
    for rule in rules {
      let last = min(range.upperBound, rule.until.map { $0.wall.seconds + 2 * secondsPerDay } ?? .max)
      guard last >= range.lowerBound else { continue }
      let walls = try RuleWalk(rule, from: start.wall).times(in: range.lowerBound...last, steps: &steps)
      // A day's rule may name hours, which mean nothing for it.
      let times = walls.map { start.at(start.isDate ? WallTime(day: $0.day, time: 0) : $0) }
      all += times.filter { !isPast($0, endOf: rule) }.map { ($0, nil) }
    }
    let byInstant = Dictionary(all.map { ($0.start.instant, $0) }) { first, _ in first }
    return byInstant.sorted { $0.key < $1.key }.map(\.value)
  }

  /// A test of whether a start is among the entry's exceptions. A date with no time takes out its whole day.
  func exceptions() throws -> (EventTime) -> Bool {
    let listed = try listed(in: .exceptedDates).map(\.start)
    let days = Set(listed.filter(\.isDate).map(\.wall.day))
    let instants = Set(listed.map { start(namedBy: $0).instant })
    return { days.contains($0.wall.day) || instants.contains($0.instant) }
  }

  /// The start that an exception, an added date or a `RECURRENCE-ID` stands for. Programs often give these in another
  /// zone than the start's, or as a date in place of a time, or the other way round.
  func start(namedBy time: EventTime) -> EventTime {
    if time.isDate { return start.at(WallTime(day: time.wall.day, time: start.wall.time)) }
    guard start.isDate else { return start.aligning(time) }
    // In UTC, the midnight of a place in the east is on the evening before.
    let isEve = time.exact?.unixSeconds == time.wall.seconds && time.wall.time > 12 * 3600
    return start.at(WallTime(day: time.wall.day + (isEve ? 1 : 0), time: 0))
  }

  private func listed(in name: ContentLine.Name) throws -> [(start: EventTime, end: EventTime?)] {
    try component.all(name).flatMap { try times.times(of: $0, isOfEvent: kind == .event) }
  }

  private func isPast(_ time: EventTime, endOf rule: RecurrenceRule) -> Bool {
    guard let until = rule.until else { return false }
    if until.isUTC, let zone = midnightZone { return zone.instant(at: time.wall).unixSeconds > until.wall.seconds }
    if until.isDate || start.isDate { return time.wall.day > until.wall.day }
    return (until.isUTC && !start.isFloating ? time.instant.unixSeconds : time.wall.seconds) > until.wall.seconds
  }
}
