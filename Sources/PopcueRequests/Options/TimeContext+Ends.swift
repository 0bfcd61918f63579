package import PopcueModel
internal import PopcueTime

extension TimeContext {
  /// What reads as a duration is one. Anything else is a moment, which has to be ahead.
  package func end(spelled spelling: String, bareDateTime: Int = Vocabulary.morning, warn: (String) -> Void) throws
    -> Expiry
  {
    let (first, rest) = spelling.trimmed.splitOnce(at: " ") ?? ("", "")
    let isMoment = ["until", "till"].contains(first.lowercased())
    let text = isMoment || first.lowercased() == "for" ? rest : spelling
    // A bare number is more often minutes that lack their unit than an hour of the day, and is refused as such.
    if !isMoment, text.trimmed.utf8.allSatisfy(\.isDigit) { return .after(try Span(spelling: text)) }
    let reading: MomentReading
    switch isMoment ? nil : try? Delay(spelling: text, now: now, zone: zone) {
    case .elapsed(let span): return .after(span)
    case .onCalendar(let later): reading = later
    case nil: reading = try MomentReading(text, now: now, zone: zone, bareDateTime: bareDateTime)
    }
    let date = reading.moment.instant(in: zone)
    guard date > now else { throw Failure(.neverFires, "\(text.quoted) has passed: that was \(describe(date))") }
    for warning in reading.warnings { warn(warning) }
    return .at(date)
  }
}
