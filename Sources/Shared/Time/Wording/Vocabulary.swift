/// How days and times are written out.
package enum Vocabulary {
  package static let weekdays: [String] = [
    "monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday",
  ]
  package static let months: [String] = [
    "january", "february", "march", "april", "may", "june", "july", "august", "september", "october", "november",
    "december",
  ]
  /// The time of a date that was given without one.
  package static let morning: Int = 9 * 3600
  package static let evening: Int = 18 * 3600
  /// The time of a date that is an end, which takes in the whole of its day.
  package static let endOfDay: Int = secondsPerDay - 1

  package static func short(weekday: Int) -> String { String(weekdays[weekday - 1].prefix(3)) }
  package static func short(month: Int) -> String { String(months[month - 1].prefix(3)) }

  /// `9:30`, with seconds only if there are any.
  package static func clock(_ time: Int, padded: Bool = false) -> String {
    "\((time / 3600).padded(padded ? 2 : 1)):\((time / 60 % 60).padded(2))"
      + (time.isMultiple(of: 60) ? "" : ":\((time % 60).padded(2))")
  }

  /// `9:30pm`.
  package static func twelveHourClock(_ time: Int) -> String {
    let halfDay = secondsPerDay / 2
    return clock(time % halfDay + (time % halfDay < 3600 ? halfDay : 0)) + (time < halfDay ? "am" : "pm")
  }

  /// `4pm`, `4:30pm`: the shortest spelling that has one reading wherever it stands.
  package static func shortClock(_ time: Int) -> String {
    guard time.isMultiple(of: 3600) else { return twelveHourClock(time) }
    return "\((time / 3600 + 11) % 12 + 1)" + (time < secondsPerDay / 2 ? "am" : "pm")
  }

  /// `2nd`, or from the end, `last` and `2nd last`.
  package static func ordinal(_ number: Int) -> String {
    guard number >= 0 else { return number == -1 ? "last" : "\(ordinal(-number)) last" }
    let suffix = (11...13).contains(number) ? nil : [1: "st", 2: "nd", 3: "rd"][number % 10]
    return "\(number)\(suffix ?? "th")"
  }
}

extension Int {
  package func padded(_ width: Int) -> String {
    let digits = String(self)
    return digits.utf8.count >= width ? digits : String(repeating: "0", count: width - digits.utf8.count) + digits
  }
}
