package import PopcueBasics
package import PopcueModel

extension QuietHours {
  /// When the quiet that holds at `date` ends, or `nil` if none does. Spells that meet or overlap count as one.
  package func end(ofQuietAt date: Instant, in zone: Zone) -> Instant? {
    var end = max(date, until ?? date)
    // Ranges that fill the whole week never end, so the search stops after one.
    let horizon = end + .days(7)
    while end < horizon, let later = ranges.compactMap({ $0.end(ofSpellAt: end, in: zone) }).max() { end = later }
    return end > date ? end : nil
  }

  /// The same, on the clock that the hours are pinned to, if they are.
  package func end(ofQuietAt date: Instant, systemZone: Zone) -> Instant? {
    end(ofQuietAt: date, in: zone(systemZone))
  }

  package func zone(_ systemZone: Zone) -> Zone { zoneName.flatMap { try? Zone(named: $0) } ?? systemZone }

  /// When the first spell of the ranges begins after `date`.
  package func start(after date: Instant, in zone: Zone) -> Instant? {
    let today = zone.wallTime(at: date).day
    return ranges.compactMap { range in
      (today...today + 7).lazy.compactMap { range.spell(startingOn: $0, in: zone)?.start }.first { $0 > date }
    }.min()
  }
}

extension [QuietHours.Daily] {
  /// `22:00-07:00`, or `mon-fri 22:00-07:00, sat,sun 23:00-10:00`. `joint` stands between a start and its end.
  package func spelling(for cycle: HourCycle = .twentyFour, joint: String = "-") -> String {
    let namesDays = contains { !$0.weekdays.isEmpty }
    return map { range in
      let hours = [range.start, range.end].map { cycle.spelling(of: $0, padded: true) }.joined(separator: joint)
      let days = range.weekdays.isEmpty ? "every day" : Vocabulary.short(weekdays: range.weekdays)
      return (namesDays ? days + " " : "") + (range.start == 0 && range.end == 0 ? "all day" : hours)
    }.joined(separator: ", ")
  }

  /// The same for a person, in their language and on their clock.
  package func inWords(on cycle: HourCycle = DateStyle.current.cycle, joint: String = "-") -> String {
    guard isTranslated else { return spelling(for: cycle, joint: joint) }
    let namesDays = contains { !$0.weekdays.isEmpty }
    return map { range in
      let hours = [range.start, range.end].map { DateStyle.current.clock($0, on: cycle) }.joined(separator: "–")
      let days = range.weekdays.isEmpty ? SpanUnit.day.every(1) : DayNames.ranges(ofWeekdays: range.weekdays)
      return (namesDays ? days + " " : "") + (range.start == 0 && range.end == 0 ? tr("all day") : hours)
    }.joined(separator: "; ")
  }
}

extension QuietHours.Daily {
  package var length: Span { .seconds((end - start - 1).flooredRemainder(secondsPerDay) + 1) }

  fileprivate func end(ofSpellAt date: Instant, in zone: Zone) -> Instant? {
    let today = zone.wallTime(at: date).day
    return [today - 1, today].compactMap { spell(startingOn: $0, in: zone) }.first {
      $0.start <= date && date < $0.end
    }?.end
  }

  fileprivate func spell(startingOn day: Int, in zone: Zone) -> (start: Instant, end: Instant)? {
    guard weekdays.isEmpty || weekdays.contains(CivilDate.weekday(ofDay: day)) else { return nil }
    let last = WallTime(day: end <= start ? day + 1 : day, time: end)
    return (zone.instants(at: WallTime(day: day, time: start)).first, zone.instants(at: last).first)
  }
}
