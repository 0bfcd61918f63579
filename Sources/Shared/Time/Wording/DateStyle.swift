internal import CPopcueSystem
internal import Glibc
internal import PopcueBasics
internal import PopcueSystem

/// How a locale writes dates and times, according to the C library.
///
/// The library has only a numeric date and a time with seconds, so the order of their parts is read from those.
package struct DateStyle: Sendable {
  package enum Order: Sendable { case dayFirst, monthFirst, yearFirst }

  /// Whether a date stands in a column or a line of a terminal, or in a window, which has room for commas.
  package enum Form: CaseIterable, Sendable { case compact, short, long }

  private static let known = Locked<[String: DateStyle]>([:])

  /// That of the calling thread's locale.
  package static var current: DateStyle {
    ProcessLocale.load()
    let name = String(cString: popcue_time_locale_name())
    return known.withLock { known in
      if let style = known[name] { return style }
      let style = DateStyle(isPlain: name == "C" || name.hasPrefix("C."))
      known[name] = style
      return style
    }
  }

  /// The person has chosen no locale.
  package let isPlain: Bool
  private let ownCycle: HourCycle
  package let order: Order
  /// The weekdays as a calendar lists them. Monday is 1.
  package let week: [Int]
  private let dayMark: String
  private let timeMark: String
  /// What the locale calls the time before and after noon. Many have no words for that.
  package let halves: [String]
  private let putsHalfFirst: Bool
  package let weekdays: [(short: String, long: String)]
  package let months: [(short: String, long: String)]

  private init(isPlain: Bool) {
    // This day is a Monday.
    let sample = WallTime(day: CivilDate(year: 1999, month: 11, day: 22).dayNumber, time: 13 * 3600)
    let (time, date) = (sample.formatted("%X"), sample.formatted("%x"))
    self.isPlain = isPlain
    ownCycle = time.contains("13") ? .twentyFour : .twelve
    order = date.split { !$0.isNumber }.first.flatMap { ["22": .dayFirst, "11": .monthFirst][$0] } ?? .yearFirst
    week = (0..<7).map { (Int(popcue_first_weekday()) - 1 + $0) % 7 + 1 }
    dayMark = date.contains("22.") ? "." : ""
    timeMark = time.contains(".00") ? "." : ":"
    halves = [0, sample.time].map { WallTime(seconds: $0).formatted("%p") }
    putsHalfFirst = !halves[1].isEmpty && sample.formatted("%r").hasPrefix(halves[1])
    weekdays = (0..<7).map { WallTime(day: sample.day + $0, time: 0) }.map { ($0.formatted("%a"), $0.formatted("%A")) }
    months = (0..<12).map { WallTime(day: 31 * $0, time: 0) }.map { ($0.formatted("%b"), $0.formatted("%B")) }
  }

  package var cycle: HourCycle { isPlain ? ownCycle : ClockSetting.current ?? ownCycle }

  /// `09:30` or `9:30 AM`, for seconds into the day.
  package func clock(_ time: Int, on cycle: HourCycle? = nil, withSeconds: Bool = false) -> String {
    let hour = time / 3600 % 24
    let seconds = withSeconds && !time.isMultiple(of: 60) ? timeMark + (time % 60).padded(2) : ""
    let rest = timeMark + (time / 60 % 60).padded(2) + seconds
    guard cycle ?? self.cycle == .twelve else { return hour.padded(2) + rest }
    let half = halves[hour / 12].nonEmpty ?? (hour < 12 ? "AM" : "PM")
    let digits = "\((hour + 11) % 12 + 1)" + rest
    return putsHalfFirst ? "\(half) \(digits)" : "\(digits) \(half)"
  }

  /// `Fri 1 Jan`, `Fri, 1 Jan` or `Friday, 1 January`.
  package func date(_ date: CivilDate, _ form: Form, withYear: Bool) -> String {
    let weekday = form == .long ? weekdays[date.weekday - 1].long : shortName(weekday: date.weekday)
    let month = form == .long ? months[date.month - 1].long : months[date.month - 1].short
    let comma = form == .compact || weekday.hasSuffix(".") ? "" : ","
    // With no locale, a terminal has the form that the manual shows.
    return switch isPlain && form == .compact ? .dayFirst : order {
    case .dayFirst: "\(weekday)\(comma) \(date.day)\(dayMark) \(month)" + (withYear ? " \(date.year)" : "")
    case .monthFirst:
      "\(weekday)\(comma) \(month) \(date.day)" + (withYear ? "\(form == .compact ? "" : ",") \(date.year)" : "")
    case .yearFirst: "\(date.iso) \(weekday)"
    }
  }

  /// For a button or a date. In a sentence, a weekday has to be in the sentence's language.
  package func shortName(weekday: Int) -> String { weekdays[weekday - 1].short }
}

extension WallTime {
  /// The wide form of `strftime` gives Unicode, whatever the locale's encoding.
  fileprivate func formatted(_ pattern: String) -> String {
    var (seconds, parts) = (time_t(seconds), tm())
    var text = [wchar_t](repeating: 0, count: 100)
    gmtime_r(&seconds, &parts)
    let count = wcsftime(&text, text.count, pattern.unicodeScalars.map { wchar_t($0.value) } + [0], &parts)
    return String(decoding: text.prefix(count).map { UInt32($0) }, as: UTF32.self).trimmed
  }
}
