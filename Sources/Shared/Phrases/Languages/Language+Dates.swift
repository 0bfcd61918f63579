internal import PopcueBasics
internal import PopcueTime

extension Language {
  /// The names that a locale gives to days, months and halves of the day, so that any date that Popcue shows can be
  /// typed back. `nil` if there is no locale.
  init?(datesOf style: DateStyle) {
    guard !style.isPlain else { return nil }
    let names = { (pairs: [(short: String, long: String)]) in
      pairs.map { [$0.short, $0.long].map { $0.removingSuffix(".") ?? $0 }.joined(separator: "|") }
    }
    // A short name that a weekday shares with a month is the month's, unless it comes before the date.
    self.init(
      words: Array(zip(["am", "pm"], style.halves)), ordinaryWords: Array(zip(Vocabulary.months, names(style.months))),
      weekdays: [], shortWeekdays: names(style.weekdays), months: [],
      rules: ["<month>|<short> +. -> $1", "<month> ,? <n> +.? <month> -> $3 $5", "am|pm <clock>|<dotted> -> $2 $1"])
  }
}
