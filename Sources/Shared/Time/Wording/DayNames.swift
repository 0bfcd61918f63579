internal import PopcueBasics

/// The names of days and months for a sentence. They are in the language of the messages, which need not be that of the
/// dates.
package enum DayNames {
  /// Monday is 1.
  package static func weekday(_ weekday: Int) -> String {
    // TRANSLATORS: The names of weekdays and months stand inside sentences, as in "every Monday".
    [tr("Monday"), tr("Tuesday"), tr("Wednesday"), tr("Thursday"), tr("Friday"), tr("Saturday"), tr("Sunday")][
      weekday - 1]
  }

  /// `Monday`, or `Mon, Wed, Fri`, in the order of the locale's week.
  package static func weekdays(_ weekdays: some Collection<Int>) -> String {

    let style = DateStyle.current
    return (style.isPlain ? Array(1...7) : style.week).filter(weekdays.contains)
      .map { weekdays.count == 1 ? weekday($0) : short($0) }.joined(separator: ", ")
  }

  /// `Mon–Wed, Fri`, for weekdays in ascending order.
  static func ranges(ofWeekdays weekdays: [Int]) -> String {
    weekdays.runs.flatMap { $0.count > 2 ? ["\(short($0.lowerBound))–\(short($0.upperBound))"] : $0.map(short) }.joined(
      separator: ", ")
  }

  private static func short(_ weekday: Int) -> String {
    [tr("Mon"), tr("Tue"), tr("Wed"), tr("Thu"), tr("Fri"), tr("Sat"), tr("Sun")][weekday - 1]
  }

  package static func month(_ month: Int) -> String {
    [
      tr("January"), tr("February"), tr("March"), tr("April"), tr("May"), tr("June"), tr("July"), tr("August"),
      tr("September"), tr("October"), tr("November"), tr("December"),
    ][month - 1]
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
