package import PopcueModel

/// A duration as it was written, which tells `1d` from `24h`.
struct SpelledDuration {
  static let units: [(seconds: Double, names: [String])] = [
    (604_800, ["w", "wk", "wks", "week", "weeks"]),
    (86_400, ["d", "day", "days"]),
    (3600, ["h", "hr", "hrs", "hour", "hours"]),
    (60, ["m", "min", "mins", "minute", "minutes"]),
    (1, ["s", "sec", "secs", "second", "seconds"]),
    (0.001, ["ms", "msec", "msecs", "millisecond", "milliseconds"]),
  ]

  var seconds: Double = 0
  var smallestUnit: Double = .infinity

  /// The number of days, if it was written in whole days and weeks.
  var wholeDays: Int? { smallestUnit >= 86_400 ? Int(exactly: seconds / 86_400) : nil }

  fileprivate mutating func add(_ amount: Double, unit: Double) {
    seconds += amount * unit
    smallestUnit = min(smallestUnit, unit)
  }
}

extension Scanner {
  mutating func duration() -> SpelledDuration? {
    if let duration = attempt({ $0.isoDuration() }) { return duration }
    var duration = SpelledDuration()
    while let (amount, unit) = attempt({ $0.term(follows: duration.smallestUnit.isFinite) }) {
      duration.add(amount, unit: unit)
    }
    return duration.smallestUnit.isFinite ? duration : nil
  }

  private mutating func term(follows: Bool) -> (amount: Double, unit: Double)? {
    if follows {
      repeat { skipSpaces() } while skip(", ") || skipWord("and")
    }
    guard let amount = skipWord("a", "an") ? 1 : decimal() else { return nil }
    skipSpaces()
    return word { name in SpelledDuration.units.first { $0.names.contains(name) } }.map { (amount, $0.seconds) }
  }

  /// ISO 8601, without months and years, which have no fixed length.
  private mutating func isoDuration() -> SpelledDuration? {
    guard skip("p") else { return nil }
    var duration = SpelledDuration()
    for (letter, unit) in [("w", 604_800.0), ("d", 86_400), ("t", 0), ("h", 3600), ("m", 60), ("s", 1)] {
      if letter == "t" {
        guard skip("t") else { break }
      } else if let amount = attempt({ scanner in scanner.decimal().flatMap { scanner.skip(letter) ? $0 : nil } }) {
        duration.add(amount, unit: unit)
      }
    }
    return duration.smallestUnit.isFinite ? duration : nil
  }
}

extension Span {
  /// Reads `90s`, `10 min`, `1h30m`, `1,5h`, `PT10M` and the like.
  package init(spelling: String) throws {
    let text = spelling.normalized
    var scanner = Scanner(text.removingPrefix("+") ?? text)
    guard let duration = scanner.duration(), scanner.isAtEnd else {
      throw Failure(.invalid, "\(spelling.quoted) is not a duration: \(Self.advice(for: text))")
    }
    guard let span = Span(seconds: duration.seconds), span <= .days(366 * 1000) else {
      throw Failure(.overLimit, "\(spelling.quoted) is too long: the limit is 1,000 years")
    }
    self = span
  }

  /// The shortest spelling that reads back as the same span. Days are left as hours unless `usingDays`.
  package func spelling(usingDays: Bool = true) -> String {
    var rest = microseconds
    var text = ""
    for (name, size) in [("d", Span.days(1)), ("h", .hours(1)), ("m", .minutes(1)), ("s", .seconds(1))] {
      guard rest >= size.microseconds, usingDays || name != "d" else { continue }
      text += "\(rest / size.microseconds)\(name)"
      rest %= size.microseconds
    }
    if rest > 0 { text += rest.isMultiple(of: 1000) ? "\(rest / 1000)ms" : "\(Double(rest) / 1000)ms" }
    return text.nonEmpty ?? "0s"
  }

  private static func advice(for text: String) -> String {
    var scanner = Scanner(text)
    if scanner.skip("-") { return "it is negative. Try '10m'." }
    if let (head, tail) = text.splitOnce(at: ":"), let first = Int(head), let second = Int(tail) {
      return "it could mean hours or minutes. Try '\(first)h\(second)m' or '\(first)m\(second)s'."
    }
    guard scanner.decimal() != nil else { return "give a number and a unit, such as '10m', '1h30m' or '2 days'." }
    if scanner.isAtEnd { return "it has no unit. Try '\(text)m' for minutes or '\(text)s' for seconds." }
    scanner = Scanner(text)
    let hasDuration = scanner.duration() != nil
    scanner.skipSpaces()
    if hasDuration, scanner.decimal() != nil, scanner.isAtEnd {
      return "its last number has no unit. Try '\(text)m' or '\(text)s'."
    }
    let unit = String(text.reversed().prefix(while: \.isLetter).reversed())
    if ["mo", "month", "months", "y", "year", "years"].contains(unit) {
      return "months and years vary in length. Try '30 days', or give a date."
    }
    return "the units are ms, s, m, h, d and w." + unit.suggestion(from: SpelledDuration.units.flatMap(\.names))
  }
}

extension String {
  /// In lower case, with the spaces and dashes of typeset text made plain.
  var normalized: String {
    lowercased().replacingScalars { $0.properties.isWhitespace ? " " : "–—−".unicodeScalars.contains($0) ? "-" : nil }
      .trimmed
  }
}
