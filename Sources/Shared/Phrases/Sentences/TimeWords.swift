internal import PopcueBasics

/// Words of a sentence that are meant as a time.
struct TimeWords {
  let tokens: [Token]
  let grammar: Grammar
  /// `nil` if there is no such time, as in `feb 30`, or if there are two.
  let gist: Grammar.Gist?

  /// Throws a ``Refusal`` if the tokens are other text.
  init(_ tokens: [Token]) throws {
    self.tokens = tokens
    grammar = Self.grammar(of: tokens)
    do {
      gist = try grammar.gist(of: tokens)
    } catch let refusal as Refusal where !refusal.concernsTime {
      throw refusal
    } catch {
      gist = nil
    }
    guard grammar != .rule || Self.announcesLengths(tokens) else { throw Refusal(.incomplete, tr("it lacks 'every'")) }
  }

  /// `nil` if the words are other text, or start or end with a word that belongs to the title: `Check in | at 3pm`.
  init?(_ words: some Collection<SentenceWord>, strayAt stray: inout Int?) {
    let tokens = words.flatMap(\.tokens)
    guard Self.startsProperly(tokens), Self.endsProperly(tokens), Self.placesOrdinalWords(tokens),
      !Self.namesTopic(tokens)
    else { return nil }
    do {
      try self.init(tokens)
    } catch {
      if case .stray(let index) = (error as? Refusal)?.kind { stray = index }
      return nil
    }
    // A fault is found before the end of a phrase is reached, so "this weekend to" has to be turned down here.
    let openEnds: [Keyword?] = [.to, .for, .from, .a, .after, .before, .start, .time, .until, .this, .next, .half]
    let isAfterNext = tokens.suffix(2).map(\.keyword) == [.after, .next]
    guard gist != nil || isAfterNext || !openEnds.contains(tokens.last?.keyword) else { return nil }
  }

  init?(_ words: some Collection<SentenceWord>) {
    var stray: Int?
    self.init(words, strayAt: &stray)
  }

  /// It is a time even without the words beside it.
  var standsAlone: Bool { !isDoubtful || (tokens[0].keyword == .on && tokens.last?.ordinal != nil) }

  var namesDay: Bool {
    if case .moment(let moment) = gist, moment.namesDate { return true }
    return tokens.contains {
      ($0.nearDay ?? $0.weekday ?? $0.month ?? $0.ordinal) != nil || $0.unit ?? .hour >= .workingDay
    }
  }

  var namesToday: Bool { tokens.contains { $0.keyword == .tonight || $0.keyword == .this } }

  /// `next week`, with no day in it.
  var isBarePeriod: Bool { tokens.count == 2 && grammar == .moment && tokens[1].unit ?? .day >= .week }

  /// It has a day that would be added to those of a rule.
  var namesWeekdayOrDate: Bool {
    tokens.contains {
      ($0.weekday ?? $0.month ?? $0.ordinal) != nil || $0.unit == .workingDay || $0.keyword == .weekend
    }
  }

  /// It leaves no room for a weekday. `every week` and `at 3pm` do.
  var settlesDays: Bool {
    if case .elapsed = gist { return true }
    guard grammar == .rule else { return namesDay || tokens.contains { $0.keyword == .tonight } }
    return namesWeekdayOrDate || !tokens.contains { $0.unit ?? $0.frequency ?? .day >= .week }
  }

  /// `Friday`, `the Sunday`, `Mondays`, with no "on" or "every".
  var isBareWeekday: Bool {
    let core = tokens.filter { ![.the, .comma, .dot].contains($0.keyword) }
    return core.count == 1 && core[0].weekday != nil
  }

  var namesClock: Bool {
    if case .elapsed = gist { return false }
    return tokens.indices.contains { index in
      let isAnnounced = tokens[..<index].last?.keyword == .at && tokens[index].cardinal != nil
      return isAnnounced || (Cursor(tokens, at: index).seesClock && tokens.dropFirst(index + 1).first?.unit != .hour)
    }
  }

  var namesZone: Bool { tokens.contains(where: \.belongsToZone) }

  /// `8/28`.
  var isInDigits: Bool { tokens[0].digits != nil && tokens.contains { $0.keyword == .slash } }

  /// `by 2030`.
  var mayBeYear: Bool { tokens[0].keyword == .by && (2020..<2060).contains(tokens.dropFirst().first?.digits ?? 0) }

  /// It would be given 09:00.
  var lacksTimeOfDay: Bool {
    switch gist {
    case .moment(let moment): moment.lacksTimeOfDay
    case .rule(_, _, let namesTime): !namesTime
    case .elapsed, nil: false
    }
  }

  /// As for `weekly`, `sun`, `30 min`, `1/2` and `at 3`, which titles are full of too.
  var isDoubtful: Bool {
    let core = tokens.filter { $0.keyword?.isFiller != true && $0.keyword != .dot }
    if grammar == .delay { return ![.in, .plus].contains(tokens[0].keyword) && tokens.last?.keyword != .hence }
    if !core.isEmpty, core.allSatisfy({ $0.isInitial || $0.keyword == .slash }) {
      return !WeekdayInitials.arePlain(core)
    }
    guard core.count > 1 else {
      return core.first.map { Self.isDoubtful($0, followsOn: tokens[0].keyword == .on) } ?? true
    }
    // "24.12.", "17h15" and three numbers are plain enough.
    let isDate = (tokens.count == 4 && tokens[3].keyword == .dot) || core.count { $0.digits != nil } >= 3
    let isClock = zip(core, core.dropFirst()).contains { $0.isSpelled("h") && $1.isGlued }
    return !isDate && !isClock && core.allSatisfy(Self.fitsTitles)
  }

  private static func isDoubtful(_ word: Token, followsOn: Bool) -> Bool {
    if word.weekday != nil { return !followsOn && ["wed", "sat", "sun"].contains(where: word.isSpelled) }
    let isSure = word.nearDay != nil || [.noon, .midnight, .tonight].contains(word.keyword)
    return !isSure && (word.isRate || !word.recurs)
  }

  private static func fitsTitles(_ token: Token) -> Bool {
    if token.digits ?? token.ordinal != nil || token.unit != nil { return true }
    return [.slash, .dash, .last].contains(token.keyword) || token.isSpelled("a") || token.isSpelled("p")
  }

  private static func grammar(of tokens: [Token]) -> Grammar {
    let listsWeekdays = tokens.indices.dropFirst(2).contains { index in
      tokens[index].weekday != nil && tokens[index - 2].weekday != nil
        && [.dash, .slash, .dots, .plus, .through].contains(tokens[index - 1].keyword)
    }
    if listsWeekdays || tokens.contains(where: { $0.recurs || $0.isInitial }) {
      return tokens.isCountOfWorkingDays ? .moment : .rule
    }
    return (try? Length(whole: tokens)) == nil ? .moment : .delay
  }

  /// The length in "walk 30 minutes every day" is no interval.
  private static func announcesLengths(_ tokens: [Token]) -> Bool {
    let isPlain = tokens.indices.allSatisfy { index in
      if case .isoLength = tokens[index].kind { return false }
      return tokens[index].unit == nil || tokens[..<index].last?.keyword == .every
    }
    guard !isPlain, let phrase = try? RulePhrase.parse(tokens) else { return true }
    let tokens = phrase.tokens
    return phrase.items.allSatisfy { item in
      let isAnnounced = tokens[item.position].frequency != nil || tokens[..<item.position].last?.keyword == .every
      switch item.kind {
      case .interval: return isAnnounced
      case .period(let period): return isAnnounced || !period.isCounted
      default: return true
      }
    }
  }

  private static func startsProperly(_ tokens: [Token]) -> Bool {
    guard let first = tokens.first else { return false }
    let second = tokens.dropFirst().first
    let startsNumber = second?.cardinal != nil
    if first.month != nil { return startsNumber || second?.ordinal != nil || [.the, .dash].contains(second?.keyword) }
    if let unit = first.unit, first.ordinal == nil, unit != .workingDay {
      return [.after, .before, .past, .to, .end].contains(second?.keyword) || (unit == .week && second?.digits != nil)
    }
    switch first.keyword {
    case .comma, .semicolon, .dash, .dot, .slash, .of, .and, .except, .for, .local, .utc: return false
    case .at, .around, .atSign:
      let leads: [Keyword?] = [.noon, .midnight, .half, .a, .the, .around, .sameTime]
      return startsNumber || second?.dayPart != nil || second?.unit == .quarter || leads.contains(second?.keyword)
    case .on:
      return (second?.weekday ?? second?.month ?? second?.digits ?? second?.ordinal) != nil
        || second?.unit == .workingDay || second?.unit == .week
        || [.the, .weekend, .every, .other, .weekNumber].contains(second?.keyword)
    case .repeat: return tokens.contains(where: \.recurs)
    case .by: return second?.keyword?.isFiller != true || second?.keyword == .the
    default: return first.kind != .unknown && !first.isZone
    }
  }

  private static func endsProperly(_ tokens: [Token]) -> Bool {
    let tokens = tokens.last?.keyword == .comma || tokens.last?.keyword == .dot ? tokens.dropLast() : tokens[...]
    guard let last = tokens.last else { return false }
    let before = tokens.dropLast().last
    // A month after other words is as likely a name.
    if last.month != nil {
      return before?.nearDay == nil && before?.weekday == nil && before?.unit == nil
        && ![.am, .pm].contains(before?.keyword)
    }
    if last.unit != nil, last.unit != .workingDay, before?.keyword == .am || before?.keyword == .pm { return false }
    return last.keyword?.isFiller != true
      && ![.in, .every, .dash, .slash, .plus, .semicolon, .repeat].contains(last.keyword)
  }

  /// The "about" of "tomorrow about the 3pm meeting" is not that of "about 3pm".
  private static func namesTopic(_ tokens: [Token]) -> Bool {
    tokens.indices.dropLast(2).contains {
      tokens[$0].isSpelled("about") && tokens[$0 + 1].keyword == .the && tokens[$0 + 2].digits != nil
    }
  }

  /// The word in "call Bob first at 3pm" is no date.
  private static func placesOrdinalWords(_ tokens: [Token]) -> Bool {
    tokens.indices.allSatisfy { index in
      guard tokens[index].ordinal != nil, !tokens[index].startsWithDigit else { return true }
      let before = tokens[..<index].last
      let after = tokens[index...].dropFirst().first
      return [.the, .every, .on, .and, .a].contains(before?.keyword)
        || (before?.month ?? before?.cardinal) != nil
        || (after?.month ?? after?.weekday) != nil || after?.unit != nil
        || [.of, .and, .to, .last].contains(after?.keyword)
    }
  }
}

extension Token {
  var isZone: Bool { if case .zoneAbbreviation = kind { true } else { kind == .zoneName } }
  var belongsToZone: Bool { isZone || [.utc, .time, .local].contains(keyword) }
}

extension [Token] {
  /// `in 3 working days`, whose plural does not make it repeat.
  fileprivate var isCountOfWorkingDays: Bool {
    count { $0.recurs } == 1 && contains { $0.unit == .workingDay } && (try? MomentPhrase.parse(self)) != nil
  }
}
