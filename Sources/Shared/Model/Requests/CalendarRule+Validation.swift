internal import PopcueBasics

extension CalendarRule {
  package func validate() throws {
    let exceptions = parts.flatMap(\.exceptions)
    let others = alternatives + exceptions
    try Limits.check(
      count: others.count, tr("too many alternatives and exceptions in the rule"), atMost: Limits.ruleParts)
    try require(
      others.allSatisfy(\.alternatives.isEmpty) && exceptions.allSatisfy(\.exceptions.isEmpty),
      tr("the rule's alternatives and exceptions may not be nested"))
    try require(
      others.isEmpty || (others + [self]).allSatisfy { $0.listedDays.isEmpty && $0.microsecond == 0 },
      tr("listed days and microseconds do not go with alternatives or exceptions"))
    try require(parts.allSatisfy { !$0.times.isEmpty }, tr("the rule has no time of day"))
    try require(exceptions.allSatisfy(\.times.isEmpty), tr("an exception names days, and no times"))
    for rule in [self] + others { try rule.validateFields() }
  }

  private func validateFields() throws {
    func check(_ numbers: [Int], _ field: @autoclosure () -> String, _ range: ClosedRange<Int>) throws {
      try require(
        numbers.allSatisfy(range.contains) && zip(numbers, numbers.dropFirst()).allSatisfy(<),
        tr("\(field()) must be from \(range.lowerBound) to \(range.upperBound), in ascending order"))
    }
    let dayNumbers = -719_162...2_932_896
    try Limits.check(count: times.count, tr("too many times in the rule"), atMost: isHourly ? 60 : 1440)
    try Limits.check(count: listedDays.count, tr("too many listed days"), atMost: Limits.listedDays)
    try Limits.check(count: source.cbor.count, tr("too many bytes in the rule's source"), atMost: Limits.titleBytes)
    try require(source.value.depth <= 1, tr("the rule's source may not be nested"))
    try check([year ?? 1], tr("the rule's year"), 1...9999)
    try check(months, tr("the rule's months"), 1...12)
    try check(days, tr("the rule's days"), -31...31)
    try check(weekdays, tr("the rule's weekdays"), 1...7)
    try check([weekdayOrdinal ?? 1], tr("the rule's weekday ordinal"), -5...5)
    try check([workingDayOrdinal ?? 1], tr("the rule's working day ordinal"), -23...23)
    try check([dayStride ?? 1], tr("the rule's day stride"), 1...Limits.dayStride)
    try check([monthStride ?? 1], tr("the rule's month stride"), 1...Limits.monthStride)
    try check([firstDay], tr("the rule's first day"), dayNumbers)
    try check(listedDays, tr("the rule's listed days"), dayNumbers)
    try check(times, tr("the rule's times"), 0...(isHourly ? 3599 : 172_799))
    try check([microsecond], tr("the rule's microsecond"), 0...999_999)
  }
}
