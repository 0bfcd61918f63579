package import PopcueBasics
package import PopcueModel

extension CalendarRule {
  /// The rarest dates, such as a Monday 29 February, are 40 years apart.
  private static let searchedDays = 41 * 366

  /// The first occurrence strictly after `instant`.
  package func next(after instant: Instant, in zone: Zone) -> Instant? {
    let fraction = Span(microseconds: Int64(microsecond))
    let after = instant - fraction
    let parts = parts
    // A clock change can move an occurrence across midnight, so the days on either side are searched too.
    let margin = parts.contains(where: \.runsOvernight) ? 2 : 1
    let start = max(zone.wallTime(at: after).day - margin, parts.map(\.firstPossibleDay).min() ?? .min)
    var best: Instant?
    var lastDay = listedDays.last ?? start + Self.searchedDays
    var day = start
    while day <= lastDay {
      for part in parts where part.matches(day: day) {
        guard let found = part.firstOccurrence(onDay: day, after: after, in: zone) else { continue }
        best = min(best ?? found, found)
        lastDay = min(lastDay, day + margin)
      }
      day = listedDays.dropFirst(listedDays.countUpTo(day)).first ?? day + 1
    }
    return best.map { $0 + fraction }.flatMap { $0 <= .latest ? $0 : nil }
  }

  var runsOvernight: Bool { times.last ?? 0 >= secondsPerDay }

  private var firstPossibleDay: Int {
    listedDays.first ?? year.map { CivilDate(year: $0, month: 1, day: 1).dayNumber }
      ?? (dayStride == nil && monthStride == nil ? .min : firstDay)
  }

  /// Whether the rule, without its alternatives, fires on a day, counted from 1970-01-01.
  package func matches(day: Int) -> Bool {
    names(day: day) && !exceptions.contains { $0.names(day: day) }
  }

  private func names(day: Int) -> Bool {
    guard listedDays.isEmpty else { return listedDays.prefix(listedDays.countUpTo(day)).last == day }
    if let dayStride {
      guard day >= firstDay, (day - firstDay) % dayStride < (weekdays.isEmpty ? 1 : 7) else { return false }
    }
    let isWeekday = weekdays.isEmpty || weekdays.contains(CivilDate.weekday(ofDay: day))
    guard isWeekday || matchesDayOrWeekday else { return false }
    let date = CivilDate(dayNumber: day)
    if let monthStride {
      let months = date.monthNumber - CivilDate(dayNumber: firstDay).monthNumber
      guard day >= firstDay, months.isMultiple(of: monthStride) else { return false }
    }
    if shortMonth == .nextDay, date.day == 1 {
      let eve = CivilDate(dayNumber: day - 1)
      if matchesMonth(of: eve), days.last ?? 0 > eve.day { return true }
    }
    guard matchesMonth(of: date), matchesOrdinal(of: date) else { return false }
    return (matchesDayOrWeekday && isWeekday) || matchesDayOfMonth(of: date)
  }

  private func matchesMonth(of date: CivilDate) -> Bool {
    (year ?? date.year) == date.year && (months.isEmpty || months.contains(date.month))
  }

  private func matchesOrdinal(of date: CivilDate) -> Bool {
    if let workingDayOrdinal, date.workingDay(workingDayOrdinal) != date.day { return false }
    guard let weekdayOrdinal else { return true }
    return weekdayOrdinal == (date.day + 6) / 7 || -weekdayOrdinal == (date.daysInMonth - date.day) / 7 + 1
  }

  private func matchesDayOfMonth(of date: CivilDate) -> Bool {
    guard let highest = days.last, !days.contains(date.day) else { return true }
    let fromEnd = date.day - date.daysInMonth - 1
    return days.contains(fromEnd) || (fromEnd == -1 && shortMonth == .lastDay && highest > date.day)
  }

  private func firstOccurrence(onDay day: Int, after instant: Instant, in zone: Zone) -> Instant? {
    let hours = isHourly ? 0..<24 : 0..<1
    if let offset = zone.steadyOffset(onDay: day), !runsOvernight || zone.steadyOffset(onDay: day + 1) == offset {
      for hour in hours {
        let origin = day * secondsPerDay + hour * 3600 - offset
        let time = times.dropFirst(times.countUpTo(instant.unixSeconds - origin)).first
        if let time { return Instant(unixSeconds: origin + time) }
      }
      return nil
    }
    let candidates = hours.flatMap { hour in
      times.flatMap { time in
        let (first, second) = zone.instants(at: WallTime(day: day, time: hour * 3600 + time))
        return isHourly ? [first, second ?? first] : [first]
      }
    }
    return candidates.filter { $0 > instant }.min()
  }
}
