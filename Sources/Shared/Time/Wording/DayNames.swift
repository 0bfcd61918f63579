internal import PopcueBasics

/// The names of days and months for a sentence. They are in the language of the messages, which need not be that of the
/// dates.
package enum DayNames {
  /// Monday is 1.
  package static func weekday(_ weekday: Int) -> String {
    switch weekday {
    // TRANSLATORS: The names of weekdays and months stand inside sentences, as in "every Monday".
    case 1: tr("Monday")
    case 2: tr("Tuesday")
    case 3: tr("Wednesday")
    case 4: tr("Thursday")
    case 5: tr("Friday")
    case 6: tr("Saturday")
    default: tr("Sunday")
    }
  }

  /// `Monday`, or `Mon, Wed, Fri`, in the order of the locale's week.
  package static func weekdays(_ weekdays: some Collection<Int>) -> String {
    let style = DateStyle.current
    return (style.isPlain ? Array(1...7) : style.week).filter(weekdays.contains)
      .map { weekdays.count == 1 ? weekday($0) : short($0) }.joined(separator: ", ")
  }

  /// `Mon–Wed, Fri`, for weekdays in ascending order.
  static func ranges(ofWeekdays weekdays: [Int]) -> String {
    weekdays.ranges(dash: "–", name: short).joined(separator: ", ")
  }

  private static func short(_ weekday: Int) -> String {
    switch weekday {
    case 1: tr("Mon")
    case 2: tr("Tue")
    case 3: tr("Wed")
    case 4: tr("Thu")
    case 5: tr("Fri")
    case 6: tr("Sat")
    default: tr("Sun")
    }
  }

  package static func month(_ month: Int) -> String {
    switch month {
    case 1: tr("January")
    case 2: tr("February")
    case 3: tr("March")
    case 4: tr("April")
    case 5: tr("May")
    case 6: tr("June")
    case 7: tr("July")
    case 8: tr("August")
    case 9: tr("September")
    case 10: tr("October")
    case 11: tr("November")
    default: tr("December")
    }
  }

  /// `2nd`, `last`, `2nd last`: which Friday, working day or day of a month.
  package static func rank(_ rank: Int) -> String {
    switch rank {
    // TRANSLATORS: A rank stands before a weekday, "day" or "working day", as in "every last Friday of the month".
    case -1: tr("last", context: "rank")
    case -2: tr("2nd last", context: "rank")
    case ..<0: tr("\(Self.rank(-rank)) last", context: "rank")
    case 1: tr("1st", context: "rank")
    case 2: tr("2nd", context: "rank")
    case 3: tr("3rd", context: "rank")
    default: isTranslated ? tr("\(rank)th", context: "rank") : Vocabulary.ordinal(rank)
    }
  }

  /// The `15th` of "on the 15th". One that counts from the end of the month is `last day`.
  static func dayOfMonth(_ day: Int) -> String {
    guard day > 0 else { return tr("\(rank(day)) day", context: "rank") }
    guard day > 1 else { return tr("1st", context: "day of the month") }
    // TRANSLATORS: This is for every day from the 2nd on, as in "every month on the 15th".
    return isTranslated ? tr("\(day)th", context: "day of the month") : Vocabulary.ordinal(day)
  }
}
