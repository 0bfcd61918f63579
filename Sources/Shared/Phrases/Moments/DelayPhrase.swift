package import PopcueBasics
package import PopcueTime

/// What follows "in".
enum DelayPhrase: Phrase {
  case elapsed(Span)
  /// `13 weeks`, `3 months` and `3 days at 4pm`, which only the calendar can answer.
  case onCalendar(MomentPhrase)

  static let lead: String = "in"
  static let spellingLabel: String = DurationPhrase.spellingLabel
  static let examples: String = DurationPhrase.examples

  static func cannotRead(_ text: String) -> String { DurationPhrase.cannotRead(text) }

  init(_ tokens: [Token]) throws {
    try tokens.refuseRangeOfLengths(startsWithLength: true)
    do {
      let length = try Length(whole: tokens)
      self = length.countsDays ? .onCalendar(MomentPhrase(tokens, after: length)) : .elapsed(length.fixedSpan)
    } catch let refusal as Refusal {
      var cursor = Cursor(tokens)
      cursor.skip(.in)
      cursor.skip(.around)
      guard (try? cursor.length()) != nil, cursor.next?.digits == nil || cursor.seesClock else { throw refusal }
      self = .onCalendar(try MomentPhrase(tokens, followsIn: true))
    }
  }
}

/// When a delay ends.
package enum Delay: Sendable {
  case elapsed(Span)
  case onCalendar(MomentReading)

  package init(spelling: String, now: Instant, zone: Zone, setting: Setting = .alone) throws {
    switch try DelayPhrase(reading: spelling) {
    case .elapsed(let span): self = .elapsed(span)
    case .onCalendar(let phrase):
      self = .onCalendar(try MomentResolver(phrase, now: now, home: zone, setting: setting).reading())
    }
  }
}
