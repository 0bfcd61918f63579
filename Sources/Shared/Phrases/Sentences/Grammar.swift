internal import PopcueBasics
internal import PopcueModel
internal import PopcueTime

/// The three ways in which a time is asked for: after "in", "at" and "every".
package enum Grammar: Sendable {
  case delay, moment, rule

  /// What a phrase comes to. A word that leaves this as it was adds nothing.
  enum Gist: Equatable {
    case elapsed(Span)
    case moment(MomentGist)
    case rule(Trigger, RuleBounds, namesTime: Bool)
  }

  /// The tokens of `text`, in whichever language it was typed.
  func tokens(typed text: String) -> [Token] {
    switch self {
    case .delay: DelayPhrase.tokens(typed: text)
    case .moment: MomentPhrase.tokens(typed: text)
    case .rule: RulePhrase.tokens(typed: text)
    }
  }

  /// It does not depend on the current time. Throws why `tokens` do not parse.
  func gist(of tokens: [Token]) throws -> Gist {
    switch self {
    case .moment: return .moment(MomentGist(try MomentPhrase.parse(tokens)))
    case .delay:
      switch try DelayPhrase.parse(tokens) {
      case .elapsed(let span): return .elapsed(span)
      case .onCalendar(let phrase): return .moment(MomentGist(phrase))
      }
    case .rule:
      let phrase = try RulePhrase.parse(tokens)
      let namesTime = phrase.items.contains { !$0.isAboutDays }
      return .rule(try phrase.trigger(start: WallTime(seconds: 0)), phrase.bounds, namesTime: namesTime)
    }
  }
}

/// A moment's parts, without those that only confirm the others: `today`, or a weekday beside its date.
struct MomentGist: Equatable {
  private let instant: Instant?
  private let daysAhead: Int?
  private let weekday: Int?
  private let dayOfMonth: DayOfMonth?
  private let month: Int?
  private let year: Int?
  private let periodDistance: Int?
  private let week: NumberedWeek?
  private let isAfterNext: Bool
  private let readings: [Int]
  private let zone: WrittenZone.Kind?
  private let shift: Length?
  private let isAtThisTime: Bool

  var namesDate: Bool { dayOfMonth != nil }
  var lacksTimeOfDay: Bool { readings.isEmpty && !isAtThisTime }

  init(_ phrase: MomentPhrase) {
    let day = phrase.day
    let clock = phrase.time.clock
    instant = phrase.instant
    daysAhead = day.daysAhead == 0 ? nil : day.daysAhead
    weekday = (day.dayOfMonth == nil && daysAhead == nil) || day.countsFromDay ? day.weekday : nil
    dayOfMonth = day.dayOfMonth
    month = day.month
    year = day.year
    periodDistance = day.period?.distance
    week = day.period?.week
    isAfterNext = day.weekdayChoice == .afterNext
    let open = clock.map { $0.isSpokenAndOpen ? $0.readings : [$0.seconds] }
    readings = phrase.time.settledSeconds.map { [$0] } ?? open ?? []
    zone = phrase.time.zone?.kind
    shift = phrase.shift?.length
    isAtThisTime = phrase.isAtThisTime
  }
}
