/// A word or a mark that carries no value. ``Lexicon`` has the other spellings of each.
enum Keyword: String, CaseIterable, Sendable {
  case comma = ","
  case semicolon = ";"
  case colon = ":"
  case dot = "."
  case dots = ".."
  case slash = "/"
  case dash = "-"
  case plus = "+"
  case apostrophe = "'"
  case atSign = "@"

  case at, on, the, of, and, `in`, by, around, sharp
  case am, pm, p, oclock, noon, midnight, half, past, to, oh
  case now, tonight, time, t, utc, local
  case sameTime = "same time"
  case timesPer = "times per"
  case a, couple, hundred, ago, hence, later, from, after, before, between
  case this, next, coming, last, start, end, weekend
  case every, other, except, nightly, biweekly, starting, until, through, `for`, times, twice, thrice, onwards
  case `repeat`, x
  case weekNumber = "week number"

  /// It only makes a sentence of the words around it.
  var isFiller: Bool {
    switch self {
    case .comma, .at, .atSign, .on, .the, .of, .and, .by, .around: true
    default: false
    }
  }
}
