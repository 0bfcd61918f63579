internal import PopcueBasics
internal import PopcueModel
internal import PopcueTime

/// The times of day that a clause names.
struct TimeSelection: Sendable {
  /// Seconds into the day, of which those past 24:00 are in the night after it, or into the hour.
  struct Times {
    var seconds: [Int] = []
    var isHourly = false
    /// The first is enough, in a list that may be long.
    var doubt: Advice?
    /// The times, and the starts of ranges, for which nothing says which half of the day they are in.
    var openClocks: [ClockTime] = []
  }

  private var clocks: [ClockTime] = []
  private var windows: [ClockRange] = []
  private var dayParts: [DayPart] = []
  private var pastHour: [Int] = []
  /// A part of the day was listed beside a clock time, and so does not describe it: `morning and 15:00`.
  private var listsDayPart = false
  private var lastWasDayPart: Bool?

  var isEmpty: Bool { lastWasDayPart == nil }
  var hasWindow: Bool { !windows.isEmpty }
  var isOneWindow: Bool { windows.count == 1 && clocks.isEmpty && pastHour.isEmpty }
  var midnight: ClockTime? { clocks.first { $0.isMidnight && $0.rest >= 0 && dayParts.isEmpty } }

  mutating func add(_ item: TimeItem, joint: RuleItem.Joint) {
    let dayPartCount = dayParts.count
    switch item {
    case .clock(let clock): clocks.append(clock)
    case .window(let window): windows.append(window)
    case .dayPart(let part): dayParts.append(part)
    case .pastHour(let seconds): pastHour.append(seconds)
    }
    let isDayPart = dayParts.count > dayPartCount
    if joint == .and, lastWasDayPart == !isDayPart { listsDayPart = true }
    lastWasDayPart = isDayPart
  }

  /// With `endsAtMidnight`, the word "midnight" is the end of the day.
  func times(every interval: Length?, endsAtMidnight: Bool, in phrase: [Token]) throws -> Times {
    guard interval != nil || !pastHour.isEmpty else { return try listed(endsAtMidnight: endsAtMidnight, in: phrase) }
    try Limits.check(count: windows.count, tr("too many ranges of times in the rule"), atMost: Limits.ruleParts)
    var times = Times()
    let ranges = try windows.map { try range(of: $0, in: phrase, notingIn: &times) }
    try refuse(
      unless: clocks.isEmpty && (dayParts.isEmpty || hasWindow),
      pastHour.isEmpty ? tr("an interval goes with a range of times, such as 9:00-17:00") : Self.hourlyOnly)
    guard pastHour.isEmpty else {
      try refuse(unless: interval?.fixedSeconds ?? 3600 == 3600, Self.hourlyOnly)
      times.isHourly = ranges.isEmpty
      let minutes = Set(pastHour)
      try Limits.check(count: minutes.count, tr("too many times in the rule"), atMost: 60)
      let all = (0..<48).flatMap { hour in minutes.map { hour * 3600 + $0 } }
      times.seconds = ranges.isEmpty ? pastHour : all.filter { time in ranges.contains { $0.contains(time) } }
      try refuse(unless: !times.seconds.isEmpty, tr("none of its minutes falls within its hours"))
      return times
    }
    guard let step = Int(exactly: interval?.fixedSeconds ?? 0), (60...secondsPerDay).contains(step) else {
      throw Refusal(.invalid, tr("with days or hours, the interval must be whole seconds from 1m to 24h"))
    }
    times.isHourly = ranges.isEmpty && 3600.isMultiple(of: step)
    let whole = 0...(times.isHourly ? 3599 : secondsPerDay - 1)
    times.seconds = (ranges.isEmpty ? [whole] : ranges).flatMap {
      stride(from: $0.lowerBound, through: $0.upperBound, by: step)
    }
    return times
  }

  private static let hourlyOnly = tr("minutes past the hour go with the word 'hour', and with no other time")

  private func range(of window: ClockRange, in phrase: [Token], notingIn times: inout Times) throws -> ClosedRange<Int>
  {
    var window = window
    if let part = dayParts.first {
      try refuse(unless: dayParts.count == 1, tr("a range of times goes with one part of the day"))
      let start = try part.seconds(at: window.start)
      if window.start.isOpen { window.start = window.start.settled(at: start % secondsPerDay) }
    }
    let written = window.start
    window = window.settled
    let start = window.start.seconds % secondsPerDay
    // "8:00-9pm" may be a whole day as well as one hour.
    let isMoved = written.style == .digits && (6...11).contains(written.hour) && start != written.seconds
    if isMoved || window.mayLastAllDay { times.doubt = times.doubt ?? written.doubt(in: phrase, likelier: .am) }
    if window.start.isOpen { times.openClocks.append(window.start) }
    let length =
      window.end.seconds - start == secondsPerDay
      ? secondsPerDay - 1 : (window.end.seconds - start).flooredRemainder(secondsPerDay)
    return start...start + length
  }

  /// With no interval, a range stands for its start, as it does in a single date.
  private func listed(endsAtMidnight: Bool, in phrase: [Token]) throws -> Times {
    var times = Times()
    let all = clocks + windows.map(\.settled.start)
    if dayParts.count == all.count, dayParts.count > 1 {
      times.seconds = try zip(dayParts, all).map { try $0.seconds(at: $1) }
    } else if dayParts.count == 1, !all.isEmpty, !listsDayPart {
      times.seconds = try all.map(dayParts[0].seconds(at:))
    } else {
      try refuse(
        unless: dayParts.count < 2 || all.isEmpty, tr("it is unclear which times go with which parts of the day"))
      for clock in Self.sharingHalves(all, in: phrase, doubt: &times.doubt) {
        let isEnd = endsAtMidnight && clock.isMidnight && clock.rest >= 0
        times.seconds.append(clock.seconds + (isEnd ? secondsPerDay : 0))
        if clock.isOpen { times.openClocks.append(clock) }
      }
      times.seconds += dayParts.map(\.usualTime)
    }
    return times
  }

  /// A list runs through the day, so `1,3,5pm` are all in the afternoon, and `9,1,5pm` starts in the morning.
  /// A time such as the first of `7:30,9pm` is sound as it stands too, so it is in doubt.
  private static func sharingHalves(_ clocks: [ClockTime], in phrase: [Token], doubt: inout Advice?) -> [ClockTime] {
    var clocks = clocks
    func settle(_ index: Int, at reading: Int?) {
      guard let reading else { return }
      if clocks[index].style != .digits || clocks[index].hour < 6 || reading == clocks[index].seconds {
        clocks[index] = clocks[index].settled(at: reading)
      } else if doubt == nil {
        doubt = clocks[index].doubt(in: phrase)
      }
    }
    func saysHalf(_ clock: ClockTime) -> Bool { clock.half != nil && !clock.isMidnight }
    for index in clocks.indices.dropLast().reversed() where clocks[index].isOpen && saysHalf(clocks[index + 1]) {
      settle(index, at: clocks[index].readings.last { $0 < clocks[index + 1].seconds })
    }
    for index in clocks.indices.dropFirst() where clocks[index].isOpen && saysHalf(clocks[index - 1]) {
      settle(index, at: clocks[index].readings.first { $0 > clocks[index - 1].seconds })
    }
    return clocks
  }
}
