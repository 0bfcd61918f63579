internal import PopcueBasics

/// A POSIX zone rule such as `CET-1CEST,M3.5.0,M10.5.0/3`, which gives a zone's changes for every year.
struct PosixTZRule: Equatable, Sendable {
  fileprivate struct Change: Equatable {
    enum Day: Equatable {
      /// The fifth week is the last. Sunday is 0.
      case weekday(Int, week: Int, month: Int)
      case ofYear(Int, countingLeapDay: Bool)
    }

    var day: Day
    var time: Int = 7200

    func wallSeconds(inYear year: Int) -> Int {
      switch day {
      case .weekday(let weekday, let week, let month):
        let first = CivilDate(year: year, month: month, day: 1)
        let offset = (weekday - first.weekday).flooredRemainder(7) + (week - 1) * 7
        return (first.dayNumber + (offset < first.daysInMonth ? offset : offset - 7)) * secondsPerDay + time
      case .ofYear(let index, let countingLeapDay):
        let leapDay = !countingLeapDay && index >= 59 ? CivilDate.days(inMonth: 2, of: year) - 28 : 0
        return (CivilDate(year: year, month: 1, day: 1).dayNumber + index + leapDay) * secondsPerDay + time
      }
    }
  }

  let standard: Zone.Period
  private var summer: Zone.Period?
  // The defaults are those of the United States, as in libc.
  private var start = Change(day: .weekday(0, week: 2, month: 3))
  private var end = Change(day: .weekday(0, week: 1, month: 11))

  init?(_ text: String) {
    var scanner = Scanner(text)
    guard let name = scanner.zoneName(), let behind = scanner.signedTime(), abs(behind) < secondsPerDay else {
      return nil
    }
    standard = Zone.Period(offset: -behind, abbreviation: name)
    if let name = scanner.zoneName() {
      summer = Zone.Period(offset: -(scanner.signedTime() ?? behind - 3600), abbreviation: name)
    }
    if !scanner.isAtEnd {
      guard let start = scanner.change(), let end = scanner.change(), scanner.isAtEnd else { return nil }
      self.start = start
      self.end = end
    }
  }

  func period(atUnixSecond second: Int) -> Zone.Period {
    guard let summer else { return standard }
    let year = WallTime(seconds: second + standard.offset).date.year
    let starts = start.wallSeconds(inYear: year) - standard.offset
    let ends = end.wallSeconds(inYear: year) - summer.offset
    let isSummer = starts <= ends ? (starts..<ends).contains(second) : !(ends..<starts).contains(second)
    return isSummer ? summer : standard
  }
}

extension Scanner {
  fileprivate mutating func zoneName() -> String? {
    let isBracketed = skip("<")
    let name = take { isBracketed ? $0 != UInt8(ascii: ">") : $0.isLetter }
    return name.count >= 3 && (!isBracketed || skip(">")) ? name : nil
  }

  fileprivate mutating func signedTime() -> Int? {
    let sign = skip("-") ? -1 : 1
    _ = skip("+")
    guard let hours = integer(digits: 1...3) else { return nil }
    let minutes = skip(":") ? integer(digits: 1...2) ?? 0 : 0
    let seconds = skip(":") ? integer(digits: 1...2) ?? 0 : 0
    return sign * (hours * 3600 + minutes * 60 + seconds)
  }

  fileprivate mutating func change() -> PosixTZRule.Change? {
    guard skip(",") else { return nil }
    var change: PosixTZRule.Change
    if skip("M") {
      guard let month = integer(in: 1...12), skip("."), let week = integer(in: 1...5), skip("."),
        let weekday = integer(in: 0...6)
      else { return nil }
      change = .init(day: .weekday(weekday, week: week, month: month))
    } else {
      let isJulian = skip("J")
      guard let day = integer(in: 0...365) else { return nil }
      change = .init(day: .ofYear(isJulian ? day - 1 : day, countingLeapDay: !isJulian))
    }
    if skip("/") { change.time = signedTime() ?? change.time }
    return change
  }
}
