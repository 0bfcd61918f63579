package import PopcueBasics
internal import PopcueCalendars
package import PopcueModel
internal import PopcuePhrases
package import PopcueTime

extension TimeContext {
  /// The range that `--from` and `--until` give an agenda. It is two whole days unless they say otherwise. A bare date
  /// stands for that whole day.
  package func agendaRange(_ options: Options) throws -> Range<Instant> {
    let from = try options.value(.from) { try agendaBound($0, after: now, isEnd: false) } ?? zone.startOfDay(from: now)
    let until = try options.value(.until) {
      try agendaBound($0, after: max(from, options.has(.from) ? from : now), isEnd: true)
    }
    let end = until ?? zone.startOfDay(2, from: from)
    try require(end >= from, tr("--until is before the start of the agenda, which is \(describe(from))"))
    return min(from, .latest)..<min(end, .latest)
  }

  private func agendaBound(_ spelling: String, after start: Instant, isEnd: Bool) throws -> Instant {
    let readFrom = { (origin: Instant, spelling: String) throws -> Instant in
      let reading = try MomentReading(
        spelling, now: origin, zone: zone, bareDateTime: isEnd ? Vocabulary.endOfDay : 0, setting: .bound)
      if let doubt = reading.doubt { throw Failure(doubt, about: spelling) }
      let date = reading.moment.instant(in: zone)
      return isEnd && zone.wallTime(at: date).time == Vocabulary.endOfDay ? zone.startOfDay(1, from: date) : date
    }
    // `friday` or `17:00` counts from the present, unless that would end the range before it starts.
    let namesItsDay = ["today", "tonight", "tomorrow", "yesterday", "now"].contains(
      where: spelling.lowercased().contains)
    let read = { (spelling: String) throws -> Instant in
      if let span = try? CalendarSpan(spelling: spelling) { return zone.date(span, after: start) }
      let date = try readFrom(now, spelling)
      return start > now && date <= start && !namesItsDay ? try readFrom(start, spelling) : date
    }
    return try read(clarify(spelling) { try Advice.Meaning(describe(read($0))) })
  }
}

extension Schedule {
  /// The dates within `range` of a row that has this schedule, other than those within its holidays and those for
  /// which `isExcepted` is true.
  package func dates(
    of pending: Pending, in range: Range<Instant>, limit: Int, zone: Zone, except isExcepted: (Instant) -> Bool
  )
    -> [Instant]
  {
    var (next, count) = (pending.due, pending.firedCount)
    if let first = next, first < range.lowerBound {
      let passed = run(from: first, through: range.lowerBound - Span(microseconds: 1), firedCount: count, in: zone)
      (next, count) = (passed.next, count + passed.count)
    }
    var dates: [Instant] = []
    for _ in 0..<limit {
      guard let date = next, date < range.upperBound else { break }
      if !isExcepted(date), !pending.holidays.contains(where: { $0.covers(date) }) { dates.append(date) }
      next = run(from: date, through: date, firedCount: count + dates.count - 1, in: zone).next
    }
    return dates
  }
}
