package import PopcueBasics
package import PopcueModel
package import PopcueTime

/// What follows "every": `20m`, `mon-fri 9:30`, `last friday 16:00`, a cron line and so on.
package struct RulePhrase: Phrase, Sendable {
  /// The clauses between one `;` and the next, which share a period.
  private struct Group {
    let clauses: [RuleClause]
    let firstDay: Int?
  }

  static let lead: String = "every"
  static let spellingLabel: String = tr("the spelling of a rule")
  static let examples: String = tr("Rules look like '20m', 'mon-fri 9:30' or 'last friday 16:00'.")

  static func cannotRead(_ text: String) -> String { tr("cannot read \(text.quoted) as a rule") }

  package private(set) var bounds: RuleBounds = RuleBounds()
  /// What each token was read as. A cron line has none.
  private(set) var items: [RuleItem] = []

  let tokens: [Token]
  private var cron: CalendarRule?
  private var groups: [Group] = []
  /// The first that holds in any setting.
  private var doubt: Advice?
  private var openClocks: [ClockTime] = []

  package init(spelling: String) throws {
    try self.init(reading: spelling)
  }

  init(_ written: [Token]) throws {
    tokens = RepeatedMoment.ruleSpelling(of: written).map(Tokenizer.tokens) ?? written
    cron = try CalendarRule(cron: tokens.text.lowercased())
    guard cron == nil else { return }
    try tokens.refuseRangeOfLengths(startsWithLength: true)
    if tokens.count == 1, tokens[0].digits != nil {
      throw Refusal(.incomplete, tr("a bare number has no unit"), try: ["\(tokens.text)m", "\(tokens.text) days"])
    }
    let ends = tokens.indices.filter { tokens[$0].keyword == .semicolon }
    try Limits.check(count: ends.count, tr("too many parts in the rule"), atMost: Limits.ruleParts)
    let readers = try zip([-1] + ends, ends + [tokens.count]).map {
      try RuleReader(Cursor(tokens, within: $0 + 1..<$1))
    }
    for reader in readers { try add(reader) }
    guard !groups.isEmpty else { throw Refusal(.incomplete, tr("it names no days, times or interval")) }
    // Nothing that it refuses depends on the start.
    let rule = try trigger(start: WallTime(seconds: 0)).rule
    try rule?.validate()
    for reader in readers { try reader.rate?.confirm(rule, of: reader.items, in: tokens) }
  }

  private mutating func add(_ reader: RuleReader) throws {
    var found = reader.bounds
    if !reader.items.isEmpty {
      let clauses = try Self.clauses(of: reader.items, in: tokens)
      items += reader.items
      groups.append(Group(clauses: clauses, firstDay: clauses.allSatisfy(\.hasStride) ? found.takeFirstDay() : nil))
      let times = try clauses.filter { !$0.isBareInterval }.map { try $0.times(in: tokens) }
      doubt = doubt ?? reader.doubt ?? times.lazy.compactMap(\.doubt).first
      openClocks += times.flatMap(\.openClocks)
    }
    guard !found.isEmpty else { return }
    try refuse(unless: bounds.isEmpty, tr("its start, end and zone hold for all of its parts, so name them together"))
    bounds = found
  }

  /// Set if the phrase has other readings. Its trigger is then what it means in an import file.
  package func doubt(in setting: Setting) -> Advice? {
    guard doubt == nil, !items.contains(where: { $0.clocks.contains(where: \.showsTwentyFourHours) }) else {
      return doubt
    }
    // Rules are printed as `day 8:00`, so beside any title that is the morning.
    let unclear = openClocks.first { $0.isUnclear(in: $0.style == .digits ? .alone : setting) }
    return unclear?.doubt(in: tokens, likelier: setting == .sentence(.am) ? .am : .pm)
  }

  /// The whole rule, with other words for its start or its end.
  package func spelling(replacingBound old: String, with new: String) -> String {
    let words = Tokenizer.tokens(in: old).map(\.text)
    let leads: [Keyword?] = [.from, .starting, .start, .until, .through, .to]
    let start = tokens.indices.dropFirst().last {
      leads.contains(tokens[$0 - 1].keyword) && tokens[$0...].map(\.text).starts(with: words)
    }
    return start.map { tokens.text(replacing: $0..<$0 + words.count, with: new) } ?? tokens.text
  }

  /// What the rule leaves open, such as the time of `2 weeks`, is taken from `rhythm` if that has its period, and
  /// otherwise from `start`.
  package func trigger(start: Instant, zone: Zone, keeping rhythm: Rhythm? = nil) throws -> Trigger {
    try trigger(start: zone.wallTime(at: start), keeping: rhythm)
  }

  /// The zone that it names, as ``Zone/init(named:)`` takes it. `EST` is New York's time in every season.
  package func zoneName(seenFrom home: Zone) throws -> String? {
    do {
      let (name, offset) = try bounds.zone?.meaning(in: home, phrase: tokens) ?? (nil, nil)
      return name ?? offset.map(Zone.name(ofOffset:))
    } catch let refusal as Refusal {
      throw refusal.failure
    }
  }

  func trigger(start: WallTime, keeping rhythm: Rhythm? = nil) throws -> Trigger {
    if let cron { return .calendar(cron) }
    let clauses = groups.flatMap(\.clauses)
    if clauses.count == 1, clauses[0].isBareInterval {
      guard let span = Span(seconds: clauses[0].interval?.fixedSeconds ?? 0) else {
        throw Failure(.overLimit, tr("the interval is too long: the limit is 10,000 years"))
      }
      return .interval(span)
    }
    var parts: [CalendarRule] = []
    for group in groups {
      var origin = RuleClause.Origin(
        start: start, firstDay: group.firstDay,
        weekdays: group.clauses.count > 1 ? group.clauses.flatMap(\.days.weekdays) : [])
      for clause in group.clauses {
        try refuse(unless: !clause.isBareInterval, tr("beside other times, an interval needs days or hours"))
        let isKept = clause.period.map { rhythm?.hasPeriod(days: $0.days, months: $0.months) == true }
        origin.rhythm = isKept == true && group.firstDay == nil ? rhythm : nil
        parts += try clause.rules(from: origin, in: tokens).filter { !parts.contains($0) }
        try Limits.check(count: parts.count - 1, tr("too many parts in the rule"), atMost: Limits.ruleParts)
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
    try Limits.check(count: pieces.count - 1, tr("too many parts in the rule"), atMost: Limits.ruleParts)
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
    contains { $0.isAboutDays != first?.isAboutDays }
  }

  fileprivate var endsInException: Bool { last?.isExcept == true }

  fileprivate func split(before startsPiece: (_ piece: [RuleItem], RuleItem) -> Bool) -> [[RuleItem]] {
    reduce(into: []) { pieces, item in
      if pieces.last.map({ startsPiece($0, item) }) ?? true { pieces.append([]) }
      pieces[pieces.count - 1].append(item)
    }
  }
}
