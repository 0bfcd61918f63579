import PopcueModel
import PopcueRequests
import PopcueTime

/// What a command makes of a phrase on Wednesday 6 January 2027, at 12:00 in Berlin.
struct Understanding: Equatable {
  static let now = Instant(unixSeconds: 1_799_233_200)

  let title: String
  /// Up to three, as `01-07 09:00`, with the year if it is not 2027.
  let dates: [String]
  let warnings: [String]

  /// `command` is `in`, `at`, `every` or `add`.
  init(_ command: String, _ phrase: String) throws {
    let (title, timing) = try Self.divide(command, phrase)
    self.title = title
    let time = TimeContext(now: Self.now, zone: try Zone(named: "Europe/Berlin"))
    var schedule = Schedule()
    let notes = try time.plan(&schedule, timing, Options())
    try time.requireFuture(schedule, notes, from: time.now)
    warnings = notes.warnings
    let start = schedule.from.map { schedule.trigger.rule == nil ? $0 : $0 - .seconds(1) } ?? time.now
    dates = time.dates(of: schedule, from: start, count: 3).map { date in
      let text = time.zone.wallTime(at: date).iso.replacingScalars { $0 == "T" ? " " : nil }
      let short = text.removingPrefix("2027-") ?? text
      return short.removingSuffix(":00") ?? short
    }
  }

  /// Only `add` has a title in its phrase.
  static func divide(_ command: String, _ phrase: String) throws -> (title: String, timing: Timing) {
    guard command == "add" else {
      return ("", ["in": .after(phrase), "every": .every(phrase)][command] ?? .at(phrase))
    }
    guard let sentence = try Sentence(phrase) else { throw Failure(.invalid, "it has no time in it") }
    return (sentence.title, Timing(sentence.spelling, as: sentence.grammar))
  }

  /// The phrases that the refusal of a phrase, or its warnings, offer in its place.
  static func suggestions(_ command: String, _ phrase: String) -> [String] {
    let messages: [String]
    do { messages = try Understanding(command, phrase).warnings } catch { messages = [Failure(error).description] }
    return messages.flatMap { message -> [String] in
      guard let advice = message.firstMatch(of: /(?:Try|write|as in) ('.*')\./)?.1 else { return [] }
      return advice.dropFirst().dropLast().split(separator: "' or '").map { String($0.replacing(#"'\''"#, with: "'")) }
    }
  }
}
