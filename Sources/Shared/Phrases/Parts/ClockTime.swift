internal import PopcueBasics
internal import PopcueTime

/// A time of day as it was written, which may leave open which half of the day it is in.
struct ClockTime: Equatable, Sendable {
  enum Style: Sendable {
    /// `9`.
    case bareHour
    /// `9:30`.
    case digits
    /// `09:30` and `9h30`, which belong to the 24-hour clock.
    case twentyFourHour
    /// `nine thirty`, `9 o'clock` and `half past nine`, which belong to the 12-hour clock.
    case spoken
  }

  var hour: Int
  /// Seconds after the hour. They are negative in `quarter to five`.
  var rest: Int = 0
  var half: DayHalf?
  var style: Style
  /// It was called `midnight`, which is the end of a day that is named.
  var isMidnight: Bool = false
  var hasSeconds: Bool = false
  /// Where it stands in its phrase.
  var tokens: Range<Int> = 0..<0

  /// Something else in the phrase may put it in the afternoon.
  var isOpen: Bool { half == nil && (1...12).contains(hour) && style != .twentyFourHour }
  var isBare: Bool { style == .bareHour && half == nil }
  /// It has two readings of equal standing.
  var isSpokenAndOpen: Bool { isOpen && style == .spoken }

  /// Seconds into the day. Open digits are on the 24-hour clock, and open speech is in the daytime.
  var seconds: Int {
    if let half { return seconds(in: half) }
    if isSpokenAndOpen { return readings.first { (7 * 3600..<19 * 3600).contains($0) } ?? 0 }
    return hour == 24 ? secondsPerDay + rest : (hour * 3600 + rest).flooredRemainder(secondsPerDay)
  }

  /// Both times that a 12-hour clock would show like this, in order.
  var readings: [Int] { [seconds(in: .am), seconds(in: .pm)].sorted() }

  func seconds(in half: DayHalf) -> Int {
    ((hour % 12 + (half == .pm ? 12 : 0)) * 3600 + rest).flooredRemainder(secondsPerDay)
  }

  /// The same clock, fixed at one of its ``readings``.
  func settled(at seconds: Int) -> ClockTime {
    var settled = self
    settled.half = seconds == self.seconds(in: .am) ? .am : .pm
    return settled
  }

  /// Its writer uses the 24-hour clock, and so means the other times beside it as they stand.
  var showsTwentyFourHours: Bool { half == nil && (style == .twentyFourHour || !(1...12).contains(hour) || hasSeconds) }

  /// Wherever it stands, it is no likelier to mean the morning than the afternoon or the evening.
  ///
  /// That holds from 1:00 to 6:59, and for the later hours beside a title such as "dinner". There `10:00` is spared,
  /// since Popcue prints it so and has no zero to put before it.
  func isUnclear(in setting: Setting) -> Bool {
    guard isOpen, !hasSeconds else { return false }
    let hour = readings[0] / 3600
    return (1...6).contains(hour) || (setting == .sentence(.pm) && (7...(style == .digits ? 9 : 11)).contains(hour))
  }

  /// The question which half of the day it is in.
  func doubt(in phrase: [Token], likelier: DayHalf = .pm) -> Advice {
    let times = likelier == .am ? readings : readings.reversed()
    // The "ish" of "5ish" would run into the "am".
    let end = tokens.upperBound + (phrase.dropFirst(tokens.upperBound).first?.keyword == .sharp ? 1 : 0)
    return Advice(
      tr("\(phrase[tokens].text.quoted) could be before or after noon"),
      try: times.map { phrase.text(replacing: tokens.lowerBound..<end, with: Vocabulary.shortClock($0)) })
  }
}

/// `9:00-17:00`, `from 3 to 5pm`.
struct ClockRange: Equatable, Sendable {
  var start: ClockTime
  var end: ClockTime

  /// `8-midnight` and `9:00-1am` are sound as they stand, though their writer may have meant the evening.
  var mayLastAllDay: Bool {
    guard start.isOpen, start.style != .spoken, (6...11).contains(start.hour), end.half == .am else { return false }
    return end.seconds < start.seconds && (start.style == .digits || end.seconds == 0)
  }

  /// Each end takes its half of the day from the other, where it has none: `3-5pm`, `11-1pm`, `9am-5`, `9-5`.
  var settled: ClockRange {
    var range = self
    if start.isOpen, end.half != nil, end.hour <= 12 {
      guard !mayLastAllDay else { return self }
      let latestBefore = start.readings.last { $0 < end.seconds } ?? start.readings[1]
      range.start = start.settled(at: latestBefore)
    } else if end.isOpen, start.hour <= 12, end.style == .spoken || end.seconds <= start.seconds {
      let earliestAfter = end.readings.first { $0 > start.seconds } ?? end.readings[0]
      range.end = end.settled(at: earliestAfter)
    }
    return range
  }
}
