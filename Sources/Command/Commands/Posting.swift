import PopcueBasics
import PopcueClient
import PopcueFiles
import PopcueModel
import PopcuePhrases
import PopcueRequests
import PopcueSystem
import PopcueTime
import PopcueWire

// `send`, `add`, `in`, `at`, `every`, `cycle` and `near`.
extension Context {
  /// The first operand is a time. So may those after it be, if its quotes were left out.
  func post(_ grammar: Grammar) throws -> ExitStatus {
    if grammar == .rule, let rule = SentenceExtras.withoutAfterDone(rule: operands[0]) {
      var plain = self
      plain.operands[0] = rule
      plain.options.given.append((.afterDone, ""))
      return try plain.post(grammar)
    }
    let following = Array(operands.dropFirst())
    let joined = try JoinedArguments(
      operands[0], following: following, joinable: max(0, (operandsBeforeDashes ?? operands.count) - 1),
      mostText: options.has(.body) ? 1 : 2, grammar: grammar)
    let text = following.dropFirst(joined.count)
    let title = text.first ?? ""
    let reading = tr(
      """
      \(joined.spelling.quoted) is the time, and \(title.quoted) the title. Put '--' before a title that reads like a \
      time.
      """
    )
    let remarks = [joined.count > 0 ? reading.asNote : nil, joined.warning?.asWarning].compactMap { $0 }
    return try post(Timing(joined.spelling, as: grammar), text: text, remarks: remarks)
  }

  func cycle() throws -> ExitStatus {
    let title = try operands.dropFirst().first ?? Cycle(spelling: operands[0]).defaultTitle
    return try post(.cycle(operands[0]), text: [title] + operands.dropFirst(2))
  }

  func send() throws -> ExitStatus {
    try options[.progress] == "-" ? followProgress() : post(.now, text: operands)
  }

  func add() throws -> ExitStatus {
    let time = try typedTime.pinned(by: options)
    let given = try time.clarifyBounds(options)
    let line = try time.clarify(Reminder.Line(operands, beforeDashes: operandsBeforeDashes), given)
    let reminder = try Reminder.whole(line, given, home: time.systemZone)
    var whole = self
    whole.options = reminder.options
    return try whole.post(
      reminder.timing, text: [reminder.title], remarks: [tr("title \(reminder.title.quoted)")],
      clarified: (time, reminder.setting))
  }

  /// `remarks` are said once the time has proved sound. A timing that is `clarified` already is read as it was then.
  func post(
    _ timing: Timing, text: some Collection<String>, remarks: [String] = [],
    clarified: (time: TimeContext, setting: Setting)? = nil
  ) throws
    -> ExitStatus
  {
    let deadline = try deadline()
    var request = try makeRequest(text: text, isImmediate: timing == .now)
    if timing == .now { try shedUnreadableFiles(of: &request.content) }
    let isDryRun = options.has(.dryRun)
    // Reading the zone takes time that `send` need not spend.
    let time = timing == .now && !isDryRun ? nil : try schedule(&request, timing, clarified)
    if let extra = text.dropFirst(2).first {
      throw Failure(
        .invalid,
        tr("\(extra.quoted) is one argument too many. Put quotes around text with spaces, or use 'popcue add'."))
    }
    guard !options.has(.ifAny) || !request.content.body.trimmed.isEmpty else {
      try printIfJSON(["app": app, "status": Receipt.Status.suppressed, "reason": "the body is empty"])
      return .done
    }
    for remark in remarks { say(remark) }
    if isDryRun, let time { return try printDates(of: request, time) }
    if options.has(.wait) || deadline != nil { return try postAndWait(request, until: deadline, time: time) }
    try report(client.add(request), of: request, time: time)
    return .done
  }

  /// A request with the given title and body, and all that the options say of it but its trigger.
  func makeRequest(text: some Collection<String>, isImmediate: Bool) throws -> Request {
    var request = Request()
    request.key.app = app
    request.content.title = text.first ?? ""
    let body = text.dropFirst().first
    try require(body == nil || !options.has(.body), tr("the body is given twice: as an argument and with --body"))
    request.content.body = try body ?? self.body() ?? ""
    request.content.isOutput = options[.body] == "-"
    try isImmediate ? request.apply(optionsWithProgressInRange) : request.applyToReminder(options)
    try requireExceptedCalendars(of: request)
    warnOfMissingSound(in: request)
    if !options.has(.dryRun) { warnOfWhatIsOutOfReach(request) }
    for action in request.actions where action.target.isAbsolutePath && !Files.exists(action.target) {
      note(tr("\(action.target.quoted) does not exist yet. An address needs its scheme, such as https://."))
    }
    if let id = request.content.category.nonEmpty, !options.has(.dryRun),
      (try? client.all(Interface.listCategories, Query(app: request.key.app, category: id)))?.isEmpty == true
    {
      note(tr("there is no category \(id.quoted) yet, so it adds no buttons. See 'popcue help category'."))
    }
    return request
  }

  func warnOfMissingSound(in request: Request) {
    if options.has(.sound), let absence = request.content.sound?.absenceInWords { warn("--sound: " + absence) }
    if options.has(.alarm), let silence = request.content.alarmSound.silenceInWords { warn("--alarm: " + silence) }
  }

  func report(_ receipt: Receipt, of request: Request, time: TimeContext?) throws {
    talk(about: receipt, of: request, time: time)
    guard wantsJSON else { return try Output.print(exactly: receipt.key.id.text) }
    try Output.print(
      json: .object([
        "id": receipt.key.id, "app": receipt.key.app, "status": receipt.status, "reason": receipt.reason.nonEmpty,
        "next": receipt.due.map((time?.zone ?? .local).rfc3339),
      ]))
  }

  func talk(about receipt: Receipt, of request: Request, time: TimeContext?) {
    if let time, let due = receipt.due ?? time.dates(of: request.schedule, from: time.now, count: 1).first {
      let schedule = request.schedule
      let parts = [
        tr("due \(time.describe(due))"), time.describeRepeats(of: schedule), schedule.warningsInWords,
        request.content.alarmInWords, request.reachInWords,
      ]
      say(parts.compactMap { $0 }.joined(separator: ", "))
      for remark in time.remarks(onWarningsOf: schedule, dueAt: due) { note(remark) }
      if receipt.status == .scheduled { noteQuiet(at: due, for: request, time) }
    } else if let region = request.schedule.trigger.region {
      say(tr("due \(region.inWords)", context: "on reaching a place"))
    }
    if receipt.status == .suppressed { say(tr("not shown: \(receipt.reasonInWords)")) }
    if receipt.status == .queued, !receipt.reason.isEmpty { say(tr("queued: \(receipt.reasonInWords)")) }
  }

  private func schedule(_ request: inout Request, _ given: Timing, _ clarified: (time: TimeContext, setting: Setting)?)
    throws -> TimeContext
  {
    let time = try clarified?.time ?? typedTime.pinned(by: options)
    let (timing, options) = try clarified == nil ? time.clarify(given, self.options) : (given, self.options)
    let notes = try time.plan(&request.schedule, timing, options, setting: clarified?.setting ?? .alone)
    try time.requireFuture(
      request.schedule, notes, from: (options.has(.dryRun) ? request.schedule.from : nil) ?? time.now)
    request.created = time.now
    return time
  }

  private func firstDates(of schedule: Schedule, from start: Instant, _ time: TimeContext) throws -> [Instant] {
    let count = 5
    guard !schedule.exceptedCalendars.isEmpty else { return time.dates(of: schedule, from: start, count: count) }
    let sources = try client.calendarSources().filter { !schedule.exceptedIDs(among: [$0]).isEmpty }
    let events = try client.events(in: start..<start + .days(366), of: sources, time, warn: warn)
    let first = Pending.with { $0.due = time.dates(of: schedule, from: start, count: 1).first }
    let dates = schedule.dates(
      of: first, in: start..<Instant.latest, limit: 1000, zone: time.zone(of: schedule),
      except: schedule.exceptions(among: events, of: sources))
    return Array(dates.prefix(count))
  }

  private func printDates(of request: Request, _ time: TimeContext) throws -> ExitStatus {
    try request.validate()
    _ = try request.content.openFiles()
    let start =
      request.schedule.from.map { request.schedule.trigger.rule == nil ? $0 : $0 - .seconds(1) } ?? time.now
    let dates = try firstDates(of: request.schedule, from: start, time)
    for case let words? in [time.describeRepeats(of: request.schedule), request.content.alarmInWords] { say(words) }
    if wantsJSON {
      try Output.print(json: .object(["title": request.content.title, "next": dates.map(time.zone.rfc3339)]))
    } else {
      try Output.print(request.schedule.trigger.region?.inWords ?? dates.map(time.describe).joined(separator: "\n"))
    }
    return .done
  }
}
