import PopcueBasics
import PopcueFiles
import PopcueModel
import PopcueRequests
import PopcueTime

/// One reminder of a synced file, read as `add` would read it.
struct SyncLine: Sendable {
  /// They are about one run of a command, not about a reminder.
  private static let unfitting: [Option] = [.wait, .timeout, .dryRun, .ifAny] + .common

  let number: Int
  private(set) var request: Request = Request()
  /// What may surprise its writer about its sound.
  private(set) var warnings: [String] = []
  /// Its time has several readings, or none. That is a fault unless the line has been synced before, and keeps the time
  /// that it got then. Only the request's key and origin can be relied on.
  private(set) var isUnclear: Bool = false
  /// It has a rule or a bound, which an earlier form of the line may give another meaning.
  private(set) var leavesDatesOpen: Bool = false

  /// With `isNew`, an unclear time is a failure that gives the spellings to choose from.
  init(
    _ text: String, number: Int, of file: String, app: AppID, time: TimeContext, after precedent: Precedent?,
    isNew: Bool = false
  ) throws {
    self.number = number
    try Limits.check(text, tr("the line"), bytes: 2 * Limits.bodyBytes)
    let command = try Command.named("add")
    let words = try LineWord.words(in: text, for: command)
    let invocation = try Invocation(words.map(\.text), for: command)
    var options = invocation.options
    if let option = Self.unfitting.first(where: options.has) {
      throw Failure(.invalid, tr("\(option.spelling) does not go in a file"))
    }
    try require(options[.body] != "-", tr("a file has no standard input for '--body -'"))
    options.given = options.given.map { ($0, $0 == .on ? LineWord.straightened($1) : $1) }

    var time = try time.pinned(by: options)
    let line = Self.line(of: invocation, quoted: Set(words.filter(\.isQuoted).map(\.text)), home: time.systemZone)
    let reminder = try? Reminder.whole(line, options, home: time.systemZone)
    if let precedent, let reminder { time = time.following(precedent, reading: reminder, options) }
    if isNew { try Self.explain(line, options, time) }
    request.key.app = app
    request.content.title = reminder?.title ?? line.sentence
    request.content.body = options[.body] ?? ""
    try request.applyToReminder(reminder?.options ?? options)
    request.created = time.now
    let notes = reminder.flatMap { try? time.plan(&request.schedule, $0.timing, options, setting: $0.setting) }
    // Words that cannot be read match no time that was stored, so only the same line as a whole keeps its time.
    let timeWords =
      notes == nil
      ? []
      : [reminder?.spelling ?? ""] + [Option].bounds.map { options[$0] ?? "" }
        + (request.schedule.countsFromDone ? [Option.afterDone.name] : [])
    request.becomeLine(
      of: file, text: LineWord.straightened(words.map(\.text).joined(separator: " ")),
      timeText: LineWord.straightened(timeWords.joined(separator: "\n")).lowercased())
    // Any other fault than its time must not pass for an unclear time.
    if notes == nil, request.schedule.countsFromDone, let reminder {
      var plain = Schedule()
      if (try? time.plan(&plain, reminder.timing, options, setting: reminder.setting)) != nil {
        try time.plan(&request.schedule, reminder.timing, options, setting: reminder.setting)
      }
    }
    guard let notes else {
      isUnclear = true
      request.schedule = .with { $0.trigger = .date(.epoch) }
      request.content = .with { $0.title = "?" }
      return
    }
    request.origin?.boundTimes = notes.boundTimes
    leavesDatesOpen = (request.schedule.repeats && request.schedule.trigger.rule != nil) || !notes.boundTimes.isEmpty
    // No reading of a date that is long past would fire.
    let mayFire = { [request] in !time.dates(of: request.schedule, from: time.now - .days(1), count: 1).isEmpty }
    isUnclear = (notes.doubt ?? notes.boundDoubt) != nil && mayFire()
    let isFixed = !isUnclear && reminder.map { time.alwaysReads($0, options, as: request.schedule) } == true
    request.origin?.hasFixedTime = isFixed
    if let absence = request.content.sound?.absenceInWords { warnings.append(absence) }
    try request.validate()
    _ = try request.content.openFiles()
  }

  private static func explain(_ line: Reminder.Line, _ options: Options, _ time: TimeContext) throws {
    do {
      _ = try Reminder.whole(time.clarify(line, time.clarifyBounds(options)), options, home: time.systemZone)
    } catch var failure as Failure {
      // The advice will be pasted into the file, where a quote needs no escape.
      failure.message += failure.advice.take()?.inWords { "'\($0)'" } ?? ""
      throw failure
    }
  }

  /// Quoted words are the title, unless the time is among them.
  private static func line(of invocation: Invocation, quoted: Set<String>, home: Zone) -> Reminder.Line {
    let plain = invocation.operands
    let dashes = invocation.operandsBeforeDashes
    let marked = plain.enumerated().map { index, word in
      let canBeMarked = quoted.contains(word) && !LineWord.straightened(word).contains("\"")
      return canBeMarked && (dashes == 0 || index < dashes ?? .max) ? "\"\(word)\"" : word
    }
    let line = Reminder.Line(marked, beforeDashes: dashes)
    guard marked != plain,
      let failure = Failure.catching({ _ = try Reminder.whole(line, invocation.options, home: home) }),
      failure.advice == nil
    else { return line }
    return Reminder.Line(plain, beforeDashes: dashes)
  }
}

extension TimeContext {
  fileprivate func following(_ precedent: Precedent, reading reminder: Reminder, _ options: Options) -> TimeContext {
    var time = self
    time.earlierRule = precedent.schedule.trigger.rule
    time.boundTimes = precedent.boundTimes
    guard precedent.boundTimes.isEmpty, let created = precedent.created else { return time }
    // A line that 1.1.0 synced has no note of its bounds. They are unchanged if, read back then, they give its dates.
    var schedule = Schedule()
    var then = time
    let notes = try? time.plan(&schedule, reminder.timing, options, setting: reminder.setting)
    then.boundTimes = notes?.boundTimes.mapValues { _ in created } ?? [:]
    _ = try? then.plan(&schedule, reminder.timing, options, setting: reminder.setting)
    return schedule.from == precedent.schedule.from && schedule.until == precedent.schedule.until ? then : time
  }

  /// Whether its time would be the same if it were read in another month, on another weekday and at another hour.
  fileprivate func alwaysReads(_ reminder: Reminder, _ options: Options, as schedule: Schedule) -> Bool {
    // An interval or a cycle counts from when it is read, Done moves some repeats, and `2 months` may give the same
    // months by chance.
    guard schedule.trigger.interval == nil, !schedule.isTimer, !schedule.countsFromDone,
      schedule.trigger.rule?.months.count ?? 0 < 2
    else { return false }
    var later = self
    later.now = now + .days(400) + .minutes(421)
    var other = Schedule()
    _ = try? later.plan(&other, reminder.timing, options, setting: reminder.setting)
    return other.hasSameDates(as: schedule)
  }
}
