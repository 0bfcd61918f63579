internal import PopcueBasics
internal import PopcueTime

/// A week as ISO 8601 counts them: the first of a year is the one with 4 January in it.
struct NumberedWeek: Equatable, Sendable {
  let number: Int
  var year: Int?

  /// The Monday of the first such week that is not over by `today`, or of the one in its year.
  func monday(today: Int) throws -> Int {
    // A year with 53 weeks comes at least every seventh year.
    let years = year.map { [$0] } ?? (-1...7).map { CivilDate(dayNumber: today).year + $0 }
    let mondays = years.compactMap { year in
      let monday = Self.firstMonday(of: year) + (number - 1) * 7
      return monday < Self.firstMonday(of: year + 1) ? monday : nil
    }
    guard let monday = mondays.first(where: { year != nil || $0 + 6 >= today }) else {
      throw Refusal(.invalid, tr("\(years[0]) has no week \(number)"))
    }
    return monday
  }

  private static func firstMonday(of year: Int) -> Int {
    let fourth = CivilDate(year: year, month: 1, day: 4)
    return fourth.dayNumber + 1 - fourth.weekday
  }
}

extension Cursor {
  /// `week 12`, `CW 12`, `week 12 of 2028`, `2027-W12`, and with its weekday, `2027-W12-3`.
  mutating func numberedWeek() throws -> (week: NumberedWeek, weekday: Int?)? {
    let leadingYear = integer(in: 1...9999, digits: 4...4)
    if leadingYear != nil { skip(glued: .dash) }
    guard leadingYear == nil || next?.isSpelled("w") == true,
      skip(where: { $0.keyword == .weekNumber || ["week", "wk", "w"].contains(where: $0.isSpelled) }),
      !seesClock || peek(1)?.isGlued != true || next?.text.hasPrefix("0") == true, peek(1)?.keyword != .colon,
      ![.am, .pm, .oclock].contains(peek(1)?.keyword), let number = integer(digits: 1...2)
    else { return nil }
    try refuse(unless: (1...53).contains(number), tr("there is no week \(number)"))
    let weekday = attempt { leadingYear != nil && $0.skip(glued: .dash) ? $0.integer(in: 1...7, digits: 1...1) : nil }
    let year =
      leadingYear
      ?? attempt { cursor in
        cursor.skip(anyOf: .of, .comma, .slash, .in)
        return cursor.year()
      }
    return (NumberedWeek(number: number, year: year), weekday)
  }
}
