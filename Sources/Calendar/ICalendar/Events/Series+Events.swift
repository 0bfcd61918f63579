internal import PopcueBasics
internal import PopcueModel
internal import PopcueTime

extension Series {
  /// The occurrences that are under way or have an alarm within `range`, and the tasks that are overdue by its end.
  /// Those that are called off for the person with these mail addresses are left out.
  func events(in range: Range<Instant>, uid: String, for addresses: [String]) throws -> [CalendarEvent] {
    let instances = try instances(around: range).map { (instance: $0, times: $0.times) }.sorted {
      $0.times.start < $1.times.start
    }
    var events: [CalendarEvent] = []
    var steps = Limits.ruleSteps
    var calledOff: [ObjectIdentifier: Bool] = [:]
    for (index, (instance, times)) in instances.enumerated() {
      steps -= instance.entry.alarms.reduce(0) { $0 + $1.delays.count }
      guard steps >= 0 else { throw Failure(.overLimit, tr("its alarms take too long to work out")) }
      var event = CalendarEvent()
      event.times = times
      if times.kind == .task { event.times.nextDue = instances.dropFirst(index + 1).first?.times.start }
      let previousEnd = index == 0 ? nil : instances[index - 1].times.end
      setAlarms(of: &event, instance, after: previousEnd, isLast: index == instances.count - 1)
      guard event.matters(in: range) else { continue }
      let entry = instance.entry
      let isOff = calledOff[ObjectIdentifier(entry)] ?? entry.isCalledOff(for: addresses)
      calledOff[ObjectIdentifier(entry)] = isOff
      guard !isOff else { continue }
      event.uid = uid.shortened(toBytes: Limits.identifierBytes)
      event.id = instance.id(uid: uid)
      event.title = entry.title
      event.location = entry.location
      event.meeting = entry.meeting
      events.append(event)
      try Limits.check(count: events.count, tr("too many occurrences"), atMost: Limits.occurrences)
    }
    return events
  }

  /// An alarm with a date of its own rings once, so in a series it goes to the first occurrence that is not over by
  /// then. `previousEnd` is the end of the occurrence before this one.
  private func setAlarms(of event: inout CalendarEvent, _ instance: Instance, after previousEnd: Instant?, isLast: Bool)
  {
    let entry = instance.entry
    let isShared = entry === master && entry.repeats
    let own = entry.alarms.filter { [end = event.times.end] alarm in
      guard isShared, let date = alarm.date else { return true }
      let isAfterPrevious = previousEnd.map { date > $0 } ?? (instance.start.wall == entry.start.wall)
      return isAfterPrevious && (date <= end || isLast)
    }
    let putAway = [entry.acknowledged, master?.acknowledged].compactMap { $0 }.max()
    var dates: Set<Instant> = []
    for alarm in own.prefix(Limits.alarmsPerEvent) {
      let last = [putAway, alarm.acknowledged].compactMap { $0 }.max()
      dates.formUnion(
        alarm.dates(start: instance.start, end: instance.end).filter { date in last.map { date > $0 } ?? true })
    }
    event.alarms = Array(dates.filter { $0 <= .latest }.sorted().prefix(Limits.alarmsPerEvent))
    event.hasAlarms = !own.isEmpty
    event.acknowledged = ([putAway] + own.map(\.acknowledged)).compactMap { $0 }.max()
  }
}

extension Series.Instance {
  /// What an event is known by: its start, or for a task its due date.
  private var anchor: EventTime { entry.kind == .task ? end : start }

  fileprivate var times: EventTimes {
    let (earliest, latest) = (Instant.epoch - .days(719_000), Instant.latest)
    var times = EventTimes()
    times.kind = entry.kind
    times.start = min(max(anchor.instant, earliest), latest)
    times.end = min(max(end.instant, times.start), latest)
    times.isAllDay = anchor.isDate
    return times
  }

  /// A floating time goes by the wall clock, so that its reminder stays the same one when the person changes zones.
  fileprivate func id(uid: String) -> RequestID {
    let time = anchor.isFloating ? anchor.wall.iso : "\(anchor.instant.unixSeconds)"
    return RequestID("cal-" + "\(uid.nonEmpty ?? entry.title)\n\(time)".digest)
  }
}

extension CalendarEvent {
  fileprivate func matters(in range: Range<Instant>) -> Bool {
    let last = times.kind == .task ? times.nextDue ?? .latest : times.coveredEnd
    let isInRange = times.start < range.upperBound && (last > range.lowerBound || times.start >= range.lowerBound)
    // The popup or the snooze of an alarm that has rung has to stay until the event, however far off that is.
    let isAnnounced = times.start >= range.upperBound && alarms.first ?? .latest < range.upperBound
    return isInRange || isAnnounced || alarms.contains(where: range.contains)
  }
}
