internal import PopcueBasics
internal import PopcueModel
internal import PopcueTime

/// A `VALARM` that calls for a popup.
struct Alarm {
  enum Trigger {
    case fromStart(CalendarSpan)
    case fromEnd(CalendarSpan)
    case at(Instant)
  }

  let trigger: Trigger
  /// How long after its trigger it rings: at once, and then for each repeat.
  let delays: [Span]
  let acknowledged: Instant?

  /// Returns `nil` for an alarm that sends a mail, runs a program, does nothing or waits for a place.
  init?(_ component: Component, times: TimeReader) throws {
    guard component.kind == "VALARM", ["DISPLAY", "AUDIO", nil].contains(component[.action]?.word),
      component[.proximity] == nil, component[.appleProximity] == nil
    else { return nil }
    let line = try component[.trigger].required(tr("it has no TRIGGER"))
    let (head, value) = line.parts
    if value.uppercased().contains("P") {
      let span = try CalendarSpan(duration: value)
      let related = (head.contains(";") ? Property(head: head)?[parameter: "RELATED"]?.uppercased() : nil) ?? "START"
      try require(
        ["START", "END"].contains(related), tr("it counts from \(related.quoted), which is neither START nor END"))
      trigger = related == "END" ? .fromEnd(span) : .fromStart(span)
    } else {
      trigger = .at(try times.time(of: line, isOfEvent: false).instant)
    }
    let gap = try component[.duration].map { try CalendarSpan(duration: $0.word).roughly } ?? .zero
    let count = gap > .zero && gap < .days(366) ? component[.repeatCount].flatMap { Int($0.word) } ?? 0 : 0
    delays = (0...min(max(0, count), Limits.alarmsPerEvent)).map { gap * $0 }
    acknowledged = component[.acknowledged].flatMap { try? times.time(of: $0, isOfEvent: false).instant }
  }

  /// How far from its occurrence's start or end it may ring, unless it has a date of its own.
  var reach: Span {
    switch trigger {
    case .fromStart(let span), .fromEnd(let span): span.roughly.magnitude + (delays.last ?? .zero)
    case .at: .zero
    }
  }

  var date: Instant? { if case .at(let date) = trigger { date } else { nil } }

  /// When it rings for an occurrence.
  func dates(start: EventTime, end: EventTime) -> [Instant] {
    let first =
      switch trigger {
      case .fromStart(let span): Self.date(span, after: start)
      case .fromEnd(let span): Self.date(span, after: end)
      case .at(let date): date
      }
    return delays.map { first + $0 }
  }

  /// Hours count as elapsed time, except from a whole day. There, `PT9H` is how programs spell 09:00.
  private static func date(_ span: CalendarSpan, after time: EventTime) -> Instant {
    guard !time.isDate else { return time.adding(seconds: span.wholeSeconds).instant }
    return time.adding(seconds: span.days * secondsPerDay).instant + span.rest
  }
}
