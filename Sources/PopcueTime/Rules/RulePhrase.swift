package import PopcueModel

/// What follows "every": `20m`, `mon-fri 9:30`, `last friday 16:00`, a cron line and so on.
package struct RulePhrase: Phrase, Sendable {
  static let name: String = "a rule"
  static let examples: String = "Rules look like '20m', 'mon-fri 9:30' or 'last friday 16:00'."

  package private(set) var bounds: RuleBounds = RuleBounds()
  /// What may surprise the person who spelled it.
  package private(set) var warnings: [String] = []
  /// What each token was read as. A cron line has none.
  private(set) var items: [RuleItem] = []

  private let tokens: [Token]
  private var cron: CalendarRule?
  /// The clauses between one `;` and the next, which share a period.
  private var groups: [[RuleClause]] = []

  package init(spelling: String) throws {
    try self.init(reading: spelling)
  }

  init(_ tokens: [Token]) throws {
    self.tokens = tokens
    cron = try CalendarRule(cron: tokens.text.lowercased())
    guard cron == nil else { return }
    if tokens.count == 1, tokens[0].digits != nil {
      throw Refusal(.incomplete, "a bare number has no unit", try: ["\(tokens.text)m", "\(tokens.text) days"])
    }
    let reader = try RuleReader(tokens)
    guard !reader.items.isEmpty else { throw Refusal(.incomplete, "it names no days, times or interval") }
    items = reader.items
    bounds = reader.bounds
    try Limits.check(count: items.count { $0.joint == .semicolon }, "parts in the rule", atMost: Limits.ruleParts)
    groups = try items.split(before: { $1.joint == .semicolon }).map { try Self.clauses(of: $0, in: tokens) }
    let clauses = groups.joined()
    if bounds.firstDay != nil, clauses.allSatisfy(\.hasStride) { bounds.dropFirstDay() }
    warnings = try reader.warnings + clauses.flatMap { $0.isBareInterval ? [] : try $0.times(in: tokens).warnings }
    // Nothing that it refuses depends on the start.
    let rule = try trigger(start: WallTime(seconds: 0)).rule
    try rule?.validate()
    try reader.rate?.confirm(rule)
  }

  /// What the rule leaves open, such as the time of `2 weeks`, is taken from `start`.
  package func trigger(start: Instant, zone: Zone) throws -> Trigger {
    try trigger(start: zone.wallTime(at: start))
  }

  /// The zone that it names, as ``Zone/init(named:)`` takes it. `EST` is New York's time in every season.
  package func zoneName(seenFrom home: Zone) throws -> String? {
    do {
      let (name, offset) = try bounds.zone?.meaning(in: home, phrase: tokens) ?? (nil, nil)
      return name ?? offset.map(Zone.name(ofOffset:))
    } catch let refusal as Refusal {
      throw Failure(.invalid, refusal.message)
    }
  }

  func trigger(start: WallTime) throws -> Trigger {
    if let cron { return .calendar(cron) }
    let clauses = Array(groups.joined())
    if clauses.count == 1, clauses[0].isBareInterval {
      guard let span = Span(seconds: clauses[0].interval?.fixedSeconds ?? 0) else {
        throw Failure(.overLimit, "the interval is too long: the limit is 10,000 years")
      }
      return .interval(span)
    }
    var parts: [CalendarRule] = []
    for group in groups {
      let origin = RuleClause.Origin(
        start: start, firstDay: bounds.from == nil ? bounds.firstDay : nil,
        weekdays: group.count > 1 ? group.flatMap(\.days.weekdays) : [])
      for clause in group {
        try refuse(unless: !clause.isBareInterval, "beside other times, an interval needs days or hours")
        parts += try clause.rules(from: origin, in: tokens).filter { !parts.contains($0) }
        try Limits.check(count: parts.count - 1, "parts in the rule", atMost: Limits.ruleParts)
      }
    }
    parts[0].alternatives = Array(parts.dropFirst())
    return .calendar(parts[0])
  }

  /// One clause if that can hold them all. Otherwise each has its own days and times, and they share the rest.
  private static func clauses(of items: [RuleItem], in phrase: [Token]) throws -> [RuleClause] {
    let refusal: Refusal
    do { return [try RuleClause(items, in: phrase)] } catch let found as Refusal { refusal = found }
    let pieces = items.split { piece, item in
      guard piece.last?.isAboutDays != item.isAboutDays, piece.isWhole, !item.isExcept, !piece.endsInException else {
        return false
      }
      return item.joint != .space
        || (item.isDayOrTime && piece.contains { $0.isDayOrTime && $0.isAboutDays == item.isAboutDays })
    }
    guard pieces.count > 1, pieces.allSatisfy(\.isWhole) else { throw refusal }
    try Limits.check(count: pieces.count - 1, "parts in the rule", atMost: Limits.ruleParts)
    var clauses = try pieces.map { try RuleClause($0, in: phrase) }
    let first = clauses[0]
    let intervals = clauses.compactMap(\.interval)
    let endsInException = pieces[pieces.count - 1].last?.isAboutDays == true
    for index in clauses.indices {
      if clauses[index].period == nil, first.period?.days ?? 0 > 1 || clauses[index].days.namesDaysOfMonth {
        clauses[index].period = first.period
      }
      if intervals.count == 1, clauses[index].times.hasWindow { clauses[index].interval = intervals[0] }
      if endsInException, index < clauses.count - 1 {
        clauses[index].exceptions += clauses[clauses.count - 1].exceptions
      }
    }
    return clauses
  }
}

extension Trigger {
  /// The rule of a ``RulePhrase``, without its bounds.
  package init(rule spelling: String, start: Instant, zone: Zone) throws {
    self = try RulePhrase(spelling: spelling).trigger(start: start, zone: zone)
  }
}

extension RuleItem {
  fileprivate var isExcept: Bool { if case .except = kind { true } else { false } }
}

extension [RuleItem] {
  /// It has both days and times.
  fileprivate var isWhole: Bool {
    first?.isAboutDays != last?.isAboutDays || contains { $0.isAboutDays != first?.isAboutDays }
  }

  fileprivate var endsInException: Bool { last?.isExcept == true }

  fileprivate func split(before startsPiece: (_ piece: [RuleItem], RuleItem) -> Bool) -> [[RuleItem]] {
    reduce(into: []) { pieces, item in
      if pieces.last.map({ startsPiece($0, item) }) ?? true { pieces.append([]) }
      pieces[pieces.count - 1].append(item)
    }
  }
}
