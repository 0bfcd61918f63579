package import PopcueBasics
package import PopcueModel
internal import PopcuePhrases
package import PopcueTime

extension TimeContext {
  /// What reads as a duration is one, and counts from `start`. Anything else is a moment, which has to be ahead.
  package func end(spelled spelling: String, from start: Instant? = nil, bareDateTime: Int = Vocabulary.morning) throws
    -> Expiry
  {
    let start = start ?? now
    let read = { try end(clearlySpelled: $0, from: start, bareDateTime: bareDateTime) }
    return try read(clarify(spelling) { try Advice.Meaning(describe(read($0).date(from: start))) })
  }

  /// The day that `friday` or `jan 5` stands for.
  package func day(spelled spelling: String, inWords: (CivilDate) -> String) throws -> CivilDate {
    func read(_ spelling: String) throws -> CivilDate {
      let reading = try bound(.until, spelled: spelling, Options())
      if let doubt = reading.doubt { throw Failure(doubt, about: spelling) }
      let date = zone.wallTime(at: reading.moment.instant(in: zone)).date
      try require(date.exists, tr("\(spelling.quoted) is out of range"))
      return date
    }
    return try read(clarify(spelling) { try Advice.Meaning(inWords(read($0))) })
  }

  /// Seconds into the day.
  package func timeOfDay(spelled spelling: String, inWords: (Int) -> String) throws -> Int {
    try Int(timeOfDay: clarify(spelling) { try Advice.Meaning(inWords(Int(timeOfDay: $0))) })
  }

  /// As `history --since` takes it.
  package func pastInstant(spelled spelling: String) throws -> Instant {
    let read = { try Instant(past: $0, now: now, zone: zone) }
    return try read(clarify(spelling) { try Advice.Meaning(describe(read($0))) })
  }

  /// `nil` if the text has no ranges of times of day.
  package func quietRanges(spelled spelling: String) throws -> [QuietHours.Daily]? {
    let clear = try clarify(spelling) { spelling in
      let ranges = try [QuietHours.Daily](spelling: spelling) ?? []
      return Advice.Meaning(ranges.everyDay == nil ? ranges.inWords() : tr("\(ranges.inWords()) every day"))
    }
    return try [QuietHours.Daily](spelling: clear)
  }

  private func end(clearlySpelled spelling: String, from start: Instant, bareDateTime: Int) throws -> Expiry {
    let (first, rest) = spelling.trimmed.splitOnce(at: " ") ?? ("", "")
    let isMoment = ["until", "till"].contains(first.lowercased())
    let text = isMoment || first.lowercased() == "for" ? rest : spelling
    // A bare number is more often minutes that lack their unit than an hour of the day, and is refused as such.
    if !isMoment, text.trimmed.utf8.allSatisfy(\.isDigit) { return .after(try Span(spelling: text)) }
    if !isMoment, let span = try? CalendarSpan(spelling: text), span.months == 0 {
      return .after(zone.date(span, after: start) - start)
    }
    let setting: Setting = bareDateTime == Vocabulary.endOfDay ? .bound : .alone
    let reading: MomentReading
    switch isMoment ? nil : try? Delay(spelling: text, now: now, zone: zone) {
    case .elapsed(let span): return .after(span)
    case .onCalendar(let later): reading = later
    case nil: reading = try MomentReading(text, now: now, zone: zone, bareDateTime: bareDateTime, setting: setting)
    }
    if let doubt = reading.doubt { throw Failure(doubt, about: text) }
    let date = reading.moment.instant(in: zone)
    guard date > now else { throw Failure(.neverFires, tr("\(text.quoted) has passed: that was \(describe(date))")) }
    return .at(date)
  }
}
