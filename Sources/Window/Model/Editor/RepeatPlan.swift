internal import PopcueBasics
internal import PopcueModel
internal import PopcuePhrases
internal import PopcueTime

/// A repeat as the editor's controls have it. It becomes a rule by way of the words that `popcue every` takes.
package struct RepeatPlan: Equatable, Sendable {
  package enum Frequency: CaseIterable, Sendable {
    case never, hourly, daily, weekly, monthly, yearly, inWords

    package var title: String {
      switch self {
      case .never: tr("Never")
      case .hourly: tr("Hourly")
      case .daily: tr("Daily")
      case .weekly: tr("Weekly")
      case .monthly: tr("Monthly")
      case .yearly: tr("Yearly")
      case .inWords: tr("In Words")
      }
    }

    package var hasInterval: Bool { unit != nil }

    fileprivate var unit: SpanUnit? {
      switch self {
      case .never, .inWords: nil
      case .hourly: .hour
      case .daily: .day
      case .weekly: .week
      case .monthly: .month
      case .yearly: .year
      }
    }
  }

  private static let longestInterval: Int = 365
  /// More times of day than this are better said as a range.
  private static let mostTimes: Int = 4

  package var frequency: Frequency = .never
  package var interval: Int = 1
  /// Monday is 1.
  package var weekdays: Set<Int> = []
  package var words: String = ""

  package subscript(weekday weekday: Int) -> Bool {
    get { weekdays.contains(weekday) }
    set { if newValue { weekdays.insert(weekday) } else { weekdays.remove(weekday) } }
  }

  /// Its dates are counted from its first day, and not only bounded by that.
  var dependsOnFirstDay: Bool { frequency != .inWords && (interval > 1 || ![.daily, .weekly].contains(frequency)) }

  /// `Every week`, `Every 2 weeks`.
  package var period: String { frequency.unit?.every(interval).asSentence ?? "" }

  /// The plan that would make this trigger, if there is one, and its times of day.
  static func recognizing(_ trigger: Trigger) -> (plan: RepeatPlan, times: [Int])? {
    if let span = trigger.interval {
      let (hours, rest) = Int(span.microseconds).quotientAndRemainder(dividingBy: 3_600_000_000)
      return rest == 0 && hours <= longestInterval ? (RepeatPlan(frequency: .hourly, interval: hours), []) : nil
    }
    guard let rule = trigger.rule, (1...mostTimes).contains(rule.times.count), rule.times.allSatisfy({ $0 < 86_400 })
    else { return nil }
    var known = CalendarRule()
    known.times = rule.times
    known.firstDay = rule.firstDay
    known.source = rule.source
    let plan = rule.days.isEmpty ? byDays(rule, known: &known) : byMonths(rule, known: &known)
    return plan.flatMap { known == rule && $0.interval <= longestInterval ? ($0, rule.times) : nil }
  }

  /// `every weekday`, `every 2 weeks on Mon, Fri`.
  var inWords: String {
    frequency == .weekly ? SpanUnit.every(weeks: interval, on: weekdays) : frequency.unit?.every(interval) ?? ""
  }

  /// What follows "every", for one that starts on `date` at `clock`.
  func spelling(from date: CivilDate, at clock: String) throws -> String {
    switch frequency {
    case .never, .inWords:
      return try words.trimmed.nonEmpty.required(tr("say when it repeats, such as “2nd and 4th friday 18:00”"))
    case .hourly:
      return "\(interval)h"
    case .daily:
      return interval == 1 ? "day \(clock)" : "\(interval) days \(clock)"
    case .weekly:
      try require(!weekdays.isEmpty, tr("choose at least one day of the week"))
      let days = weekdays.sorted().map(Vocabulary.short(weekday:)).joined(separator: ",")
      return interval == 1 ? "\(days) \(clock)" : "\(interval) weeks \(days) \(clock)"
    case .monthly, .yearly:
      let unit = frequency == .yearly ? "year" : "month"
      let period = interval == 1 ? "1 \(unit)" : "\(interval) \(unit)s"
      return "\(period) on the \(Vocabulary.ordinal(date.day)) \(clock)"
    }
  }

  /// The same in words that need no first day beside them.
  func wholeSpelling(from date: CivilDate, at clock: String, cycle: HourCycle) -> String? {
    let start = Instant(unixSeconds: WallTime(day: date.dayNumber, time: 0).seconds)
    return try? Trigger(rule: spelling(from: date, at: clock), start: start, zone: .utc).wordsToEdit(on: cycle)
  }

  /// These copy into `known` the fields that they account for.
  private static func byDays(_ rule: CalendarRule, known: inout CalendarRule) -> RepeatPlan? {
    known.weekdays = rule.weekdays
    known.dayStride = rule.dayStride
    guard let stride = rule.dayStride else {
      return RepeatPlan(frequency: rule.weekdays.isEmpty ? .daily : .weekly, weekdays: Set(rule.weekdays))
    }
    guard stride.isMultiple(of: 7) else {
      return rule.weekdays.isEmpty ? RepeatPlan(frequency: .daily, interval: stride) : nil
    }
    let weekdays = rule.weekdays.isEmpty ? [CivilDate.weekday(ofDay: rule.firstDay)] : rule.weekdays
    return RepeatPlan(frequency: .weekly, interval: stride / 7, weekdays: Set(weekdays))
  }

  private static func byMonths(_ rule: CalendarRule, known: inout CalendarRule) -> RepeatPlan? {
    known.days = rule.days.prefix(1).filter { $0 > 0 }
    // An interval that divides the year is stored as its months.
    let step = rule.monthStride ?? 12 / (rule.months.isEmpty ? 12 : rule.months.count)
    known.monthStride = rule.monthStride
    if rule.monthStride == nil, let first = rule.months.first, first <= step, 12.isMultiple(of: step) {
      known.months = Array(stride(from: first, through: 12, by: step))
    }
    return step.isMultiple(of: 12)
      ? RepeatPlan(frequency: .yearly, interval: step / 12) : RepeatPlan(frequency: .monthly, interval: step)
  }
}

extension Trigger {
  /// What the editor's field holds for this repeat. It is in the person's language if it reads back the same from there.
  func wordsToEdit(on cycle: HourCycle) -> String? {
    let words = isTranslated ? repeatInWords(on: cycle) : nil
    let phrase = words.flatMap { try? RulePhrase(spelling: $0) }
    let readsBack = phrase?.doubt(in: .alone) == nil && (try? phrase?.trigger(start: .epoch, zone: .utc)) == self
    return readsBack ? words : spelling(in: RuleStyle(proseFor: cycle))
  }
}
