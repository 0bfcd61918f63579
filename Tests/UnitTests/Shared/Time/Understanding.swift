import PopcueBasics
import PopcueModel
import PopcuePhrases
import PopcueRequests
import PopcueTime

/// What a command makes of a phrase in Berlin, by default on Wednesday 6 January 2027 at 12:00.
struct Understanding: Equatable {
  static let now = Instant(unixSeconds: 1_799_233_200)

  let title: String
  /// Up to three, as `01-07 09:00`, with the year if it is not 2027.
  let dates: [String]
  /// What a sentence spells out besides, as `--before 1w`.
  let options: String

  /// `command` is `in`, `at`, `every` or `add`.
  init(_ command: String, _ phrase: String, now: Instant = now) throws {
    let time = TimeContext(now: now, zone: try Zone(named: "Europe/Berlin"))
    let (title, timing, options, setting) = try Self.clarify(command, phrase, time)
    self.title = title
    self.options = options.given.map { "\($0.spelling) \($1)".trimmed }.joined(separator: " ")
    var schedule = Schedule()
    try time.plan(&schedule, timing, Options(), setting: setting)
    let start = schedule.from.map { schedule.trigger.rule == nil ? $0 : $0 - .seconds(1) } ?? time.now
    dates = time.dates(of: schedule, from: start, count: 3).map { date in
      let text = time.zone.wallTime(at: date).iso.replacingScalars { $0 == "T" ? " " : nil }
      let short = text.removingPrefix("2027-") ?? text
      return short.removingSuffix(":00") ?? short
    }
  }

  /// Only `add` has a title and options in its phrase.
  static func clarify(_ command: String, _ phrase: String, _ time: TimeContext) throws -> (
    String, Timing?, Options, Setting
  ) {
    guard command == "add" else {
      let timing: Timing = ["in": .after(phrase), "every": .every(phrase)][command] ?? .at(phrase)
      return ("", try time.clarify(timing, Options()).timing, Options(), .alone)
    }
    let line = try time.clarify(Reminder.Line([phrase], beforeDashes: nil), Options())
    let reminder = try Reminder.whole(line, Options(), home: time.zone)
    return (reminder.title, reminder.timing, reminder.options, reminder.setting)
  }

  /// `[title] 01-07 09:00, 01-08 09:00 --nag 5m`, with two dates at most.
  var summary: String {
    [title.isEmpty ? "" : "[\(title)]", dates.prefix(2).joined(separator: ", "), options].filter { !$0.isEmpty }
      .joined(separator: " ")
  }

  /// The phrases that the refusal of a phrase offers in its place, as a script would take them from its message.
  static func suggestions(_ command: String, _ phrase: String, now: Instant = now) -> [String] {
    let message = Failure.catching { _ = try Understanding(command, phrase, now: now) }?.description
    guard let advice = message?.firstMatch(of: /\. Try '(.*)'\.$/)?.1 else { return [] }
    return advice.split(separator: "' or '").map { String($0.replacing(#"'\''"#, with: "'")) }
  }
}
