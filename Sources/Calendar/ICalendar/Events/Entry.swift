internal import PopcueBasics
internal import PopcueModel
internal import PopcueTime

/// One `VEVENT` or `VTODO`: a single event or task, a series, or a change to one occurrence of a series.
final class Entry {
  let component: Component
  let kind: EventTimes.Kind
  let times: TimeReader
  /// What the entry's rules count from. A task that has no start has its due date here.
  let start: EventTime
  /// For a task, when it is due.
  let end: EventTime
  /// Outlook may write a whole day as midnight in a zone. The end of its rule is then such a midnight too, in UTC.
  let midnightZone: EventZone?
  /// The occurrence that the entry changes.
  let recurrenceID: EventTime?
  let alarms: [Alarm]
  /// Why each alarm that was left out could not be read.
  let alarmFaults: [Failure]
  /// The calendar that the entry is in is a message that cancels it.
  private let isWithdrawn: Bool

  // Most entries of a large calendar are long past, and their text is never needed.
  private(set) lazy var title: String = component.text(.summary).shortened(toBytes: Limits.titleBytes)
  private(set) lazy var meeting: String? = kind == .event ? MeetingLink.find(in: component) : nil
  /// The place, unless that is only the meeting's link.
  private(set) lazy var location: String = {
    let text = component.text(.location)
    let isOnlyLink = meeting != nil && text.lowercased().hasPrefix("https://") && !text.contains(where: \.isWhitespace)
    return isOnlyLink ? "" : text.shortened(toBytes: Limits.titleBytes)
  }()

  /// Returns `nil` for a task that has no date at all.
  init?(_ component: Component, times: TimeReader, isWithdrawn: Bool) throws {
    try require(component.isWhole, tr("it has no END"))
    let isEvent = component.kind == "VEVENT"
    let read = { (name: ContentLine.Name) in try component[name].map { try times.time(of: $0, isOfEvent: isEvent) } }
    let alarms = component.children.map { child in Result.of { try Alarm(child, times: times) } }
    self.alarms = alarms.compactMap { try? $0.get() }
    alarmFaults = alarms.compactMap { if case .failure(let failure) = $0 { failure } else { nil } }
    let givenEnd = try read(isEvent ? .eventEnd : .due)
    let alarmDate = self.alarms.compactMap(\.date).min().map(times.local)
    guard var start = try read(.start) ?? (isEvent ? nil : givenEnd ?? alarmDate) else {
      try require(!isEvent, tr("it has no DTSTART"))
      return nil
    }
    let length = try component[.duration].map { try CalendarSpan(duration: $0.word).wholeSeconds }
    var end = givenEnd ?? start.adding(seconds: length ?? (isEvent && start.isDate ? secondsPerDay : 0))
    if end.wall.time != 0 { end.isDate = false }
    let written = start
    if isEvent { Self.reconcile(&start, &end, isCalledAllDay: component[.outlookAllDay]?.word == "TRUE", times) }
    midnightZone = start.isDate && !written.isFloating ? written.zone : nil
    self.component = component
    kind = isEvent ? .event : .task
    self.times = times
    self.start = start
    self.end = end
    recurrenceID = try read(.recurrenceID)
    self.isWithdrawn = isWithdrawn
  }

  var sequence: Int { component[.sequence].flatMap { Int($0.word) } ?? -1 }
  var repeats: Bool { component[.rule] != nil || component[.addedDates] != nil }

  /// The entry changes every later occurrence of its series too.
  var changesFuture: Bool {
    component[.recurrenceID].flatMap { Property(head: $0.parts.head) }?[parameter: "RANGE"]?.uppercased()
      == "THISANDFUTURE"
  }

  /// When Thunderbird last had the entry's reminder put away.
  var acknowledged: Instant? {
    component[.mozillaAcknowledged].flatMap { try? times.time(of: $0, isOfEvent: false).instant }
  }

  /// The end of an occurrence that starts at `other`. On one clock the length is counted on that clock, so that a night
  /// shift ends at six even when the clocks change.
  func end(ifStartingAt other: EventTime) -> EventTime {
    guard other.wall != start.wall || other.zone !== start.zone else { return end }
    let onClock = end.adding(seconds: other.wall.seconds - start.wall.seconds)
    // A start in an hour that the clocks skip is put off, possibly beyond that end.
    guard start.zone !== end.zone || onClock.instant <= other.instant else { return onClock }
    let instant = other.instant + (end.instant - start.instant)
    return EventTime(wall: end.zone.wallTime(at: instant), zone: end.zone, isDate: end.isDate, exact: instant)
  }

  /// Whether the entry is cancelled or completed, or has been declined by one of these mail addresses.
  func isCalledOff(for addresses: [String]) -> Bool {
    if isWithdrawn || ["CANCELLED", "COMPLETED"].contains(component[.status]?.word) { return true }
    guard kind == .event else {
      return component[.status] == nil && (component[.completed] != nil || component[.percentComplete]?.word == "100")
    }
    // Outlook leaves a cancelled event confirmed, and changes only its title.
    if title.hasPrefix("Canceled: ") || title.hasPrefix("Cancelled: ") { return true }
    guard !addresses.isEmpty else { return false }
    return component.all(.attendee).lazy.compactMap(Property.init).contains { attendee in
      let names = [attendee.text.lowercased().removingPrefix("mailto:"), attendee[parameter: "EMAIL"]?.lowercased()]
      return attendee[parameter: "PARTSTAT"]?.uppercased() == "DECLINED" && addresses.contains(where: names.contains)
    }
  }

  /// Puts an event's start and end in order, and makes both of them dates or both of them times.
  private static func reconcile(
    _ start: inout EventTime, _ end: inout EventTime, isCalledAllDay: Bool, _ times: TimeReader
  ) {
    if isCalledAllDay, start.wall.time == 0, end.wall.time == 0 {
      (start, end) = (times.date(of: start), times.date(of: end))
    }
    if start.isDate != end.isDate { (start.isDate, end.isDate) = (false, false) }
    if start.isFloating { start = end.aligning(start) } else if end.isFloating { end = start.aligning(end) }
    if end.instant < start.instant, start.zone !== end.zone || end.wall.seconds < start.wall.seconds {
      swap(&start, &end)
    }
  }
}
