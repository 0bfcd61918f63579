package import PopcueBasics

extension Span {
  /// Reads `90s`, `10 min`, `1h30`, `1,5h`, `half an hour`, `01:30:00`, `PT10M` and the like.
  package init(spelling: String) throws {
    self = try DurationPhrase(reading: spelling).span
  }

}

/// A length of time that is the same whenever it starts.
struct DurationPhrase: Phrase, Equatable {
  static let lead: String = "in"
  static let spellingLabel: String = tr("the spelling of a duration")
  static let examples: String = tr("Durations look like '10m', '1h30m' or '2 days'.")

  static func cannotRead(_ text: String) -> String { tr("cannot read \(text.quoted) as a duration") }

  let span: Span

  init(_ tokens: [Token]) throws {
    let length = try Length(whole: tokens)
    try refuse(unless: !length.varies, tr("months, years and working days vary in length. Count days, or give a date"))
    span = length.fixedSpan
  }
}

extension Length {
  /// A phrase that is a length and nothing else.
  init(whole tokens: [Token]) throws {
    guard !tokens.isEmpty else { throw Refusal(.incomplete, tr("it is empty")) }
    var cursor = Cursor(tokens)
    if cursor.skip(.dash) { throw cursor.refusal(.invalid, since: 0, tr("it is negative"), try: [""]) }
    cursor.skip(anyOf: .plus, .in)
    cursor.skip(.around)
    guard let length = try cursor.stopwatchLength() ?? cursor.length() else { throw cursor.missingUnit() }
    cursor.skip(anyOf: .time, .hence)
    var rest = cursor
    rest.skip(anyOf: .comma, .and)
    try refuse(unless: (try? rest.length()) == nil || !rest.isAtEnd, tr("it lists two lengths, where one is needed"))
    guard cursor.isAtEnd else { throw cursor.missingUnit() }
    try length.validate()
    self = length
  }
}

extension Cursor {
  /// Why no length starts here.
  mutating func missingUnit() -> Refusal {
    let start = position
    guard let count = take(\.cardinal) else { return stray }
    if let second = sixtieth() {
      return refusal(
        .invalid, since: start, tr("\(text(since: start).quoted) could mean hours or minutes"),
        try: ["\(count)h\(second)m", "\(count)m\(second)s"])
    }
    _ = fraction()
    guard next?.kind != .unknown else { return stray }
    let number = text(since: start)
    let units = tokens[start].digits == nil ? [" minutes", " hours"] : ["m", peek(-2)?.unit == nil ? "h" : "s"]
    return refusal(.incomplete, since: start, tr("\(number.quoted) has no unit"), try: units.map { number + $0 })
  }
}
