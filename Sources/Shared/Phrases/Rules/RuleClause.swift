internal import PopcueBasics

/// Some days, and the times on them. `mon-thu 9:00, fri 8:00` has two.
struct RuleClause: Sendable {
  var period: RulePeriod?
  var interval: Length?
  private(set) var days: DaySelection = DaySelection()
  private(set) var times: TimeSelection = TimeSelection()
  var exceptions: [DaySelection] = []
  private(set) var exceptedTimes: TimeSelection = TimeSelection()

  /// Its items must give days and times once each, in either order.
  init(_ items: some Sequence<RuleItem>, in phrase: [Token]) throws {
    // Whether each run of items was about days or about times.
    var runs: [Bool] = []
    var exception: Exception?
    for item in items {
      if exception != nil, add(excepting: item, &exception) { continue }
      switch item.kind {
      case .except:
        exception = .open
        continue
      // "Day of the week" is every day.
      case .period(let found) where period?.days == 1 && found.followsOf && found.count == 1: break
      case .period(let found) where period == nil && (!found.followsOf || found.days == 1 || days.namesDays):
        period = found
      case .interval(let found) where interval == nil: interval = found
      case .period, .interval: throw Self.leftOver(item, in: phrase)
      case .days(let found): days.add(found, joint: item.joint)
      case .time(let found):
        // The time in "day 9:00 except friday 8:00" is neither the rule's nor left out.
        if !times.isEmpty, exception == .ended { throw Self.leftOver(item, in: phrase) }
        times.add(found, joint: item.joint)
      }
      exception = nil
      if item.isDayOrTime, runs.last != item.isAboutDays { runs.append(item.isAboutDays) }
      guard runs.count <= 2 else { throw Self.leftOver(item, in: phrase) }
    }
    if exception == .open { throw Refusal(.incomplete, tr("'except' needs days or times after it")) }
  }

  /// `20m`, which is elapsed time.
  var isBareInterval: Bool {
    interval != nil && period == nil && days.isEmpty && times.isEmpty && exceptions.isEmpty && exceptedTimes.isEmpty
  }

  private enum Exception { case open, days, times, ended }

  /// `false` once the list after "except" has ended.
  private mutating func add(excepting item: RuleItem, _ state: inout Exception?) -> Bool {
    switch (item.kind, state) {
    case (.days(let found), .open), (.days(let found), .days):
      // "Sundays in august" is one selection, and "sundays and august" two.
      if state == .open || (item.joint != .space && exceptions.last?.lacksKind(of: found) == true) {
        exceptions.append(DaySelection())
      }
      exceptions[exceptions.count - 1].add(found, joint: .space)
      state = .days
    case (.time(.clock(let clock)), .open), (.time(.clock(let clock)), .times):
      exceptedTimes.add(.clock(clock), joint: item.joint)
      state = .times
    case (.period(let period), .days) where period.followsOf && period.unit == .month:
      break
    case (_, .open):
      return true
    default:
      state = .ended
      return false
    }
    return true
  }

  private static func leftOver(_ item: RuleItem, in phrase: [Token]) -> Refusal {
    Cursor(phrase, at: item.position).stray
  }
}

extension RuleItem {
  /// Periods, intervals and months may stand anywhere in a clause.
  var isDayOrTime: Bool {
    switch kind {
    case .days(.months), .period, .interval, .except: false
    case .days, .time: true
    }
  }
}
