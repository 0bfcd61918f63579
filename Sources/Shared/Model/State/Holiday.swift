package import PopcueBasics

/// A pause from one date to another, which may be planned ahead.
package struct Holiday: Record, Hashable {
  package var from: Instant = .epoch
  package var until: Instant = .epoch
  /// The name of the list that the holiday was planned for, or empty.
  package var list: String = ""

  package init() {}

  package init(from: Instant, until: Instant, list: String = "") {
    self.from = from
    self.until = until
    self.list = list
  }

  package mutating func map(_ field: inout FieldMap) {
    field.always("from", &from)
    field.always("until", &until)
    field("list", &list)
  }

  package func covers(_ date: Instant) -> Bool { from <= date && date < until }

  /// Whether this is the holiday that starts then and was planned for that list. A date crosses the bus as a real
  /// number, which rounds it.
  package func isNamed(byStart start: Instant, list name: String) -> Bool {
    (from - start).magnitude < .milliseconds(1) && isFor(list: name)
  }

  /// An empty name stands for all of an app's requests.
  package func isFor(list name: String) -> Bool { list.listKey == name.listKey }

  package func applies(to request: Request) -> Bool { request.isInList(list.nonEmpty) }

  package func validate() throws {
    try require(from < until && until <= .latest, tr("a pause must end after it starts"))
    try Limits.check(exact: list, tr("the list's name"), bytes: Limits.identifierBytes)
  }
}

extension [Holiday] {
  package func validate() throws {
    try Limits.check(count: count, tr("too many holidays"), atMost: Limits.holidays)
    for holiday in self { try holiday.validate() }
  }

  /// These and one more, soonest first, without those that are over. The new one takes the place of its namesake.
  package func adding(_ holiday: Holiday, at now: Instant) -> [Holiday] {
    let others = filter { $0.until > now && !$0.isNamed(byStart: holiday.from, list: holiday.list) }
    return (others + [holiday]).sorted { $0.from < $1.from }
  }
}

// Nothing has to happen when a holiday starts. A row is paused as soon as its next date is within one, since nothing of
// it would fire before then anyway.
extension Pending {
  /// The holiday that the row is paused for.
  package var pausingHoliday: Holiday? { isOnHoliday ? holidays.first { $0.until == pausedUntil } : nil }

  /// The row as it is to be stored: paused if it would next fire within a holiday, and without the holidays that are
  /// over or are for another list.
  package func keepingHolidays(at now: Instant) -> Pending {
    guard !holidays.isEmpty || isOnHoliday else { return self }
    var row = withoutHolidayPause
    let next = row.due ?? now
    row.holidays.removeAll { $0.until <= min(now, next) || !$0.applies(to: request) }
    guard row.pausedAt == nil, let due = row.due,
      let holiday = row.holidays.first(where: { $0.covers(due) || $0.covers(max(due, now)) })
    else { return row }
    row.isOnHoliday = true
    row.pausedAt = max(holiday.from, plannedAfter)
    row.pausedUntil = holiday.until
    row.dueBeforePause = row.due.take()
    return row
  }

  /// The row at the date that it had before a holiday paused it.
  package var withoutHolidayPause: Pending {
    guard isOnHoliday else { return self }
    var row = self
    row.isOnHoliday = false
    (row.due, row.dueBeforePause, row.pausedAt, row.pausedUntil) = (dueBeforePause, nil, nil, nil)
    return row
  }
}
