// The rules that the languages have in common. Each language lists them in this order, with its own in between.
extension Rewrite {
  /// The dots of abbreviations, and days with their months. They come first, so that no day is taken for an hour.
  static let ofDates: [Rewrite] = [
    "<amount> euro|euros|eur|€|%|km|kg -> title",
    "=un|=une|=una|=ein|=eine|=einen <month> -> title",
    "herr|herrn|frau|dr|monsieur|madame|senor|senora +.? <weekday> -> title",
    "<month>|<unit>|<weekday> +. -> $1",
    "<short> +. at|,|-|<n>|<nth>|<clock>|<date>|<dotted> -> $1 $3",
    "<n>|<nth> +.? day? of? <month> -> $1_$5",
    "<month> <n>|<nth>",
    "in|of|start|end|until|from|starting|mid <month>",
    "<month> -|to|and|,|until <month>",
    "<n>|<nth> -|to|until|and <date>",
  ]

  /// A number with its unit.
  static let ofLengths: [Rewrite] = [
    "<day>|at|from|of <hour> -|to|until <hour> hour -> $1 @2 $3 @4",
    "1 <unit> -> 1_$2",
    "<amount> <unit> -> $1_$2s",
    "<n> and half <unit> -> $1_and_a_half_$4s",
    "1 <length> -> $2",
    "<length> and? <length> -> $1_$3",
    "<length> and half|quarter -> $1_and_a_$3",
    "a_few <unit> -> $1 $2s",
  ]

  /// For a language that puts a day's number after its weekday, and "next" and "last" after their nouns.
  static let ofWordOrder: [Rewrite] = [
    "<n> am|pm -> $1_$2",
    // These two are English months as well.
    "=mar|=Mar <n> -> march $2", "=sept|=Sept <n> -> september $2",
    "<weekday>|<short> <n> -> $1 the_#2",
    "the? <unit>|weekend next|last -> $3_$2",
    "the? next|last <unit> of -> $1 $2 $3 $4",
    "the? next <unit> -> next_$3",
    "the? <weekday>|<short> next|last -> $3 $2",
    "the next <weekday>|<short> -> $2 $3",
  ]

  /// These confirm the ordinary words that stand where only a word of time can.
  static let ofCompany: [Rewrite] = [
    "<short> <short>",
    "on|every|next|this|last|coming|from|until|except <short>",
    "<short> ,? <clock>|<date>|<dotted>",
    "<short>|<weekday> ,|-|/|and|to|until <short>|<weekday>",
    "<weekday> until <weekday> -> $1 to $3",
    // Counted from a named day, "eight days" include both ends, and so are a week.
    "of? today|tomorrow|day_after_tomorrow in 8|8_days -> $2 $3 1_week",
    "of? today|tomorrow|day_after_tomorrow in 15 -> $2 $3 2_weeks",
    "<weekday> in 8|8_days -> 1_week_from_$1",
    "<weekday> in 15|14_days|15_days -> 2_weeks_from_$1",
    "1|every|on? <weekday> alternately -> every_other $2",
    "<nth>|last <weekday> every month -> $1 $2 of_every $4",
    "<n>|<nth>|<date> until <date> -> $1 to $3",
    "onetime per|on|in|the|to <unit> -> every $3",
    "twice|thrice per|on|in|the|to <unit> -> $1_a_$3",
    "<n> times per|on|in|the|to <unit> -> $1 times_a_$4",
    "<n> times", "every <n> <weekday> -> $1 $2_weeks $3", "every <n>",
    "every|other|next|this|last|coming|start|end|<nth> <unit>",
    "of the? <unit>",
    "<unit> after|before",
    "week <n>",
    "<nth> <weekday>|of|last|and",
    "on|the|every|and|from|until <nth>",
    "<clock> noon -> $1 afternoon",
    "<twelve> morning -> $1 afternoon",
    "morning at <twelve> -> $2 $3",
    "noon at <clock> -> afternoon $2 $3",
    "late|early morning|afternoon|evening|night at -> $2 $3",
    "<day>|<short>|<date>|<clock>|this|every|last|other|late|early morning|afternoon|evening|night",
    "every day morning|afternoon|evening|night",
    "morning|afternoon|evening|night at|of",
    "morning|afternoon|noon ,|and? afternoon|evening|night|noon",
    "this|every|last|other <part> -> $1_$2",
    "<part> -> in_the_$1",
    "for <clock> -> at $2",
    "for|at at -> at",
    "in|at for|starting -> $1",
    "ago <length> -> $2_ago",
  ]

  /// Where nothing repeats, "until" names a deadline, unless it ends a range.
  static let ofSingleDates: [Rewrite] = [
    "<clock>|<n>|noon until <clock>|noon|midnight -> $1 to $3",
    "until -> by",
  ]
}
